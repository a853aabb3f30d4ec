package java_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// TestCertainty runs the cases of testdata/certainty, each as a Maven module whose one library is missing. That
// library may add to the packages of vendor, and not to those of shop. Comments tell what each line must give:
//
//	// ERROR key ...        its errors, and likewise WARNING
//	// FIX title            the first fix of a warning
//	// ASSUMED name ...     all its assumed names, in order
//	// UNKNOWN name ...     some of its unknown names
func TestCertainty(t *testing.T) {
	for _, c := range readCases(t, "certainty") {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			c.files["pom.xml"] = `<project><groupId>shop</groupId><artifactId>app</artifactId><version>1</version>
				<properties><maven.compiler.release>25</maven.compiler.release></properties>
				<build><sourceDirectory>.</sourceDirectory></build><dependencies>
				<dependency><groupId>vendor</groupId><artifactId>lib</artifactId><version>1</version></dependency>
				</dependencies></project>`
			root := mavenProject(t, c.files, t.TempDir())
			for analysis, err := range open(t, c.options, root).Analyses(t.Context(), sema.WantOccurrences) {
				if err != nil {
					t.Fatal(explain(err))
				}
				for i, line := range strings.Split(analysis.File.Text, "\n") {
					compareCertainty(t, analysis, i+1, line)
				}
			}
		})
	}
}

func compareCertainty(t *testing.T, analysis *sema.Analysis, number int, line string) {
	file, got := analysis.File, map[string][]string{}
	add := func(label string, at source.Span, text string) {
		if file.Line(at.Start) == number {
			got[label] = append(got[label], strings.Fields(text)...)
		}
	}
	for _, d := range analysis.Diagnostics {
		add(strings.ToUpper(d.Severity.String()), d.Span, d.Code)
		if d.Severity == diag.Warning && len(d.Fixes) > 0 {
			add("FIX", d.Span, d.Fixes[0].Title)
		}
	}
	for _, o := range analysis.Occurrences {
		if o.Usage&sema.Assumed != 0 && o.Usage&sema.Secondary == 0 {
			add("ASSUMED", o.Span, file.Slice(o.Span))
		}
	}
	for _, name := range analysis.Unknown {
		add("UNKNOWN", name, file.Slice(name))
	}
	for _, label := range []string{"ERROR", "WARNING", "FIX", "ASSUMED", "UNKNOWN"} {
		_, text, _ := strings.Cut(line, "// "+label+" ")
		text, _, _ = strings.Cut(text, "//")
		want := strings.Fields(text)
		if label == "UNKNOWN" {
			got[label] = slices.DeleteFunc(got[label], func(name string) bool { return !slices.Contains(want, name) })
		}
		if !slices.Equal(got[label], want) {
			t.Errorf("line %d: %s is %v, want %v\n\t%s", number, label, got[label], want, strings.TrimSpace(line))
		}
	}
}

func TestALimitIsNoAnswer(t *testing.T) {
	t.Parallel()
	deep := func(levels int, open, core string) string { return nested(levels, open, core, ">") }
	for name, c := range map[string]struct {
		code            string
		errors, unknown int
	}{
		"subtype within the limit": {deep(30, "List<? extends ", "String") + " a = null; " + deep(30, "List<? extends ", "Long") + " b = a;", 1, 0},
		"subtype past the limit":   {deep(90, "List<? extends ", "String") + " a = null; " + deep(90, "List<? extends ", "Long") + " b = a;", 0, 1},
		"deep least upper bound": {
			deep(9, "List<", "StringBuilder") + " a = null; " + deep(9, "List<", "String") + " b = null; " +
				"(s == null ? a : b)" + strings.Repeat(".get(0)", 9) + ".length();", 0, 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			text := "import java.util.List; class T { void f(String s) { " + c.code + " } }"
			for analysis, err := range open(t, sema.Options{JDK: "none"}, writeTree(t, map[string]string{"T.java": text})).Analyses(t.Context(), 0) {
				if err != nil {
					t.Fatal(explain(err))
				}
				if len(analysis.Diagnostics) != c.errors || len(analysis.Unknown) != c.unknown {
					t.Errorf("got %v, and %d unknown", analysis.Diagnostics, len(analysis.Unknown))
				}
			}
		})
	}
}
