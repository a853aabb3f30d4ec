package syntax

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/source"
)

func TestAmbiguousSyntax(t *testing.T) {
	for _, c := range [][2]string{
		{"x = a + b * c - d;", "(= x (- (+ a (* b c)) d))"},
		{"x = a >> b > c >>> d >= e;", "(= x (>= (> (>> a b) (>>> c d)) e))"},
		{"x >>>= y >>= 2;", "(>>>= x (>>= y 2))"},
		{"x = a || b && c | d ^ e & f == g;", "(= x (|| a (&& b (| c (^ d (& e (== f g)))))))"},
		{"x = (a) + b;", "(= x (+ (Paren a) b))"},
		{"x = (int) + b;", "(= x (Cast int (+ b)))"},
		{"x = (a) (b);", "(= x (Cast a (Paren b)))"},
		{"x = (a & b) - c;", "(= x (- (Paren (& a b)) c))"},
		{"x = (A & B) () -> 1;", "(= x (Cast (IntersectionType A B) (Lambda 1)))"},
		{"x = (a < b ? c > d : e);", "(= x (Paren (Conditional (< a b) (> c d) e)))"},
		{"f(a < b, c > d);", "(Call f (< a b) (> c d))"},
		{"f(A<B, C>::d);", "(Call f (MethodRef (GenericType A B C) d))"},
		{"f(a.B[]::new, int[].class);", "(Call f (MethodRef (ArrayType (Select a B)) <init>) (ClassLit (ArrayType int)))"},
		{"x = c ? a -> 1 : (b, d) -> 2;", "(= x (Conditional c (Lambda (VarDecl a) 1) (Lambda (VarDecl b) (VarDecl d) 2)))"},
		{"x = a instanceof B<?> b && !c;", "(= x (&& (InstanceOf a (TypePattern (VarDecl (GenericType B (WildcardType)) b))) (! c)))"},
		{"a.<T>b().new C<>();", "(New (Call a T b) (GenericType C))"},
		{"A.super.f(B.this);", "(Call (Super A) f (This B))"},
		{"a.super(1);", "(ConstructorCall super a 1)"},
		{"x = new int[1][];", "(= x (NewArray (ArrayType (ArrayType int)) 1))"},
		{"x = - -y++;", "(= x (- (- (postfix ++ y))))"},
		{"A<B<C>>[] a, b[];", "(VarDecls (VarDecl (ArrayType (GenericType A (GenericType B C))) a) (VarDecl (ArrayType) b))"},
		{"var var = record;", "(VarDecls (VarDecl (VarType) var record))"},
		{"yield = sealed - non-sealed;", "(= yield (- (- sealed non) sealed))"},
		{"yield (a, b) -> c;", "(Yield (Lambda (VarDecl a) (VarDecl b) c))"},
		{"yield ++x;", "(Yield (++ x))"},
		{"yield++;", "(postfix ++ yield)"},
		{"switch (x) { case A, B -> f(); }", "(Switch (Paren x) (Case -> A B (ExprStmt (Call f))))"},
		{"switch (x) { case R(_, var y) when (y) -> {} }", "(Switch (Paren x) (Case -> (RecordPattern R (AnyPattern) (TypePattern (VarDecl (VarType) y))) (Paren y) (Block)))"},
		{"switch (x) { case A a when f(b -> c) == d -> {} }", "(Switch (Paren x) (Case -> (TypePattern (VarDecl A a)) (== (Call f (Lambda (VarDecl b) c)) d) (Block)))"},
		{"x = switch (y) { case null, default -> z -> 1; };", "(= x (Switch expression (Paren y) (Case -> null (DefaultLabel) (Yield (Lambda (VarDecl z) 1)))))"},
		{"if (a) if (b) ; else ;", "(If (Paren a) (If (Paren b) (Empty) (Empty)))"},
		{"x = (@A a.@B C) y;", "(= x (Cast (AnnotatedType (Annotation B) (Select (AnnotatedType (Annotation A) a) C)) y))"},
	} {
		tree, errors := Tree(source.New("T.java", inMethod(c[0])), Level{Release: latest})
		statement := tree.Children[0].Children[1].Children[2].Children[0]
		if statement.Kind == "ExprStmt" {
			statement = statement.Children[0]
		}
		if got := shape(statement); got != c[1] || errors != nil {
			t.Errorf("%s\n got %s %v\nwant %s", c[0], got, errors, c[1])
		}
	}
}

func sample(t testing.TB) *source.File {
	text, err := os.ReadFile("testdata/Everything.java")
	if err != nil {
		t.Fatal(err)
	}
	return source.New("Everything.java", string(text))
}

func TestOutlineAndBodiesMakeTheWholeTree(t *testing.T) {
	src := sample(t)
	roots, _, errors := parseLazily(src, latest)
	if len(errors) > 0 || len(roots) < 5 {
		t.Fatalf("%d deferred bodies; errors %v", len(roots)-1, errors)
	}
	spans := func(roots ...Node) (list []source.Pos) {
		for _, root := range roots {
			for _, id := range find[*Ident](root) {
				if id.Name != 0 {
					list = append(list, id.Start)
				}
			}
		}
		return list
	}
	lazy, full := spans(roots...), spans(ParseFull(src, latest))
	if slices.Sort(lazy); !slices.Equal(lazy, slices.Sorted(slices.Values(full))) {
		t.Error("lazy and full parsing find different names")
	}
	checkTree(t, src, latest)
}

// checkTree tests what holds for the tree of any text.
func checkTree(t *testing.T, src *source.File, release int) {
	roots, count, errors := parseLazily(src, release)
	whole, seen := source.Span{End: source.Pos(len(src.Text))}, make([]bool, count)
	for _, root := range roots {
		Inspect(root, func(n Node) bool {
			if s := n.Span(); n.ID() == 0 || seen[n.ID()] || s.Start > s.End || !whole.Encloses(s) || !whole.Contains(Anchor(n)) {
				t.Fatalf("bad or repeated node %T %v in %q", n, n, src.Text)
			}
			seen[n.ID()] = true
			if l, ok := n.(*Literal); ok && l.Kind == StringLit {
				l.StringValue()
			}
			if field := reflect.ValueOf(n).Elem().FieldByName("Annotated"); field.IsValid() && field.IsNil() {
				t.Fatalf("%T has no Modifiers in %q", n, src.Text)
			}
			if m, ok := n.(*MethodDecl); ok {
				DocText(src, m.Doc)
				DocRefs(src, m.Doc)
			}
			return true
		})
	}
	for _, d := range errors {
		if d.Start > d.End || !whole.Encloses(d.Span) || d.Message == "" {
			t.Fatalf("bad error %s at %v in %q", d.Code, d.Span, src.Text)
		}
	}
}

func TestAnyTokenMayBeMissing(t *testing.T) {
	src := sample(t)
	tokens, _ := Level{Release: latest}.Tokens(src)
	for i, token := range tokens {
		if testing.Short() && i%10 != 0 {
			continue
		}
		checkTree(t, source.New("T.java", src.Text[:token.Start]+src.Text[token.End:]), latest)
		checkTree(t, source.New("T.java", src.Text[:token.End-1]), 8)
	}
}

func FuzzParse(f *testing.F) {
	for line := range strings.Lines(sample(f).Text) {
		f.Add(inMethod(line), uint8(latest))
		f.Add(inClass(line), uint8(8))
	}
	f.Fuzz(func(t *testing.T, text string, release uint8) {
		src := source.New("T.java", strings.ToValidUTF8(text, "?"))
		checkTree(t, src, int(release))
		Level{Release: int(release)}.Tokens(src)
	})
}

func TestCompactFileAndModule(t *testing.T) {
	f := ParseFull(source.New("/a/Hello.java", "import module java.base; int n; class C {} void main() {}"), latest)
	if c := f.Classes[0]; len(f.Classes) != 1 || !c.Implicit || c.Name.Name.String() != "Hello" || len(c.Members) != 3 || !f.Imports[0].Module {
		t.Errorf("compact file: %+v", c)
	}
	tree, errors := Tree(source.New("module-info.java",
		"open module a.b { requires transitive; requires static transitive c; exports d to e, f; provides G with H; }"), Level{Release: latest})
	want := "(File (ModuleDecl open (Select a b) (Directive requires transitive) (Directive requires transitive static c) " +
		"(Directive exports d e f) (Directive provides G H)))"
	if got := shape(tree); got != want || errors != nil {
		t.Errorf("module: %s %v", got, errors)
	}
}

func TestAnchors(t *testing.T) {
	for _, marked := range []string{"a ^+ b", "a^.b", "a.b^()", "a^[0]", "a ^? b : c", "a.^new B()", "^(A) b", "a^++", "^a::b", "A^.class"} {
		f := parseText(inClass("int x = " + strings.Replace(marked, "^", "", 1) + ";"))
		x := find[*VarDecl](f)[0].Init
		if got := int(Anchor(x) - x.Span().Start); got != strings.Index(marked, "^") {
			t.Errorf("%s: anchor at %d", marked, got)
		}
	}
}

func TestLongChainsAreOrdinary(t *testing.T) {
	for _, text := range []string{
		"x = a" + strings.Repeat(" + a", 20000) + ";",
		"a" + strings.Repeat(".b()", 20000) + ";",
		strings.Repeat("if (a) b(); else ", 20000) + ";",
		"f(a" + strings.Repeat(" < b, a", 20000) + ");",
		"x = " + strings.Repeat("(", 4000) + "a" + strings.Repeat(")", 4000) + ";",
	} {
		if got := errorsOf(inMethod(text), latest); got != "" {
			t.Errorf("%.20s: %s", text, got)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	const n = 3 * source.MaxNesting
	for _, text := range []string{
		"x = " + strings.Repeat("(", n), strings.Repeat("{", n) + strings.Repeat("}", n), "x = " + strings.Repeat("a[", n),
		"x = " + strings.Repeat("!", n), strings.Repeat("a = ", n), "int[] a = " + strings.Repeat("{", n),
		strings.Repeat("A<", n), strings.Repeat("@A(", n), "x = " + strings.Repeat("a -> ", n), strings.Repeat("class A {", n),
		"int" + strings.Repeat("[]", n) + " a;", "x = a instanceof " + strings.Repeat("R(", n), strings.Repeat("l: ", n),
		"x = a" + strings.Repeat("+a", maxDepth), "x = " + strings.Repeat("a ? b : ", n),
	} {
		if got := errorsOf(inMethod(text), latest); got != "1:limit.nesting" {
			t.Errorf("%.20s: %.80s", text, got)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	src := sample(b)
	b.SetBytes(int64(len(src.Text)))
	bodies := NewBodyParser(Parse(src, latest))
	for b.Loop() {
		f := Parse(src, latest)
		bodies.Reset(f)
		for _, member := range f.Classes[0].Members {
			if m, ok := member.(*MethodDecl); ok {
				bodies.Parse(m.Body)
			}
		}
	}
}
