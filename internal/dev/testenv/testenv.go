// Package testenv finds the outside programs that some tests need.
// Without one the test is skipped, except in CI, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Missing ends a test that lacks something.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI must provide %s", what)
	}
	t.Skipf("needs %s", what)
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// JDK returns the home folder of a JDK of the given release: the one that $JDK25 (say) or $JAVA_HOME names.
func JDK(t testing.TB, release string) string {
	t.Helper()
	for _, home := range []string{os.Getenv("JDK" + release), os.Getenv("JAVA_HOME")} {
		about, err := os.ReadFile(filepath.Join(home, "release"))
		if home != "" && err == nil && strings.Contains(string(about), `JAVA_VERSION="`+release) {
			return home
		}
	}
	Missing(t, "a JDK "+release+" in $JDK"+release)
	return ""
}
