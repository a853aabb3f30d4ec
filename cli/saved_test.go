package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/ambit/ambit"
)

// samples has a valid program in each language, with a comment that holds 注释 and a use of the variable count.
var samples = map[string]string{
	"java":   "// 注释\nclass Sample {\n\tint count = 1;\n\t/* two\n\t   lines */\n\tint next() { return count + 1; }\n}\n",
	"decaf":  "// 注释\nclass Main {\n\tstatic void main() {\n\t\tint count = 1;\n\t\tPrint(count + 1);\n\t}\n}\n",
	"tiger":  "/* 注释\n   two lines */\nlet\n\tvar count := 1\nin\n\tprinti(count + 1)\nend\n",
	"cymbol": "// 注释\nint count = 1;\nvoid main() {\n\tprint(count + 1);\n}\n",
}

func eachSample(t *testing.T, test func(t *testing.T, name, text string)) {
	for _, language := range ambit.Languages() {
		t.Run(language.Name(), func(t *testing.T) {
			text, ok := samples[language.Name()]
			if !ok {
				t.Fatal("no sample")
			}
			t.Chdir(t.TempDir())
			test(t, "Sample"+language.Extension(), text)
		})
	}
}

func save(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func encoded(t *testing.T, as encoding.Encoding, text string) string {
	saved, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

// results saves a file, and returns what several commands make of it, with its path and any warning left out.
func results(t *testing.T, path, text string, options ...string) string {
	save(t, path, text)
	var all strings.Builder
	for _, command := range []string{"check --format json", "xref --format tsv", "tokens", "ast", "scopes", "trace"} {
		args := append(strings.Fields(command+" --jdk none"), append(options, "--", path)...)
		stdout, _, status := run(t, args...)
		for line := range strings.Lines(strings.ReplaceAll(stdout, path, "FILE")) {
			if !strings.Contains(line, `"severity":"warning"`) {
				all.WriteString(line)
			}
		}
		all.WriteString(command + " exits with " + string(rune('0'+status)) + "\n")
	}
	return all.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	eachSample(t, func(t *testing.T, name, valid string) {
		for text, status := range map[string]string{valid: "0", strings.Replace(valid, "count +", "cuont +", 1): "1"} {
			want := results(t, "clean/"+name, text)
			if !strings.Contains(want, "check --format json exits with "+status) || !strings.Contains(want, "\tdef\t") {
				t.Fatalf("the clean file gives\n%s", want)
			}
			windows := strings.ReplaceAll(text, "\n", "\r\n")
			for folder, saved := range map[string]string{
				"bom":          "\uFEFF" + text,
				"crlf":         windows,
				"cr":           strings.ReplaceAll(text, "\n", "\r"),
				"utf16le":      encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), windows),
				"utf16be":      encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), text),
				"bad-comment":  strings.Replace(text, "注释", "\xff\xff", 1),
				"my 作业 (1)":    text,
				"-[a]#%20$'@é": text,
			} {
				if got := results(t, folder+"/"+name, saved); got != want {
					t.Errorf("%s differs:\n%s", folder, diff.Diff("clean", []byte(want), folder, []byte(got)))
				}
			}
			if got := results(t, "gbk/"+name, encoded(t, simplifiedchinese.GBK, text), "--encoding", "GBK"); got != want {
				t.Errorf("GBK differs:\n%s", diff.Diff("clean", []byte(want), "gbk", []byte(got)))
			}
		}
	})
}

func TestWrongEncodingIsNamed(t *testing.T) {
	eachSample(t, func(t *testing.T, name, text string) {
		for what, saved := range map[string]string{
			"in a name":             strings.Replace(text, "count", "caf\xe9", 1),
			"in a literal":          strings.Replace(text, "+ 1", "+ \"\xe9\"", 1),
			"UTF-16 without a mark": encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), strings.Replace(text, "注释", "", 1)),
		} {
			save(t, name, saved)
			if stdout, stderr, status := run(t, "check", "--jdk", "none"); status == 0 || !strings.Contains(stdout+stderr, "--encoding") {
				t.Errorf("%s: status %d after\n%.600s%s", what, status, stdout, stderr)
			}
		}
	})
}

func TestControlCharactersNeverComeOutRaw(t *testing.T) {
	const controls = "\x1b[2J\a\u009b\u202e"
	eachSample(t, func(t *testing.T, name, text string) {
		for _, inserted := range []string{`"` + controls + `" + 1`, controls + " 1", "1 /*" + controls + "*/"} {
			save(t, name, strings.NewReplacer("+ 1", "+ "+inserted, "注释", controls).Replace(text))
			for _, command := range []string{
				"check", "check --format json", "check --format sarif", "xref", "refs count", "show count", "def " + controls,
				"tokens", "tokens --format json", "ast", "ast --format json", "scopes", "trace", "layout", "ir",
			} {
				stdout, stderr, _ := run(t, append(strings.Fields(command), "--jdk", "none", name)...)
				if output := stdout + stderr; output == "" || strings.ContainsAny(output, "\x1b\a\u009b\u202e") {
					t.Errorf("%q prints %q", command, output)
				}
			}
		}
	})
}

func TestUnreadableFileLosesOnlyItself(t *testing.T) {
	eachSample(t, func(t *testing.T, name, text string) {
		huge := "a/Huge" + filepath.Ext(name)
		save(t, "b/"+name, text)
		save(t, huge, "")
		if err := os.Truncate(huge, 65<<20); err != nil {
			t.Fatal(err)
		}
		stdout, stderr, status := run(t, "xref", "--jdk", "none")
		if status != statusFailed || !strings.Contains(stderr, filepath.FromSlash(huge)+": larger than the limit") || !strings.Contains(stdout, "count") {
			t.Errorf("status %d after\n%s%s", status, stdout, stderr)
		}
	})
}

func TestAnyNumberOfWorkersGivesTheSameBytes(t *testing.T) {
	eachSample(t, func(t *testing.T, name, text string) {
		for i := range 40 {
			save(t, strings.Repeat("d", i+1)+"/"+name, strings.Replace(text, "+ 1", "+ "+strings.Repeat("x", i%3)+"1", 1))
		}
		for _, command := range []string{"check", "xref"} {
			want, _, _ := run(t, command, "--jdk", "none", "--workers", "1")
			if got, _, _ := run(t, command, "--jdk", "none", "--workers", "32"); got != want || want == "" {
				t.Errorf("%s gives\n%s\nwith 32 workers, and with one\n%s", command, got, want)
			}
		}
	})
}
