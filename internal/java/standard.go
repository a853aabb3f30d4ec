package java

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/classes/modules"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/types"
)

// sharedClasses is what the compilations of one snapshot have in common.
type sharedClasses struct {
	parsed       loader.Parsed
	declarations modules.Cache
	listings     enter.Listings
	// standard maps a standardKey to the universe of those standard classes. They refer only to each other, so they
	// mean the same in every module.
	standard sync.Map
	// overlaps maps an overlapKey to whether the module has sources in a package of the platform.
	overlaps sync.Map
}

type standardKey struct {
	platforms [3]*classpath.Platform
	withheld  string
	laterAPI  bool
	// byRelease sets apart the classes that an index numbers as --release does.
	byRelease bool
}

type overlapKey struct {
	module   *project.Module
	platform *classpath.Platform
}

// share lets a module's loader take the standard classes from those of the snapshot, unless its sources could
// stand in for some of them, as the JDK's own do.
func (s *sharedClasses) share(c *compilation, m *module) {
	binaries := c.binaries
	binaries.Parsed = &s.parsed
	key := standardKey{laterAPI: c.universe.LaterAPI, withheld: binaries.Withheld, byRelease: m.Release != 0}
	platforms := append([]*classpath.Platform{binaries.Platform}, binaries.Extras...)
	for _, platform := range platforms {
		hides := func(sibling *project.Module) bool {
			return s.overlap(m.program, sibling, platform) && (platform != binaries.Platform || m.program.module(sibling).precedesPlatform())
		}
		if s.overlap(m.program, m.Module, platform) || slices.ContainsFunc(c.sources.siblingsOverlapping(platform), hides) {
			return
		}
	}
	copy(key.platforms[:], platforms)
	standard, _ := s.standard.LoadOrStore(key, &types.Universe{LaterAPI: key.laterAPI, Loaders: []types.Loader{&loader.Loader{
		Platform: binaries.Platform, Extras: binaries.Extras, Withheld: binaries.Withheld, Report: binaries.Report,
	}}})
	binaries.Standard = standard.(*types.Universe)
}

func (s *sharedClasses) overlap(p *program, m *project.Module, platform *classpath.Platform) bool {
	key := overlapKey{m, platform}
	if known, ok := s.overlaps.Load(key); ok {
		return known.(bool)
	}
	found := false
	for pkg := range p.module(m).packages() {
		if found = hasPackage(platform, pkg); found {
			break
		}
	}
	s.overlaps.Store(key, found)
	return found
}
