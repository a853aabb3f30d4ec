package refactor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Relocation is some files on their way to other packages.
type Relocation struct {
	// Moves are by the files' present paths.
	Moves map[string]sema.Move
	// Renamed maps each package that moves as a whole to its new name.
	Renamed map[string]string
	// Left has the packages that lose files, and tells whether they keep any. Fresh has those that had none before.
	Left, Fresh map[string]bool
	// Classes are the simple names of the top-level classes that move.
	Classes []string
}

// packageOf returns the package that a file will be in.
func (r *Relocation) packageOf(file *syntax.File) string {
	if move, ok := r.Moves[file.Source.Path]; ok {
		return move.Package
	}
	return file.PackageName
}

func (r *Relocation) packageOfClass(c *types.Class) string {
	if c.File == nil {
		return c.Package.Path
	}
	return r.packageOf(c.File)
}

// Change rewrites the package lines, imports and qualified names of some files, which must include all that may use
// the files that move. It widens the access of what would otherwise be out of reach.
func (r *Relocation) Change(ctx context.Context, p Program, paths []string) (change sema.Change, err error) {
	drafts, parting := map[string]*compose.Draft{}, parting{r, widening{}}
	for _, path := range paths {
		view, _, err := p.Scoped(ctx, path)
		if err != nil {
			return change, err
		}
		f := &relocated{Relocation: r, View: view, occurrences: view.Occurrences()}
		drafts[path] = f.rewrite()
		change.Doubts = append(change.Doubts, f.doubts()...)
		parting.inspect(view, f.occurrences)
	}
	if change.Notes, err = parting.apply(ctx, p, "since it will be used from another package", func(e *types.Entity) (*compose.Draft, error) {
		path := e.File.Source.Path
		if drafts[path] == nil {
			drafts[path] = compose.NewDraft(e.File)
		}
		return drafts[path], nil
	}); err != nil {
		return change, err
	}
	for _, path := range slices.Sorted(maps.Keys(drafts)) {
		f := sema.FileChange{File: drafts[path].File.Source, Edits: withPackageLine(drafts[path], r.Moves[path].Package), NewPath: r.Moves[path].NewPath}
		if f.NewPath == path {
			f.NewPath = ""
		}
		if len(f.Edits) > 0 || f.NewPath != "" {
			change.Files = append(change.Files, f)
		}
	}
	return change, nil
}

// relocated is the work of a Relocation in one file.
type relocated struct {
	*Relocation
	*present.View
	occurrences []sema.Occurrence
	// simple has the uses of top-level classes by their simple names, and qualifiers the packages that are written.
	simple     []sema.Occurrence
	qualifiers []qualifier
}

// A qualifier is the name of a package, with the top-level class that follows it, if any does.
type qualifier struct {
	source.Span
	pkg   string
	class *types.Class
}

func topLevel(o sema.Occurrence) *types.Class {
	if c, ok := present.Unwrap(o.Symbol).(*types.Class); ok && c.Outer == nil && o.Role == sema.Ref && o.Usage&sema.Keyword == 0 {
		return c
	}
	return nil
}

func (f *relocated) findNames() {
	var open *qualifier
	for _, o := range f.occurrences {
		follows := open != nil && o.Start > open.End && strings.TrimSpace(f.File.Source.Text[open.End:o.Start]) == "."
		class := topLevel(o)
		switch isPackage := o.Symbol.Kind() == sema.Package; {
		case isPackage && follows && o.Symbol.ID() == open.pkg+"."+f.File.Source.Slice(o.Span):
			open.End, open.pkg = o.End, o.Symbol.ID()
		case isPackage:
			f.qualifiers = append(f.qualifiers, qualifier{Span: o.Span, pkg: o.Symbol.ID()})
			open = &f.qualifiers[len(f.qualifiers)-1]
		case class != nil && follows && class.Package.Path == open.pkg && open.class == nil:
			open.class = class
		case class != nil && o.Usage&sema.InImport == 0:
			f.simple = append(f.simple, o)
		}
	}
}

func (f *relocated) rewrite() *compose.Draft {
	f.findNames()
	own := f.packageOf(f.File)
	// New imports are sorted in among those that stay.
	staying := *f.File
	var dropped []*syntax.Import
	staying.Imports = slices.DeleteFunc(slices.Clone(f.File.Imports), func(imp *syntax.Import) bool {
		if f.drops(imp, own) {
			dropped = append(dropped, imp)
		}
		return slices.Contains(dropped, imp)
	})
	d := compose.NewDraft(&staying)
	d.RemoveImports(dropped)
	f.packageLine(d, own)
	f.directives(d)
	for _, q := range f.qualifiers {
		to := f.Renamed[q.pkg]
		if q.class != nil {
			to = f.packageOfClass(q.class)
		}
		holds := func(imp *syntax.Import) bool { return imp.Span().Encloses(q.Span) }
		if to != "" && to != q.pkg && !slices.ContainsFunc(dropped, holds) && (f.File.Package == nil || !f.File.Package.Name.Span().Encloses(q.Span)) {
			d.Splice(q.Span, to)
		}
	}
	imported := map[*types.Class]bool{}
	for _, inDoc := range []bool{false, true} {
		for _, o := range f.simple {
			c := topLevel(o)
			if o.Usage&sema.InDoc != 0 != inDoc || imported[c] || !f.needsImport(c, staying.Imports) {
				continue
			}
			// An import for a comment's sake could be of a class that is out of reach.
			if inDoc && !f.importsByName(c, dropped) {
				d.Splice(point(o.Start), f.packageOfClass(c)+".")
			} else {
				imported[c] = d.Import(f.packageOfClass(c) + "." + c.Name.String())
			}
		}
	}
	return d
}

// drops reports whether an import goes: because it is no longer needed, or to be written again in its new order.
func (f *relocated) drops(imp *syntax.Import, own string) bool {
	name := syntax.Dotted(imp.Name)
	if c, ok := f.Referent(imp.Name).(*types.Class); ok && !imp.Static && !imp.OnDemand && c.Outer == nil {
		to := f.packageOfClass(c)
		return to == own && c.Package.Path != f.File.PackageName || to != c.Package.Path && f.Renamed[c.Package.Path] == ""
	}
	keeps, loses := f.Left[name]
	if !imp.OnDemand || imp.Static || !loses || f.Renamed[name] != "" {
		return false
	}
	uses := func(moving bool) bool {
		return slices.ContainsFunc(f.simple, func(o sema.Occurrence) bool {
			c := topLevel(o)
			return c.Package.Path == name && f.packageOfClass(c) != name == moving
		})
	}
	return !keeps || uses(true) && !uses(false) && len(f.Unknown) == 0
}

func (f *relocated) importsByName(c *types.Class, imports []*syntax.Import) bool {
	return slices.ContainsFunc(imports, func(imp *syntax.Import) bool { return !imp.OnDemand && syntax.Dotted(imp.Name) == c.QualifiedName() })
}

func (f *relocated) needsImport(c *types.Class, imports []*syntax.Import) bool {
	to := f.packageOfClass(c)
	unaffected := to == c.Package.Path && c.Package.Path != f.File.PackageName
	return !unaffected && to != "" && to != f.packageOf(f.File) && !f.importsByName(c, imports) &&
		!slices.ContainsFunc(imports, func(imp *syntax.Import) bool {
			name := syntax.Dotted(imp.Name)
			return imp.OnDemand && !imp.Static && cmp.Or(f.Renamed[name], name) == to
		})
}

func (f *relocated) packageLine(d *compose.Draft, own string) {
	switch file := f.File; {
	case own == file.PackageName || file.Package == nil:
	case own == "":
		d.Delete(file.Package.Span())
	default:
		d.Splice(file.Package.Name.Span(), own)
	}
}

// withPackageLine returns a draft's edits, after the one that gives a file its first package.
func withPackageLine(d *compose.Draft, pkg string) []diag.Edit {
	edits, start := d.Edits(), source.Pos(len(d.File.Source.Text))
	if d.File.Package != nil || pkg == "" {
		return edits
	}
	if len(d.File.Imports) > 0 {
		start = d.File.Imports[0].Start
	} else if len(d.File.Classes) > 0 {
		start = compose.Extent(d.File.Classes[0]).Start
	}
	if len(edits) > 0 {
		start = min(start, edits[0].Start)
	}
	return slices.Insert(edits, 0, diag.Edit{Span: point(start), Text: d.Layout("package "+pkg+";\n\n", "")})
}

// directives has a module export and open a class's new package as it did the old one (JLS 7.7.2).
func (f *relocated) directives(d *compose.Draft) {
	if f.File.Module == nil {
		return
	}
	for _, directive := range f.File.Module.Directives {
		name := syntax.Dotted(directive.Name)
		keeps, loses := f.Left[name]
		if directive.Kind != syntax.Exports && directive.Kind != syntax.Opens || !loses || f.Renamed[name] != "" {
			continue
		}
		text := f.File.Source.Text
		var lines []string
		for _, to := range slices.Sorted(maps.Keys(f.Fresh)) {
			lines = append(lines, text[directive.Start:directive.Name.Span().Start]+to+text[directive.Name.Span().End:directive.End])
		}
		switch {
		case keeps && len(lines) > 0:
			d.Insert(directive.End, "\n"+strings.Join(lines, "\n"))
		case len(lines) > 0:
			d.Replace(directive.Span(), strings.Join(lines, "\n"))
		case !keeps:
			d.Delete(directive.Span())
		}
	}
}

// doubts lists what may depend on where a file is, and cannot be seen to.
func (f *relocated) doubts() (all []diag.Note) {
	src := f.File.Source
	_, moves := f.Moves[src.Path]
	seen := map[string]bool{}
	for _, span := range slices.SortedFunc(slices.Values(f.Unknown), func(a, b source.Span) int { return int(a.Start - b.Start) }) {
		name, at := src.Slice(span), source.Location{File: src, Span: span}
		imported := slices.ContainsFunc(f.File.Imports, func(imp *syntax.Import) bool { return strings.HasSuffix(syntax.Dotted(imp.Name), "."+name) })
		switch {
		case seen[name] || imported || name == "":
		case slices.Contains(f.Classes, name):
			all = append(all, diag.Note{Location: at, Message: "the meaning of " + name + " is unknown, so it may be a use"})
		case moves && !f.hasForeignStar() && unicode.IsUpper([]rune(name)[0]) && strings.ContainsFunc(name, unicode.IsLower) && !strings.HasSuffix(src.Text[:span.Start], "."):
			all = append(all, diag.Note{Location: at, Message: fmt.Sprintf("%s is unknown, and may be a class of the package that this file leaves", name)})
		default:
			continue
		}
		seen[name] = true
	}
	f.Inspect(f.File, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok && f.findsResourceNearby(call, moves) {
			all = append(all, diag.Note{Location: source.Location{File: src, Span: call.Name.Span()}, Message: "this may look for a resource in the folder of a class that moves"})
		}
		return true
	})
	return all
}

// hasForeignStar reports whether the file imports a package that is missing, and so has a likelier home for its
// unknown names than its own package, which no generator adds to.
func (f *relocated) hasForeignStar() bool {
	return !f.Universe.MissingSources && slices.ContainsFunc(f.File.Imports, func(imp *syntax.Import) bool { return imp.OnDemand })
}

func (f *relocated) findsResourceNearby(call *syntax.Call, fileMoves bool) bool {
	m, ok := f.SymbolOf(&call.Name).(*types.Method)
	if !ok || m.Owner == nil || m.Owner.Known != types.ClassClass || !strings.HasPrefix(m.Name.String(), "getResource") || len(call.Args) != 1 ||
		strings.HasPrefix(f.File.Source.Slice(call.Args[0].Span()), `"/`) {
		return false
	}
	if literal, ok := call.X.(*syntax.ClassLit); ok {
		c, ok := f.Referent(literal.Type).(*types.Class)
		return ok && f.packageOfClass(c) != c.Package.Path
	}
	return fileMoves
}
