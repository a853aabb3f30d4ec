package lsp

import (
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/lsptest"
)

const shapes = `abstract class Shape {
    int sides;
    // The *area*, <b>rounded</b>.
    abstract int area(int scale, bool exact);
    int twice() { return area(1, true) + area(2, false); }
}
class Square extends Shape {
    int area(int scale, bool exact) { return scale * sides; }
}
class Tile extends Square {}
class Main {
    static void main() {
        var square = new Square();
        int total = square.area(2, true);
        total = square.twice();
    }
}
`

func TestNavigation(t *testing.T) {
	u := start(t, files{"a.decaf": shapes})
	same(t, u.places("definition", "a.decaf", "square.‸area"), []string{"a.decaf:8 area"})
	same(t, u.places("definition", "a.decaf", "‸static"), nil)
	same(t, u.places("typeDefinition", "a.decaf", "square.twice"), []string{"a.decaf:7 Square"})
	same(t, u.places("implementation", "a.decaf", "Shape {"), []string{"a.decaf:7 Square", "a.decaf:10 Tile"})
	same(t, u.places("implementation", "a.decaf", "abstract int ‸area"), []string{"a.decaf:8 area"})
	same(t, u.places("references", "a.decaf", "var ‸square"), []string{"a.decaf:14 square", "a.decaf:15 square"})
	same(t, ask[[]struct{ Kind int }](u, "textDocument/documentHighlight", u.at("a.decaf", "square.twice")), []struct{ Kind int }{{3}, {2}, {2}})
	same(t, u.expand("typeHierarchy/supertypes", "a.decaf", "Square extends"), []string{"Shape"})
	same(t, u.expand("typeHierarchy/subtypes", "a.decaf", "Square extends"), []string{"Tile"})
	same(t, u.expand("callHierarchy/incomingCalls", "a.decaf", "square.‸area"), []string{"twice", "main"})
	same(t, u.expand("callHierarchy/outgoingCalls", "a.decaf", "main()"), []string{"area", "twice"})
}

func TestSymbols(t *testing.T) {
	u := start(t, files{"a.decaf": shapes, "b.cymbol": "struct Squad { int size; };"})
	same(t, ask[[]node](u, "textDocument/documentSymbol", u.document("a.decaf")), []node{
		{"Shape", []node{{Name: "sides"}, {Name: "area"}, {Name: "twice"}}}, {"Square", []node{{Name: "area"}}},
		{Name: "Tile"}, {"Main", []node{{Name: "main"}}},
	})
	same(t, ask[[]node](u, "workspace/symbol", object{"query": "squ"}), []node{{Name: "Squad"}, {Name: "Square"}})
	same(t, ask[[]node](u, "workspace/symbol", object{"query": "Squad.si"}), []node{{Name: "size"}})
}

func TestUnderstanding(t *testing.T) {
	u := start(t, files{"a.decaf": shapes})
	same(t, u.hover("a.decaf", "return ‸area"), "```decaf\nabstract int area(int scale, bool exact)\n```\n\nin `Shape`\n\nThe \\*area\\*, \\<b>rounded\\</b>.")
	same(t, u.signature("a.decaf", "area(2, ‸true"), "int area(int scale, «bool exact»)")
	same(t, u.signature("a.decaf", "int ‸total"), "")

	whole := object{"range": lsptest.Range{End: lsptest.Position{Line: 99}}}
	type hint struct {
		Position lsptest.Position
		Label    string
	}
	same(t, ask[[]hint](u, "textDocument/inlayHint", u.at("a.decaf", "", whole)), []hint{{lsptest.Position{Line: 12, Character: 18}, ": class Square"}})

	tokens := ask[struct{ Data []int }](u, "textDocument/semanticTokens/full", u.document("a.decaf")).Data
	const declaration, abstract = 1, 4
	same(t, tokens[:10], []int{0, 15, 5, slices.Index(tokenTypes, "class"), declaration | abstract, 1, 8, 5, slices.Index(tokenTypes, "property"), declaration})
}

func TestCompletionInTeachingLanguages(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"member.decaf", strings.Replace(shapes, "total = square.twice();", "square.‸", 1), "area sides twice"},
		{"local.decaf", strings.Replace(shapes, "total = square.twice();", "t‸\nint tooLate;", 1), "total Tile"},
		{"argument.decaf", strings.Replace(shapes, "total = square.twice();", "square.area(to‸", 1), "total"},
		{"field.tig", "let type p = {x: int, y: int} type ps = array of p var a := ps[1] of nil in a[0].‸ end", "x y"},
		{"name.tig", "let var prime := 2 function f() = pri‸ var prior := 3 in end", "prime print printi"},
		{"pointer.cymbol", "struct P { int x; };\nvoid f(P *p) { p->‸ }", "x"},
		{"comment.cymbol", "int count; // cou‸", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := start(t, files{c.name: strings.Replace(c.text, "‸", "", 1)})
			same(t, strings.Join(u.labels(c.name, c.text), " "), c.want)
		})
	}
}

func TestQuickFixForASpelling(t *testing.T) {
	u := start(t, files{"a.tig": "let var count := 1 in cuont end"})
	u.open("a.tig")
	actions := ask[[]struct{ Edit workspaceEdit }](u, "textDocument/codeAction", u.at("a.tig", "cuont", object{"context": object{"diagnostics": []object{}}}))
	if len(actions) != 1 {
		t.Fatalf("got %v", actions)
	}
	u.apply(actions[0].Edit)
	same(t, u.text("a.tig"), "let var count := 1 in count end")
	u.awaits("a.tig")
}

func TestRenameFollowsOverriding(t *testing.T) {
	u := start(t, files{"a.decaf": shapes})
	same(t, u.rename("a.decaf", "square.‸area", "size"), "")
	same(t, u.text("a.decaf"), strings.ReplaceAll(shapes, "area(", "size("))
}

func TestRenameRefuses(t *testing.T) {
	const nested = "let var a := 1 in let var b := 2 in a + b end end"
	const unrelated = "class A { void f() {} }\nclass B extends A { void g() {} }\nclass Main { static void main() {} }"
	for _, c := range []struct{ name, text, at, to, want string }{
		{"capture.tig", nested, "b :=", "a", "capture.tig:1:37: a would then mean the variable a"},
		{"captured.tig", nested, "a :=", "b", "captured.tig:1:37: a would then mean the variable b"},
		{"keyword.tig", nested, "a :=", "let", `"let" is not a valid name`},
		{"words.tig", nested, "a :=", "x y", `"x y" is not a valid name`},
		{"empty.tig", nested, "a :=", "", `"" is not a valid name`},
		{"nothing.tig", nested, "in let", "x", "there is no name here whose meaning is known"},
		{"library.tig", `print("")`, "print", "say", "print is not declared in this workspace"},
		{"clash.cymbol", "int a; int b;", "a;", "b", "clash.cymbol:1:12: that would cause an error"},
		{"unknown.cymbol", "struct P { int x; };\nvoid f() { q.x = 1; }", "x;", "y", "unknown.cymbol:2:14: the meaning of x is unknown, so it may be a use"},
		{"override.decaf", unrelated, "g()", "f", "override.decaf:2:26: B.f would then override A.f"},
		{"overridden.decaf", unrelated, "f()", "g", "overridden.decaf:2:26: B.g would then override A.g"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := start(t, files{c.name: c.text}).rename(c.name, c.at, c.to); !strings.HasPrefix(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
