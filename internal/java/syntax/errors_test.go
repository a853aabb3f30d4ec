package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/source"
)

// The codes in this file are those that javac 25 gives first.

func checkErrors(t *testing.T, wrap func(string) string, cases map[string][]string) {
	t.Helper()
	for code, texts := range cases {
		for _, text := range texts {
			if got := errorsOf(wrap(text), latest); got != "1:"+code {
				t.Errorf("%s: got %q, want only %s", text, got, code)
			}
		}
	}
}

func TestErrorsInBlocks(t *testing.T) {
	checkErrors(t, inMethod, map[string][]string{
		"array.dimension.missing":                 {"x = new int[];"},
		"assert.as.identifier":                    {"int assert = 1;"},
		"bad.initializer":                         {"for (x : a) {}"},
		"cannot.create.array.with.diamond":        {"x = new X<>[1];"},
		"cannot.create.array.with.type.arguments": {"x = new <A>X[1];"},
		"catch.without.try":                       {"catch (E e) {}"},
		"class.not.allowed":                       {"if (a) class X {}"},
		"default.label.not.allowed":               {"switch (x) { case 1, default: }"},
		"dot.class.expected":                      {"x = int;"},
		"else.without.if":                         {"else {}"},
		"empty.char.lit":                          {"c = '';", "c = ''';"},
		"enum.as.identifier":                      {"int enum = 1;"},
		"expected":                                {"int x = 1\nint y;", "a.\nreturn;", "int _;", "x = super;", "int f() {}", "try (int x) {}", "int[] x = {1 2};"},
		"expected2":                               {"f(1, 2;", "f(1 2,\n3);", "x = new X;", "switch (x) { case 1 f(); }"},
		"expected3":                               {"switch (x) { f(); }", "X<? A> x;"},
		"finally.without.try":                     {"finally {}"},
		"fp.number.too.large":                     {"x = 1e50f;"},
		"fp.number.too.small":                     {"x = 1e-50f;"},
		"guard.not.allowed":                       {"switch (x) { case 1 when true: }"},
		"illegal.array.creation.both.dimension.and.initialization": {"x = new int[1]{1};"},
		"illegal.char": {"int # = 1;"},
		"illegal.char.literal.multiple.surrogates":       {"c = '😀';"},
		"illegal.digit.in.binary.literal":                {"x = 0b12;"},
		"illegal.digit.in.octal.literal":                 {"x = 09;"},
		"illegal.esc.char":                               {`s = "a\qb";`},
		"illegal.nonascii.digit":                         {"x = 1٣;"},
		"illegal.start.of.expr":                          {"int x = ;", "f(1, );", "public int x;", "void f() {}", "x = @A y;", "throw;"},
		"illegal.start.of.type":                          {"X<> x;"},
		"illegal.text.block.open":                        {`s = """ab""";`},
		"illegal.underscore":                             {"x = 1_;", "x = 0x_1;", "x = 1._0;"},
		"illegal.unicode.esc":                            {`s = "\u00g0";`, `// c:\users`},
		"int.number.too.large":                           {"x = 2147483648;", "x = -(2147483648);", "x = 1 - 2147483648;", "x = 0x100000000;"},
		"invalid.binary.number":                          {"x = 0b;"},
		"invalid.hex.number":                             {"x = 0x;"},
		"invalid.lambda.parameter.declaration":           {"f = (var a, b) -> 1;", "f = (int a, b) -> 1;", "f = (var a, int b) -> 1;"},
		"invalid.yield":                                  {"yield(1, 2);", "x = yield(1);"},
		"malformed.fp.lit":                               {"x = 1e;", "x = 0x1.0;"},
		"mod.not.allowed.here":                           {"b = x instanceof final R(int y);"},
		"no.annotations.on.dot.class":                    {"x = @A X.class;"},
		"not.stmt":                                       {"x + 1;", "a.b;", "(f());", "for (1;;) {}", "switch (x) { case 1 -> 1; }"},
		"orphaned":                                       {"case 1: ;"},
		"record.patterns.annotations.not.allowed":        {"b = x instanceof @A R(int y);"},
		"repeated.modifier":                              {"final final int x;"},
		"restricted.type.not.allowed.array":              {"var x[] = {1};", "f = (var... a) -> 1;"},
		"restricted.type.not.allowed.compound":           {"var x = 1, y = 2;"},
		"restricted.type.not.allowed.here":               {"List<var> x;", "try {} catch (var e) {}", "b = x instanceof var y;"},
		"sealed.or.non.sealed.local.classes.not.allowed": {"sealed class E {}"},
		"switch.case.unexpected.statement":               {"switch (x) { case 1 -> return; }"},
		"try.with.resources.expr.needs.var":              {"try (f()) {}"},
		"try.without.catch.finally.or.resource.decls":    {"try {}"},
		"unclosed.char.lit":                              {"c = 'ab';"},
		"unclosed.comment":                               {"/* abc"},
		"unclosed.str.lit":                               {`s = "ab;`, "if (s.equals(\"a)) {\n}"},
		"unclosed.text.block":                            {"s = \"\"\"\nab;"},
		"use.of.underscore.not.allowed.non.variable":     {"int y = _;"},
		"use.of.underscore.not.allowed.with.brackets":    {"int _[] = {};"},
		"variable.not.allowed":                           {"if (a) int x = 1;"},
	})
}

func TestErrorsInClasses(t *testing.T) {
	checkErrors(t, inClass, map[string][]string{
		"array.and.receiver":         {"void f(T this[]) {}"},
		"enum.cant.be.generic":       {"enum E<X> {}"},
		"enum.constant.expected":     {"enum E { A, int x; }"},
		"enum.constant.not.expected": {"enum E { A; B, C }"},
		"expected":                   {"int x y;", "void x;", "x = 1;", "interface I { int x; }", "record R(int x) extends A {}", "void f(int) {}"},
		"expected2":                  {"void f()\nvoid g() {}"},
		"expected3":                  {"void f(int a int b) {}", "enum E { A B }"},
		"initializer.not.allowed":    {"interface I { {} }"},
		"instance.initializer.not.allowed.in.records": {"record R() { {} }"},
		"invalid.canonical.constructor.in.record":     {"record R() { R throws E {} }"},
		"invalid.meth.decl.ret.type.req":              {"f() {}", "f(1);"},
		"invalid.permits.clause":                      {"class A permits B {}"},
		"mod.not.allowed.here":                        {"void f(static int a) {}"},
		"record.cannot.declare.instance.fields":       {"record R() { int y; }"},
		"record.cant.declare.field.modifiers":         {"record R(final int x) {}"},
		"record.component.and.old.array.syntax":       {"record R(int x[]) {}"},
		"restricted.type.not.allowed":                 {"class var {}", "class X<record> {}"},
		"restricted.type.not.allowed.here":            {"var x = 1;"},
		"statement.not.expected":                      {"if (x) {}"},
		"this.as.identifier":                          {"void f(int a, T this) {}"},
		"use.of.underscore.not.allowed.non.variable":  {"int _;", "void f(int _) {}"},
		"varargs.and.old.array.syntax":                {"void f(int... a[]) {}"},
		"varargs.and.receiver":                        {"void f(T... this) {}"},
		"varargs.must.be.last":                        {"void f(int... a, int b) {}"},
		"wrong.receiver":                              {"void f(T a.b) {}"},
	})
}

func TestErrorsInFiles(t *testing.T) {
	checkErrors(t, func(text string) string { return text }, map[string][]string{
		"class.method.or.field.expected": {"class T {}}", "class T {} import a.b;", "clas T {}"},
		"expected":                       {"package a\nclass T {}", "import a;", "module a {} class T {}"},
		"expected.module":                {"open class T {}"},
		"expected.str":                   {"module a { provides b; }"},
		"extraneous.semicolon":           {"import a.b;; import a.c;"},
		"implicit.class.should.not.have.package.declaration": {"package a; void main() {}"},
		"invalid.module.directive":                           {"module a { foo b; }"},
		"premature.eof":                                      {"class T { void f() {\n\n"},
	})
}

func TestLanguageLevels(t *testing.T) {
	for text, release := range map[string]int{
		"module a {}": 9,
		inClass("interface I { private void f() {} }"): 9,
		inMethod("try (x) {}"):                         9,
		inMethod("x = switch (y) { default: };"):       14,
		inMethod("switch (y) { case 1 -> {} }"):        14,
		inMethod("switch (y) { case 1, 2: }"):          14,
		inMethod("s = \"\"\"\n\"\"\";"):                15,
		inMethod("b = x instanceof A a;"):              16,
		inClass("record R() {}"):                       16,
		inClass("sealed class A permits B {}"):         17,
		inMethod("f = (var a) -> 1;"):                  11,
		inMethod("switch (y) { case A a: }"):           21,
		inMethod("b = x instanceof R();"):              21,
		inMethod("int _ = 1;"):                         22,
		"void main() {}":                               25,
		"import module a;":                             25,
	} {
		if got := errorsOf(text, release); got != "" {
			t.Errorf("%s in release %d: %s", text, release, got)
		}
		if got := errorsOf(text, release-1); strings.TrimSuffix(got, ".plural") != "1:feature.not.supported.in.source" {
			t.Errorf("%s in release %d: %s", text, release-1, got)
		}
	}
	if got := errorsOf("class var { record _; sealed permits; void yield() { yield(); var a, b; _ = _; } }", 8); got != "" {
		t.Errorf("names that release 8 allows: %s", got)
	}
}

const braces = `package p;
class T {
    void first() {
        if (a) {
            b();
        } else {
            c();
        }
        d();
    }

    public int second() {
        return 1;
    }

    int third;
}
`

func TestOneWrongBraceKeepsTheMembers(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"        }\n        d", "\n        d", "12:illegal.start.of.expr"},
		{"    }\n\n    public", "\n\n    public", "12:illegal.start.of.expr"},
		{"} else", " else", "6:else.without.if"},
		{"first() {", "first()", "3:expected2"},
		{"else {", "else", "9:invalid.meth.decl.ret.type.req"},
		{"d();", "d();\n        }", "18:expected4"},
		{"class T {", "class T", "2:expected"},
		{"third;\n}", "third;", "16:premature.eof"},
	} {
		text := strings.Replace(braces, c.from, c.to, 1)
		if got := errorsOf(text, latest); got != c.want {
			t.Errorf("%q for %q: got %s, want %s", c.to, c.from, got, c.want)
		}
		if f := Parse(source.New("T.java", text), latest); len(f.Classes) != 1 || f.Classes[0].Implicit || len(f.Classes[0].Members) != 3 {
			t.Errorf("%q for %q: members were lost", c.to, c.from)
		}
	}
}

func TestIndependentErrorsAreAllReported(t *testing.T) {
	text := "class T {\n int a\n void f() {\n g(1 2);\n int x = ;\n h()\n }\n int[ b;\n}"
	if got, want := errorsOf(text, latest), "2:expected 4:expected2 5:illegal.start.of.expr 6:expected 8:expected"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnfinishedCodeKeepsItsNames(t *testing.T) {
	for _, unfinished := range []string{"list.", "f(1, list.", "int n = list.", "if (list.) {}", "f(x -> list.);"} {
		f := parseText(inClass("void m() {\n" + unfinished + "\nint after = 1;\n}\nvoid sound() {}"))
		selects, methods := find[*Select](f), find[*MethodDecl](f)
		if len(selects) != 1 || selects[0].Name.Name != 0 || Dotted(selects[0].X) != "list" {
			t.Errorf("%s: no selection from list", unfinished)
		}
		if !slices.ContainsFunc(find[*VarDecl](f), func(v *VarDecl) bool { return v.Name.Name.String() == "after" }) {
			t.Errorf("%s: the next statement was lost", unfinished)
		}
		if len(f.Errors) != 1 || !methods[0].Body.Damaged || methods[1].Body.Damaged || f.Classes[0].Damaged {
			t.Errorf("%s: wrong damage, or errors %v", unfinished, f.Errors)
		}
	}
}
