package record

import (
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/lazy"
)

//go:embed record.gradle
var gradleRecorder []byte

func prepareGradle(_ context.Context, _ Request, scratch string) ([]string, error) {
	script := filepath.Join(scratch, "record.gradle")
	return []string{
		"--init-script", script, "--continue", "--console=plain",
		// The recorder reads the projects while tasks run. Unlike the options, these properties suit any version.
		"-Dorg.gradle.configuration-cache=false", "-Dorg.gradle.unsafe.configuration-cache=false",
		"-Dorg.gradle.unsafe.isolated-projects=false", "-Dorg.gradle.configureondemand=false", "-Dorg.gradle.warning.mode=none",
		":ambitSync",
	}, os.WriteFile(script, gradleRecorder, 0o600)
}

// gradleFile matches scripts, and the files from which scripts commonly read versions.
var gradleFile = lazy.Regexp(`\.(gradle|gradle\.kts|lockfile|versions\.toml)$|^gradle\.properties$|(?i)(version|dependenc).*\.(properties|props|toml|lock)$`)

func gradleInputs(root string) []string {
	paths := filesUnder(root, gradleFile().MatchString)
	for _, name := range []string{"settings.gradle", "settings.gradle.kts", "gradle/libs.versions.toml", "buildSrc/src/main"} {
		paths = append(paths, filepath.Join(root, filepath.FromSlash(name)))
	}
	return paths
}

// explainGradle takes what follows each "What went wrong", unless that is a failed run of javac.
func explainGradle(lines []string) (why []string) {
	found := false
	for i, line := range lines {
		if line != "* What went wrong:" {
			continue
		}
		section := lines[i+1:]
		if end := slices.IndexFunc(section, func(line string) bool { return strings.HasPrefix(line, "* ") }); end >= 0 {
			section = section[:end]
		}
		found = true
		if len(section) < 2 || !strings.HasPrefix(section[1], "> Compilation failed; see the compiler") {
			why = append(why, section...)
		}
	}
	if !found {
		return tail(lines)
	}
	return why[:min(len(why), shownLines)]
}
