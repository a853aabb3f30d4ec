package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// MavenRepository returns Debian's Maven repository, with the libraries that .ci/setup.d/maven.sh installs.
func MavenRepository(t testing.TB) string {
	t.Helper()
	const repository = "/usr/share/maven-repo"
	for _, folder := range []string{
		"org/apache/maven/plugins/maven-compiler-plugin/3.10.1", "org/apache/maven/plugins/maven-resources-plugin/3.3.0",
		"junit/junit", "org/junit/junit-bom", "com/google/guava/guava", "com/fasterxml/jackson/core/jackson-databind", "org/apache/httpcomponents/httpclient",
	} {
		if _, err := os.Stat(filepath.Join(repository, folder)); err != nil {
			Missing(t, folder+" in "+repository)
		}
	}
	return repository
}
