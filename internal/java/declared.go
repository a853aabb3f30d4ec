package java

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
)

var _ sema.Finder = (*program)(nil)

func (p *program) BestRanks(ctx context.Context, rank sema.Ranking) ([]int, error) {
	ranks := slices.Repeat([]int{math.MaxInt}, len(p.Files()))
	_, err := p.filesWhere(ctx, p.Files(), func(i int, text string) bool {
		best := 0
		if syntax.SkimDeclared(text, func(owner, name string, isClass bool) {
			best = max(best, rank(sema.Declared{Owner: owner, Name: name, IsType: isClass}))
		}) {
			ranks[i] = best
		}
		return true
	})
	return ranks, err
}

// A classFile is a candidate that has not been loaded.
type classFile struct {
	compilation *compilation
	pkg, name   string
	rank        int
}

func (p *program) LibraryTypes(ctx context.Context, rank sema.Ranking, limit int) (found []sema.Symbol, err error) {
	var candidates []classFile
	searched := map[classpath.Root]bool{}
	for _, m := range p.searchedModules() {
		c, err := m.compilation()
		if err != nil {
			return nil, err
		}
		for root := range c.binaries.Roots() {
			if !searched[root] && ctx.Err() == nil {
				searched[root], candidates = true, append(candidates, c.rankClassFiles(root, rank)...)
			}
		}
	}
	slices.SortFunc(candidates, func(a, b classFile) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(len(a.pkg), len(b.pkg)), cmp.Compare(a.pkg, b.pkg), cmp.Compare(a.name, b.name))
	})
	seen := map[string]bool{}
	for _, candidate := range candidates {
		if len(found) == limit {
			break
		}
		c := candidate.compilation
		class := loader.ByBinaryName(c.universe.Package(candidate.pkg), candidate.name)
		if class != nil && class.File == nil && !seen[class.BinaryName] && c.canUse(class) {
			seen[class.BinaryName], found = true, append(found, present.Symbol(class))
		}
	}
	return found, ctx.Err()
}

func (c *compilation) rankClassFiles(root classpath.Root, rank sema.Ranking) (fitting []classFile) {
	for _, folder := range root.Packages() {
		pkg := strings.ReplaceAll(folder, "/", ".")
		for _, name := range root.Classes(folder) {
			declared := sema.Declared{Owner: pkg, Name: name, IsType: true}
			if i := strings.LastIndexByte(name, '$'); i > 0 {
				declared.Owner, declared.Name = pkg+"."+strings.ReplaceAll(name[:i], "$", "."), name[i+1:]
			}
			if r := rank(declared); r > 0 {
				fitting = append(fitting, classFile{c, pkg, name, r})
			}
		}
	}
	return fitting
}
