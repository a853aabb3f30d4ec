package gradle

import (
	"cmp"
	"errors"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// catalog is a version catalog. Its keys are spelled as scripts spell them, with dots.
type catalog struct {
	versions  map[string]string
	libraries map[string]plan.Coordinates
	bundles   map[string][]string
	plugins   map[string]pluginRequest
}

func accessor(alias string) string { return strings.NewReplacer("-", ".", "_", ".").Replace(alias) }

func (e *evaluator) readCatalog(name, path string) {
	file, err := source.Read(path, nil)
	if err != nil {
		e.root.gap("the version catalog " + name + " could not be read")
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

func parseCatalog(text string) (*catalog, error) {
	var file struct {
		Versions, Libraries, Plugins map[string]any
		Bundles                      map[string][]string
	}
	_, err := toml.Decode(text, &file)
	c := &catalog{versions: map[string]string{}, libraries: map[string]plan.Coordinates{}, bundles: map[string][]string{}, plugins: map[string]pluginRequest{}}
	for alias, version := range file.Versions {
		c.versions[accessor(alias)] = plainVersion(version)
	}
	version := func(entry any) string {
		given := field(entry, "version")
		return cmp.Or(c.versions[accessor(textField(given, "ref"))], plainVersion(given))
	}
	for alias, entry := range file.Libraries {
		whole, _ := entry.(string)
		library := notation(cmp.Or(whole, textField(entry, "module"), textField(entry, "group")+":"+textField(entry, "name"))).Coordinates
		library.Version = cmp.Or(library.Version, version(entry))
		c.libraries[accessor(alias)] = library
	}
	for alias, entry := range file.Plugins {
		whole, _ := entry.(string)
		id, inline, _ := strings.Cut(cmp.Or(whole, textField(entry, "id")), ":")
		c.plugins[accessor(alias)] = pluginRequest{id: id, version: cmp.Or(inline, version(entry))}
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

func plainVersion(version any) string {
	text, _ := version.(string)
	return cmp.Or(text, textField(version, "prefer"), textField(version, "strictly"), textField(version, "require"))
}

// catalogLibraries returns the library or the bundle that a place names, or nil.
func (e *evaluator) catalogLibraries(r ref) []plan.Coordinates {
	name, alias, _ := strings.Cut(r.path, ".")
	c := e.catalogs[name]
	if c == nil {
		return nil
	}
	if library, found := c.libraries[alias]; found {
		return []plan.Coordinates{library}
	}
	var libraries []plan.Coordinates
	for _, member := range c.bundles[strings.TrimPrefix(alias, "bundles.")] {
		libraries = append(libraries, c.libraries[accessor(member)])
	}
	return libraries
}
