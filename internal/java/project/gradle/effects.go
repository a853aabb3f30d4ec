package gradle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// mention notes that a script names a place, which is enough to declare some.
func (e *evaluator) mention(r ref) {
	switch names := strings.Split(r.path, "."); {
	case len(names) == 2 && names[0] == "plugins":
		e.requests = append(e.requests, &pluginRequest{id: names[1]})
	case len(names) == 2 && names[0] == "sourceSets":
		r.project.sourceSet(names[1])
	}
}

// callSetter handles the calls that Groovy and Java offer in place of assignments.
func (e *evaluator) callSetter(r ref, c *invocation) {
	name := c.name
	if rest, ok := strings.CutPrefix(name, "set"); ok && rest != "" {
		name = strings.ToLower(rest[:1]) + rest[1:]
	}
	switch name {
	case "srcDir", "srcDirs", "exclude", "include", "extendsFrom", "force":
		e.set(c.frame, r.member(name), c.arguments, name == c.name, c.line)
	default:
		e.set(c.frame, r.member(name), c.argument(0), false, c.line)
	}
}

// set gives a place a value, or adds to it.
func (e *evaluator) set(f *frame, r ref, v value, adds bool, line int) {
	p, names := r.project, strings.Split(r.path, ".")
	last := names[len(names)-1]
	switch {
	case names[0] == "ext" && len(names) > 1:
		name := strings.TrimPrefix(r.path, "ext.")
		if adds {
			v = e.add(p.property(name), v)
		}
		p.properties[name] = v
	case len(names) == 1 && e.inSettings:
		e.place(f, p, last, e.known(v), line)
	case len(names) == 1 && (last == "version" || last == "group" || p.properties[last] != nil && last != "sourceCompatibility"):
		if e.known(v) != "" || !f.doubtful {
			p.properties[last] = v
		}
	case names[0] == "sourceSets" && len(names) > 2:
		e.setSources(f, p, names[1], strings.Join(names[2:], "."), v, adds, line)
	case names[0] == "configurations" && len(names) == 3 && last == "extendsFrom":
		p.configuration(names[1]).extends = append(p.configuration(names[1]).extends, e.configurationNames(v)...)
	case last == "force" && slices.Contains(names, "resolutionStrategy"):
		for _, d := range e.notations(p, v) {
			p.forced = append(p.forced, d.Coordinates)
		}
	default:
		e.setCompiler(f, p, names, v)
	}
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

func (e *evaluator) setSources(f *frame, p *project, name, setting string, v value, adds bool, line int) {
	set := p.sourceSet(name)
	switch setting {
	case "java.srcDir", "java.srcDirs":
		if !adds && !f.doubtful {
			set.roots = nil
		}
		for _, item := range e.flatten(v) {
			if dir := e.known(item); dir != "" {
				set.roots = append(set.roots, plan.Resolve(p.dir, dir))
			} else {
				e.unread(f, p, line, "a source folder")
			}
		}
	case "java.exclude", "java.include":
		for _, item := range e.flatten(v) {
			if pattern := e.known(item); pattern != "" && setting == "java.exclude" {
				set.excludes = append(set.excludes, pattern)
			} else if pattern != "" {
				set.includes = append(set.includes, pattern)
			}
		}
	case "compileClasspath":
		classPath := p.configuration(configurationOf(name, "compileClasspath"))
		classPath.extends = append(classPath.extends, e.configurationNames(v)...)
		for _, item := range e.flatten(v) {
			if len(e.configurationNames(item)) == 0 {
				e.depend(f, classPath, e.notations(p, item), line)
			}
		}
	}
}

// setCompiler handles the settings of the java extension and of the compile tasks.
func (e *evaluator) setCompiler(f *frame, p *project, names []string, v value) {
	last := names[len(names)-1]
	var options *plan.Compiler
	if len(names) == 1 || names[0] == "java" || names[0] == "kotlin" || slices.Contains(names, "JavaCompile") || slices.Contains(names, "AbstractCompile") {
		options = &p.compiler
	}
	for _, name := range names {
		if rest, ok := strings.CutPrefix(name, "compile"); ok && strings.HasSuffix(rest, "Java") {
			set := cmp.Or(strings.TrimSuffix(rest, "Java"), "Main")
			options = &p.sourceSet(strings.ToLower(set[:1]) + set[1:]).compiler
		}
	}
	if options == nil {
		return
	}
	// Of the levels that a condition chooses between, the highest accepts all the code.
	level := func(field *int) {
		if n := plan.Level(e.known(v)); !f.doubtful || n > *field && *field != 0 {
			*field = n
		}
	}
	switch last {
	case "sourceCompatibility":
		level(&options.Source)
	case "release":
		level(&options.Release)
	case "languageVersion", "jvmToolchain":
		level(&options.Toolchain)
	case "encoding":
		options.EncodingName = e.known(v)
	case "compilerArgs":
		var arguments []string
		for _, item := range e.flatten(v) {
			arguments = append(arguments, e.known(item))
		}
		options.ReadArguments(arguments)
	}
}
