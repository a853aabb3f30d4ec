package lookup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// NewImport is a single import that a file is to get.
type NewImport struct {
	Name   string
	Static bool
}

func (n NewImport) String() string {
	if n.Static {
		return "import static " + n.Name + ";"
	}
	return "import " + n.Name + ";"
}

// Newline returns the first line end of a text, or "\n" if it has none.
func Newline(src *source.File) string {
	if src.LineCount() == 1 {
		return "\n"
	}
	return src.Text[src.LineSpan(1).End:src.LineSpan(2).Start]
}

// AddImports returns the insertions that give a file more imports. Each goes into the group of the one that is most
// like it, in order.
func AddImports(file *syntax.File, imports ...NewImport) (edits []diag.Edit) {
	newline := Newline(file.Text())
	insert := func(at source.Pos, text string) {
		edits = append(edits, diag.Edit{Span: source.Span{Start: at, End: at}, Text: text})
	}
	var statics, others []string // of a sort that the file has none of
	for _, imp := range slices.SortedFunc(slices.Values(imports), func(a, b NewImport) int { return strings.Compare(a.Name, b.Name) }) {
		group := groupFor(file, imp)
		switch next := slices.IndexFunc(group, func(other *syntax.Import) bool { return syntax.Dotted(other.Name) > imp.Name }); {
		case next >= 0:
			insert(group[next].Start, imp.String()+newline)
		case len(group) > 0:
			insert(afterComment(file.Text(), group[len(group)-1].End), newline+imp.String())
		case imp.Static:
			statics = append(statics, imp.String())
		default:
			others = append(others, imp.String())
		}
	}
	for i, lines := range [][]string{statics, others} {
		switch group := strings.Join(lines, newline); {
		case group == "":
		case len(file.Imports) > 0 && i == 0:
			insert(file.Imports[0].Start, group+newline+newline)
			edits = slices.Concat(edits[len(edits)-1:], edits[:len(edits)-1])
		case len(file.Imports) > 0:
			insert(afterComment(file.Text(), file.Imports[len(file.Imports)-1].End), newline+newline+group)
		case file.Package != nil:
			insert(afterComment(file.Text(), file.Package.End), newline+newline+group)
		default:
			insert(codeStart(file), group+newline+newline)
		}
	}
	slices.SortStableFunc(edits, func(a, b diag.Edit) int { return cmp.Compare(a.Start, b.Start) })
	return edits
}

// groupFor returns the imports that a new one belongs among: a run without blank lines or, if no import shares even
// its first name, all of its sort.
func groupFor(file *syntax.File, imp NewImport) (group []*syntax.Import) {
	var all, run []*syntax.Import
	best, holdsBest := 0, false
	for _, other := range file.Imports {
		if other.Static != imp.Static || other.Module {
			continue
		}
		if len(run) > 0 && file.Text().Line(other.Start) > file.Text().Line(run[len(run)-1].End)+1 {
			run, holdsBest = nil, false
		}
		all, run = append(all, other), append(run, other)
		if shared := sharedNames(imp.Name, syntax.Dotted(other.Name)); shared > best {
			best, holdsBest = shared, true
		}
		if holdsBest {
			group = run
		}
	}
	if best == 0 {
		return all
	}
	return group
}

func sharedNames(a, b string) (count int) {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			break
		} else if a[i] == '.' {
			count++
		}
	}
	return count
}

// afterComment skips a comment that runs to the end of the line.
func afterComment(src *source.File, at source.Pos) source.Pos {
	if end := src.LineSpan(src.Line(at)).End; end > at && strings.HasPrefix(strings.TrimSpace(src.Text[at:end]), "//") {
		return end
	}
	return at
}

// codeStart skips the comments that head a file, such as a licence.
func codeStart(file *syntax.File) source.Pos {
	if len(file.Classes) == 0 || file.Classes[0].Implicit {
		return 0
	}
	if first := file.Classes[0]; first.Doc.End > first.Doc.Start {
		return min(first.Start, first.Doc.Start)
	}
	return file.Classes[0].Start
}
