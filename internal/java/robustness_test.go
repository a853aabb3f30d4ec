package java_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A workbench analyses texts as the one file of a folder.
type workbench struct {
	workspace *ambit.Workspace
	path      string
}

func newWorkbench(t testing.TB) workbench {
	root := writeTree(t, map[string]string{"T.java": ""})
	return workbench{open(t, builtIn, root), filepath.Join(root, "T.java")}
}

func (w workbench) analyze(t testing.TB, text string, want sema.Want) *sema.Analysis {
	t.Helper()
	changed, err := w.workspace.With(t.Context(), map[string]*source.File{w.path: source.New(w.path, text)})
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := changed.Analyze(t.Context(), w.path, want)
	if err != nil {
		t.Fatalf("%s\nin\n%.3000s", explain(err), text)
	}
	return analysis
}

// survives takes any text through every stage. None may panic, hang or point outside the file.
func (w workbench) survives(t testing.TB, text string) {
	if _, err := source.Decode("", []byte(text), nil); err != nil {
		return // no language is given bytes that are not text
	}
	defer func() {
		if value := recover(); value != nil {
			t.Log(text)
			panic(value)
		}
	}()
	analysis := w.analyze(t, text, sema.WantOccurrences|sema.WantScopes|sema.WantTrace)
	inFile := func(at source.Span) {
		if at.Start < 0 || at.End < at.Start || int(at.End) > len(text) {
			t.Fatalf("the span %v is not in\n%s", at, text)
		}
	}
	for _, d := range analysis.Diagnostics {
		inFile(d.Span)
	}
	for _, o := range analysis.Occurrences {
		inFile(o.Span)
		if s := o.Symbol; o.Role == sema.Def { // each of these is worked out on demand
			_, _, _, _, _, _, _, _ = s.ID(), s.Signature(), s.Type(), s.ErasedType(), s.TypeSymbol(), s.Doc(), s.Members(), s.Supers()
		} else {
			_ = s.ID()
		}
	}
}

// seeds returns the files of all the cases, in a stable order.
func seeds(t testing.TB) (texts []string) {
	for _, c := range slices.Concat(readCases(t, "check"), readCases(t, "bind")) {
		for _, text := range c.files {
			texts = append(texts, text)
		}
	}
	slices.Sort(texts)
	return texts
}

func FuzzCheck(f *testing.F) {
	for _, text := range seeds(f) {
		f.Add(text)
	}
	bench := newWorkbench(f)
	f.Fuzz(func(t *testing.T, text string) { bench.survives(t, text) })
}

// shuffleTokens drops, repeats or replaces a few tokens, or runs of them. Unlike a change to bytes, that often
// leaves a program that parses.
func shuffleTokens(text string, random *rand.Rand) string {
	file := source.New("", text)
	tokens, _ := java.Language{}.Tokens(file, builtIn)
	if len(tokens) == 0 {
		return text
	}
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = file.Slice(token.Span)
	}
	for range 1 + random.IntN(4) {
		i, j := random.IntN(len(words)), random.IntN(len(words))
		switch random.IntN(6) {
		case 0:
			words[i] = ""
		case 1:
			words[i] = words[j]
		case 2:
			words[i] += " " + strings.Join(words[j:min(j+1+random.IntN(8), len(words))], " ")
		default:
			for try := 0; try < 50 && tokens[i].Kind != tokens[j].Kind; try++ {
				i, j = random.IntN(len(words)), random.IntN(len(words))
			}
			words[i] = words[j]
		}
	}
	return strings.Join(words, " ")
}

func FuzzTokens(f *testing.F) {
	texts, bench := seeds(f), newWorkbench(f)
	for seed := range uint64(500) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		bench.survives(t, shuffleTokens(texts[random.IntN(len(texts))], random))
	})
}

// numbered joins n copies of a text, in which "@" stands for the number of the copy and "$" for the next number.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("@", fmt.Sprint(i), "$", fmt.Sprint(i+1)).Replace(text))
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
	{"Patterns", 500, func(n int) string {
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
	{"MapEntries", 2000, func(n int) string {
		return inMethod("Map<String, Integer> m = Map.ofEntries(" + numbered(n, `Map.entry("@", @), `) + "Map.entry(s, n));")
	}},
	{"Conditionals", 1000, func(n int) string { return inMethod("s = id(" + numbered(n, `n == @ ? "@" : `) + "s);") }},
	{"ElseIfs", 2000, func(n int) string { return inMethod(numbered(n, "if (n == @) s = null; else ") + "return;") }},
	{"NestedLoops", 100, func(n int) string { return inMethod("final int v;" + nested(n, "while (b) { ", "n++;", " }")) }},
	{"NestedFinally", 100, func(n int) string { return inMethod(nested(n, "try { n++; } finally { ", "n++;", " }")) }},
	{"Locals", 4000, func(n int) string { return inMethod("int v0 = 0;" + numbered(n, "int v$ = b ? v@ : n;\n")) }},
	{"Cases", 20_000, func(n int) string { return inMethod("switch (n) {" + numbered(n, "case @: n++; break;\n") + "}") }},
	{"Elements", 20_000, func(n int) string { return inMethod("Object[] a = {" + numbered(n, "@, ") + "};") }},
	{"Methods", 20_000, func(n int) string { return "class T {" + numbered(n, "int f@; int m@() { return f@; }\n") + "}" }},
	{"Overloads", 1000, func(n int) string {
		return "class T {" + numbered(n, "static class C@ {} void m(C@ c) { m(c); }\n") + "}"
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
		"calls":          func(n int) string { return inMethod("n = " + nested(n, "Math.abs(", "n", ")") + ";") },
		"type arguments": func(n int) string { return inMethod(nested(n, "List<", "String", ">") + " l = null;") },
		"classes":        func(n int) string { return nested(n, "class C@ {", "", "}") },
	} {
		t.Run(name, func(t *testing.T) {
			if found := bench.analyze(t, text(source.MaxNesting/5), sema.WantOccurrences).Diagnostics; len(found) > 0 {
				t.Errorf("within the limit: %.200s", found[0].Message)
			}
			if found := bench.analyze(t, text(source.MaxNesting*4), sema.WantOccurrences).Diagnostics; len(found) != 1 || found[0].Code != "limit.nesting" {
				t.Errorf("beyond the limit: %d errors: %.300v", len(found), found[:min(len(found), 2)])
			}
		})
	}
}
