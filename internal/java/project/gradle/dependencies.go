package gradle

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// A module is an artifact in any of its versions.
type module struct{ group, name string }

func moduleOf(c plan.Coordinates) module { return module{c.Group, c.Artifact} }

func (m module) String() string { return m.group + ":" + m.name }

func (m module) at(version string) plan.Coordinates {
	return plan.Coordinates{Group: m.group, Artifact: m.name, Version: version}
}

// dependency is a module, the code of a project, or a file. With none of them, it could not be read.
type dependency struct {
	module
	version               wish
	classifier, extension string
	exclusions            []plan.Coordinates
	project               *project
	// sourceSet is the part of the project, or the variant of the module, that is meant. outputOnly leaves out what
	// that passes on, and withClassPath takes all that it is compiled against.
	sourceSet                 string
	outputOnly, withClassPath bool
	file                      string
	// platform marks a BOM, and forced a version that overrides all others. A constraint only asks for a version.
	platform, forced, constraint, intransitive bool
	// isRule marks the right side of a substitution that has yet to be given.
	isRule bool
	// doubt tells what of the dependency was not understood.
	doubt  string
	script string
	line   int
}

// declare handles the calls that declare dependencies.
func (e *evaluator) declare(r ref, c *invocation) (value, bool) {
	p, names := r.project, strings.Split(r.path, ".")
	switch {
	case names[0] == "configurations":
		return e.callConfiguration(r, names, c)
	case slices.Contains(names, "versionCatalogs") && len(names) > 2:
		return e.callCatalog(names[len(names)-1], c)
	case slices.Contains(names, "repositories") && names[0] != "publishing" && c.name == "flatDir" && c.labelled != nil:
		e.setRepository(p, append(names, c.name), list{c.labelled["dirs"], c.labelled["dir"]})
	case names[0] == "dependencyManagement" && (c.name == "mavenBom" || c.name == "dependency") && c.block == nil:
		found := e.notations(p, c.arguments)
		for _, d := range found {
			if d.platform = c.name == "mavenBom"; d.version.require == "" {
				return nil, false
			}
		}
		p.managed = append(p.managed, found...)
		e.followed(c.frame, p, plan.Resolution)
		return nil, found != nil
	case r.path == "dependencies" || r.path == "dependencies.constraints" || names[0] == "testing" && len(names) == 4 && names[3] == "dependencies":
		return e.declareDependency(p, names, c)
	case names[0] == "testing" && len(names) == 3 && testFrameworks[c.name] != "" && !isWildcard(names[2]):
		d := notation(testFrameworks[c.name] + ":" + cmp.Or(e.known(c.argument(0)), "+"))
		e.depend(c.frame, p.configuration(configurationOf(names[2], "implementation")), []*dependency{d})
	default:
		return nil, false
	}
	return nil, true
}

var testFrameworks = map[string]string{"useJUnit": "junit:junit", "useJUnitJupiter": "org.junit.jupiter:junit-jupiter", "useTestNG": "org.testng:testng"}

func (e *evaluator) declareDependency(p *project, place []string, c *invocation) (value, bool) {
	arguments := c.arguments
	if c.labelled != nil {
		arguments = append(arguments, c.labelled)
	}
	name := c.name
	switch name {
	case "platform", "enforcedPlatform", "testFixtures", "create", "variantOf":
		wrapped := list{}
		for _, d := range e.notations(p, arguments) {
			if strings.HasSuffix(name, "latform") {
				d.platform, d.forced = true, name == "enforcedPlatform"
			} else if name == "testFixtures" {
				d.sourceSet = name
			}
			if c.block != nil {
				e.invoke(c.frame, c.block, d, d)
			}
			wrapped = append(wrapped, d)
		}
		return wrapped, true
	case "kotlin":
		return "org.jetbrains.kotlin:kotlin-" + e.text(c.argument(0)) + ":" + cmp.Or(e.known(c.argument(1)), p.pluginVersion(kotlinJVM)), true
	case "add":
		name, arguments = e.known(c.argument(0)), arguments[min(1, len(arguments)):]
	}
	if place[0] == "testing" {
		name = configurationOf(place[2], name)
	}
	if len(arguments) == 0 || !p.hasConfiguration(name) || place[0] == "testing" && isWildcard(place[2]) {
		return nil, false
	}
	if group := e.known(arguments[0]); len(arguments) > 1 && group != "" && !strings.ContainsAny(group, `:/\`) {
		parts := table{}
		for i, key := range []string{"group", "name", "version", "configuration", "classifier", "ext"}[:min(len(arguments), 6)] {
			parts[key] = arguments[i]
		}
		for key, part := range c.labelled {
			parts[key] = part
		}
		arguments = list{parts}
	}
	found, result := e.notations(p, arguments), list{}
	for _, d := range found {
		if d.constraint = place[len(place)-1] == "constraints"; c.block != nil {
			e.invoke(c.frame, c.block, d, d)
		}
		if id := map[string]string{"spring-boot-gradle-plugin": springBoot, "kotlin-gradle-plugin": kotlinJVM}[d.name]; id != "" {
			p.plugins[id] = d.version.require
		}
		result = append(result, d)
	}
	e.depend(c.frame, p.configuration(name), found)
	return result, true
}

func (e *evaluator) depend(f *frame, into *configuration, found []*dependency) {
	for _, d := range found {
		if d.script, d.line = f.script, e.statement.line; f.doubtful {
			d.doubt = "a condition in the Gradle scripts cannot be decided"
		}
	}
	into.dependencies = append(into.dependencies, found...)
}

// notations reads the ways in which a dependency can be written.
func (e *evaluator) notations(p *project, v value) []*dependency {
	var found []*dependency
	for _, item := range e.flatten(v) {
		d := new(dependency)
		switch item := item.(type) {
		case *dependency:
			*d = *item
		case string:
			d = notation(item)
		case table:
			part := func(key string) string {
				if v, given := item[key]; given {
					return e.text(v)
				}
				return ""
			}
			d = notation(part("group") + ":" + part("name") + ":" + part("version") + ":" + part("classifier") + "@" + part("ext"))
			if d.intransitive = d.intransitive || item["transitive"] == false; part("configuration") != "" {
				d.doubt = "the configuration that a dependency names is not followed"
			}
		case ref:
			if libraries := e.catalogLibraries(item); libraries != nil {
				for _, library := range libraries {
					found = append(found, &library)
				}
				continue
			}
			d = e.projectNotation(item)
		}
		found = append(found, d)
	}
	return found
}

// notation reads "group:artifact:version:classifier@extension", or the path of a file.
func notation(text string) *dependency {
	d := new(dependency)
	if filepath.IsAbs(text) && !strings.Contains(text, unknownMark) {
		d.file = text
		return d
	}
	text, d.extension, _ = strings.Cut(text, "@")
	parts := append(strings.Split(text, ":"), "", "", "")
	if parts[1] == "" || strings.Contains(parts[0]+parts[1]+parts[3]+d.extension, unknownMark) {
		return d
	}
	d.module, d.classifier, d.intransitive = module{parts[0], parts[1]}, parts[3], d.extension != ""
	if strings.Contains(parts[2], unknownMark) {
		d.doubt = "the version of " + d.name + " is not known"
	} else {
		d.version = wishOf(parts[2])
	}
	return d
}

// projectNotation reads project(":a"), projects.a, and sourceSets.test.output.
func (e *evaluator) projectNotation(r ref) *dependency {
	switch names := strings.Split(r.path, "."); {
	case r.path == "":
		return &dependency{project: r.project, sourceSet: "main"}
	case names[0] == "sourceSets" && len(names) > 2:
		d := &dependency{project: r.project, sourceSet: names[max(1, slices.Index(names, "output")-1)], outputOnly: true}
		if last := names[len(names)-1]; strings.HasSuffix(last, "Classpath") {
			d.sourceSet, d.withClassPath, d.doubt = names[len(names)-2], true, "a class path in the Gradle scripts joins several others"
		} else if !slices.Contains(names, "output") {
			break
		}
		if r.project.sourceSets[d.sourceSet] != nil || isStandard(d.sourceSet) {
			return d
		}
	case names[0] == "projects":
		if e.byAccessor == nil {
			e.byAccessor = map[string]*project{}
			for _, p := range e.projects {
				e.byAccessor[strings.ToLower("projects"+strings.NewReplacer("-", "", "_", "", ":", ".").Replace(p.path))] = p
			}
		}
		return &dependency{project: e.byAccessor[strings.ToLower(r.path)], sourceSet: "main"}
	}
	return new(dependency)
}

func (e *evaluator) exclusion(c *invocation) (excluded plan.Coordinates, known bool) {
	parts := table{}
	if entries, ok := c.argument(0).(table); ok {
		parts = entries
	} else {
		for i, key := range []string{"group", "module"}[:min(len(c.arguments), 2)] {
			parts[key] = c.arguments[i]
		}
		for key, part := range c.labelled {
			parts[key] = part
		}
	}
	part := func(key string) string {
		if v, given := parts[key]; given {
			return e.known(v)
		}
		return "*"
	}
	excluded = plan.Coordinates{Group: part("group"), Artifact: part("module")}
	return excluded, len(parts) > 0 && excluded.Group != "" && excluded.Artifact != ""
}

// refineDependency handles a call or an assignment in the block after a dependency.
func (e *evaluator) refineDependency(d *dependency, c *invocation) {
	text, understood := e.known(c.argument(0)), !c.frame.doubtful
	name := strings.ToLower(strings.TrimPrefix(strings.TrimPrefix(c.name, "set"), "is"))
	if field := map[string]*string{
		"strictly": &d.version.strictly, "require": &d.version.require, "prefer": &d.version.prefer,
		"classifier": &d.classifier, "extension": &d.extension, "type": &d.extension, "artifacttype": &d.extension,
	}[name]; field != nil {
		*field, understood = text, understood && text != ""
		name = "because"
	}
	switch name {
	case "because", "changing":
	case "exclude":
		excluded, known := e.exclusion(c)
		if understood = understood && known; known {
			d.exclusions = append(slices.Clip(d.exclusions), excluded)
		}
	case "transitive":
		d.intransitive, understood = c.argument(0) == false, understood && truthOf(c.argument(0)) != nil
	case "force":
		d.forced = c.argument(0) == true
	case "using", "with":
		if found := e.notations(c.frame.receiver.project, c.arguments); d.isRule && len(found) == 1 {
			found[0].script, found[0].line = d.script, d.line
			*d = *found[0]
		} else {
			understood = false
		}
	case "version", "artifact":
		if understood = understood && c.block != nil; c.block != nil {
			e.invoke(c.frame, c.block, d, d)
		}
	default:
		understood = understood && !c.isEffect && c.block == nil && c.target != nil
	}
	if !understood {
		d.doubt = "what a dependency's " + c.name + " does is not followed"
	}
}

// fileTree lists the jars in a folder and its subfolders.
func (e *evaluator) fileTree(p *project, c *invocation) value {
	given, labelled := c.argument(0), c.labelled
	if entries, ok := given.(table); ok {
		given, labelled = entries["dir"], entries
	}
	dir := cmp.Or(e.known(given), e.known(labelled["dir"]))
	if dir == "" {
		return nil
	}
	if dir = plan.Resolve(p.dir, dir); !strings.HasPrefix(dir, filepath.Dir(e.root.dir)) || strings.HasPrefix(dir, filepath.Join(p.dir, "build")) && !plan.IsDir(dir) {
		return nil
	}
	jars := list{}
	_ = filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error {
		if e.steps++; e.steps > maxSteps {
			return filepath.SkipAll
		}
		if strings.HasSuffix(path, ".jar") || strings.HasSuffix(path, ".aar") {
			jars = append(jars, path)
		}
		return nil
	})
	picks := slices.ContainsFunc(e.flatten(list{labelled["include"], labelled["includes"]}), func(pattern value) bool {
		return pattern != nil && !strings.HasPrefix(strings.TrimPrefix(e.known(pattern), "**/"), "*.")
	})
	if len(jars) > 1 && (picks || c.block != nil || labelled["exclude"] != nil || labelled["excludes"] != nil) {
		jars = append(jars, nil) // some are left out
	}
	return jars
}
