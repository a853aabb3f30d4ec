package java_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// No file but the one that declares a method spells its name.
var callsWithoutNames = map[string]string{
	"Parts.java": `import java.util.Iterator;
class Door implements AutoCloseable { public void close() {} public String toString() { return ""; } }
class Row implements Iterable<Door> { public Iterator<Door> iterator() { return null; } }
class Base { Base(int... sizes) {} }
interface Wide { int width(); }
record Size(int width, Size inner) implements Wide { public int width() { return width; } }
`,
	"Closing.java":  "class Closing {\n void f(Door given) {\n try (Door made = null; given) {} } }",
	"Looping.java":  "class Looping {\n void f(Row row) { for (var d : row) {} for (int i : new int[0]) {} } }",
	"Sub.java":      "class Sub extends Base {\n Sub() {}\n Sub(int i) { this(); } }\nclass Plain extends Base {}",
	"Matching.java": "class Matching {\n boolean f(Object o) { return o instanceof Size(var w, Size(_, _)); }\n int g(Object o) { return switch (o) {\n case Size(int n, _) -> n; default -> 0; }; } }",
	"Joining.java":  "class Joining {\n String f(Door d, String s) {\n return s += 1 + s + d; } }",
}

func TestReferencesIncludeCallsThatNoNameSpells(t *testing.T) {
	root := writeTree(t, callsWithoutNames)
	for _, c := range []struct {
		target string
		reach  ambit.Reach
		want   string
	}{
		{"Door.close", ambit.Exact, "Closing.java:3 made, Closing.java:3 given"},
		{"java.lang.AutoCloseable#close()", ambit.Overriders, "Closing.java:3 made, Closing.java:3 given"},
		{"Row.iterator", ambit.Exact, "Looping.java:2 for"},
		{"java.util.Iterator#next()", ambit.Exact, "Looping.java:2 for"},
		{"Base(int[])", ambit.Exact, "Sub.java:2 Sub, Sub.java:4 Plain"},
		{"Size.width()", ambit.Exact, "Matching.java:2 w, Matching.java:2 _, Matching.java:4 n"},
		{"Wide.width", ambit.Family, "Matching.java:2 w, Matching.java:2 _, Matching.java:4 n"},
		{"Door.toString", ambit.Exact, "Joining.java:3 d"},
	} {
		workspace := open(t, builtIn, root)
		target, err := workspace.Resolve(t.Context(), c.target)
		if err != nil {
			t.Fatal(err)
		}
		references, err := workspace.References(t.Context(), target, c.reach)
		var got []string
		for _, r := range references.Found {
			if r.Role == sema.Ref && r.Usage&sema.Implied != 0 {
				got = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(r.File.Path), r.File.Line(r.Start), r.File.Slice(r.Span)))
			}
		}
		if err != nil || strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q (%v), want %q", c.target, got, err, c.want)
		}
	}
}

const typedProgram = `import java.util.*;
import java.util.function.*;
public class T {
    static final int K = 1 << 4;
    protected long wide = K, next = K + 1;
    private List<String> names = new ArrayList<>();
    void run(List<? extends Number> numbers) {
        Function<String, Integer> length = String::length;
        Set<Object> all = Set.of(numbers.get(0), names.stream().map(s -> s.trim()));
        Arrays.asList("a", "b");
        super.toString();
        new Object() { void inner() { run(null); } };
    }
}
`

func analyzeTyped(t *testing.T) (*sema.Analysis, func(text string) source.Span) {
	root := writeTree(t, map[string]string{"T.java": typedProgram})
	analysis, err := open(t, builtIn, root).Analyze(t.Context(), filepath.Join(root, "T.java"), sema.WantTypes|sema.WantOccurrences)
	if err != nil || len(analysis.Diagnostics) > 0 {
		t.Fatal(err, analysis.Diagnostics)
	}
	return analysis, func(text string) source.Span {
		start := strings.Index(typedProgram, text)
		return source.Span{Start: source.Pos(start), End: source.Pos(start + len(text))}
	}
}

func TestExpressionsHaveTypesAndInstantiations(t *testing.T) {
	analysis, spanOf := analyzeTyped(t)
	for text, want := range map[string]string{
		"1 << 4":                  "int as int = 16",
		"K + 1":                   "int as long = 17",
		"new ArrayList<>()":       "ArrayList<String> as List<String>: [] [] ArrayList<String>",
		"String::length":          "Function<String, Integer> as Function<String, Integer>: [] [] int",
		"numbers.get(0)":          "capture of ? extends Number as Object: [] [int] capture of ? extends Number",
		"s -> s.trim()":           "Function<String, String> as Function<? super String, ? extends String>",
		"s.trim()":                "String as String: [] [] String",
		`Arrays.asList("a", "b")`: "List<String> as <nil>: [String] [String[]] List<String> spread",
	} {
		e := analysis.ExpressionAt(spanOf(text))
		got := fmt.Sprintf("%v as %v", e.Type, e.Target)
		if e.Constant != "" {
			got += " = " + e.Constant
		}
		if call := e.Invocation; call != nil {
			if got += fmt.Sprintf(": %v %v %v", call.TypeArguments, call.Parameters, call.Result); call.Spread {
				got += " spread"
			}
		}
		if got != want || e.Span != spanOf(text) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestOccurrencesKnowTheirSurroundings(t *testing.T) {
	analysis, spanOf := analyzeTyped(t)
	nesting := analysis.Nesting()
	for text, want := range map[string]string{"K, next": "wide", "K + 1": "next", "trim": "run", "run(null)": "inner", "public": "T"} {
		if got := nesting.Enclosing(spanOf(text).Start); got == nil || got.Name() != want {
			t.Errorf("%s is in %v, want %s", text, got, want)
		}
	}
	if got := nesting.Enclosing(0); got != nil {
		t.Errorf("an import is in %s", got.Name())
	}
	const access = sema.Public | sema.Protected | sema.PackagePrivate | sema.Private
	for text, want := range map[string]sema.Traits{"T {": sema.Public, "K =": sema.PackagePrivate, "wide": sema.Protected, "names": sema.Private, "numbers": 0} {
		if got := analysis.At(spanOf(text).Start).Symbol.Traits() & access; got != want {
			t.Errorf("%s has the access %b, want %b", text, got, want)
		}
	}
	for text, want := range map[string]string{"stream()": "List false", "toString": "Object true", "run(null)": "T false"} {
		if o := analysis.At(spanOf(text).Start); fmt.Sprint(o.Receiver.Name(), " ", o.Usage&sema.Direct != 0) != want {
			t.Errorf("%s: receiver %s and usage %b, want %s", text, o.Receiver.Name(), o.Usage, want)
		}
	}
	var implemented []string
	for _, closure := range analysis.Closures {
		implemented = append(implemented, closure.Interface.Name()+"."+closure.Method.Name())
	}
	if !slices.Equal(implemented, []string{"Function.apply", "Function.apply"}) {
		t.Errorf("the closures implement %v", implemented)
	}
}
