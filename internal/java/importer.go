package java

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// This file lists every import that could bind a name. An editor wants the likely ones at once, but only a whole list
// can show that one of them is the only right one.

var _ sema.Importer = (*program)(nil)

func (p *program) AddImports(ctx context.Context, path string, imports []sema.Import) ([]diag.Edit, error) {
	_, tree, err := p.open(ctx, path)
	if err != nil {
		return nil, err
	}
	d := compose.NewDraft(tree)
	for _, imp := range imports {
		d.AddImport(lookup.NewImport(imp))
	}
	return d.Edits(), nil
}

// A spelling is a simple name, and whether it is called.
type spelling struct {
	name   string
	called bool
}

func (p *program) ImportChoices(ctx context.Context, analysis *sema.Analysis) (choices []sema.ImportChoice, err error) {
	c, tree, err := p.open(ctx, analysis.File.Path)
	if err != nil {
		return nil, err
	}
	order, uses := unimported(tree, analysis)
	for _, s := range order {
		imports, err := p.importsOf(ctx, c, tree, s)
		if err != nil {
			return nil, err
		}
		isInternal := func(imp sema.Import) bool { return p.isLibraryInternal(imp.Name) }
		meant := slices.DeleteFunc(slices.Clone(imports), isInternal)
		internal := slices.DeleteFunc(imports, func(imp sema.Import) bool { return !isInternal(imp) })
		if len(meant)+len(internal) > 0 {
			choices = append(choices, sema.ImportChoice{Uses: uses[s], Imports: append(meant, internal...), Internal: len(internal), Open: c.universe.MissingJars})
		}
	}
	return choices, nil
}

// internalPackage matches up to a name by which libraries mark what is not for others, or is a copy of another's. It
// also matches the class that holds a Kotlin file's functions.
var internalPackage = lazy.Regexp(`^.*\.(internal|shaded|shadow|repackaged)\.|^.*[a-z]Kt\.`)

func (p *program) isLibraryInternal(qualified string) bool {
	prefix := internalPackage().FindString(qualified)
	return prefix != "" && !slices.ContainsFunc(p.Files(), func(path string) bool { return strings.HasPrefix(p.packageOf(path)+".", prefix) })
}

// unimported groups the unknown simple names that no single import has. In a dotted name that is unknown, the first
// part is one of those, though it was taken for a package.
func unimported(tree *syntax.File, analysis *sema.Analysis) (order []spelling, uses map[spelling][]source.Span) {
	src := tree.Text()
	tokens, _ := syntax.Level{Release: tree.Release}.Tokens(src)
	uses = map[spelling][]source.Span{}
	for _, span := range analysis.Unknown {
		i, found := slices.BinarySearchFunc(tokens, span.Start, func(t sema.Token, at source.Pos) int { return int(t.Start - at) })
		if !found || i == 0 || i == len(tokens)-1 {
			continue
		}
		for i > 2 && src.Slice(tokens[i-1].Span) == "." && tokens[i-2].Kind == "identifier" {
			i -= 2
		}
		span = tokens[i].Span
		if o := analysis.At(span.Start); o != nil && o.Start == span.Start && o.Symbol.Kind() != sema.Package {
			continue
		}
		before := src.Slice(tokens[i-1].Span)
		s := spelling{src.Slice(span), src.Slice(tokens[i+1].Span) == "(" && before != "new" && before != "@"}
		if before == "." || before == "::" || slices.ContainsFunc(tree.Imports, func(imp *syntax.Import) bool {
			return imp.Span().Encloses(span) || !imp.OnDemand && strings.HasSuffix(syntax.Dotted(imp.Name), "."+s.name)
		}) {
			continue
		}
		if uses[s] == nil {
			order = append(order, s)
		}
		uses[s] = slices.Compact(append(uses[s], span))
	}
	return order, uses
}

func (p *program) importsOf(ctx context.Context, c *compilation, tree *syntax.File, s spelling) (all []sema.Import, err error) {
	env, name := c.table.File(tree).Env, names.Of(s.name)
	add := func(class *types.Class) {
		if imp := (sema.Import{Name: class.QualifiedName()}); !s.called && compose.CanName(env, class) && !slices.Contains(all, imp) {
			all = append(all, imp)
		}
	}
	for _, pkg := range c.universe.PackagesWith(name) {
		if class := c.universe.Package(pkg).Class(name); class != nil {
			add(class)
		}
	}
	hosts, err := p.possibleHosts(ctx, c, tree, s.name)
	for _, host := range hosts {
		if inner := host.MemberClass(name); inner != nil {
			add(inner)
		}
		isImportable := func(e *types.Entity) bool {
			return e.Is(types.Static) && (e.Is(types.Public) || !e.Is(types.Private) && host.Package == env.File.Package)
		}
		field := host.Field(name)
		has := !s.called && field != nil && isImportable(&field.Entity) ||
			s.called && slices.ContainsFunc(host.Named(name), func(m *types.Method) bool { return isImportable(&m.Entity) })
		if imp := (sema.Import{Name: host.QualifiedName() + "." + s.name, Static: true}); has && host.Package.Path != "" && compose.CanName(env, host) && !slices.Contains(all, imp) {
			all = append(all, imp)
		}
	}
	return all, err
}

func withMemberClasses(c *types.Class) []*types.Class {
	all := []*types.Class{c}
	for _, inner := range c.MemberClasses() {
		if !inner.Is(types.Private) {
			all = append(all, withMemberClasses(inner)...)
		}
	}
	return all
}

// possibleHosts returns the classes that may declare a member of some name, from all that a file's module sees.
func (p *program) possibleHosts(ctx context.Context, c *compilation, tree *syntax.File, name string) (hosts []*types.Class, err error) {
	around := p.surroundings(c, tree.Source.Path)
	for _, binaryName := range around.compiledHosts(tree)[name] {
		if top := c.universe.TopLevel(binaryName); top != nil {
			hosts = append(hosts, withMemberClasses(top)...)
		}
	}
	for _, m := range around.modules {
		for _, f := range m.Files() {
			if other := p.outlineOf(f.Path); other != nil && declares(other.Text().Text, name) {
				for _, top := range around.ClassesIn(f.Path) {
					hosts = append(hosts, withMemberClasses(top)...)
				}
			}
		}
	}
	return hosts, ctx.Err()
}

type hostIndexKey struct{ module, dir string }

// compiledHosts maps the name of each member class and static member in the jars and the JDK to the top-level classes
// that have one. It reads them all, once for all snapshots.
func (s surroundings) compiledHosts(tree *syntax.File) map[string][]string {
	own := s.modules[0]
	index, _ := own.program.memories.LoadOrStore(hostIndexKey{own.Name, own.Dir}, sync.OnceValue(func() map[string][]string {
		index, file := map[string][]string{}, s.table.File(tree)
		for _, pkg := range slices.Compact(slices.Sorted(s.binaries.PackageNames())) {
			for _, simple := range s.binaries.ClassNames(pkg) {
				top := s.universe.Package(pkg).Class(names.Of(simple))
				if top != nil && file.Env.File.Hidden(top) != "" {
					break
				} else if top == nil || !top.Is(types.Public) {
					continue
				}
				for _, name := range importableNames(top) {
					index[name] = append(index[name], top.BinaryName)
				}
			}
		}
		return index
	}))
	return index.(func() map[string][]string)()
}

func importableNames(top *types.Class) (all []string) {
	for _, c := range withMemberClasses(top) {
		if c != top {
			all = append(all, c.Name.String())
		}
		for _, f := range c.Members().Fields {
			if f.Is(types.Static) && f.Is(types.Public) {
				all = append(all, f.Name.String())
			}
		}
		for _, m := range c.Members().Methods {
			if m.Is(types.Static) && m.Is(types.Public) {
				all = append(all, m.Name.String())
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (p *program) Customs(ctx context.Context) (map[string]sema.Import, error) {
	all, err := inEachFile(p, p.Files(), func(path string) (own []sema.Import, _ error) {
		if tree := p.outlineOf(path); tree != nil {
			for _, imp := range tree.Imports {
				own = append(own, sema.Import{Name: syntax.Dotted(imp.Name), Static: imp.Static})
			}
		}
		return own, ctx.Err()
	})
	counts, ways := map[sema.Import]int{}, map[string]int{}
	for _, imp := range all {
		if counts[imp]++; counts[imp] == 1 {
			_, simple := cutLast(imp.Name)
			ways[simple]++
		}
	}
	customs := map[string]sema.Import{}
	for imp, count := range counts {
		if _, simple := cutLast(imp.Name); count > 1 && ways[simple] == 1 {
			customs[simple] = imp
		}
	}
	return customs, err
}
