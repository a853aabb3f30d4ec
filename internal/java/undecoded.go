package java

import (
	"cmp"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// warnOfUndecoded marks the first byte that is invalid in the file's encoding. javac refuses it even in a comment,
// unless it is given the right encoding, which ambit may not have been.
func (m *module) warnOfUndecoded(analysis *sema.Analysis) {
	file := analysis.File
	if len(file.Undecoded) == 0 {
		return
	}
	at := source.Span{Start: file.Undecoded[0], End: file.Undecoded[0] + source.Pos(len("\uFFFD"))}
	for _, d := range analysis.Diagnostics {
		if d.Severity == diag.Error && (d.Start == at.Start || d.Code == "unmappable.character" && d.Contains(at.Start)) {
			return
		}
	}
	analysis.Diagnostics = append(analysis.Diagnostics, diag.Diagnostic{
		Location: source.Location{File: file, Span: at}, Severity: diag.Warning, Code: "unmappable.char",
		Message: "this file is not valid " + cmp.Or(m.EncodingName, "UTF-8") + ", which javac refuses",
		Notes:   []diag.Note{{Message: "if it has another encoding, name that with --encoding or in the build"}},
	})
	diag.Sort(analysis.Diagnostics)
}
