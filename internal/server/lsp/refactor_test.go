package lsp

import (
	"maps"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/lsptest"
)

func TestRefactoringsAreVerified(t *testing.T) {
	const text = "class A { final int n = hashCode(); int f() { int m = n; { int n = 1; return m + n; } } }"
	u := connect(t, folder(t, files{"A.java": text}), Config{})
	u.initialize(resolvingClient)
	for _, action := range ask[[]object](u, "textDocument/codeAction", u.at("A.java", "m = n", object{"context": object{"only": []string{"refactor.inline"}}})) {
		if err := u.try("codeAction/resolve", action, nil); err == nil || !strings.Contains(err.Error(), "n would then mean the variable") {
			t.Errorf("%s gives %v", action["title"], err)
		}
	}
	if offered, done := u.act("A.java", "n = 1", "Inline variable n"); !done {
		t.Fatal(offered)
	}
	same(t, u.text("A.java"), "class A { final int n = hashCode(); int f() { int m = n; { return m + 1; } } }")
}

func TestADoubtfulRenameIsConfirmed(t *testing.T) {
	u := connect(t, folder(t, files{"A.java": "class A { void f() {} void g(Lost l) { l.get().f(); } }"}), Config{})
	asking := maps.Clone(modernClient)
	asking["window"] = object{"showMessage": object{}}
	u.initialize(asking)
	same(t, u.rename("A.java", "f() {}", "h"), "A.java:1:48: the meaning of f is unknown, so it may be a use")
	u.Answer("window/showMessageRequest", object{"title": goOn})
	if got := u.rename("A.java", "f() {}", "toString"); !strings.Contains(got, "that would cause an error") {
		t.Errorf("got %q", got)
	}
	same(t, u.rename("A.java", "f() {}", "h"), "")
	same(t, u.text("A.java"), "class A { void h() {} void g(Lost l) { l.get().f(); } }")
}

func TestTheCodeFollowsMovedFiles(t *testing.T) {
	for _, c := range []struct{ from, to, a, b string }{
		{"p/A.java", "q/r/A.java", "package q.r;\npublic class A {}", "package s;\nclass B { q.r.A a; }"},
		{"p/A.java", "p/Z.java", "package p;\npublic class Z {}", "package s;\nclass B { p.Z a; }"},
		{"p", "q", "package q;\npublic class A {}", "package s;\nclass B { q.A a; }"},
	} {
		u := start(t, files{"p/A.java": "package p;\npublic class A {}", "s/B.java": "package s;\nclass B { p.A a; }"})
		u.apply(ask[workspaceEdit](u, "workspace/willRenameFiles", object{"files": []object{{"oldUri": lsptest.URI(u.path(c.from)), "newUri": lsptest.URI(u.path(c.to))}}}))
		same(t, []string{u.text("p/A.java"), u.text("s/B.java")}, []string{c.a, c.b})
	}
}

func TestRenamingAPackage(t *testing.T) {
	u := start(t, files{"p/A.java": "package p;\npublic class A {}", "s/B.java": "package s;\nclass B { p.A a; }"})
	write(t, u.path("q/r/kept.txt"), "")
	same(t, u.rename("s/B.java", "p.A", "q.r"), "")
	same(t, []string{u.text("q/r/A.java"), u.text("s/B.java")}, []string{"package q.r;\npublic class A {}", "package s;\nclass B { q.r.A a; }"})
}

func TestGeneratedConstructorTakesNoCalls(t *testing.T) {
	u := connect(t, folder(t, files{"A.java": "class A { int size; A(long seed) {} }", "B.java": "class B { A a = new A(1); }"}), Config{})
	u.initialize(resolvingClient)
	actions := ask[[]object](u, "textDocument/codeAction", u.at("A.java", "class A", object{"context": object{"only": []string{"source.generate"}}}))
	same(t, actions[0]["title"], "Generate a constructor")
	if err := u.try("codeAction/resolve", actions[0], nil); err == nil || !strings.Contains(err.Error(), "B.java:1:17: new would no longer use") {
		t.Errorf("got %v", err)
	}
}
