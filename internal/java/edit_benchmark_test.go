package java_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// BenchmarkEditInABody does what the language server does for a keystroke, with all of java.base read before.
func BenchmarkEditInABody(b *testing.B) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	root := jdkSources(b, "java.base")
	w, err := ambit.Open(b.Context(), []string{root}, ambit.Options{Options: sema.Options{JDK: testenv.JDK(b, "25")}})
	must(err)
	for _, path := range w.Files() {
		_, err := w.Outline(b.Context(), path)
		must(err)
	}
	for _, name := range []string{"StringJoiner", "concurrent/CompletableFuture"} {
		file, err := w.Source(filepath.Join(root, "java/util", name+".java"))
		must(err)
		b.Run(filepath.Base(name), func(b *testing.B) {
			const method = "public String toString() {"
			for i := 0; b.Loop(); i++ {
				text := strings.Replace(file.Text, method, fmt.Sprint(method, "int typed = ", i, ";"), 1)
				next, err := w.With(b.Context(), map[string]*source.File{file.Path: source.New(file.Path, text)})
				must(err)
				_, err = next.Analyze(b.Context(), file.Path, 0)
				must(err)
				_, err = next.Affected(b.Context(), w, []string{file.Path})
				must(err)
				w = next
			}
		})
	}
}
