package java

import (
	"path/filepath"
	"slices"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/classes/modules"
	"github.com/ambit/ambit/internal/java/project"
)

// shadowing returns the test for a package of the class path that is not to be used.
func (m *module) shadowing(graph *modules.Graph, platform *classpath.Platform) func(loader.Entry, string) bool {
	var behindAbsent map[classpath.Root][]string
	if m.program.reading.withoutShadowed {
		behindAbsent = m.shadowedByAbsent()
	}
	// An option that could not be read may patch a module or leave it out. Android's jar replaces the platform.
	modular := m.level >= firstWithModules && platform.HasModules() && !m.grantsOptions() &&
		!slices.ContainsFunc(m.Dependencies().Jars, func(jar project.Jar) bool { return filepath.Base(jar.Path) == "android.jar" })
	return func(entry loader.Entry, pkg string) bool {
		folder := slashed(pkg)
		// A package that a module of the JDK exports has only that module's classes (JLS 7.4.3).
		return slices.Contains(behindAbsent[entry.Root], folder) ||
			modular && entry.Module == "" && slices.ContainsFunc(platform.ModulesWith(folder), func(module string) bool { return graph.Visible(module, pkg) })
	}
}

// shadowedByAbsent finds the jars' copies of the packages of others that come before them and are not on this machine.
func (m *module) shadowedByAbsent() map[classpath.Root][]string {
	d, found := m.Module.Dependencies(), map[classpath.Root][]string{}
	platform, _, err := m.platforms()
	if err != nil || len(d.Absent) == 0 {
		return nil
	}
	for _, jar := range d.Jars {
		root, err := m.program.classes.Root(jar.Path, platform.Release)
		if err != nil {
			continue // The compilation reports it.
		}
		if folders := d.Shadowed(jar, root.Packages); folders != nil {
			found[root] = folders
		}
	}
	return found
}
