package maven

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// activeProfiles returns the profiles of a POM that are active for a project in dir.
func (s *settings) activeProfiles(pom *element, dir string) []*element {
	var active, byDefault []*element
	for _, profile := range pom.list("profiles") {
		chosen, named := s.profiles[profile.value("id")]
		switch {
		case named && !chosen:
		case chosen || s.activates(profile.get("activation"), dir):
			active = append(active, profile)
		case profile.value("activation", "activeByDefault") == "true":
			byDefault = append(byDefault, profile)
		}
	}
	if len(active) == 0 {
		return byDefault
	}
	return active
}

// activates reports whether there are conditions, and all of them hold.
func (s *settings) activates(activation *element, dir string) bool {
	holds := false
	for _, condition := range activation.list() {
		switch condition.name {
		case "activeByDefault":
			continue
		case "jdk":
			holds = negatable(condition.text, s.matchesJDK)
		case "os":
			holds = matchesOS(condition)
		case "property":
			holds = s.matchesProperty(condition.value("name"), condition.value("value"))
		case "file":
			holds = matchesFile(condition, dir)
		default:
			holds = false
		}
		if !holds {
			break
		}
	}
	return holds
}

func negatable(text string, matches func(string) bool) bool {
	rest, negated := strings.CutPrefix(text, "!")
	return matches(rest) != negated
}

func (s *settings) matchesJDK(wanted string) bool {
	version := strconv.Itoa(s.jdk) + ".0.1"
	if s.jdk <= 8 {
		version = "1." + version
	}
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
		return negatable(name, func(name string) bool { return s.property(name) != "" })
	}
	return negatable(value, func(value string) bool { return s.property(strings.TrimPrefix(name, "!")) == value })
}

func (s *settings) property(name string) string {
	if variable, ok := strings.CutPrefix(name, "env."); ok {
		return os.Getenv(variable)
	}
	return s.properties[name]
}

func matchesFile(condition *element, dir string) bool {
	if dir == "" || len(condition.children) == 0 {
		return false
	}
	test := condition.children[0]
	path := strings.NewReplacer("${basedir}", dir, "${project.basedir}", dir).Replace(test.text)
	_, err := os.Stat(plan.Resolve(dir, path))
	return !strings.Contains(path, "${") && (err == nil) == (test.name == "exists")
}
