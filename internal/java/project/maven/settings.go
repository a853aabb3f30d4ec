package maven

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// settings are what Maven is told outside the POMs.
type settings struct {
	jdk int
	// properties are those of the command line, which override a POM's. system are the JVM's, which do not.
	properties, system map[string]string
	// profiles holds those that are switched on or off by name.
	profiles map[string]bool
	// userProfiles are the active ones in settings.xml.
	userProfiles []*element
	repository   Local
	// gaps hold for every module of the build.
	gaps []plan.Gap
	// files are the settings.xml files that are named, by the short option that names them.
	files map[string]string
}

func newSettings(options Options) *settings {
	home, _ := os.UserHomeDir()
	s := &settings{jdk: cmp.Or(options.JDK, 25), properties: map[string]string{}, profiles: map[string]bool{}}
	specification, version := strconv.Itoa(s.jdk), strconv.Itoa(s.jdk)+".0.1"
	if s.jdk <= 8 {
		specification, version = "1.8", "1.8.0"
	}
	s.system = map[string]string{
		"user.home": home, "java.home": options.JavaHome, "java.specification.version": specification, "java.version": version,
		"file.separator": string(filepath.Separator), "path.separator": string(filepath.ListSeparator), "java.io.tmpdir": os.TempDir(),
		"os.name": map[string]string{"linux": "Linux", "darwin": "Mac OS X", "windows": "Windows", "freebsd": "FreeBSD"}[runtime.GOOS],
		"os.arch": strings.NewReplacer("arm64", "aarch64", "386", "x86").Replace(runtime.GOARCH),
	}
	s.files = map[string]string{"-s": filepath.Join(home, ".m2", "settings.xml")}
	return s
}

// readSettings reads the environment, the .mvn folder at or above dir, and the settings.xml files.
func readSettings(dir string, options Options) *settings {
	s, top := newSettings(options), dir
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if plan.IsDir(filepath.Join(at, ".mvn")) {
			top = at
			break
		}
	}
	for _, name := range []string{"user.dir", "maven.multiModuleProjectDirectory", "session.executionRootDirectory", "session.rootDirectory", "session.topDirectory", "project.rootDirectory"} {
		s.system[name] = top
	}
	if home := cmp.Or(os.Getenv("MAVEN_HOME"), os.Getenv("M2_HOME")); home != "" {
		s.files["-gs"] = filepath.Join(home, "conf", "settings.xml")
	}
	for _, text := range []string{readConfig(top, "jvm.config"), os.Getenv("MAVEN_OPTS"), readConfig(top, "maven.config"), os.Getenv("MAVEN_ARGS")} {
		s.readArguments(text)
	}
	outside, local := &model{reader: &reader{settings: s}}, ""
	var documents []*element
	for _, option := range []string{"-gs", "-s"} {
		document, _ := readXML(plan.Resolve(top, outside.expand(s.files[option])))
		documents, local = append(documents, document), cmp.Or(document.value("localRepository"), local)
		for _, id := range document.list("activeProfiles") {
			if _, named := s.profiles[id.text]; !named {
				s.profiles[id.text] = true
			}
		}
	}
	for _, document := range documents {
		active, _ := s.activeProfiles(document, "")
		s.userProfiles = append(s.userProfiles, active...)
	}
	local = cmp.Or(options.Repository, s.properties["maven.repo.local"], local, filepath.Join(s.system["user.home"], ".m2", "repository"))
	s.repository = s.layOut(plan.Resolve(top, outside.expand(local)))
	for tail := range strings.FieldsFuncSeq(s.properties["maven.repo.local.tail"], func(r rune) bool { return r == ',' }) {
		s.repository = append(s.repository, plan.Resolve(top, outside.expand(tail)))
	}
	extensions, _ := readXML(filepath.Join(top, ".mvn", "extensions.xml"))
	s.gaps = outside.extensionGaps(extensions.list())
	return s
}

// layOut returns the folders of a local repository. A split one keeps apart what was installed and what was
// downloaded, and may go on to split by remote repository, and into releases and snapshots.
func (s *settings) layOut(dir string) Local {
	setting := func(name string) string {
		return cmp.Or(s.properties["aether.enhancedLocalRepository."+name], s.properties["aether.lrm.enhanced."+name])
	}
	if setting("split") != "true" {
		return Local{dir}
	}
	part := func(prefix string, splits ...string) []string {
		dirs := []string{filepath.Join(dir, prefix)}
		for _, split := range splits {
			if setting(split) == "true" {
				var inner []string
				for _, outer := range dirs {
					inner = append(inner, plan.Subfolders(outer)...)
				}
				dirs = inner
			}
		}
		return dirs
	}
	return append(part(cmp.Or(setting("localPrefix"), "installed"), "splitLocal"), part(cmp.Or(setting("remotePrefix"), "cached"), "splitRemote", "splitRemoteRepository")...)
}

// readConfig returns a file of the .mvn folder without its comments.
func readConfig(top, name string) string {
	var out strings.Builder
	if path := filepath.Join(top, ".mvn", name); plan.IsFile(path) {
		text, _ := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "#") {
				out.WriteString(line)
			}
		}
	}
	return out.String()
}

var shortOptions = map[string]string{"--define": "-D", "--activate-profiles": "-P", "--settings": "-s", "--global-settings": "-gs"}

func (s *settings) readArguments(text string) {
	for words := strings.Fields(text); len(words) > 0; words = words[1:] {
		option, value, _ := strings.Cut(words[0], "=")
		if short := shortOptions[option]; short != "" {
			option = short
		} else if len(option) > 2 && strings.Contains("-D -P -s", option[:2]) {
			option, value = words[0][:2], words[0][2:]
		}
		if value == "" && len(words) > 1 && (option == "-D" || option == "-P" || option == "-s" || option == "-gs") {
			value, words = words[1], words[1:]
		}
		switch option {
		case "-D":
			name, value, _ := strings.Cut(value, "=")
			s.properties[name] = cmp.Or(strings.Trim(value, `"'`), "true")
		case "-P":
			for id := range strings.SplitSeq(value, ",") {
				s.profiles[strings.TrimLeft(id, "!-?+")] = !strings.HasPrefix(id, "!") && !strings.HasPrefix(id, "-")
			}
		case "-s", "-gs":
			s.files[option] = value
		}
	}
}

// LocalRepository returns where Maven keeps what it downloads for a build in dir.
func LocalRepository(dir string, options Options) Local { return readSettings(dir, options).repository }
