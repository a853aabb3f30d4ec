package decaf

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/langtest"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// common is the language that both parsers accept. The first alternative of each rule is the quickest way out.
var common = map[string][]string{
	"PROGRAM": {"CLASS", "CLASS \n PROGRAM"},
	"CLASS":   {"class NAME { MEMBERS }", "abstract class NAME { MEMBERS }", "class NAME extends NAME { MEMBERS }"},
	"MEMBERS": {"", "TYPE NAME ; MEMBERS", "abstract TYPE NAME ( PARAMS ) ; MEMBERS", "TYPE NAME ( PARAMS ) BLOCK \n MEMBERS", "static TYPE NAME ( PARAMS ) BLOCK \r\n MEMBERS"},
	"PARAMS":  {"", "TYPE NAME", "TYPE NAME , TYPE NAME"},
	"TYPE":    {"int", "bool", "string", "void", "class NAME", "TYPE [ ]", "TYPE ( )", "TYPE ( TYPE , TYPE )"},
	"BLOCK":   {"{ }", "{ STMT }", "{ STMT \n STMT STMT }"},
	"STMT": {
		"SIMPLE ;", "SIMPLE ;", "BLOCK", "break ;", "return ;", "return EXPR ;", "Print ( ARGS ) ;", "if ( EXPR ) STMT",
		"if ( EXPR ) STMT else STMT", "while ( EXPR ) STMT", "for ( SIMPLE ; EXPR ; SIMPLE ) STMT",
	},
	"SIMPLE":  {"", "TYPE NAME", "TYPE NAME = EXPR", "var NAME = EXPR", "PLACE = EXPR", "EXPR"},
	"PLACE":   {"NAME", "POSTFIX . NAME", "POSTFIX [ EXPR ]"},
	"EXPR":    {"SUM", "SUM", "SUM ORDER SUM", "SUM ORDER SUM LOGIC SUM LOGIC SUM", "fun ( PARAMS ) => EXPR", "fun ( PARAMS ) BLOCK"},
	"SUM":     {"UNARY", "UNARY", "UNARY ARITH SUM"},
	"UNARY":   {"POSTFIX", "POSTFIX", "POSTFIX", "- UNARY", "! UNARY", "( class NAME ) UNARY"},
	"POSTFIX": {"ATOM", "ATOM", "PLACE", "( EXPR )", "POSTFIX ( ARGS )", "new TYPE [ EXPR ]", "instanceof ( EXPR , NAME )"},
	"ATOM":    {"NAME", "1", "0x1F", `"s\n"`, "true", "false", "null", "this", "new NAME ( )", "ReadInteger ( )", "ReadLine ( )"},
	"ARGS":    {"", "EXPR", "EXPR , EXPR"},
	"ARITH":   {"+", "-", "*", "/", "%"},
	"ORDER":   {"<", "<=", ">", ">="},
	"LOGIC":   {"==", "!=", "&&", "||"},
	"NAME":    {"a", "b", "A", "Main", "main", "length"},
}

func derive(random *rand.Rand, symbol string, depth int) (words []string) {
	alternatives, isRule := common[symbol]
	if !isRule {
		return []string{symbol}
	}
	choice := 0
	if depth > 0 {
		choice = random.IntN(len(alternatives))
	}
	for word := range strings.SplitSeq(alternatives[choice], " ") {
		words = append(words, derive(random, word, depth-1)...)
	}
	return words
}

func TestBothParsersBuildTheSameTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		file := source.New("", strings.Join(derive(random, "PROGRAM", 16), " "))
		log := langkit.NewLog(file)
		lalr, ll1 := syntax.Parse(log, syntax.LALR), syntax.Parse(log, syntax.LL1)
		if log.Failed() {
			t.Fatalf("%s\n%s", file.Text, log.Diagnostics()[0].Message)
		}
		if !reflect.DeepEqual(lalr, ll1) {
			t.Fatalf("the trees differ for:\n%s", file.Text)
		}
	}
}

// Damage to a program must not upset any stage.
func TestDamagedPrograms(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 600 {
		words := derive(random, "PROGRAM", 12)
		for range random.IntN(4) {
			words[random.IntN(len(words))] = []string{"", words[random.IntN(len(words))]}[random.IntN(2)]
		}
		exercise(t, strings.Join(words[:len(words)-random.IntN(2)*random.IntN(len(words))], " "))
	}
}

func exercise(t *testing.T, text string) {
	for _, parser := range []string{"lalr", "ll1"} {
		langtest.Survives(t, Language{}, sema.Options{Parser: parser}, text)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(largeProgram(40))
	f.Add(program(`var f = fun(int x) { if (x > 0) return new B(); else return null; }; Print("\q", 09, (class A) f(1));`))
	f.Add("abstract class A extends A { abstract void(int)[] m(int a); } class Main { static void main() { for (;;) x. }")
	f.Fuzz(exercise)
}

func BenchmarkAgainstGo(b *testing.B) {
	for _, parser := range []string{"lalr", "ll1"} {
		b.Run(parser, func(b *testing.B) {
			langtest.BenchmarkAgainstGo(b, Language{}, sema.Options{Parser: parser}, largeProgram)
		})
	}
}

// largeProgram returns a valid program of about the given number of lines, which does what the Go baseline does.
func largeProgram(lines int) string {
	return "class Main { static void main() {} }\n" + langtest.Repeat(lines, `class Point@ { int x; int y;
    int limit;
    int step(class Point@ p, int n) {
        var total = 0;
        int i = 0;
        while (i < n) {
            if (p.x + i > limit) {
                total = total + p.y * 2;
            } else {
                total = total - i;
            }
            i = i + 1;
        }
        return total;
    }
    int run(int n) {
        var p = new Point@(); p.x = n; p.y = n + 1;
        return step(p, n) + (fun() => new Point$().run(n - 1))();
    } }
`)
}
