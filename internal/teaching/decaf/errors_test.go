package decaf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func course(t testing.TB, stage sema.Stage, parser, text string) string {
	t.Helper()
	out, valid, err := Language{}.Course(stage, source.New("test.decaf", text), sema.Options{Parser: parser})
	if err != nil {
		t.Fatal(err)
	}
	if valid == strings.HasPrefix(out, "*** Error") {
		t.Errorf("valid is %t for:\n%s", valid, out)
	}
	return out
}

// An errorCase is a program with a "§" before the position of each message.
type errorCase struct {
	marked   string
	messages []string
}

func says(marked string, messages ...string) errorCase { return errorCase{marked, messages} }

func runErrorCases(t *testing.T, stage sema.Stage, parser string, cases ...errorCase) {
	t.Helper()
	for _, c := range cases {
		file, pieces := source.New("", strings.ReplaceAll(c.marked, "§", "")), strings.Split(c.marked, "§")
		if len(pieces) != len(c.messages)+1 {
			t.Fatalf("marks and messages differ in number: %s", c.marked)
		}
		var want strings.Builder
		offset := 0
		for i, message := range c.messages {
			offset += len(pieces[i])
			at := file.Position(source.Pos(offset))
			fmt.Fprintf(&want, "*** Error at (%d,%d): %s\n", at.Line, at.Column, message)
		}
		got := course(t, stage, parser, file.Text)
		if !strings.HasPrefix(got, "*** Error") {
			got = ""
		}
		if got != want.String() {
			t.Errorf("%s\ngot:\n%swant:\n%s", c.marked, got, &want)
		}
	}
}

const emptyMain = " class Main { static void main() {} }"

// inMain makes a program of some statements, with a few classes for them to use.
func inMain(body string) string {
	return "class Main { static void main() { " + body + ` } }
class A { int f; int m(int a, bool b) { return 0; } static void s() {} }
class B extends A {} class C extends A {} class D {} abstract class Z {}`
}

const syntaxError = "syntax error"

func TestLexicalErrors(t *testing.T) {
	for _, parser := range []string{"lalr", "ll1"} {
		runErrorCases(t, sema.StageSyntax, parser,
			says(inMain("§# §& §| §_x; §é"), "unrecognized character '#'", "unrecognized character '&'",
				"unrecognized character '|'", "unrecognized character '_'", "unrecognized character 'é'"),
			says(inMain("2147483647; 0x7fffFFFF; 017777777777; -§2147483648; §0x80000000; §09;"),
				"integer literal 2147483648 is too large", "integer literal 0x80000000 is too large", "integer literal 09 is too large"),
			says(inMain(`"\n\t\r\"\\ §\q §\`+"\r\n"+`";`), "illegal escape character", "illegal escape character"),
			says(inMain("\"a§\r\nb§\nc\";"), "illegal newline in string constant \"a\r\n", "illegal newline in string constant \"a\r\nb\n"),
			says(`class A {} §"open\`, `unterminated string constant "open\`),
			says("class A {} // no line end"),
		)
	}
}

func TestLALRStopsAtTheFirstSyntaxError(t *testing.T) {
	runErrorCases(t, sema.StageSyntax, "lalr",
		says("§", syntaxError),
		says("class A {\n§", syntaxError),
		says("class A { §# int §; # int ; }", "unrecognized character '#'", syntaxError),
		says(`class "name§" {}`, syntaxError),
		says(inMain("a < b §< c;"), syntaxError),
		says(inMain("(a) §= 1;"), syntaxError),
		says(inMain("-a.b §= 1;"), syntaxError),
		says(inMain("var x§;"), syntaxError),
		says(inMain("0§x;"), syntaxError),
		says("class A { abstract int f() §{} }", syntaxError),
		says("class A { static int f§; }", syntaxError),
		says(inMain("1 + fun() => 2; fun() {}(); fun() {}.x = 1; a == b == c;")),
	)
}

func TestLL1Recovers(t *testing.T) {
	runErrorCases(t, sema.StageSyntax, "ll1",
		says("§", syntaxError),
		says("class A { int §; int x; void f(int a §{ §} §}", syntaxError, syntaxError, syntaxError, syntaxError),
		says(inMain("x = 1 §int y; z = §; if §a) b;"), syntaxError, syntaxError, syntaxError),
		says("§int §# x; class A {}", syntaxError, "unrecognized character '#'"),
		says(inMain("f() = 1§;"), syntaxError),
		says(inMain("-§;"), syntaxError),
		says(inMain("a < b < c; (a) = 1;")),
	)
}

func conflict(name string, column int) string {
	return fmt.Sprintf("declaration of '%s' here conflicts with earlier declaration at (1,%d)", name, column)
}

func TestDeclarationErrors(t *testing.T) {
	const (
		cycle       = "illegal class inheritance (should be acyclic)"
		voidElement = "array element type must be non-void known type"
		voidParam   = "arguments in function type must be non-void known type"
	)
	runErrorCases(t, sema.StageCheck, "lalr",
		says("class A {} abstract §class A extends Q { void x; }", conflict("A", 1)),
		says("§class A extends Q { void x; }", "class 'Q' not found"),
		says("§class B extends A {} class A extends B {} §class S extends S {}", cycle, cycle),

		says("class A { int f; } class B extends A { bool §f; }"+emptyMain, "overriding variable is not allowed for var 'f'"),
		says("class A { int f; bool §f; int §A; void §f() { void x; } }"+emptyMain, conflict("f", 15), conflict("A", 1), conflict("f", 15)),
		says("class A { void m() {} } class B extends A { int §m; }"+emptyMain, conflict("m", 16)),
		says("class A { void §v; int v; §class Q q; int q; }"+emptyMain, "cannot declare identifier 'v' as void type", "class 'Q' not found"),
		says("class A { §void[][] a; int(§void, §class Q, §void) f; }"+emptyMain, voidElement, voidParam, "class 'Q' not found", voidParam),

		says("class A { static void m() {} } class B extends A { void §m() {} }"+emptyMain, conflict("m", 23)),
		says("class A { void m() {} } class B extends A { static void §m() {} }"+emptyMain, conflict("m", 16)),
		says("class A { void m() {} } abstract class B extends A { abstract void §m(); }"+emptyMain, conflict("m", 16)),
		says("class A { void m(class A a) {} } class B extends A {} class C extends B { void §m(class B b) { void x; } }"+emptyMain,
			"overriding method 'm' doesn't match the type signature in class 'A'"),
		says("class A { class A m(class B b) { return b; } } class B extends A { class B m(class A a) { return this; } }"+emptyMain),

		says("class A { void m(int a, bool §a, void §v) { int §a; int §A; int m; } }"+emptyMain,
			conflict("a", 22), "cannot declare identifier 'v' as void type", conflict("a", 22), conflict("A", 1)),
		says(inMain("var x = fun(int §x) { int §x; };"), conflict("x", 39), conflict("x", 39)),
		says(inMain("for (int i;true;) { int §i; }"), conflict("i", 44)),
		says(inMain("{ int x; } fun(int x) => x; int x;")),
		says(inMain("void §v = fun(void §w) => 1;"), "cannot declare identifier 'v' as void type", "cannot declare identifier 'w' as void type"),

		says("§class A { abstract void m(); }"+emptyMain, "'A' is not abstract and does not override all abstract methods"),
		says("abstract class A { abstract void m(); } abstract class B extends A { abstract void m(); } "+
			"§class C extends B {} class D extends C { void m() {} }"+emptyMain, "'C' is not abstract and does not override all abstract methods"),
		// The typing pass is not heard after a declaration error.
		says(inMain("y = 1; void §v;"), "cannot declare identifier 'v' as void type"),
	)
}

func TestEntryPoint(t *testing.T) {
	const noMain = "*** Error: no legal Main class named 'Main' was found\n"
	for text, want := range map[string]string{
		"class A {}":                                                noMain,
		"class Main { void main() {} }":                             noMain,
		"class Main { int main; }":                                  noMain,
		"class Main { static int main() {} }":                       noMain,
		"class Main { static void main(int n) {} }":                 noMain,
		"abstract class Main { static void main() {} }":             noMain,
		"class A { static void main() {} } class Main extends A {}": noMain,
		"class A { void v; } class Main {}":                         noMain + "*** Error at (1,16): cannot declare identifier 'v' as void type\n",
	} {
		if got := course(t, sema.StageCheck, "", text); got != want {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}

func TestNameErrors(t *testing.T) {
	runErrorCases(t, sema.StageCheck, "lalr",
		says(inMain("§x = 1; int x = §x; var f = fun() => §f; §A;"),
			"undeclared variable 'x'", "undeclared variable 'x'", "undeclared variable 'f'", "undeclared variable 'A'"),
		says(inMain("for (;true; §k = 1) { int k; }"), "undeclared variable 'k'"),
		says("class A { bool x; void m() { bool y = x; int x = 1; { x = 2; } } }"+emptyMain),
		says("class A { int f; void m() {} static void s() { §f = 1; fun() => §m(); §this; s(); } }"+emptyMain,
			"can not reference a non-static field 'f' from static method 's'",
			"can not reference a non-static field 'm' from static method 's'", "can not use this in static function"),
		says(inMain("1.§f; new int[1].§size; A.§f; A.§m; A.s(); new A().s();"), "cannot access field 'f' from 'int'",
			"cannot access field 'size' from 'int[]'", "cannot access field 'f' from 'class A'", "cannot access field 'm' from 'class A'"),
		says(inMain("new B().§g; new B().§Main; int n = new B().§f; §q.r.s;"), "field 'g' not found in 'class B'",
			"field 'Main' not found in 'class B'", "field 'f' of 'class B' not accessible here", "undeclared variable 'q'"),
		says("class A { int f; } class B extends A { int m(class A a) { return a.f; } }"+emptyMain),
	)
}

func TestExpressionErrors(t *testing.T) {
	runErrorCases(t, sema.StageCheck, "lalr",
		says(inMain("1§(q, -true); §g(q);"), "int is not a callable type", "undeclared variable 'g'"),
		says(inMain("new A().m§(§true); new int[1].length§(1); (fun() => 1)§(2);"),
			"function 'm' expects 2 argument(s) but 1 given", "incompatible argument 1: bool given, int expected",
			"function 'length' expects 0 argument(s) but 1 given", "lambda expression expects 0 argument(s) but 1 given"),
		says(inMain(`int a = §-true; bool b = §!"s"; -§q;`), "incompatible operand: - bool", "incompatible operand: ! string", "undeclared variable 'q'"),
		says(inMain(`"a" §+ "b"; 1 §&& true; true §< 1; "s" §== null; new B() §!= new C(); new B() == new A(); null == new A();`),
			"incompatible operands: string + string", "incompatible operands: int && bool", "incompatible operands: bool < int",
			"incompatible operands: string == null", "incompatible operands: class B != class C"),
		says(inMain("int n; §n[true]; int[] a; a§[true]; a§[§q]; §q[true];"), "[] can only be applied to arrays",
			"array subscript must be an integer", "array subscript must be an integer", "undeclared variable 'q'", "undeclared variable 'q'"),
		says(inMain("§new Q(); class Z z = §new Z();"), "class 'Q' not found", "cannot instantiate abstract class 'Z'"),
		says(inMain("new §void[§true]; int[] a §= new §class Q[1];"), "array element type must be non-void known type",
			"new array length must be an integer", "incompatible operands: int[] = Error[]", "class 'Q' not found"),
		says(inMain("§§instanceof(null, Q); (class A) §1; (class Q) §new A(); (class D) new A();"),
			"null is not a class type", "class 'Q' not found", "int is not a class type", "class 'Q' not found"),
	)
}

func TestStatementErrors(t *testing.T) {
	const (
		condition = "test expression must have bool type"
		missing   = "missing return statement: control reaches end of non-void block"
		outside   = "'break' is only allowed inside a loop"
	)
	runErrorCases(t, sema.StageCheck, "lalr",
		says(inMain(`string s §= null; class A[] a §= new class B[1]; int(int)[] f; f §= 1; int(int(int)) g §= 1;`),
			"incompatible operands: string = null", "incompatible operands: class A[] = class B[]",
			"incompatible operands: (int => int)[] = int", "incompatible operands: (int => int) => int = int"),
		says(inMain("var §v = main(); v = 1; var n = null; n §= new A();"),
			"cannot declare identifier 'v' as void type", "incompatible operands: null = class A"),
		says(inMain("main §§= 1; new int[1].length §= fun() => 1;"), "cannot assign value to class member method 'main'",
			"incompatible operands: () => void = int", "cannot assign value to class member method 'length'"),
		says(inMain("int x; int[] a; fun(int p) { x §= 1; a[0] = 1; p = 1; fun() { p §= 2; }; };"),
			"cannot assign value to captured variables in lambda expression", "cannot assign value to captured variables in lambda expression"),
		says(inMain("if (§1) ; while (1 §+ 1) ; for (;§null;) ;"), condition, condition, condition),
		says(inMain("§break; while (true) { fun() { §break; }; break; } §break;"), outside, outside, outside),
		says(inMain(`Print(1, true, "s", §null, main§());`),
			"incompatible argument 4: null given, int/bool/string expected", "incompatible argument 5: void given, int/bool/string expected"),
		says("class A { void v() { §return 1; } int i() §{ §return; } }"+emptyMain,
			"incompatible return: int given, void expected", missing, "incompatible return: void given, int expected"),
		says("class A { int a() §{ while (true) return 1; } int b() §{ return 1; ; } int c() §{ if (true) return 1; }"+
			" int d() { if (true) return 1; else { return 2; } } }"+emptyMain, missing, missing, missing),
		says(inMain("fun() §§{ if (true) return 1; return; }; int n = fun() §{ if (true) return new A(); return new D(); };"),
			missing, "incompatible return types in blocked expression", "incompatible return types in blocked expression"),
		says(inMain("int n = fun() { if (true) return §q; return 1; };"), "undeclared variable 'q'"),
	)
}

func TestLambdaResultIsTheJoin(t *testing.T) {
	for _, c := range [][]string{
		{"class A", "new B()", "null", "new C()"},
		{"class B", "null", "new B()"},
		{"null", "null", "null"},
		{"int[]", "new int[1]", "new int[2]"},
		{"class B => class A", "fun(class A a) => new B()", "fun(class B b) => new C()"},
		{"(class A => int) => int", "fun(int(class B) f) => 1", "fun(int(class C) f) => 1"},
		{"", "fun(class B b) => 1", "fun(class C c) => 1"},
		{"", "fun() => 1", "fun(int n) => 1"},
		{"", "new class A[1]", "new class B[1]"},
		{"", "null", `"s"`},
	} {
		body := "if (true) return " + strings.Join(c[1:], "; else if (true) return ") + "; return " + c[1] + ";"
		want := "variable joined : () => " + c[0] + "\n"
		if c[0] == "" {
			want = "incompatible return types"
		}
		if got := course(t, sema.StageScopes, "", inMain("var joined = fun() { "+body+" };")); !strings.Contains(got, want) {
			t.Errorf("%s\nwant %q in:\n%s", body, want, got)
		}
	}
}
