package edit_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/javacd"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/sema"
)

var (
	seed    = flag.Uint64("seed", 1, "picks the random renames")
	renames = flag.Int("renames", 25, "how many random renames must be accepted")
)

// traps are new names that something in the program, or in its jar, reacts to.
var traps = strings.Fields("message name id label level cost getCost getLabel depth getDepth size getSize getKey getWeight stale total spare pace stride $key")

// Each rename starts from the same program, so that none takes a trap out of the next one's way.
func TestRandomRenamesKeepTheOutput(t *testing.T) {
	const lombok = "/usr/share/java/lombok.jar"
	jdk := testenv.JDK(t, "17")
	if _, err := os.Stat(lombok); err != nil {
		testenv.Missing(t, lombok)
	} else if testing.Short() {
		t.Skip("compiles many times")
	}
	archive, err := txtar.ParseFile("testdata/lombok.txtar")
	must(t, err)
	project, library := files{"pom.xml": strings.Replace(openPOM, "<dependencies>", "<dependencies>"+lombokDependency, 1)}, files{}
	for _, f := range archive.Files {
		if strings.HasPrefix(f.Name, "lib/") {
			library[f.Name] = string(f.Data)
		} else {
			project[f.Name] = string(f.Data)
		}
	}
	java, err := javacd.Start(jdk)
	must(t, err)
	defer func() { must(t, java.Close()) }()
	jar := t.TempDir()
	compile := func(sources files, into string) error {
		dir, arguments := folder(t, sources), []string{"-d", into, "-nowarn", "-cp", lombok + string(filepath.ListSeparator) + jar}
		for name := range sources {
			if strings.HasSuffix(name, ".java") {
				arguments = append(arguments, filepath.Join(dir, name))
			}
		}
		return java.Compile(arguments...)
	}
	run := func(sources files, main string) (string, error) {
		classes := t.TempDir()
		if err := compile(sources, classes); err != nil {
			return "", err
		}
		return java.Run(main, classes, jar)
	}
	must(t, compile(library, jar))
	want, err := run(project, "app.Main")
	must(t, err)

	dir, random := folder(t, project), rand.New(rand.NewPCG(*seed, 0))
	w := open(t, dir)
	declared := declarations(t, w)
	refused := 0
	for accepted := 0; accepted < *renames; {
		target, name := declared[random.IntN(len(declared))], "fresh"
		if random.IntN(3) > 0 {
			name = traps[random.IntN(len(traps))]
		}
		change, err := edit.Rename(t.Context(), w, target, name)
		if err != nil || len(change.Files) == 0 {
			refused++
			continue
		}
		accepted++
		renamed, main := maps.Clone(project), "app.Main"
		for _, f := range change.Files {
			delete(renamed, f.File.Path[len(dir)+1:])
			renamed[f.After().Path[len(dir)+1:]] = f.After().Text
		}
		if target.ID() == main {
			main = "app." + name
		}
		if got, err := run(renamed, main); got != want {
			t.Errorf("renaming %s to %s gives %v\n%s\nand not\n%s", target.ID(), name, err, got, want)
		}
	}
	t.Logf("accepted %d, refused %d", *renames, refused)
}

const lombokDependency = `<dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>0</version></dependency>`

// declarations lists the classes, fields and methods of a workspace.
func declarations(t *testing.T, w *ambit.Workspace) (all []ambit.Target) {
	for analysis, err := range w.Analyses(t.Context(), sema.WantOccurrences) {
		must(t, err)
		for _, o := range analysis.Occurrences {
			if o.Role == sema.Def && slices.Contains([]string{"type", "field", "method"}, o.Symbol.Kind().Group()) {
				all = append(all, ambit.Target{Symbol: o.Symbol, Program: w.Programs()[0]})
			}
		}
	}
	return all
}
