package decaf

import (
	"errors"
	"strings"
	"testing"

	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/ir/vm"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func compile(t *testing.T, text string) *ir.Program {
	t.Helper()
	unit := langkit.NewUnit(source.New("test.decaf", text), sema.Options{}, 0)
	lower := analyze(unit)
	if unit.Failed() {
		t.Fatalf("%.200s\n%s", text, course(t, sema.StageCheck, "", text))
	}
	return lower().(vm.Executable).Program
}

func run(t *testing.T, text, input string) (string, error) {
	t.Helper()
	var out strings.Builder
	status, err := vm.Run(t.Context(), compile(t, text), vm.Config{Input: strings.NewReader(input), Output: &out, MaxCalls: 10_000, MaxMemory: 4 << 20})
	if (status == 0) != (err == nil) {
		t.Errorf("status %d with error %v", status, err)
	}
	return out.String(), err
}

func program(body string) string {
	return "class Main { static void main() { " + body + ` }
	static int say(int n) { Print(n); return n; }
	static bool yes() { Print("y"); return true; }
	static class A make() { Print("m"); return new B(); }
}
class A {
	int n; string s; class A next;
	string who() { return "A"; }
	int add(int k) { n = n + k; return n; }
	int() reader() { return fun() => (fun() => n)(); }
	bool blank() { return n == 0 && s == "" && next == null; }
	class A link(class A rest) { next = rest; return this; }
	static int twice(int k) { return 2 * k; }
}
class B extends A { int extra; string who() { extra = 9; return "B"; } }
class C extends B {}`
}

func TestRun(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"arithmetic", `Print(-7 / 2, " ", -7 % 2, " ", 7 % -2, " ", 010 + 0x10, " ", 1 + 2 * 3 - 4);`, "-3 -1 1 24 3"},
		{"wrapping", `int min = 2147483647 + 1; Print(min, " ", min / -1, " ", min % -1, " ", -min == min);`, "-2147483648 -2147483648 0 true"},
		{"comparisons", `Print(1 < 2, 2 <= 2, 1 > 2, 1 >= 2, 1 != 1, !true);`, "truetruefalsefalsefalsefalse"},
		{"escapes", `Print("a\tb\\n\"\r\n");`, "a\tb\\n\"\r\n"},
		{"no short circuit", `Print(false && yes(), true || yes());`, "yfalseytrue"},
		{"order", `int[] a = new int[3]; a[say(1)] = say(2) - say(3); make().add(say(4)); make().twice(say(5));`, "123m4m5"},
		{"callee first", `(fun() { Print("f"); return say; })()(say(1));`, "f11"},
		{"zeros", `for (int i = 0; i < 2; i = i + 1) { int n; bool b; string s; Print(n, b, s); n = 5; } Print(new A().blank(), new string[1][0] == "");`, "0false0falsetruetrue"},
		{"identity", `var a = new int[0]; var f = say; Print(a == a, a == new int[0], new A() == new A(), f == f, "ab" == "ab", "a" != "b");`, "truefalsefalsetruetruetrue"},
		{"dispatch", `class A a = new C(); Print(a.who(), new A().who(), a.add(2), A.twice(4));`, "BA28"},
		{"method values", `class A a = new B(); var who = a.who; var twice = a.twice; var v = new int[3]; var size = v.length;
			a = new A(); v = new int[0]; Print(who(), twice(2), size());`, "B43"},
		{"capture copies", `int x = 1; var a = new A(); var f = fun() => fun(int y) => x + y; var read = a.reader(); x = 10; a.add(7); Print(f()(2), read());`, "37"},
		{"capture in a loop", `var fs = new int()[2]; for (int i = 0; i < 2; i = i + 1) fs[i] = fun() => i; Print(fs[0](), fs[1]());`, "01"},
		{"class tests", `class A a = new C(); class A none; Print(instanceof(a, B), instanceof(new A(), B), instanceof(none, A), (class B) none == null, ((class B) a).who());`, "truefalsefalsetrueB"},
		{"break", `for (int i = 0; true; i = i + 1) { while (true) break; if (i == 2) break; else Print(i); } return; Print("unreached");`, "01"},
		{"garbage is not counted", `for (int i = 0; i < 1000; i = i + 1) new int[1000]; Print("done");`, "done"},
	} {
		if got, err := run(t, program(c.body), ""); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestInput(t *testing.T) {
	text := program(`Print(ReadInteger(), ReadInteger(), ReadInteger(), "|", ReadLine(), "|", ReadLine(), "|", ReadLine(), ReadInteger());`)
	if got, err := run(t, text, "-12\r\nx\n2147483648\na b\r\nlast"); got != "-1200|a b|last|0" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		marked string
		fault  ir.Fault
		output string
	}{
		{`Print("a", 1 §/ 0, "b");`, ir.DivisionByZero, "aDecaf runtime error: Division by zero error\n"},
		{`1 §% 0;`, ir.DivisionByZero, "Decaf runtime error: Division by zero error\n"},
		{`new int[2]§[2];`, ir.OutOfBounds, "Decaf runtime error: Array subscript out of bounds\n"},
		{`new int[2]§[-1] = say(1);`, ir.OutOfBounds, "Decaf runtime error: Array subscript out of bounds\n"},
		{`§new int[-1];`, ir.NegativeLength, "Decaf runtime error: Cannot create negative-sized array\n"},
		{`§(class C) make();`, ir.BadCast, "mDecaf runtime error: B cannot be cast to C\n"},
		{`class A a; a.§who();`, ir.NullReference, ""},
		{`class A a; a.§who;`, ir.NullReference, ""},
		{`int[] a; a§[0];`, ir.NullReference, ""},
		{`int[] a; a.§length();`, ir.NullReference, ""},
		{`void() f; f§();`, ir.NullReference, ""},
		{`§main();`, ir.StackOverflow, ""},
		{`§new int[2147483647];`, ir.OutOfMemory, ""},
		{`class A list; while (true) list = (§new A()).link(list);`, ir.OutOfMemory, ""},
	} {
		before, after, _ := strings.Cut(program(c.marked), "§")
		output, err := run(t, before+after, "")
		fault, ok := errors.AsType[*vm.Fault](err)
		at := len(strings.TrimSuffix(before, "(")) // a parenthesis belongs to what it surrounds
		if !ok || fault.Code != string(c.fault) || int(fault.Start) != at || output != c.output {
			t.Errorf("%s: got %q, %v", c.marked, output, err)
		}
	}
}
