package query

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

// open returns a workspace of one file, in which only JUnit is missing.
func open(t *testing.T, text string) *ambit.Workspace {
	dir := t.TempDir()
	overlay := map[string]string{filepath.Join(dir, "Code.java"): "import java.util.*; import org.junit.jupiter.api.*;\n" + text}
	w, err := ambit.Open(t.Context(), []string{dir}, ambit.Options{Options: sema.Options{JDK: "none"}, Overlay: overlay})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func resolve(t *testing.T, w *ambit.Workspace, name string) ambit.Target {
	target, err := w.Resolve(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func TestImpactOnTests(t *testing.T) {
	const common = "class X { static int boom() { return 0; } }\nclass OtherTest { void t() { new Object().toString(); } }\n"
	for name, c := range map[string]struct{ code, want string }{
		"through an interface": {`interface I { void m(); } class A implements I { public void m() { X.boom(); } } abstract class B implements I {}
			class ITest { I injected; void t() { injected.m(); } } class BTest { void t(B b) { b.m(); } }`, "ITest"},
		"inherited implementation": {`interface I { void m(); } class A { public void m() { X.boom(); } } class B extends A implements I {}
			class ITest { void t(I i) { i.m(); } }`, "ITest"},
		"template method": {`abstract class Base { abstract void make(); @Test void t() { help(); } private void help() { this.make(); } }
			class Hit extends Base { void make() { X.boom(); } } class Heir extends Hit {} class Spared extends Base { void make() {} }`, "Heir Hit"},
		"template method of another object": {`abstract class A { abstract void m(); void all() { m(); } } class B extends A { void m() { X.boom(); } }
			abstract class C extends A {} class ATest { void t(A a) { a.all(); } } class CTest { void t(C c) { c.all(); } }`, "ATest"},
		"called by a library": {`class A { public int hashCode() { return X.boom(); } static void idle() {} } class B extends A {}
			class BTest { void t() { new HashSet<>().add(new B()); } } class IdleTest { void t() { A.idle(); } }`, "BTest"},
		"library's interface, by inheritance": {`class A { public void run() { X.boom(); } } class B extends A implements Runnable {}
			class BTest { void t() { new Thread(new B()).start(); } }`, "BTest"},
		"default method of a lambda": {`interface I extends Runnable { void go(); default void run() { X.boom(); } }
			class LambdaTest { void t() { new Thread((I) () -> {}).start(); } }
			class AnonymousTest { void t() { new Thread(new I() { public void go() {} }).start(); } }`, "AnonymousTest LambdaTest"},
		"anonymous class": {`class A { static Runnable job() { return new Runnable() { public void run() { X.boom(); } }; } }
			class JobTest { void t() { new Thread(A.job()); } } class RunTest { void t(Runnable r) { r.run(); } }`, "JobTest"},
		"empty anonymous subclass": {`abstract class A { public String toString() { return "" + X.boom(); } }
			class ATest { Object t() { return "" + new A() {}; } }`, "ATest"},
		"static initializer": {`class A { static int n = X.boom(); static void idle() {} } class B extends A { static void rest() {} }
			class ATest { void t() { A.idle(); } } class BTest { void t() { B.rest(); } }`, "ATest BTest"},
		"initializer block": {`class A { static { X.boom(); } static int n; } class ATest { int t() { return A.n; } }`, "ATest"},
		"enum":              {`enum E { A { int m() { return X.boom(); } }; abstract int m(); } class ETest { void t() { E.values()[0].m(); } }`, "ETest"},
		"enum constructor":  {`enum E { A; E() { X.boom(); } } class ETest { void t() { E.valueOf("A"); } }`, "ETest"},
		"implicit calls": {`class A implements AutoCloseable { public void close() { X.boom(); } } record R(int n) { public int n() { return X.boom(); } }
			class CloseTest { void t(A a) { try (a) {} } } class PatternTest { boolean t(Object o) { return o instanceof R(int n); } }`, "CloseTest PatternTest"},
		"serialization": {`class A implements java.io.Serializable { private Object readResolve() { return X.boom(); } } class ATest { Object a = new A(); }`, "ATest"},
		"class literal": {`class A { A() { X.boom(); } } class ATest { Object t() throws Exception { return A.class.getConstructor().newInstance(); } }`, "ATest"},
		"injected field": {`@interface Inject {} @interface Setup {} class A { @Setup void init() { X.boom(); } }
			class ATest { @Inject A a; } class IdleTest { A a; }`, "ATest"},
		"unknown receiver": {`class A { void m() { X.boom(); } } class ATest { void t(Absent absent) { absent.get().m(); } }`, "ATest"},
		"inherited and nested tests": {`abstract class Base { @Test void t() { X.boom(); } } class Heir extends Base {}
			class Outer { @Nested class Hit { @Test void t() { X.boom(); } } @Nested class Spared { @Test void t() {} } }`, "Heir Outer Outer$Hit"},
		"set-up of an outer test": {`class Outer { @BeforeEach void up() { X.boom(); } @Nested class Inner { @Test void t() {} } }`, "Outer Outer$Inner"},
		"composed annotation, JUnit 3 and a suite": {`@Test @interface Slow {} class A { @Slow void t() { X.boom(); } } class Helper { void t() { X.boom(); } }
			class Old extends junit.framework.TestCase { void testIt() { X.boom(); } } @Suite @SelectClasses(A.class) class All {}`, "A All Old"},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t, common+c.code)
			impact, err := NewIndex(w).Impact(t.Context(), Change{Changed: []sema.Symbol{resolve(t, w, "X.boom").Symbol}})
			var got []string
			for _, test := range impact.Tests {
				got = append(got, test.ID())
			}
			if err != nil || strings.Join(got, " ") != c.want {
				t.Errorf("got %q (%v), want %s", got, err, c.want)
			}
		})
	}
}

func TestBothSearchesFindTheSameCallers(t *testing.T) {
	w := open(t, `interface I { void m(); } abstract class Other implements I {}
		class A implements I, AutoCloseable { public void m() {} public void close() {} }
		class B extends A { B() {} public void m() { super.m(); } }
		class Base { public void m() {} } class Heir extends Base implements I {}
		class Use { Runnable field = new A()::m; { new Heir().m(); }
			void f(I i, Other o, A a) { i.m(); o.m(); try (a) { new I() { public void m() { a.m(); } }; } } }`)
	x := NewIndex(w)
	for _, name := range []string{"I.m", "A.m", "B.m", "Base.m", "A.close", "A#<init>()", "Base#<init>()"} {
		target := resolve(t, w, name)
		var byName, inGraph callList
		if err := x.callersByName(t.Context(), target, &byName); err != nil {
			t.Fatal(err)
		}
		if err := x.callersInGraph(t.Context(), target.Symbol, &inGraph); err != nil {
			t.Fatal(err)
		}
		if a, b := describe(&byName), describe(&inGraph); a != b || a == "" {
			t.Errorf("%s: by name %s, in the graph %s", name, a, b)
		}
	}
}

func describe(list *callList) (text string) {
	for _, calls := range list.sorted() {
		text += fmt.Sprint(calls.Symbol.ID(), " ", len(calls.Sites), " ", calls.Through != nil, "; ")
	}
	return text
}

func TestALimitKeepsTheBestInOrder(t *testing.T) {
	dir, overlay := t.TempDir(), map[string]string{}
	for i := range 60 {
		overlay[filepath.Join(dir, fmt.Sprintf("C%d.java", i))] = fmt.Sprintf("class C%d { int %s; }", i, []string{"aLine", "lines", "line", "lineCount"}[i%4])
	}
	w, err := ambit.Open(t.Context(), []string{dir}, ambit.Options{Overlay: overlay})
	if err != nil {
		t.Fatal(err)
	}
	all, _ := Find(t.Context(), w, Search{Pattern: "line"})
	for _, limit := range []int{1, 15, 16, 40, 60} {
		found, err := Find(t.Context(), w, Search{Pattern: "line", Limit: limit})
		if err != nil || len(all.Symbols) != 60 || len(found.Symbols) != limit || found.More != (limit < 60) || !sema.Same(found.Symbols[limit-1], all.Symbols[limit-1]) {
			t.Errorf("limit %d: %d of %d symbols, more %v, error %v", limit, len(found.Symbols), len(all.Symbols), found.More, err)
		}
	}
}
