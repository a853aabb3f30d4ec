package java_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// numbered joins n copies of a text, in which "@" stands for the number of the copy and "$" for the next number.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "@", fmt.Sprint(i)), "$", fmt.Sprint(i+1)))
	}
	return all.String()
}

func nested(n int, open, middle, end string) string {
	return numbered(n, open) + middle + strings.Repeat(end, n)
}

func inMethod(statements string) string {
	return "import java.util.*; import java.util.function.*; import java.util.stream.*;\n" +
		"class T { static <X> X id(X x) { return x; }\nvoid f(String s, int n, boolean b) throws Exception {\n" + statements + "\n} }"
}

// generated has valid programs such as code generators write, with a size that is ordinary for each.
var generated = []struct {
	name string
	size int
	text func(n int) string
}{
	{"Concatenation", 20_000, func(n int) string { return inMethod("s = s" + numbered(n, ` + "@" + n`) + ";") }},
	{"ConstantSum", 20_000, func(n int) string { return inMethod("final int c = 0" + numbered(n, " + @") + ";") }},
	{"ConstantText", 20_000, func(n int) string { return inMethod(`final String c = ""` + numbered(n, ` + "a"`) + ";") }},
	{"Conditions", 20_000, func(n int) string { return inMethod("if (b" + numbered(n, " || n == @") + ") return;") }},
	{"Patterns", 1000, func(n int) string {
		return inMethod("Object o = s; if (b" + numbered(n, " && o instanceof String s@") + ") return;")
	}},
	{"Calls", 2000, func(n int) string { return inMethod("new StringBuilder()" + numbered(n, ".append(@)") + ";") }},
	{"GenericCalls", 2000, func(n int) string { return inMethod("Stream.of(s)" + numbered(n, ".map(x -> x + @)") + ".count();") }},
	{"NestedCalls", 14, func(n int) string { return inMethod("Object o = " + nested(n, "List.of(", "s", ")") + ";") }},
	{"NestedIdentity", 100, func(n int) string { return inMethod("s = " + nested(n, "id(", "s", ")") + ";") }},
	{"NestedDiamonds", 14, func(n int) string {
		return inMethod("List<String> l = " + nested(n, "new ArrayList<>(", "", ")") + ";")
	}},
	{"NestedOverloads", 100, func(n int) string { return inMethod("s = " + nested(n, "String.valueOf(", "n", ")") + ";") }},
	{"NestedLambdas", 14, func(n int) string {
		return inMethod("Optional<String> o = " + nested(n, "Optional.of(s).flatMap(x@ -> ", "Optional.of(s)", ")") + ";")
	}},
	{"NestedBlockLambdas", 14, func(n int) string {
		return inMethod("var o = " + nested(n, "Stream.of(s).map(x@ -> { var y@ = x@.length(); return ", "s", "; })") + ";")
	}},
	{"NestedAnonymousClasses", 14, func(n int) string {
		return inMethod(nested(n, "id(new ArrayList<>() { private void g() { ", "", " } });"))
	}},
	{"GenericArguments", 20_000, func(n int) string { return inMethod("List.of(" + numbered(n, "List.of(@), ") + "s);") }},
	{"ReferenceEntries", 5000, func(n int) string {
		return inMethod("Map<String, java.util.function.Supplier<Object>> m = Map.ofEntries(" + numbered(n, `Map.entry("@", Object::new), `) + "null);")
	}},
	{"MapEntries", 2000, func(n int) string {
		return inMethod("Map<String, Integer> m = Map.ofEntries(" + numbered(n, `Map.entry("@", @), `) + "Map.entry(s, n));")
	}},
	{"Conditionals", 1000, func(n int) string { return inMethod("s = id(" + numbered(n, `n == @ ? "@" : `) + "s);") }},
	{"ElseIfs", 2000, func(n int) string { return inMethod(numbered(n, "if (n == @) s = null; else ") + "return;") }},
	{"NestedLoops", 100, func(n int) string { return inMethod("final int v;" + nested(n, "while (b) { ", "n++;", " }")) }},
	{"NestedFinally", 100, func(n int) string { return inMethod(nested(n, "try { n++; } finally { ", "n++;", " }")) }},
	{"Locals", 20_000, func(n int) string { return inMethod("int v0 = 0;" + numbered(n, "int v$ = b ? v@ : n;\n")) }},
	{"BlankFinals", 10_000, func(n int) string {
		return "class T {" + numbered(n, "static final Object f@;\n") + "static {" + numbered(n, "f@ = null;\n") + "} }"
	}},
	{"Cases", 20_000, func(n int) string { return inMethod("switch (n) {" + numbered(n, "case @: n++; break;\n") + "}") }},
	{"Elements", 20_000, func(n int) string { return inMethod("Object[] a = {" + numbered(n, "@, ") + "};") }},
	{"Methods", 20_000, func(n int) string { return "class T {" + numbered(n, "int f@; int m@() { return f@; }\n") + "}" }},
	{"Overloads", 1000, func(n int) string {
		return "class T {" + numbered(n, "static class C@ {} void m(C@ c) { m(c); }\n") + "}"
	}},
	{"Visitor", 1000, func(n int) string {
		return "interface V<A> {" + numbered(n, "void visit(A a, N@ n);") + "} class T implements V<String> {" +
			numbered(n, "public void visit(String a, N@ n) { visit(a, n); }\n") + "}" + numbered(n, "class N@ {}")
	}},
	{"SealedSwitch", 2000, func(n int) string {
		return "sealed interface T {" + numbered(n, "record R@(int x) implements T {}") +
			"default int f() { return switch (this) {" + numbered(n, "case R@(int x) -> x;\n") + "}; } }"
	}},
	{"Constants", 2000, func(n int) string {
		return "interface T {" + numbered(n, "int C@ = T.C$ + 1;\n") + fmt.Sprintf("int C%d = 0; }", n)
	}},
	{"EnumSwitch", 2000, func(n int) string {
		return "enum T {" + numbered(n, "C@, ") + "; int f() { return switch (this) {" + numbered(n, "case C@ -> @;\n") + "}; } }"
	}},
	{"Subclasses", 200, func(n int) string {
		return "class T0 { void m() {} }" + numbered(n, "class T$ extends T@ { void m() {} }\n")
	}},
}

func TestGeneratedCodeIsAccepted(t *testing.T) {
	bench := newWorkbench(t)
	for _, g := range generated {
		t.Run(g.name, func(t *testing.T) {
			analysis := bench.analyze(t, g.text(g.size), sema.WantOccurrences|sema.WantScopes)
			if len(analysis.Diagnostics) > 0 {
				t.Errorf("%s: %.200s", analysis.Diagnostics[0].Code, analysis.Diagnostics[0].Message)
			} else if len(analysis.Unknown) > 0 {
				t.Errorf("%d unknown names", len(analysis.Unknown))
			}
		})
	}
}

// BenchmarkGeneratedCode checks each program at its size and at half of it. Linear time gives a ratio of two.
func BenchmarkGeneratedCode(b *testing.B) {
	bench := newWorkbench(b)
	for _, g := range generated {
		for _, size := range []int{g.size / 2, g.size} {
			b.Run(fmt.Sprintf("%s/%d", g.name, size), func(b *testing.B) {
				text := g.text(size)
				for b.Loop() {
					bench.analyze(b, text, 0)
				}
			})
		}
	}
}

func TestNestingIsCheckedUpToItsLimitAndRefusedBeyond(t *testing.T) {
	bench := newWorkbench(t)
	for name, text := range map[string]func(n int) string{
		"parentheses":    func(n int) string { return inMethod("n = " + nested(n, "(", "n", ")") + ";") },
		"blocks":         func(n int) string { return inMethod(nested(n, "{", "", "}")) },
		"negations":      func(n int) string { return inMethod("b = " + nested(n, "!", "b", "") + ";") },
		"casts":          func(n int) string { return inMethod("n = " + nested(n, "(int) ", "n", "") + ";") },
		"type arguments": func(n int) string { return inMethod(nested(n, "List<", "String", ">") + " l = null;") },
		"fields":         func(n int) string { return "class T { T t = this" + strings.Repeat(".t", n) + "; }" },
		"classes":        func(n int) string { return nested(n, "class C@ {", "", "}") },
	} {
		t.Run(name, func(t *testing.T) {
			if got := bench.codes(t, text(source.MaxNesting/5)); got != "" {
				t.Errorf("within the limit: %s", got)
			}
			if got := bench.codes(t, text(source.MaxNesting*4)); got != "limit.nesting" {
				t.Errorf("beyond the limit: %q", got)
			}
		})
	}
}

func TestCallsHaveTheirOwnLimitOfNesting(t *testing.T) {
	bench := newWorkbench(t)
	for depth, want := range map[int]string{400: "", 401: "limit.nesting"} {
		call := nested(depth, "Map.of(s, ", "n", ")") + ";"
		if got := bench.codes(t, inMethod(call+call)); got != want {
			t.Errorf("at %d levels: %q", depth, got)
		}
	}
}

func TestWorkPastALimitIsRefused(t *testing.T) {
	const doubler = "class P<A> { P<java.util.Map<A, A>> f; P<java.util.Map<A, A>> m() { return f; }\n" +
		"static <B> java.util.Map<B, B> twice(B b) { return null; }\n"
	bench := newWorkbench(t)
	for name, c := range map[string]struct{ text, code string }{
		"nested diamonds":    {inMethod("List<String> l = " + nested(100, "new ArrayList<>(", "", ")") + ";"), "limit.inference"},
		"doubling arguments": {doubler + "Object o = " + nested(60, "twice(", "1", ")") + "; }", "limit.inference"},
		"doubling variables": {doubler + "{ var v0 = 1;" + numbered(60, "var v$ = twice(v@);") + "} }", "limit.type.size"},
		"doubling calls":     {doubler + "int n = this" + strings.Repeat(".m()", 60) + "; }", "limit.type.size"},
		"doubling fields":    {doubler + "int n = this" + strings.Repeat(".f", 60) + "; }", "limit.type.size"},
		"fields":             {"class T {" + numbered(1<<16, "int f@;") + "}", "limit.pool"},
		"subclasses":         {numbered(3000, "class T@ extends T$ {}\n") + "class T3000 { T3000 t = new T0(); }", "limit.inheritance"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := bench.codes(t, c.text); got != c.code {
				t.Errorf("got %q", got)
			}
		})
	}
}
