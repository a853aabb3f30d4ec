package lsp

import (
	"strings"
	"testing"
)

// In each case "§" marks the names that must change, and the first in A.java is the one that the user renames.
func TestJavaRename(t *testing.T) {
	for name, marked := range map[string]files{
		"overriding": {
			"A.java": "class A implements I { public void §old() {} void old(int n) {} }",
			"I.java": "interface I { /** See {@link A#§old()} and {@link A#old(int)}. */ void §old(); }",
			"B.java": "class B { I i = new I() { public void §old() {} }; Runnable r = i::§old; void old() {} }",
		},
		"inherited implementation": {
			"A.java": "class A { public void §old() {} }",
			"I.java": "interface I { void §old(); }",
			"B.java": "class B { void f() { class Both extends A implements I {} } }",
		},
		"record component": {
			"A.java": "/** @param §old it */ record A(int §old) implements I { A { §old++; } int twice() { return §old + §old(); } }",
			"I.java": "interface I { int §old(); }",
			"B.java": "record B(int §old) implements I { B(int §old) { this.§old = §old; } B(long old) { this((int) old); } public int §old() { return §old; } }",
		},
		"canonical parameter": {"A.java": "record A(int §old) { A(int §old) { this.§old = §old; } }"},
		"member class": {
			"A.java": "class A { static class §old { §old() {} } /** {@link §old#§old()} */ Object o = new §old(); }",
			"B.java": "class B extends A.§old { java.util.function.Supplier<Object> s = A.§old::new; }",
		},
		"parameter":      {"A.java": "class A { int old; /** @param §old it */ int f(int §old) { return §old + this.old; } }"},
		"type parameter": {"A.java": "/** @param <§old> it */ class A<§old> { §old value; }"},
		"enum constant":  {"A.java": "enum A { §old; int f() { switch (this) { case §old: return 1; } return 0; } }"},
		"label":          {"A.java": "class A { void f(int old) { §old: for (;;) break §old; } }"},
	} {
		t.Run(name, func(t *testing.T) {
			plain := files{}
			for name, text := range marked {
				plain[name] = strings.ReplaceAll(text, "§", "")
			}
			u := start(t, plain)
			before, _, _ := strings.Cut(marked["A.java"], "§")
			same(t, u.rename("A.java", before+"‸", "brandNew"), "")
			for name, text := range marked {
				same(t, u.text(name), strings.ReplaceAll(text, "§old", "brandNew"))
			}
		})
	}
}

func TestRenamingAClassMovesItsFile(t *testing.T) {
	u := start(t, shop)
	same(t, u.rename(itemJava, "Item() {}", "Priced"), "Priced.java exists already")
	same(t, u.rename(itemJava, "Item() {}", "Ware"), "")
	same(t, u.text("shop/Ware.java"), strings.ReplaceAll(shop[itemJava], "Item", "Ware"))
	same(t, u.text(mainJava), strings.ReplaceAll(shop[mainJava], "Item", "Ware"))
	u.awaits("shop/Ware.java")
	u.awaits(mainJava)

	plain := connect(t, folder(t, shop), Config{})
	plain.initialize(object{})
	same(t, plain.rename(itemJava, "Item", "Ware"), "Item.java would need a new name too, and this editor cannot rename files")
}

func TestRenamingOneOverloadCopiesAStaticImport(t *testing.T) {
	u := start(t, files{
		"p/A.java": "package p; public class A { public static void f() {} public static void f(int n) {} }",
		"B.java":   "import static p.A.f;\nclass B { void run() { f(); f(1); } }",
	})
	same(t, u.rename("B.java", "f(1)", "g"), "")
	same(t, u.text("B.java"), "import static p.A.f;\nimport static p.A.g;\nclass B { void run() { f(); g(1); } }")
}

func TestJavaRenameRefuses(t *testing.T) {
	for _, c := range []struct{ a, b, to, want string }{
		{"class A { int x; int f(int ‸y) { return x + y; } }", "", "x", "A.java:1:40: x would then mean the parameter A.f.x"},
		{"class A { void ‸f(int n) {} void g(long n) {} }", "class B { void h(A a) { a.g(1); } }", "g", "B.java:1:27: g would then mean the method A.g"},
		{"class A {} class ‸C {}", "import java.util.*; class B { Set s; }", "Set", "B.java:1:31: Set would then mean the class Set"},
		{"class A { void ‸f() {} }", "class B extends A { void g() {} }", "g", "B.java:1:26: B.g would then override A.g"},
		{"class A { public void ‸f() {} }", "interface I { default void g() {} } class B extends A implements I {}", "g", "B.java:1:28: overriding would then link A.g to I.g"},
		{"class A { public String ‸toString() { return null; } }", "", "text", "java.lang.Object.toString would need the new name too"},
		{"class A { void ‸f() {} }", "class B { void g(Lost l) { l.get().f(); } }", "h", "B.java:1:36: the meaning of f is unknown"},
		{"class A extends Lost { void ‸f() {} }", "", "g", "A.java:1:29: a supertype of A is unknown"},
		{"enum A { X; Object o = ‸values(); }", "", "all", "A.java:1:6: A.values is declared implicitly"},
		{"class A { class ‸C {} }", "", "var", "A.java:1:17: that would cause an error"},
		{"class A { int ‸n; }", "", "int", `"int" is not a valid name`},
		{"class A { Object o = ‸new A(); }", "", "B", "this is a keyword, not a name"},
	} {
		u := start(t, files{"A.java": strings.Replace(c.a, "‸", "", 1), "B.java": c.b})
		if got := u.rename("A.java", c.a, c.to); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s\ngives %q, want %q", c.a, got, c.want)
		}
	}
}
