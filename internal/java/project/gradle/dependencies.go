package gradle

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
)

// dependency is an artifact, the code of a project, or a file. With none of them, it could not be read.
type dependency struct {
	maven.Dependency
	project *project
	// sourceSet is the part of the project that is meant; withClassPath takes what that is compiled against too.
	sourceSet     string
	withClassPath bool
	file          string
	// platform marks a BOM, and strict a version that overrides all others.
	platform, strict, constraint bool
	script                       string
	line                         int
}

type configuration struct {
	dependencies []*dependency
	extends      []string
	exclusions   []plan.Coordinates
}

// configurationOf names one of a source set's configurations: "api", "testImplementation".
func configurationOf(set, kind string) string {
	if set == "main" || kind == "" {
		return kind
	}
	return set + strings.ToUpper(kind[:1]) + kind[1:]
}

// declare handles the calls that declare dependencies and plugins.
func (e *evaluator) declare(r ref, c *invocation) (value, bool) {
	p, names := r.project, strings.Split(r.path, ".")
	switch {
	case r.path == "plugins" || r.path == "pluginManager" || r.path == "apply" || r.path == "pluginManagement.plugins":
		return e.requestPlugin(r, c)
	case names[0] == "configurations" && c.name == "exclude":
		name := "*"
		if len(names) > 1 {
			name = names[1]
		}
		p.configuration(name).exclusions = append(p.configuration(name).exclusions, e.exclusion(c))
	case slices.Contains(names, "versionCatalogs") && c.name == "from":
		for _, path := range e.flatten(c.arguments) {
			e.readCatalog(names[len(names)-1], e.known(path))
		}
	case names[0] == "dependencyManagement" && (c.name == "mavenBom" || c.name == "dependency"):
		for _, d := range e.notations(p, c.arguments) {
			d.platform, d.constraint = c.name == "mavenBom", c.name == "dependency"
			p.managed = append(p.managed, d)
		}
	case r.path == "dependencies" || r.path == "dependencies.constraints" || names[0] == "testing" && len(names) == 4 && names[3] == "dependencies":
		return e.declareDependency(p, names, c)
	case names[0] == "testing" && len(names) == 3 && strings.HasPrefix(c.name, "use"):
		p.gap("the test framework that " + c.name + " adds to " + p.name + " is not read")
	default:
		return nil, false
	}
	return nil, true
}

func (e *evaluator) declareDependency(p *project, place []string, c *invocation) (value, bool) {
	arguments := c.arguments
	if c.labelled != nil {
		arguments = append(arguments, c.labelled)
	}
	name := c.name
	switch name {
	case "constraints":
		return nil, false
	case "platform", "enforcedPlatform", "testFixtures", "create", "variantOf":
		wrapped := list{}
		for _, d := range e.notations(p, arguments) {
			d.platform, d.strict = strings.HasSuffix(name, "latform"), name == "enforcedPlatform"
			if name == "testFixtures" {
				d.sourceSet, d.Classifier = name, "test-fixtures"
			}
			if c.block != nil {
				e.invoke(c.frame, c.block, d, d)
			}
			wrapped = append(wrapped, d)
		}
		return wrapped, true
	case "kotlin":
		return "org.jetbrains.kotlin:kotlin-" + e.text(c.argument(0)), true
	case "add":
		name, arguments = e.known(c.argument(0)), arguments[min(1, len(arguments)):]
	}
	if len(arguments) == 0 {
		return nil, true // such as gradleApi()
	}
	if place[0] == "testing" {
		name = configurationOf(place[2], name)
	}
	if group := e.known(c.argument(0)); len(arguments) > 1 && group != "" && !strings.ContainsAny(group, `:/\`) {
		arguments = list{table{"group": group, "name": c.argument(1), "version": c.argument(2)}}
	}
	found := e.notations(p, arguments)
	for _, d := range found {
		if d.constraint = place[len(place)-1] == "constraints"; c.block != nil {
			e.invoke(c.frame, c.block, d, d)
		}
		if d.Artifact == "spring-boot-gradle-plugin" {
			p.plugins[springBoot] = d.Version
		}
	}
	e.depend(c.frame, p.configuration(name), found, c.line)
	return nil, true
}

func (e *evaluator) depend(f *frame, into *configuration, found []*dependency, line int) {
	for _, d := range found {
		d.script, d.line = f.script, line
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
			d = notation(e.text(item["group"]) + ":" + e.text(item["name"]) + ":" + e.known(item["version"]) + ":" + e.known(item["classifier"]))
		case ref:
			if libraries := e.catalogLibraries(item); libraries != nil {
				for _, library := range libraries {
					found = append(found, notation(library.String()))
				}
				continue
			}
			d = e.projectNotation(item)
		}
		found = append(found, d)
	}
	return found
}

// notation reads "group:artifact:version:classifier@type", or the path of a file.
func notation(text string) *dependency {
	d := new(dependency)
	if filepath.IsAbs(text) && !strings.Contains(text, unknownMark) {
		d.file = text
		return d
	}
	text, d.Type, _ = strings.Cut(text, "@")
	parts := append(strings.Split(text, ":"), "", "", "")
	if parts[1] == "" || strings.Contains(parts[0]+parts[1]+parts[3], unknownMark) {
		return d
	}
	d.Group, d.Artifact, d.Classifier = parts[0], parts[1], parts[3]
	if !strings.Contains(parts[2], unknownMark) {
		d.Version, _, d.strict = strings.Cut(parts[2], "!!")
	}
	return d
}

// projectNotation reads project(":a"), projects.a, and sourceSets.test.output.
func (e *evaluator) projectNotation(r ref) *dependency {
	switch names := strings.Split(r.path, "."); {
	case r.path == "":
		return &dependency{project: r.project, sourceSet: "main"}
	case names[0] == "sourceSets" && len(names) > 2:
		last := names[len(names)-1]
		if strings.HasSuffix(last, "Classpath") {
			return &dependency{project: r.project, sourceSet: names[len(names)-2], withClassPath: true}
		}
		return &dependency{project: r.project, sourceSet: names[max(1, slices.Index(names, "output")-1)]}
	case names[0] == "projects":
		simplify := strings.NewReplacer("-", "", "_", "", ":", ".")
		for _, p := range e.projects {
			if strings.EqualFold("projects"+simplify.Replace(p.path), r.path) {
				return &dependency{project: p, sourceSet: "main"}
			}
		}
	}
	return new(dependency)
}

func (e *evaluator) exclusion(c *invocation) plan.Coordinates {
	labelled := c.labelled
	if entries, ok := c.argument(0).(table); ok {
		labelled = entries
	}
	excluded := plan.Coordinates{
		Group:    cmp.Or(e.known(labelled["group"]), e.known(c.argument(0)), "*"),
		Artifact: cmp.Or(e.known(labelled["module"]), e.known(c.argument(1)), "*"),
	}
	if excluded.Group == "*" && excluded.Artifact == "*" {
		return plan.Coordinates{}
	}
	return excluded
}

// refineDependency handles a call in the block after a dependency.
func (e *evaluator) refineDependency(d *dependency, c *invocation) {
	switch c.name {
	case "exclude":
		d.Exclusions = append(slices.Clip(d.Exclusions), e.exclusion(c))
	case "strictly", "require", "prefer":
		d.Version, d.strict = cmp.Or(e.known(c.argument(0)), d.Version), d.strict || c.name == "strictly"
	case "classifier":
		d.Classifier = e.known(c.argument(0))
	case "version":
		if c.block != nil {
			e.invoke(c.frame, c.block, d)
		}
	}
}

// fileTree lists the jars in a folder and its subfolders.
func (e *evaluator) fileTree(p *project, c *invocation) value {
	given := c.argument(0)
	if entries, ok := given.(table); ok {
		given = entries["dir"]
	}
	dir := cmp.Or(e.known(given), e.known(c.labelled["dir"]))
	if dir == "" {
		return nil
	}
	jars := list{}
	if dir = plan.Resolve(p.dir, dir); strings.HasPrefix(dir, filepath.Dir(e.root.dir)) {
		_ = filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error {
			if e.steps++; e.steps > maxSteps {
				return filepath.SkipAll
			}
			if strings.HasSuffix(path, ".jar") {
				jars = append(jars, path)
			}
			return nil
		})
		return jars
	}
	return nil
}
