package java

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// An absentClass is known only from the imports that name it.
type absentClass struct{ qualified string }

var _ sema.Qualifier = (*program)(nil)

// findImported returns the classes that imports name and that fit a query, but nothing unless one of them is absent.
func (p *program) findImported(ctx context.Context, q *query) ([]sema.Symbol, error) {
	if q.memberOnly {
		return nil, nil
	}
	paths, err := p.filesWhere(ctx, p.Files(), func(_ int, text string) bool { return imports(text, q.last) })
	p.inParallel(len(paths), func(i int) { p.outlineOf(paths[i]) })
	anyAbsent, known := false, map[string]sema.Symbol{}
	for _, path := range paths {
		m, _, _ := p.locate(path)
		for qualified := range importedClasses(p.outlineOf(path)) {
			if !endsWith(qualified, q.path) {
				continue
			}
			found := &matches{query: parseQuery(qualified)}
			if err := p.findQualified(ctx, []*module{m}, found); err != nil {
				return nil, err
			}
			if len(found.declared) > 0 {
				known[qualified] = present.Symbol(found.declared[0])
			} else if anyAbsent = true; known[qualified] == nil {
				known[qualified] = absentClass{qualified}
			}
		}
	}
	if !anyAbsent {
		return nil, err
	}
	return slices.SortedFunc(maps.Values(known), func(a, b sema.Symbol) int { return strings.Compare(a.ID(), b.ID()) }), err
}

// imports reports whether a text may have a name in an import.
func imports(text, name string) bool {
	return hasWord(text, name, func(before, after string) bool {
		return strings.HasSuffix(before, ".") && startsWithAny(after, ";.") && strings.Contains(before[strings.LastIndexByte(before, ';')+1:], "import")
	})
}

// importedClasses returns the names in a file's imports that can only be those of classes (JLS 7.5), and for each
// whether it is the class itself that is imported.
func importedClasses(tree *syntax.File) map[string]bool {
	if tree == nil {
		return nil
	}
	classes := map[string]bool{}
	for _, imp := range tree.Imports {
		name := syntax.Dotted(imp.Name)
		if imp.Static && !imp.OnDemand {
			name, _ = cutLast(name)
		}
		if imp.Static || !imp.OnDemand && !imp.Module {
			classes[name] = classes[name] || !imp.Static
		}
	}
	return classes
}

func (p *program) Names(unknown source.Location, s sema.Symbol) bool {
	qualified, before := strings.ReplaceAll(s.ID(), "$", "."), unknown.File.Text[:unknown.Start]
	if !strings.HasSuffix(strings.TrimRight(before, " \t"), ".") {
		return importedClasses(p.outlineOf(unknown.File.Path))[qualified]
	}
	return strings.HasSuffix(before, strings.TrimSuffix(qualified, s.Name()))
}

func (c absentClass) Name() string {
	_, name := cutLast(c.qualified)
	return name
}

func (c absentClass) Kind() sema.Kind               { return sema.Type }
func (c absentClass) Traits() sema.Traits           { return 0 }
func (c absentClass) ID() string                    { return c.qualified }
func (c absentClass) Owner() sema.Symbol            { return nil }
func (c absentClass) Declaration() sema.Declaration { return sema.Declaration{} }
func (c absentClass) Type() string                  { return "" }
func (c absentClass) ErasedType() string            { return "" }
func (c absentClass) TypeSymbol() sema.Symbol       { return nil }
func (c absentClass) Signature() string             { return c.Name() + " (imported, but not found)" }
func (c absentClass) Doc() string                   { return "" }
func (c absentClass) Members() []sema.Symbol        { return nil }
func (c absentClass) Supers() []sema.Symbol         { return nil }
