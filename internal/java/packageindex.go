package java

import (
	"cmp"
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/project"
)

// A packageIndex leads from a package to the modules that have it. In a large build, asking each sibling for each
// package would be work for every pair of modules.
type packageIndex struct {
	holders map[string][]*project.Module
	// overlapping maps a *classpath.Platform to the modules that have one of its packages.
	overlapping sync.Map
}

// packageIndex is nil unless most files are to be read anyway.
func (p *program) packageIndex() *packageIndex {
	if !p.thorough.Load() || len(p.request.Overlay) > 0 {
		return nil
	}
	p.indexing.Do(func() {
		if 2*len(p.requestedModules()) < len(p.project.Modules) {
			return
		}
		p.byPackage = &packageIndex{holders: map[string][]*project.Module{}}
		p.inParallel(len(p.project.Modules), func(i int) { p.module(p.project.Modules[i]).packages() })
		for _, m := range p.project.Modules {
			for pkg := range p.module(m).packages() {
				p.byPackage.holders[pkg] = append(p.byPackage.holders[pkg], m)
			}
		}
	})
	return p.byPackage
}

func (x *packageIndex) overlappers(platform *classpath.Platform) []*project.Module {
	found, known := x.overlapping.Load(platform)
	if !known {
		var modules []*project.Module
		for pkg, holders := range x.holders {
			if hasPackage(platform, pkg) {
				modules = append(modules, holders...)
			}
		}
		slices.SortFunc(modules, func(a, b *project.Module) int { return cmp.Compare(a.Index, b.Index) })
		found, _ = x.overlapping.LoadOrStore(platform, slices.Compact(modules))
	}
	return found.([]*project.Module)
}

func hasPackage(platform *classpath.Platform, pkg string) bool {
	return len(platform.ModulesWith(slashed(pkg))) > 0
}

// fewSiblings is how many are quicker to ask one by one.
const fewSiblings = 16

// siblingsWith returns the siblings that may have a package.
func (s *sourcePath) siblingsWith(pkg string) []*project.Module {
	return s.among(func(index *packageIndex) []*project.Module { return index.holders[pkg] })
}

// siblingsOverlapping returns the siblings that may have a package of a platform.
func (s *sourcePath) siblingsOverlapping(platform *classpath.Platform) []*project.Module {
	return s.among(func(index *packageIndex) []*project.Module { return index.overlappers(platform) })
}

// among returns the siblings that are among some modules of the index, in class path order. Where the index would
// not help, it returns them all.
func (s *sourcePath) among(pick func(*packageIndex) []*project.Module) []*project.Module {
	if s.siblingCount > fewSiblings && s.program().packageIndex() != nil {
		if picked := pick(s.program().packageIndex()); len(picked) < s.siblingCount {
			return s.siblings.Among(picked)
		}
	}
	return s.siblings.InOrder()
}
