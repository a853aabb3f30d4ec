package java_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

func open(t testing.TB, options sema.Options, paths ...string) *ambit.Workspace {
	t.Helper()
	workspace, err := ambit.Open(t.Context(), paths, ambit.Options{Options: options, Language: "java"})
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func TestCheck(t *testing.T) {
	for _, c := range readCases(t, "check") {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if c.needsJDK {
				c.options.JDK = testenv.JDK(t, "25")
			}
			root := writeTree(t, c.files)
			var found []finding
			var unknown []string
			for analysis, err := range open(t, c.options, root).Analyses(t.Context(), sema.WantOccurrences|sema.WantScopes) {
				if err != nil {
					t.Fatal(explain(err))
				}
				file := analysis.File
				for _, d := range analysis.Diagnostics {
					if d.Severity == diag.Error {
						found = append(found, finding{relative(root, file.Path), file.Line(d.Start), d.Code, "(" + d.Message + ")"})
					}
				}
				for _, name := range analysis.Unknown {
					unknown = append(unknown, fmt.Sprintf("%s at %s:%d", file.Slice(name), relative(root, file.Path), file.Line(name.Start)))
				}
			}
			if c.compare(t, "+", found) == 0 && len(unknown) > 0 {
				t.Errorf("unknown names: %v", unknown)
			}
		})
	}
}

func explain(err error) string {
	if bug, ok := errors.AsType[*ambit.InternalError](err); ok {
		return fmt.Sprintf("%v\n%s", bug, bug.Stack)
	}
	return err.Error()
}
