package gradle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// mention notes that a script names a place, which is enough to declare some.
func (e *evaluator) mention(r ref) {
	names := strings.Split(strings.TrimPrefix(r.path, "testing."), ".")
	if len(names) != 2 || isWildcard(names[1]) {
		return
	}
	switch name := names[1]; names[0] {
	case "plugins":
		e.requests = append(e.requests, &pluginRequest{id: name, at: e.statement})
	case "sourceSets", "suites":
		r.project.sourceSet(name).declared = true
	case "configurations":
		r.project.configuration(name)
	case "tasks":
		r.project.tasks[name] = !followedPlaces[name]
	}
}

// callSetter handles the calls that Groovy and Java offer in place of assignments.
func (e *evaluator) callSetter(r ref, c *invocation) {
	name := c.name
	if rest, ok := strings.CutPrefix(name, "set"); ok && rest != "" {
		name = strings.ToLower(rest[:1]) + rest[1:]
	}
	switch {
	case slices.Contains([]string{"srcDir", "srcDirs", "source", "exclude", "include", "extendsFrom", "force", "dirs"}, name):
		e.set(c.frame, r.member(name), c.arguments, name == c.name)
	case name == "dependsOn" && !slices.ContainsFunc(e.flatten(c.arguments), func(task value) bool {
		place, _ := task.(ref)
		return !slices.Contains([]string{"processResources", "processTestResources", "spotlessApply", "clean"}, cmp.Or(e.known(task), place.path[strings.LastIndexByte(place.path, '.')+1:]))
	}):
	case name == "from" && isJarTask(r) && slices.ContainsFunc(e.flatten(c.arguments), func(v value) bool { return e.known(v) == "" }):
		r.project.repackaged = plan.Gap{Affects: plan.Sources, Reason: "the jar of " + r.project.name + " holds more than its own classes", Path: c.frame.script, Line: e.statement.line}
	case r.path == "" && !isSetting(name) && !e.inSettings:
		e.skip(c.frame, r.member(name))
	default:
		e.set(c.frame, r.member(name), c.argument(0), false)
	}
}

func isJarTask(r ref) bool { return r.path == "jar" || r.path == "tasks.jar" || r.path == "tasks.Jar" }

// set gives a place a value, or adds to it.
func (e *evaluator) set(f *frame, r ref, v value, adds bool) {
	p, names := r.project, strings.Split(r.path, ".")
	last, handled := names[len(names)-1], true
	switch {
	case names[0] == "ext" && len(names) > 1:
		e.setProperty(f, p, strings.TrimPrefix(r.path, "ext."), v, adds)
	case len(names) == 1 && e.inSettings:
		e.place(f, p, last, e.known(v))
	case len(names) == 1 && (last == "version" || last == "group" || p.definer(last) != nil && !isSetting(last)):
		e.setProperty(f, p, last, v, adds)
	case slices.Contains(names, "repositories") && names[0] != "publishing":
		e.setRepository(p, names, v)
	case names[0] == "android":
		handled = e.setAndroid(f, p, names[1:], v, adds)
	case names[0] == "sourceSets" && len(names) > 2 && !isWildcard(names[1]):
		handled = e.setSources(f, p, names[1], strings.Join(names[2:], "."), v, adds)
	case names[0] == "configurations" && len(names) > 2:
		handled = e.setConfiguration(f, p, names[1], strings.Join(names[2:], "."), v, adds)
	default:
		handled = e.setCompiler(f, p, names, v, adds)
	}
	if !handled {
		e.skip(f, r)
	}
}

func (e *evaluator) setProperty(f *frame, p *project, name string, v value, adds bool) {
	operator := "="
	if adds {
		operator = "+="
	}
	p.properties[name] = e.changed(p.property(name), operator, v, f.doubtful)
}

// setRepository notes a repository that is a folder. Gradle reads those in place, and does not cache them.
func (e *evaluator) setRepository(p *project, names []string, v value) {
	for _, item := range e.flatten(v) {
		dir := strings.TrimPrefix(strings.TrimPrefix(e.known(item), "file://"), "file:")
		if dir == "" || strings.Contains(dir, "://") || strings.HasPrefix(strings.ReplaceAll(dir, `\`, "/"), "//") {
			continue
		}
		switch last := names[len(names)-1]; {
		case slices.Contains(names, "flatDir"):
			e.store.flat = appendNew(e.store.flat, plan.Resolve(p.dir, dir))
		case last == "url" || last == "maven":
			e.store.folders = appendNew(e.store.folders, plan.Resolve(p.dir, dir))
		}
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// setSources reports whether it follows a setting of a source set.
func (e *evaluator) setSources(f *frame, p *project, name, setting string, v value, adds bool) bool {
	set := p.sourceSet(name)
	language, part, _ := strings.Cut(setting, ".")
	switch {
	case part == "srcDir" || part == "srcDirs":
		if language == "resources" || language == "res" || language == "assets" || language == "jniLibs" {
			return true
		}
		if !adds && !f.doubtful && language == "java" {
			set.roots = nil
		}
		items := e.flatten(v)
		if len(items) == 0 && adds {
			items = list{nil} // a tree of files, of which only the jars were listed
		}
		for _, item := range items {
			if dir := e.known(item); dir != "" {
				set.roots = append(set.roots, plan.Resolve(p.dir, dir))
			} else {
				e.open(f, p, plan.Sources, "a source folder in the Gradle scripts is not known")
			}
		}
	case setting == "java.exclude" || setting == "java.include":
		for _, item := range e.flatten(v) {
			if pattern := e.known(item); pattern == "" {
				e.open(f, p, plan.Verdict, "which sources the build leaves out is not known")
			} else if part == "exclude" {
				set.excludes = append(set.excludes, pattern)
			} else {
				set.includes = append(set.includes, pattern)
			}
		}
	case setting == "compileClasspath":
		e.addToClassPath(f, p, name, v, adds)
	default:
		return false
	}
	e.followed(f, p, plan.Sources)
	return true
}

// addToClassPath handles what is put on a source set's class path other than by a dependency.
func (e *evaluator) addToClassPath(f *frame, p *project, set string, v value, adds bool) {
	classPath := p.configuration(configurationOf(set, "compileClasspath"))
	for _, item := range e.flatten(v) {
		if named := e.configurationNames(item); named != nil {
			// Gradle resolves each configuration apart, so one library can be there in two versions.
			classPath.extends = append(classPath.extends, named...)
			e.open(f, p, plan.Versions, "a class path in the Gradle scripts joins several configurations")
		} else {
			e.depend(f, classPath, e.notations(p, item))
		}
	}
	if !adds {
		e.open(f, p, plan.Resolution, "the Gradle scripts replace a class path")
	}
}
