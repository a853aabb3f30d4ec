package maven

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Store is a place where downloaded artifacts are kept.
type Store interface {
	// Locate returns the path of an artifact's file, or "" if it is not there.
	Locate(c plan.Coordinates, classifier, extension string) string
	// Versions lists the versions of an artifact that are there.
	Versions(group, artifact string) []string
}

// Local is a folder in Maven's layout.
type Local string

// Locate implements Store.
func (l Local) Locate(c plan.Coordinates, classifier, extension string) string {
	path := filepath.Join(l.folder(c.Group, c.Artifact), c.Version, FileName(c, classifier, extension))
	if c.Version == "" || !plan.IsFile(path) {
		return ""
	}
	return path
}

// Versions implements Store.
func (l Local) Versions(group, artifact string) []string {
	var versions []string
	for _, dir := range plan.Subfolders(l.folder(group, artifact)) {
		versions = append(versions, filepath.Base(dir))
	}
	return versions
}

func (l Local) folder(group, artifact string) string {
	return filepath.Join(string(l), strings.ReplaceAll(group, ".", "/"), artifact)
}

// FileName returns the name of an artifact's file.
func FileName(c plan.Coordinates, classifier, extension string) string {
	if classifier != "" {
		classifier = "-" + classifier
	}
	return c.Artifact + "-" + c.Version + classifier + "." + extension
}

// CompareVersions orders two versions as Maven does.
func CompareVersions(a, b string) int { return semver.Maven.Compare(a, b) }

func isRange(version string) bool {
	return strings.HasPrefix(version, "[") || strings.HasPrefix(version, "(") || version == "LATEST" || version == "RELEASE"
}

func allows(wanted, version string) bool {
	if !isRange(wanted) {
		return wanted == version
	}
	constraint, err := semver.Maven.ParseConstraint(wanted)
	return wanted == "LATEST" || wanted == "RELEASE" || err == nil && constraint.Match(version)
}

// Pick turns a range into the highest version in it that the store has. Any other version stays as it is.
func Pick(store Store, c plan.Coordinates) plan.Coordinates {
	if isRange(c.Version) {
		versions := slices.DeleteFunc(store.Versions(c.Group, c.Artifact), func(v string) bool { return !allows(c.Version, v) })
		if len(versions) > 0 {
			c.Version = slices.MaxFunc(versions, CompareVersions)
		}
	}
	return c
}

// settings are what Maven is told outside the POMs.
type settings struct {
	jdk        int
	properties map[string]string
	// profiles holds those that are switched on or off by name.
	profiles map[string]bool
	// userProfiles are the active ones in settings.xml.
	userProfiles []*element
	repository   Local
}

// readSettings reads MAVEN_OPTS, the .mvn folder at or above dir, and the user's settings.xml.
func readSettings(dir string, jdk int) *settings {
	s := &settings{jdk: cmp.Or(jdk, 25), properties: map[string]string{}, profiles: map[string]bool{}}
	home, _ := os.UserHomeDir()
	top := dir
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if plan.IsDir(filepath.Join(at, ".mvn")) {
			top = at
			break
		}
	}
	s.properties["user.home"] = home
	for _, name := range []string{"maven.multiModuleProjectDirectory", "session.executionRootDirectory", "session.rootDirectory", "project.rootDirectory"} {
		s.properties[name] = top
	}
	user, _ := readXML(filepath.Join(home, ".m2", "settings.xml"))
	for _, id := range user.list("activeProfiles") {
		s.profiles[id.text] = true
	}
	s.readArguments(os.Getenv("MAVEN_OPTS"))
	if config := filepath.Join(top, ".mvn", "maven.config"); plan.IsFile(config) {
		text, _ := os.ReadFile(config)
		s.readArguments(string(text))
	}
	s.userProfiles = s.activeProfiles(user, "")
	local := cmp.Or(s.properties["maven.repo.local"], user.value("localRepository"), filepath.Join(home, ".m2", "repository"))
	s.repository = Local(plan.Resolve(top, (&model{reader: &reader{settings: s}}).expand(local)))
	return s
}

func (s *settings) readArguments(text string) {
	arguments := strings.Fields(text)
	for i, argument := range arguments {
		if (argument == "-D" || argument == "-P") && i+1 < len(arguments) {
			argument += arguments[i+1]
		}
		if definition, ok := strings.CutPrefix(argument, "-D"); ok {
			name, value, _ := strings.Cut(definition, "=")
			s.properties[name] = cmp.Or(strings.Trim(value, `"'`), "true")
		} else if ids, ok := strings.CutPrefix(argument, "-P"); ok {
			for id := range strings.SplitSeq(ids, ",") {
				s.profiles[strings.TrimLeft(id, "!-?")] = !strings.HasPrefix(id, "!") && !strings.HasPrefix(id, "-")
			}
		}
	}
}

// LocalRepository returns the folder in which Maven keeps what it downloads for a build in dir.
func LocalRepository(dir string) Local { return readSettings(dir, 0).repository }
