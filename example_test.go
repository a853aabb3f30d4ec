package ambit_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// An overlay stands in for files on disk.
func ExampleWorkspace_Diagnostics() {
	ctx := context.Background()
	workspace, err := ambit.Open(ctx, []string{"sum.tig"}, ambit.Options{
		Overlay: map[string]string{"sum.tig": "let var sum := 0 in\n  sun + 1\nend"},
	})
	if err != nil {
		log.Fatal(err)
	}
	diagnostics, err := workspace.Diagnostics(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range diagnostics {
		fmt.Printf("%s, line %d: %s\n", filepath.Base(d.File.Path), d.File.Line(d.Start), d.Message)
	}
	// Output: sum.tig, line 2: undefined variable 'sun'
}

func ExampleWorkspace_Analyses() {
	ctx := context.Background()
	workspace, err := ambit.Open(ctx, []string{"twice.cymbol"}, ambit.Options{
		Overlay: map[string]string{"twice.cymbol": "int n;\nint twice(int n) { return n * 2; }"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for analysis, err := range workspace.Analyses(ctx, sema.WantOccurrences) {
		if err != nil {
			log.Print(err) // The other files still follow.
			continue
		}
		for _, name := range analysis.Occurrences {
			fmt.Println(analysis.File.Position(name.Start), name.Role, name.Symbol.Kind(), name.Symbol.Name())
		}
	}
	// Output:
	// {1 5} def variable n
	// {2 5} def function twice
	// {2 15} def parameter n
	// {2 27} ref parameter n
}

// An edit makes a new snapshot, and the old one still answers as before.
func ExampleWorkspace_With() {
	ctx := context.Background()
	before, err := ambit.Open(ctx, []string{"x.tig"}, ambit.Options{
		Overlay: map[string]string{"x.tig": "let var x := 1 in x end"},
	})
	if err != nil {
		log.Fatal(err)
	}
	after, err := before.With(ctx, map[string]*source.File{"x.tig": source.New("x.tig", `let var x := "one" in x end`)})
	if err != nil {
		log.Fatal(err)
	}
	for _, snapshot := range []*ambit.Workspace{before, after} {
		x, err := snapshot.Resolve(ctx, "x.tig:1:9")
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(x.Type())
	}
	// Output:
	// int
	// string
}
