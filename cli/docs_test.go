package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
)

const repository = ".."

var (
	codeBlock = regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```")
	// invocation finds ambit's arguments in a line of shell, up to a pipe, a redirection or a comment.
	invocation = regexp.MustCompile(`(?:^|[|&] )ambit\b((?:'[^']*'|"[^"]*"|[^|<>#&;'"])*)`)
)

// TestDocs holds the manual to the product. docs/releasing.md tells which commands are run.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	deeper, _ := filepath.Glob(repository + "/docs/*/*.md")
	for _, page := range slices.Concat([]string{repository + "/README.md"}, pages, deeper) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			// Commands may write files, so they get a copy of the examples.
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(repository+"/examples")); err != nil {
				t.Fatal(err)
			}
			for _, block := range codeBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "go run ./cmd/ambit", "ambit"), -1) {
				if block[1] == "sh" {
					checkCommands(t, dir, block[2])
				} else {
					checkSession(t, dir, block[2])
				}
			}
		})
	}
}

func checkCommands(t *testing.T, dir, block string) {
	for line := range strings.Lines(block) {
		if !checkUsage(t, line) || !strings.Contains(line, "examples/") {
			continue
		}
		if output, status := shell(t, dir, line); status != 0 && status != statusNegative {
			t.Errorf("%sexits with %d:\n%s", line, status, output)
		}
	}
}

func checkSession(t *testing.T, dir, block string) {
	for _, exchange := range strings.Split("\n"+block, "\n$ ")[1:] {
		line, want, _ := strings.Cut(exchange, "\n")
		if !checkUsage(t, line) {
			continue
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(trimLines(want)), `\.\.\.`, ".*")
		if got, _ := shell(t, dir, line); !regexp.MustCompile(`(?s)^` + pattern + `$`).MatchString(trimLines(got)) {
			t.Errorf("$ %s\nprints\n%s\nbut the page shows\n%s", line, got, want)
		}
	}
}

func trimLines(text string) string {
	return regexp.MustCompile(`(?m)[ \t]+$`).ReplaceAllString(strings.TrimRight(text, "\n"), "")
}

// shell runs a line with the ambit that TestMain put on PATH, and the built-in API or any JDK that is there.
func shell(t *testing.T, dir, line string) (output string, status int) {
	command := exec.CommandContext(t.Context(), testenv.Program(t, "sh"), "-c", line)
	command.Dir, command.Env = dir, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	out, err := command.CombinedOutput()
	const notFound = 127
	if statusOf(err) == notFound {
		testenv.Missing(t, "the programs of "+line)
	}
	return string(out), statusOf(err)
}

// checkUsage checks the command and options of a line that calls ambit, and reports whether a test can run it.
func checkUsage(t *testing.T, line string) (runnable bool) {
	t.Helper()
	match := invocation.FindStringSubmatch(strings.TrimSpace(line))
	if match == nil {
		return false
	}
	words := slices.DeleteFunc(splitArguments(match[1]), func(word string) bool { return strings.HasPrefix(word, "@") })
	args, _ := expandArguments(words)
	root := Command()
	root.SetOut(io.Discard)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	command, rest, err := root.Find(args)
	if err == nil {
		command.InitDefaultHelpFlag()
		err = command.ParseFlags(rest)
	}
	if err == nil && !command.Flags().Changed("help") {
		err = command.ValidateArgs(command.Flags().Args())
	}
	if err != nil {
		t.Errorf("%s: %v", strings.TrimSpace(line), err)
		return false
	}
	opensBrowser := command.Name() == "explore" && !slices.Contains(args, "-o")
	return !opensBrowser
}

func TestEveryCommandHasAValidExampleAndIsDocumented(t *testing.T) {
	manual, err := os.ReadFile(repository + "/docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range Command().Commands() {
		if !strings.Contains(command.Example, "ambit "+command.Name()) {
			t.Errorf("the help of %s has no example", command.Name())
		}
		for line := range strings.Lines(command.Example) {
			checkUsage(t, line)
		}
		if !strings.Contains(string(manual), "`"+command.Name()) {
			t.Errorf("docs/commands.md does not mention %s", command.Name())
		}
	}
}
