package maven

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/lazy"
)

// activeProfiles returns the profiles of a POM that are active for a project in dir, and those that may be.
func (s *settings) activeProfiles(pom *element, dir string) (active, undecided []*element) {
	var byDefault []*element
	for _, profile := range pom.list("profiles") {
		chosen, named := s.profiles[profile.value("id")]
		holds, known := s.activates(pom, profile.get("activation"), dir)
		switch {
		case named && !chosen:
		case chosen || holds && known:
			active = append(active, profile)
		case holds:
			undecided = append(undecided, profile)
		case profile.value("activation", "activeByDefault") == "true":
			byDefault = append(byDefault, profile)
		}
	}
	if len(active) == 0 {
		return byDefault, undecided
	}
	return active, undecided
}

// fileCondition is the one form of Maven 4's conditions that is followed.
var fileCondition = lazy.Regexp(`^(exists|missing)\(\s*['"]([^'"]*)['"]\s*\)$`)

// activates reports whether there are conditions and none of them fails, and whether all of them could be decided.
func (s *settings) activates(pom, activation *element, dir string) (holds, known bool) {
	known = true
	for _, condition := range activation.list() {
		switch call := fileCondition().FindStringSubmatch(condition.text); {
		case condition.name == "activeByDefault":
			continue
		case condition.name == "jdk":
			holds = negatable(condition.text, s.matchesJDK)
		case condition.name == "os" && condition.get("version") == nil:
			holds = matchesOS(condition)
		case condition.name == "property" && s.isUnknownProperty(strings.TrimPrefix(condition.value("name"), "!")):
			holds, known = true, false
		case condition.name == "property":
			holds = s.matchesProperty(condition.value("name"), condition.value("value"))
		case condition.name == "file":
			test := cmp.Or(condition.get("exists"), condition.get("missing"))
			holds = test != nil && s.matchesFile(pom, test.name, test.text, dir)
		case call != nil:
			holds = s.matchesFile(pom, call[1], call[2], dir)
		default:
			holds, known = true, false
		}
		if !holds {
			break
		}
	}
	return holds, known
}

func negatable(text string, matches func(string) bool) bool {
	rest, negated := strings.CutPrefix(text, "!")
	return matches(rest) != negated
}

func (s *settings) matchesJDK(wanted string) bool {
	version := s.system["java.version"]
	if !isRange(wanted) {
		return strings.HasPrefix(version, wanted)
	}
	if !strings.ContainsAny(wanted, ")]") {
		wanted += ")"
	}
	return allows(strings.NewReplacer(",]", ",)", "[,", "(,").Replace(strings.ReplaceAll(wanted, " ", "")), version)
}

func matchesOS(condition *element) bool {
	names := map[string][]string{
		"linux": {"linux", "unix"}, "darwin": {"mac os x", "mac", "unix"}, "windows": {"windows"},
		"amd64": {"amd64", "x86_64"}, "arm64": {"aarch64"},
	}
	ours := slices.Concat(names[runtime.GOOS], names[runtime.GOARCH])
	return len(condition.children) > 0 && !slices.ContainsFunc(condition.children, func(test *element) bool {
		return !negatable(strings.ToLower(test.text), func(name string) bool { return slices.Contains(ours, name) })
	})
}

func (s *settings) matchesProperty(name, value string) bool {
	if value == "" {
		return negatable(name, func(name string) bool { return cmp.Or(s.property(name), s.system[name]) != "" })
	}
	name = strings.TrimPrefix(name, "!")
	return negatable(value, func(value string) bool { return cmp.Or(s.property(name), s.system[name]) == value })
}

// isUnknownProperty reports whether the JVM or Maven would define a property whose value ambit cannot tell.
func (s *settings) isUnknownProperty(name string) bool {
	return s.property(name) == "" && s.system[name] == "" && (slices.Contains([]string{"packaging", "maven.version", "maven.home", "user.name", "file.encoding"}, name) ||
		slices.ContainsFunc([]string{"java.v", "java.runtime.", "java.class.", "java.specification.", "sun.", "os.version"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) }))
}

func (s *settings) property(name string) string {
	if variable, ok := strings.CutPrefix(name, "env."); ok {
		return os.Getenv(variable)
	}
	return s.properties[name]
}

// matchesFile tests that a file "exists" or is "missing". Its path can use the properties of the profile's own POM.
func (s *settings) matchesFile(pom *element, test, path, dir string) bool {
	if dir == "" {
		return false
	}
	own := &model{reader: &reader{settings: s}, pom: &element{}, dir: dir, defined: map[string]*element{}}
	for _, property := range pom.list("properties") {
		own.defined[property.name] = property
	}
	path = own.folder(path)
	_, err := os.Stat(path)
	return (err == nil) == (test == "exists")
}
