package fixes

import (
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/source"
)

// packageLine offers the folder's package, on the line that names another, or else before the first class's body.
func (f *fixer) packageLine() {
	file := f.File
	head := source.Span{End: file.End}
	switch {
	case file.Module != nil || len(file.Classes) > 0 && file.Classes[0].Implicit:
		return
	case file.Package != nil:
		head = file.Package.Span()
	case len(file.Classes) > 0:
		head.End = file.Classes[0].Lbrace
	}
	if !f.Touches(head) {
		return
	}
	pkg, known := f.project.FolderPackage()
	switch {
	case !known || pkg == file.PackageName:
	case pkg == "":
		f.offer("Remove the package line", func(d *compose.Draft) { d.Delete(head) })
	case file.Package != nil:
		f.offer("Change the package to '"+pkg+"'", func(d *compose.Draft) { d.Replace(file.Package.Name.Span(), pkg) })
	default:
		f.offer("Add 'package "+pkg+";'", func(d *compose.Draft) {
			at := source.Pos(0)
			if len(file.Imports) > 0 {
				at = file.Imports[0].Start
			} else if len(file.Classes) > 0 {
				at = compose.Extent(file.Classes[0]).Start
			}
			d.Insert(at, "package "+pkg+";\n\n")
		})
	}
}
