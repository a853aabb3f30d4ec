package gradle

import (
	"cmp"
	"errors"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// A versionCatalog is what Gradle calls so. Its keys are spelled as scripts spell them, with dots.
type versionCatalog struct {
	versions  map[string]wish
	libraries map[string]dependency
	bundles   map[string][]string
	plugins   map[string]pluginRequest
}

func newCatalog() *versionCatalog {
	return &versionCatalog{versions: map[string]wish{}, libraries: map[string]dependency{}, bundles: map[string][]string{}, plugins: map[string]pluginRequest{}}
}

// callCatalog handles the settings' calls that fill a catalog.
func (e *evaluator) callCatalog(name string, c *invocation) (value, bool) {
	if c.name == "from" {
		for _, path := range e.flatten(c.arguments) {
			e.readCatalog(name, e.known(path))
		}
		return nil, true
	}
	if e.catalogs[name] == nil {
		e.catalogs[name] = newCatalog()
	}
	if c.name != "library" || len(c.arguments) != 2 || c.frame.doubtful {
		return nil, false
	}
	e.catalogs[name].libraries[accessor(e.known(c.argument(0)))] = *notation(e.text(c.argument(1)))
	return nil, true
}

func accessor(alias string) string { return strings.NewReplacer("-", ".", "_", ".").Replace(alias) }

func (e *evaluator) readCatalog(name, path string) {
	file, err := source.Read(path, nil)
	if err != nil {
		e.root.gap(plan.Gap{Affects: plan.Anything, Reason: "the version catalog " + name + " could not be read"})
		return
	}
	if e.catalogs[name], err = parseCatalog(file.Text); err != nil {
		problem := plan.Problem{Path: path, Message: err.Error(), Broken: true}
		if parseErr, ok := errors.AsType[toml.ParseError](err); ok {
			problem.Line, problem.Message = parseErr.Position.Line, "not valid TOML: "+parseErr.Message
		}
		e.problems.Add(problem)
	}
}

func parseCatalog(text string) (*versionCatalog, error) {
	var file struct {
		Versions, Libraries, Plugins map[string]any
		Bundles                      map[string][]string
	}
	_, err := toml.Decode(text, &file)
	c := newCatalog()
	for alias, version := range file.Versions {
		c.versions[accessor(alias)] = wishIn(version)
	}
	version := func(entry any) wish {
		given := field(entry, "version")
		return cmp.Or(c.versions[accessor(textField(given, "ref"))], wishIn(given))
	}
	for alias, entry := range file.Libraries {
		whole, _ := entry.(string)
		library := notation(cmp.Or(whole, textField(entry, "module"), textField(entry, "group")+":"+textField(entry, "name")))
		library.version = cmp.Or(library.version, version(entry))
		if given := field(entry, "version"); field(given, "reject") != nil || field(file.Versions[textField(given, "ref")], "reject") != nil {
			library.doubt = "the versions of " + library.name + " that are rejected are not followed"
		}
		c.libraries[accessor(alias)] = *library
	}
	for alias, entry := range file.Plugins {
		whole, _ := entry.(string)
		id, inline, _ := strings.Cut(cmp.Or(whole, textField(entry, "id")), ":")
		c.plugins[accessor(alias)] = pluginRequest{id: id, version: cmp.Or(inline, version(entry).likeliest())}
	}
	for alias, members := range file.Bundles {
		c.bundles[accessor(alias)] = members
	}
	return c, err
}

func field(entry any, name string) any {
	fields, _ := entry.(map[string]any)
	return fields[name]
}

func textField(entry any, name string) string {
	text, _ := field(entry, name).(string)
	return text
}

func wishIn(version any) wish {
	if text, ok := version.(string); ok {
		return wishOf(text)
	}
	return wish{strictly: textField(version, "strictly"), require: textField(version, "require"), prefer: textField(version, "prefer")}
}

// catalogLibraries returns the library or the bundle that a place names, or nil.
func (e *evaluator) catalogLibraries(r ref) []dependency {
	name, alias, _ := strings.Cut(r.path, ".")
	c := e.catalogs[name]
	if c == nil {
		return nil
	}
	if library, found := c.libraries[alias]; found {
		return []dependency{library}
	}
	var libraries []dependency
	for _, member := range c.bundles[strings.TrimPrefix(alias, "bundles.")] {
		libraries = append(libraries, c.libraries[accessor(member)])
	}
	return libraries
}
