package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ambit/ambit/internal/dev/testenv"
)

// TestSync runs real builds, which download their plugins and jars into the user's own caches.
func TestSync(t *testing.T) {
	for script, program := range map[string]string{"maven": "mvn", "gradle": "gradle"} {
		t.Run(script, func(t *testing.T) {
			if testing.Short() || os.Getenv("CI") != "true" {
				t.Skip("downloads jars, so it runs only with CI=true")
			}
			testenv.Program(t, program)
			jdk := testenv.JDK(t, "25")
			testscript.Run(t, testscript.Params{
				Files: []string{filepath.Join("testdata", "sync", script+".txtar")},
				Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
				Setup: func(env *testscript.Env) error {
					env.Setenv("HOME", os.Getenv("HOME"))
					env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, "cache"))
					env.Setenv("JAVA_HOME", jdk)
					env.Setenv("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 "+os.Getenv("MAVEN_OPTS"))
					env.Setenv("JAVA_TOOL_OPTIONS", os.Getenv("JAVA_TOOL_OPTIONS"))
					return nil
				},
			})
		})
	}
}
