package gradle

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"

	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
)

// cache is Gradle's cache of downloads, after the repositories of the build that are folders. Maven's repository
// stands behind it, since the same coordinates name the same file.
type cache struct {
	home, dir string
	// folders are in Maven's layout, and flat ones hold only jars.
	folders maven.Local
	flat    []string
	local   func() maven.Local
	// variants spares the many projects that use a library from each looking for its jars.
	variants map[variantFiles]foundFiles
}

type variantFiles struct {
	variant               *variant
	classifier, extension string
}

type foundFiles struct {
	paths    []string
	complete bool
}

func newCache(buildDir string, options Options) *cache {
	user, _ := os.UserHomeDir()
	home := cmp.Or(options.Home, os.Getenv("GRADLE_USER_HOME"), filepath.Join(user, ".gradle"))
	return &cache{
		home: home, dir: filepath.Join(home, "caches", "modules-2", "files-2.1"), variants: map[variantFiles]foundFiles{},
		local: sync.OnceValue(func() maven.Local {
			return maven.LocalRepository(buildDir, maven.Options{Repository: options.MavenRepository})
		}),
	}
}

// Locate implements maven.Store.
func (c *cache) Locate(artifact plan.Coordinates, classifier, extension string) string {
	if path := c.folders.Locate(artifact, classifier, extension); path != "" {
		return path
	}
	if path := c.downloaded(artifact, maven.FileName(artifact, classifier, extension)); path != "" {
		return path
	}
	return c.local().Locate(artifact, classifier, extension)
}

// downloaded finds a file of an artifact in Gradle's own cache, where each lies in a folder named after its hash.
func (c *cache) downloaded(artifact plan.Coordinates, name string) string {
	if artifact.Version == "" || !filepath.IsLocal(name) {
		return ""
	}
	for _, hashed := range plan.Subfolders(filepath.Join(c.dir, artifact.Group, artifact.Artifact, artifact.Version)) {
		if path := filepath.Join(hashed, name); plan.IsFile(path) {
			return path
		}
	}
	return ""
}

// inFlatFolder finds an artifact by its name alone.
func (c *cache) inFlatFolder(artifact plan.Coordinates, classifier, extension string) string {
	for _, dir := range c.flat {
		for _, name := range []string{maven.FileName(artifact, classifier, extension), artifact.Artifact + "." + extension} {
			if path := filepath.Join(dir, name); plan.IsFile(path) {
				return path
			}
		}
	}
	return ""
}

// Versions implements maven.Store.
func (c *cache) Versions(group, artifact string) []string {
	versions := append(c.folders.Versions(group, artifact), c.local().Versions(group, artifact)...)
	for _, dir := range plan.Subfolders(filepath.Join(c.dir, group, artifact)) {
		versions = append(versions, filepath.Base(dir))
	}
	return versions
}
