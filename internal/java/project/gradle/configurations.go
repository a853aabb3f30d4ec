package gradle

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

type configuration struct {
	dependencies []*dependency
	extends      []string
	exclusions   []plan.Coordinates
	// forced and substitutes are a part of the resolution strategy, which is not inherited.
	forced       []*dependency
	substitutes  map[module]*dependency
	intransitive bool
}

func (p *project) configuration(name string) *configuration {
	if p.configurations[name] == nil {
		p.configurations[name] = new(configuration)
	}
	return p.configurations[name]
}

// configurationOf names one of a source set's configurations: "api", "testImplementation".
func configurationOf(set, kind string) string {
	if set == "main" || kind == "" {
		return kind
	}
	return set + strings.ToUpper(kind[:1]) + kind[1:]
}

func configurationsOf(set string, kinds ...string) []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = configurationOf(set, kind)
	}
	return names
}

var standardKinds = []string{"compileClasspath", "compileOnly", "compileOnlyApi", "api", "implementation", "compile", "runtime", "runtimeOnly", "annotationProcessor"}

// pluginConfigurations are those that the understood plugins add.
var pluginConfigurations = setOf(`classpath archives providedCompile providedRuntime developmentOnly testAndDevelopmentOnly checkstyle pmd jacocoAgent
	jacocoAnt jacocoAggregation testReportAggregation errorprone errorproneJavac spotbugs spotbugsPlugins signature shadow jmh lombok kapt pitest
	coreLibraryDesugaring deploy earlib zinc`)

// hasConfiguration tells the name of a configuration from that of a function that is defined out of sight.
func (p *project) hasConfiguration(name string) bool {
	return p.configurations[name] != nil || pluginConfigurations[name] || slices.ContainsFunc(standardKinds, func(kind string) bool {
		return name == kind || strings.HasSuffix(name, configurationOf("", kind))
	})
}

// implied returns the configurations that one extends by the rules of Gradle's Java plugins.
func (p *project) implied(name string) []string {
	switch name {
	case "testImplementation":
		return []string{"testCompile", "implementation"}
	case "testCompileOnly":
		return []string{"compileOnlyApi"}
	case "implementation":
		return []string{"api", "compile", "providedCompile"}
	case "compileClasspath":
		return []string{"compileOnly", "implementation", "shadow"}
	}
	for kind, parents := range map[string][]string{
		"compileClasspath": {"compileOnly", "implementation"}, "compileOnly": {"compileOnlyApi"}, "implementation": {"api", "compile"},
		"runtimeClasspath": {"implementation", "runtimeOnly"},
	} {
		if name == kind {
			return parents
		}
		if set, ok := strings.CutSuffix(name, configurationOf("", kind)); ok {
			return configurationsOf(set, parents...)
		}
	}
	return nil
}

// hierarchy returns some configurations and those that they extend, each before its parents.
func (p *project) hierarchy(names ...string) []*configuration {
	var found []*configuration
	seen := map[string]bool{}
	var add func(names []string)
	add = func(names []string) {
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			c := p.configurations[name]
			if c != nil {
				found = append(found, c)
			}
			if add(p.implied(name)); c != nil {
				add(c.extends)
			}
		}
	}
	add(names)
	return found
}

// declared returns the dependencies of some configurations and of those that they extend.
func (p *project) declared(names ...string) []*dependency {
	var found []*dependency
	for _, c := range p.hierarchy(names...) {
		found = append(found, c.dependencies...)
	}
	return found
}

func (p *project) exclusions(names ...string) []plan.Coordinates {
	var found []plan.Coordinates
	for _, c := range p.hierarchy(append(names, allMembers)...) {
		found = append(found, c.exclusions...)
	}
	return found
}

func (e *evaluator) configurationNames(v value) []string {
	var names []string
	for _, item := range e.flatten(v) {
		if r, ok := item.(ref); ok && strings.HasPrefix(r.path, "configurations.") {
			names = append(names, r.path[strings.LastIndexByte(r.path, '.')+1:])
		}
	}
	return names
}

// changeConfiguration returns the configuration that a place names. What is done to some is done to all, with a gap.
func (e *evaluator) changeConfiguration(f *frame, p *project, name string) *configuration {
	if e.followed(f, p, plan.Resolution); name == someMembers {
		e.open(f, p, plan.Resolution, "which configurations a block of the Gradle scripts changes is not known")
	}
	if name == "all" || name == someMembers {
		name = allMembers
	}
	return p.configuration(name)
}

// setConfiguration reports whether it follows a setting of a configuration.
func (e *evaluator) setConfiguration(f *frame, p *project, name, setting string, v value, adds bool) bool {
	switch setting {
	case "extendsFrom":
		named := e.configurationNames(v)
		c := e.changeConfiguration(f, p, name)
		c.extends = append(c.extends, named...)
		for _, parent := range named {
			e.mention(ref{project: p, path: "configurations." + parent})
		}
		return adds && len(named) == len(e.flatten(v)) && !isWildcard(name) && !slices.ContainsFunc(named, isWildcard)
	case "resolutionStrategy.force", "resolutionStrategy.forcedModules":
		c, forced := e.changeConfiguration(f, p, name), e.notations(p, v)
		c.forced = append(c.forced, forced...)
		return !slices.ContainsFunc(forced, func(d *dependency) bool { return d.version.require == "" })
	case "dependencies":
		e.depend(f, e.changeConfiguration(f, p, name), e.notations(p, v))
		return adds && !isWildcard(name)
	case "transitive", "isTransitive":
		e.changeConfiguration(f, p, name).intransitive = v == false
		return truthOf(v) != nil
	}
	return false
}

// callConfiguration handles the calls on a configuration, or on a part of one, that are no setters.
func (e *evaluator) callConfiguration(r ref, names []string, c *invocation) (value, bool) {
	name := allMembers // "configurations*.exclude"
	if len(names) > 1 {
		name = names[1]
	}
	switch inRules := slices.Contains(names, "dependencySubstitution"); {
	case c.name == "exclude" && len(names) <= 2:
		excluded, known := e.exclusion(c)
		if !known {
			return nil, false
		}
		changed := e.changeConfiguration(c.frame, r.project, name)
		changed.exclusions = append(changed.exclusions, excluded)
		return nil, true
	case c.name == "withDependencies" && len(names) == 2:
		return e.configure(r.member("dependencies"), c), true
	case inRules && c.name == "module":
		return notation(e.text(c.argument(0))), true
	case inRules && c.name == "substitute":
		if from, ok := c.argument(0).(*dependency); ok && from.name != "" && from.version.require == "" && from.doubt == "" {
			changed := e.changeConfiguration(c.frame, r.project, name)
			if changed.substitutes == nil {
				changed.substitutes = map[module]*dependency{}
			}
			changed.substitutes[from.module] = &dependency{isRule: true, script: c.frame.script, line: e.statement.line}
			return changed.substitutes[from.module], true
		}
	}
	return nil, false
}
