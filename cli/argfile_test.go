package cli

import (
	"slices"
	"testing"
)

func TestSplitArguments(t *testing.T) {
	for text, want := range map[string][]string{
		"":                            nil,
		"a  b\r\nc\td":                {"a", "b", "c", "d"},
		`"my file.java" 'it"s' ""`:    {"my file.java", `it"s`, ""},
		`c:\Program" "Files\x`:        {`c:\Program Files\x`},
		`"c:\\lib\ta"`:                {"c:\\lib\ta"},
		"# comment\na # more\rb":      {"a", "b"},
		"\"/lib/a:\\\r\n    /lib/b\"": {"/lib/a:/lib/b"},
		"\"open\nnext":                {"open", "next"},
		`"end\`:                       {`end\`},
		"名前.java":                     {"名前.java"},
	} {
		if got := splitArguments(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestExpandArguments(t *testing.T) {
	got, err := expandArguments([]string{"refs", "-cp", "a", "--class-path=b", "@3:14", "--", "-cp", "@file"})
	if want := []string{"refs", "--classpath=a", "--classpath=b", "@3:14", "--", "-cp", "@file"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
