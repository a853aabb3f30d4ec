package gradle

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"

	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
)

// cache is Gradle's cache of downloads. Maven's repository stands behind it, since the same coordinates name
// the same file.
type cache struct {
	dir   string
	local func() maven.Local
}

func newCache(buildDir string, options Options) *cache {
	user, _ := os.UserHomeDir()
	home := cmp.Or(options.Home, os.Getenv("GRADLE_USER_HOME"), filepath.Join(user, ".gradle"))
	return &cache{
		dir: filepath.Join(home, "caches", "modules-2", "files-2.1"),
		local: sync.OnceValue(func() maven.Local {
			if options.MavenRepository != "" {
				return maven.Local(options.MavenRepository)
			}
			return maven.LocalRepository(buildDir)
		}),
	}
}

// Locate implements maven.Store. Each file lies in a folder named after its hash.
func (c *cache) Locate(artifact plan.Coordinates, classifier, extension string) string {
	if artifact.Version == "" {
		return ""
	}
	for _, hashed := range plan.Subfolders(filepath.Join(c.dir, artifact.Group, artifact.Artifact, artifact.Version)) {
		if path := filepath.Join(hashed, maven.FileName(artifact, classifier, extension)); plan.IsFile(path) {
			return path
		}
	}
	return c.local().Locate(artifact, classifier, extension)
}

// Versions implements maven.Store.
func (c *cache) Versions(group, artifact string) []string {
	versions := c.local().Versions(group, artifact)
	for _, dir := range plan.Subfolders(filepath.Join(c.dir, group, artifact)) {
		versions = append(versions, filepath.Base(dir))
	}
	return versions
}
