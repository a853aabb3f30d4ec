package edit_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/sema"
)

func TestRename(t *testing.T) {
	for name, c := range map[string]struct {
		target, to string
		marked     files
	}{
		"Lombok's accessors": {"A.size", "length", files{
			"A.java": `@lombok.Data @lombok.With @lombok.Builder @lombok.experimental.FieldNameConstants class A implements I { int «size→length»; }`,
			"I.java": `interface I { int «getSize→getLength»(); }`,
			"B.java": `class B extends A { B() { super(1); } public void «setSize→setLength»(int n) {}
				Object f(I i) { return A.builder().«size→length»(i.«getSize→getLength»()).build().«withSize→withLength»(1) + A.Fields.«size→length»; } }`,
		}},
		"a boolean and a singular": {"A.keys", "items", files{
			"A.java": `@lombok.Builder class A { @lombok.Singular java.util.List<String> «keys→items»; Object o = builder().«key→item»("").«clearKeys→clearItems»(); }`,
		}},
		"a class's builder": {"A", "Z", files{
			"«A→Z».java": `@lombok.Builder class «A→Z» { int n; }`,
			"B.java":     `class B { «A→Z».«ABuilder→ZBuilder» b = «A→Z».builder().n(1); }`,
		}},
		"Lombok's strings": {"A.id", "key", files{
			"A.java": `@lombok.EqualsAndHashCode(of = "«id→key»") @lombok.ToString(exclude = {"«id→key»"}) class A { final Object «id→key» = ""; int n;
				@lombok.Synchronized("«id→key»") void f() { String id = "id"; } }`,
		}},
		"a cleanup": {"A.free", "dispose", files{"A.java": `class A { void «free→dispose»() { @lombok.Cleanup("«free→dispose»") A a = new A(); } }`}},
		"a delegate": {"I.f", "g", files{
			"A.java": `interface I { void «f→g»(); } class A { @lombok.experimental.Delegate I i; void h() { «f→g»(); } }`,
		}},
		"a method that no interface can share": {"A.f", "g", inProject(files{"A.java": `class A { void «f→g»() {} } class U extends A implements lib.Job {}`})},
		"a package": {"p.q", "r", inProject(files{
			"«p/q→r»/A.java":            "package «p.q→r»;\n/** {@link «p.q→r»} */ public class A { public static int n; «p.q→r».s.B b; }",
			"«p/q→r»/package-info.java": "package «p.q→r»;",
			"«p/q→r»/s/B.java":          "package «p.q→r».s;\nimport «p.q→r».A;\npublic class B extends A {}",
			"p/qq/C.java":               "package p.qq;\nimport «p.q→r».*;\nimport static «p.q→r».A.n;\nclass C extends A { p.qq.C c; }",
			"module-info.java":          "module m { exports «p.q→r»; }",
		})},
		"UTF-16 and CR LF": {"A.n", "é", files{"A.java": "\xff\xfec\x00l\x00a\x00s\x00s\x00 \x00A\x00{\x00\r\x00\n\x00i\x00n\x00t\x00 \x00«n→\xe9»\x00;\x00}\x00"}},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := sides(c.marked)
			dir := folder(t, before)
			w := open(t, dir)
			change, err := edit.Rename(t.Context(), w, resolve(t, w, c.target), c.to)
			must(t, err)
			must(t, edit.Write(t.Context(), dir, change))
			holds(t, dir, after)
		})
	}
}

func TestRenameRefuses(t *testing.T) {
	const class = "package p; public class A { public int n; public void f() {} }"
	one := func(text string) files { return files{"A.java": text} }
	beside := func(name, text string) files { return inProject(files{"p/A.java": class}, files{name: text}) }
	for _, c := range []struct {
		target, to string
		files      files
		want       string
	}{
		{"E.message", "text", one(`@lombok.Getter class E extends Exception { String message; }`), "java.lang.Throwable.getMessage would need the new name too"},
		{"E.text", "message", one(`@lombok.Getter class E extends Exception { String text; }`), "A.java:1:22: E.getMessage would then override java.lang.Throwable.getMessage"},
		{"A.a", "b", one(`@lombok.Getter class A { int a; } class B extends A { public int getB() { return 1; } }`), "A.java:1:66: B.getB would then override A.getB"},
		{"I.getId", "id", one(`interface I { default int getId() { return 0; } } @lombok.Getter class A implements I { int id; }`), "A.java:1:93: A.getId is generated, and takes its name from id"},
		{"I.f", "getId", one(`interface I { default int f() { return 0; } } @lombok.Getter class A implements I { int id; }`), "A.java:1:68: A.getId would then override I.getId"},
		{"A.getId", "f", one(`@lombok.Data class A { int id; int getId() { return 0; } }`), "A.java:1:9: Data would no longer use A.getId"},
		{"A.id", "key", one(`@lombok.ToString class A { int id; int getId() { return 0; } }`), "A.java:1:9: ToString would no longer use A.getId"},
		{"A.id", "$id", one(`@lombok.EqualsAndHashCode class A { int id; }`), "A.java:1:9: EqualsAndHashCode would no longer use A.id"},
		{"A.id", "key", one(`@lombok.EqualsAndHashCode(of = "key") class A { int id; }`), "A.java:1:9: EqualsAndHashCode would start to use A.key"},
		{"A.name", "g", inProject(one(`class A { public void name() {} } class U extends A implements lib.Job {}`)), "doubt: A.java:1:41: U inherits A.name and has an unknown supertype"},
		{"I.id", "g", inProject(one(`interface I { int id(); } class U extends lib.Base implements I {}`)), "doubt: A.java:1:33: U inherits I.id"},
		{"I.id", "g", inProject(one(`interface I { int id(); static void f() { class U extends lib.Base implements I {} } }`)), "doubt: A.java:1:49: U inherits I.id"},
		{"A.name", "g", one(`class A { public void name() {} } class U extends A implements lib.Job {}`), "doubt: A.java:1:41: U inherits A.name"},
		{"I.id", "g", one(`interface I { default void id() {} } class B extends lib.Base {} class U extends B implements I {}`), "doubt: A.java:1:72: U inherits I.id"},
		{"A.id", "key", inProject(one(`@lombok.Getter class A extends lib.Base { int id; }`)), "doubt: A.java:1:47: a supertype of A is unknown, so getId may override"},
		{"A.f", "g", beside("src/main/kotlin/K.kt", "fun k(a: p.A) = a.f()"), "doubt: K.kt:1:19: f may be a use"},
		{"A.n", "m", beside("src/test/groovy/G.groovy", "new p.A().n"), "doubt: G.groovy:1:11: n may be a use"},
		{"p.A", "B", beside("src/main/scala/S.scala", "class S extends A"), "doubt: S.scala:1:17: A may be a use"},
		{"A.n", "m", beside("target/generated-sources/x/G.java", "class G { int m = new p.A().n; }"), "doubt: G.java:1:29: this file would have to change too, but it is generated"},
		{"A.n", "m", beside("src/main/java11/V.java", "class V { int m = new p.A().n; }"), "doubt: V.java:1:29: n may be a use, in a file that the build"},
		{"A.n", "m", one("// Generated by a tool. DO NOT EDIT!\nclass A { int n; }"), "A.java:2:15: A.n is declared in a generated file"},
		{"p.A", "B", beside("src/main/java/L.java", `class L { String s = "p.A$Inner", t = "p.Ax"; }`), "doubt: L.java:1:23: this string holds the name p.A"},
		{"p.A", "B", beside("src/main/resources/beans.xml", `<bean class="p.A"/>`), "doubt: beans.xml:1:14: this file holds the name p.A"},
		{"p.A", "B", beside("src/main/resources/META-INF/services/p.A", ``), "doubt: p.A:1:1: the path of this file holds the name p.A"},
		{"A.f", "g", beside("src/main/java/L.java", `class L { Object m() throws Exception { return p.A.class.getMethod("f"); } }`), "doubt: L.java:1:69: getMethod may look f up"},
		{"A.main", "g", one(`class A { public static void main(String[] args) {} }`), "doubt: A.java:1:30: a program starts at main"},
		{"A.readResolve", "g", one(`class A implements java.io.Serializable { private Object readResolve() { return 1; } }`), "doubt: A.java:1:58: serialization finds"},
		{"A.count", "total", files{"A.java": "class A { static int count; }", "B.java": "class B { int n = /* \xd1\xa7\xc9\xfa\xd7\xdc\xca\xfd */ A.count; }"}, "B.java:1:23: this file is not valid in its encoding"},
		{"p.A", "B", files{"p/A.java": class, "p/B.java": ""}, "B.java exists already"},
	} {
		w := open(t, folder(t, c.files))
		if _, err := edit.Rename(t.Context(), w, resolve(t, w, c.target), c.to); !strings.HasPrefix(verdict(err), c.want) {
			t.Errorf("%v\n%s to %s gives %q, want %q", c.files, c.target, c.to, verdict(err), c.want)
		}
	}
}

func TestForcingLeavesGeneratedFilesAlone(t *testing.T) {
	before, after := sides(inProject(files{"A.java": "class A { int «n→m»; }"}, files{
		".gitignore": "target/", ".git/HEAD": "", "target/generated-sources/G.java": "class G { int m = new A().n; }",
	}))
	dir := folder(t, before)
	w := open(t, dir+"/src/main/java/A.java")
	_, err := edit.Rename(t.Context(), w, resolve(t, w, "A.n"), "m")
	refusal, ok := errors.AsType[*sema.Refusal](err)
	if !ok || refusal.Forced == nil {
		t.Fatal(verdict(err))
	}
	must(t, edit.Write(t.Context(), dir, *refusal.Forced))
	holds(t, dir, after)
}
