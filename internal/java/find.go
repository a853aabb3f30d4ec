package java

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// Find takes a query as a full name first, then as part of a name in the sources, then in the imports of absent
// classes, and last in the jars and the JDK.
func (p *program) Find(ctx context.Context, text string) ([]sema.Symbol, error) {
	found := &matches{query: parseQuery(text)}
	if found.last == "" {
		return nil, nil
	}
	modules := p.searchedModules()
	if name, isID := strings.CutSuffix(text, "/"); isID {
		return findModule(modules, name)
	}
	if symbols, err := found.first(ctx, modules, text, p.findQualified, p.findInSources); len(symbols) > 0 || err != nil {
		return symbols, err
	}
	if symbols, err := p.findImported(ctx, &found.query); len(symbols) > 0 || err != nil {
		return symbols, err
	}
	if symbols, err := found.first(ctx, modules, text, p.findInClassFiles); len(symbols) > 0 || err != nil {
		return symbols, err
	}
	return findModule(modules, text)
}

// first returns the matches of the first search that has any.
func (m *matches) first(ctx context.Context, modules []*module, id string, searches ...func(context.Context, []*module, *matches) error) ([]sema.Symbol, error) {
	for _, search := range searches {
		if err := search(ctx, modules, m); err != nil {
			return nil, err
		}
		if len(m.declared) > 0 {
			return distinct(m.declared, id), nil
		}
		if len(m.inherited) > 0 {
			return distinct(m.inherited, id), nil
		}
	}
	return nil, nil
}

// searchedModules has one for the standard classes even where there are no files.
func (p *program) searchedModules() []*module {
	if modules := p.requestedModules(); len(modules) > 0 {
		return modules
	}
	return []*module{p.module(project.Empty(p.request.Options))}
}

func findModule(modules []*module, name string) ([]sema.Symbol, error) {
	var found []sema.Symbol
	for _, m := range modules {
		c, err := m.compilation()
		if err != nil {
			return nil, err
		}
		if c.graph.Find(name) != nil {
			if found = []sema.Symbol{present.Module(c.universe, name)}; found[0].Declaration().File != nil {
				break
			}
		}
	}
	return found, nil
}

// distinct drops the copies of a symbol that several modules see, and all inexact matches if there is an exact one.
func distinct(found []types.Symbol, id string) []sema.Symbol {
	seen := map[sema.Key]bool{}
	symbols := slices.DeleteFunc(present.Symbols(found), func(s sema.Symbol) bool {
		key := sema.KeyOf(s)
		defer func() { seen[key] = true }()
		return seen[key]
	})
	if exact := slices.DeleteFunc(slices.Clone(symbols), func(s sema.Symbol) bool { return s.ID() != id }); len(exact) > 0 {
		return exact
	}
	return symbols
}

func (p *program) findQualified(_ context.Context, modules []*module, found *matches) error {
	name, _, _ := strings.Cut(found.written, "#")
	if !strings.Contains(name, ".") {
		return nil
	}
	for _, m := range modules {
		c, err := m.compilation()
		if err != nil {
			return err
		}
		if pkg := c.universe.Package(name); !found.memberOnly && pkg.Exists() {
			found.declared = append(found.declared, pkg)
		}
		for qualifier, class := cutLast(name); qualifier != ""; qualifier, class = cutLast(qualifier) {
			if class := loader.ByBinaryName(c.universe.Package(qualifier), class); class != nil {
				found.search(class)
			}
		}
	}
	// Where one module has a class as source, another's jar with the same class is no second answer.
	if slices.ContainsFunc(found.declared, hasSource) {
		found.declared = slices.DeleteFunc(found.declared, func(s types.Symbol) bool { return !hasSource(s) })
	}
	return nil
}

func hasSource(s types.Symbol) bool { return s.Base().File != nil }

func (p *program) findInSources(ctx context.Context, modules []*module, found *matches) error {
	paths := visiblePaths(modules)
	slices.Sort(paths)
	paths, err := p.declarers(ctx, slices.Compact(paths), &found.query)
	p.inParallel(len(paths), func(i int) {
		if _, file, err := p.locate(paths[i]); err == nil {
			_, _ = file.outline() // The loop below gets it again.
		}
	})
	for _, path := range paths {
		// A file that cannot be read declares nothing that could be shown.
		classes, _ := p.classesOf(ctx, path)
		for _, class := range classes {
			found.search(class)
		}
	}
	if len(found.declared) == 0 && found.owner == "" && !found.memberOnly {
		for _, m := range modules {
			if c, err := m.compilation(); err == nil && m.packages()[found.last] != nil {
				found.declared = append(found.declared, c.universe.Package(found.last))
			}
		}
	}
	return err
}

// findInClassFiles needs a class's name in the query, and finds only what the sources could use.
func (p *program) findInClassFiles(ctx context.Context, modules []*module, found *matches) error {
	seen := map[classpath.Root]bool{}
	for _, m := range modules {
		c, err := m.compilation()
		if err != nil {
			return err
		}
		for root := range c.binaries.Roots() {
			if !seen[root] && ctx.Err() == nil {
				seen[root] = true
				c.searchRoot(root, found)
			}
		}
	}
	return ctx.Err()
}

func (c *compilation) searchRoot(root classpath.Root, found *matches) {
	_, ownerName := cutLast(found.owner)
	for _, folder := range root.Packages() {
		for _, name := range root.Classes(folder) {
			if simple := name[strings.LastIndexByte(name, '$')+1:]; simple != found.last && simple != ownerName {
				continue
			}
			class := loader.ByBinaryName(c.universe.Package(strings.ReplaceAll(folder, "/", ".")), name)
			if class != nil && c.canUse(class) {
				before := len(found.declared)
				found.search(class)
				hidden := func(s types.Symbol) bool { return !s.Base().Is(types.Public | types.Protected) }
				found.declared = append(found.declared[:before], slices.DeleteFunc(found.declared[before:], hidden)...)
			}
		}
	}
}

func (c *compilation) canUse(class *types.Class) bool {
	for outer := class; outer != nil; outer = outer.Outer {
		if !outer.Is(types.Public | types.Protected) {
			return false
		}
	}
	return c.graph.Hidden(class) == ""
}
