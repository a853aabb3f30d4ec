package java_test

import (
	"strings"
	"testing"
)

// Long lists are searched through indexes. Each case must get the same verdict with and without the filler that
// makes its list long.
func TestLongListsGetTheVerdictsOfShortOnes(t *testing.T) {
	const (
		classes = "class T { «static class N@ {}» interface I {} static class A implements I {} static class B extends A {} "
		visitor = classes + "interface V<X> { «void v(X x, N@ n);» int v(X x, A a); } " +
			"static class W implements V<String> { «public void v(String x, N@ n) {}» "
		overloads = classes + "«void m(N@ n) {}» "
		sealed    = "class T { sealed interface S {} «record N@() implements S {}» sealed interface U extends S {} " +
			"record R(Object o) implements U {} enum E implements U { X } non-sealed class O implements S {} interface I {} "
		swtch  = sealed + "int f(S s) { return switch (s) { «case N@() -> 0;» "
		locals = "class T { int field; int g() { return 1; } void f() { int early = 0; «int v@ = 0;» "
		chain  = "class T { boolean f(Object o) { return o != null « && o instanceof String s@» "
	)
	bench := newWorkbench(t)
	for name, c := range map[string]struct{ text, code string }{
		"nearest overload":    {overloads + "int m(A a) { return 1; } void m(I i) {} int x = m(new B()) + m(new B()); }", ""},
		"overload for Object": {overloads + "int m(Object o) { return 1; } int f(I i) { return m(i) + m(i); } }", ""},
		"unboxing overload":   {overloads + "int m(long n) { return 1; } int f(Integer i) { return m(i) + m(i) + m(1); } }", ""},
		"boxing overload":     {overloads + "int m(Number n) { return 1; } int x = m(1) + m(1); }", ""},
		"generic overload":    {overloads + "<X extends I> int m(X x) { return 1; } int x = m(new B()) + m(new B()); }", ""},
		"ambiguous overloads": {overloads + "void m(Comparable<?> c) {} void m(CharSequence s) {} { m(new N0()); m(\"\"); } }", "ref.ambiguous"},
		"no overload":         {overloads + "void m(B b) {} { m(new B()); m(new A()); } }", "cant.apply.symbols"},
		"duplicate overload":  {overloads + "void m(int i, A a) {} void m(int i, A b) {} }", "already.defined"},

		"implemented":      {visitor + "@Override public int v(String x, A a) { return v(x, new B()) + v(x, a); } } }", ""},
		"unimplemented":    {visitor + "} }", "does.not.override.abstract"},
		"overrides none":   {visitor + "public int v(String x, A a) { return 1; } @Override public void v(String x, B b) {} } }", "method.does.not.override.superclass"},
		"weaker access":    {visitor + "int v(String x, A a) { return 1; } } }", "override.weaker.access"},
		"clashing erasure": {visitor + "public int v(String x, A a) { return 1; } void v(Object x, A a) {} } }", "name.clash.same.erasure.no.override name.clash.same.erasure.no.override.1"},

		"exhaustive":           {swtch + "case R r -> 1; case E.X -> 2; case O o -> 3; }; } }", ""},
		"by a supertype":       {swtch + "case U u -> 1; case O o -> 3; }; } }", ""},
		"not exhaustive":       {swtch + "case U u -> 1; case I i -> 3; }; } }", "not.exhaustive"},
		"dominated record":     {swtch + "case U u -> 1; case R(var o) -> 2; default -> 3; }; } }", "pattern.dominated"},
		"dominated component":  {swtch + "case R(I i) -> 1; case R(Number n) -> 1; case R(Long l) -> 2; default -> 3; }; } }", "pattern.dominated"},
		"dominated array":      {swtch + "case R(Cloneable c) -> 1; case R(int[] a) -> 2; default -> 3; }; } }", "pattern.dominated"},
		"dominated by any":     {swtch + "case R(_) -> 1; case R(R(I i)) -> 2; default -> 3; }; } }", "pattern.dominated"},
		"dominated constant":   {swtch + "case U u -> 1; case E.X -> 2; default -> 3; }; } }", "pattern.dominated"},
		"narrow before wide":   {swtch + "case R(Long l) -> 1; case R(Number n) -> 1; case R r -> 2; default -> 3; }; } }", ""},
		"unpermitted subclass": {"sealed interface S permits «N@,» A {} «record N@() implements S {}» record A() implements S {} record B() implements S {}", "cant.inherit.from.sealed"},

		"locals":              {locals + "class late {} int late = field + early + g(); late x = null; { int in; } int in = late + v0; } }", ""},
		"local hides field":   {locals + "String field = null; field.length(); } }", ""},
		"late local again":    {locals + "int late; «int w@;» int late; } }", "already.defined"},
		"early local again":   {locals + "int early; } }", "already.defined"},
		"local out of scope":  {locals + "{ int in = 0; } early = in; } }", "cant.resolve.location"},
		"binding in a chain":  {chain + "&& o instanceof Long l && s0.length() < l; } }", ""},
		"binding again":       {chain + "&& o instanceof Long l && o != null && o instanceof Long l; } }", "match.binding.exists"},
		"binding after an or": {chain + "|| s0 == null; } }", "cant.resolve.location"},

		"written accessor": {"@lombok.Data class T { «int f@;» int name; String GETNAME() { return null; } int x = getF0(), y = getName(); }", "cant.resolve.location.args"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, size := range []int{1, 100} {
				var text strings.Builder
				for part := range strings.SplitSeq(c.text, "»") {
					before, repeated, _ := strings.Cut(part, "«")
					text.WriteString(before + numbered(size, repeated))
				}
				if got := bench.codes(t, text.String()); got != c.code {
					t.Errorf("with %d: got %q", size, got)
				}
			}
		})
	}
}
