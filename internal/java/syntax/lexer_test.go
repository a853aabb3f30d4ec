package syntax

import (
	"math"
	"strings"
	"testing"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

func literal(t *testing.T, spelling string) *Literal {
	t.Helper()
	f := parseText(inClass("Object x = " + spelling + ";"))
	if f.Errors != nil {
		t.Fatalf("%s: %v", spelling, f.Errors)
	}
	return find[*Literal](f)[0]
}

func TestLiteralValues(t *testing.T) {
	for spelling, want := range map[string]uint64{
		"0": 0, "0_17": 15, "0xFFFF_FFFF": math.MaxUint64, "0xFFFFFFFFL": math.MaxUint32, "0B101": 5, "0xdl": 13,
		"-2147483648": 1<<64 - 1<<31, "-9223372036854775808L": 1 << 63, "true": 1, `'\377'`: 255, `'\ud800'`: 0xD800, "'é'": 'é',
		`'\u005c''`: '\'', "09.5": math.Float64bits(9.5), "0x.8p1f": math.Float64bits(1), "1.e2": math.Float64bits(100),
		"0.1f": math.Float64bits(float64(float32(0.1))), "4.9e-324": 1, "2d": math.Float64bits(2),
	} {
		if l := literal(t, spelling); l.Bits != want {
			t.Errorf("%s = %#x, want %#x", spelling, l.Bits, want)
		}
	}
}

func TestStringValues(t *testing.T) {
	for spelling, want := range map[string]string{
		`"a\tb\"\0\1234\477\s"`:                       "a\tb\"\x00S4'7 ",
		`"\\u0041\uuu0041"`:                           `\u0041A`,
		`"\u005c\u005cu0041"`:                         `\u0041`,
		`"\ud83d\ude00\ud83d"`:                        "😀\xed\xa0\xbd",
		`\u0022quoted\u0022`:                          "quoted",
		"\"\"\" \r\n   a  \r\n\r\n    b\\s\r  \"\"\"": " a\n\n  b \n",
		"\"\"\"\n\ta\\\n\tb\\\"\"\"\"":                "ab\"",
	} {
		if l := literal(t, spelling); l.StringValue() != want {
			t.Errorf("%s = %q, want %q", spelling, l.StringValue(), want)
		}
	}
}

func TestTokensAreAtRawPositions(t *testing.T) {
	src := source.New("T.java", `\u0069nt \u002f* c *\u002f 名\u0041 // c\u000a>>>= 1.5 ... 'x'`+"\r// c\r\x1a")
	tokens, errors := Level{Release: latest}.Tokens(src)
	var got []string
	for _, token := range tokens {
		got = append(got, token.Kind+" "+src.Slice(token.Span))
	}
	want := `keyword \u0069nt|identifier 名\u0041|operator >>>=|float 1.5|separator ...|character 'x'`
	if strings.Join(got, "|") != want || errors != nil {
		t.Errorf("got %q %v", got, errors)
	}
}

func TestEscapedBracesEndABody(t *testing.T) {
	text := `class T { void a() \u007b s = \u0022}"; // \u000a \u007d int b` + "\u200b" + `c; }`
	f := Parse(source.New("T.java", text), latest)
	if fields := find[*VarDecl](f); errorsOf(text, latest) != "" || len(fields) != 1 || fields[0].Name.Name.String() != "bc" {
		t.Errorf("fields %v, errors %s", fields, errorsOf(text, latest))
	}
}

func TestEncodingTrouble(t *testing.T) {
	errorsIn := func(saved string) []diag.Diagnostic {
		src, err := source.Decode("T.java", []byte(saved), nil)
		if err != nil {
			t.Fatal(err)
		}
		return ParseFull(src, latest).Errors
	}
	if errors := errorsIn("class T { /* caf\xe9 */ }"); errors != nil {
		t.Errorf("in a comment: %v", errors)
	}
	for _, saved := range []string{"class T { String s = \"caf\xe9\"; }", "class T { int caf\xe9; }"} {
		if errors := errorsIn(saved); len(errors) != 1 || !strings.Contains(errors[0].Message, "--encoding") {
			t.Errorf("%q: %v", saved, errors)
		}
	}
	if errors := errorsIn("\xef\xbb\xbfclass T {}"); len(errors) != 1 || errors[0].Severity != diag.Warning {
		t.Errorf("with a byte order mark: %v", errors)
	}
}
