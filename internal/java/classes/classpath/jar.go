package classpath

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/lazy"
)

// Jar is an opened jar, as one release of Java sees it. The JAR File Specification defines its manifest.
type Jar struct {
	*zipped
	manifest
	// processors is the text of the file that lists its annotation processors.
	processors string
	// listedIn is the Cache that opened it, or nil.
	listedIn *Cache
}

// OpenJar reads the directory of a jar, or of the one in an Android library. In a multi-release jar, classes for later releases than the given one are hidden.
func OpenJar(path string, release int) (*Jar, error) {
	a, err := openArchive(path)
	if err == nil && strings.HasSuffix(path, ".aar") {
		defer a.close() // The inner jar is in memory.
		a, err = a.inner("classes.jar")
	}
	if err != nil {
		return nil, err
	}
	jar, err := a.readJar(release)
	if err != nil {
		a.close()
	}
	return jar, err
}

func (a *archive) readJar(release int) (*Jar, error) {
	type versioned struct {
		release int
		place   stretch
		path    string
	}
	var versions []versioned
	var manifests, services []entry
	jar := &Jar{zipped: newZipped(a, ".class")}
	err := a.walk(func(e entry, place stretch) {
		if name := e.name(); !strings.HasSuffix(name, ".class") {
			if strings.EqualFold(name, "META-INF/MANIFEST.MF") {
				manifests = append(manifests, slices.Clone(e))
			} else if name == processorService {
				services = append(services, slices.Clone(e))
			}
		} else if rest, ok := strings.CutPrefix(name, "META-INF/versions/"); !ok {
			jar.add(place, name)
		} else if number, inner, ok := strings.Cut(rest, "/"); ok {
			if n, _ := strconv.Atoi(number); 9 <= n && n <= release {
				versions = append(versions, versioned{n, place, strings.Clone(inner)})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if len(services) > 0 {
		if jar.processors, err = a.read(services[0]); err != nil {
			return nil, err
		}
	}
	if len(manifests) > 0 {
		if jar.manifest, err = a.readManifest(manifests[0]); err != nil {
			return nil, err
		}
	}
	if strings.EqualFold(jar.multiRelease, "true") {
		slices.SortStableFunc(versions, func(a, b versioned) int { return cmp.Compare(a.release, b.release) })
		for _, v := range versions {
			jar.add(v.place, v.path)
		}
	}
	return jar, nil
}

// A manifest holds the attributes of the main section that bear on compiling.
type manifest struct{ multiRelease, classPath, moduleName string }

// readManifest spares the sections that follow the main one, of which a signed jar has one for each class.
func (a *archive) readManifest(e entry) (manifest, error) {
	const usualMainSection = 32 << 10
	text, err := a.readStart(e, usualMainSection)
	if len(text) == usualMainSection && !strings.Contains(text, "\n\r\n") && !strings.Contains(text, "\n\n") {
		text, err = a.read(e)
	}
	return mainSection(text), err
}

// mainSection reads a manifest up to its first empty line.
func mainSection(text string) (m manifest) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	text, _, _ = strings.Cut(text, "\n\n")
	for line := range strings.Lines(strings.ReplaceAll(text, "\n ", "")) {
		switch name, value, _ := strings.Cut(line, ":"); {
		case strings.EqualFold(name, "Multi-Release"):
			m.multiRelease = strings.Clone(strings.TrimSpace(value))
		case strings.EqualFold(name, "Class-Path"):
			m.classPath = strings.Clone(strings.TrimSpace(value))
		case strings.EqualFold(name, "Automatic-Module-Name"):
			m.moduleName = strings.Clone(strings.TrimSpace(value))
		}
	}
	return m
}

// references returns the local files that the manifest's Class-Path adds to the class path.
func (j *Jar) references() []string {
	var paths []string
	for field := range strings.FieldsSeq(j.classPath) {
		ref, err := url.Parse(field)
		// A host, or a path that starts with two slashes, would be a network share on Windows.
		if err != nil || ref.Scheme != "" && ref.Scheme != "file" || ref.Host != "" ||
			strings.HasPrefix(strings.ReplaceAll(ref.Path, `\`, "/"), "//") {
			continue
		}
		path := filepath.FromSlash(ref.Path)
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(j.Path()), path)
		}
		paths = append(paths, path)
	}
	return paths
}

var (
	versionSuffix   = lazy.Regexp(`-\d+(\..*)?$`)
	notAlphanumeric = func(r rune) bool { return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }
)

// AutomaticModuleName is the name of the jar as a module if it has no module-info.class.
// The documentation of java.lang.module.ModuleFinder.of gives the rule.
func (j *Jar) AutomaticModuleName() string {
	if name := j.moduleName; name != "" {
		return name
	}
	name := versionSuffix().ReplaceAllString(strings.TrimSuffix(filepath.Base(j.Path()), ".jar"), "")
	return strings.Join(strings.FieldsFunc(name, notAlphanumeric), ".")
}
