package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

// Tool is a program with all of ambit's commands, for the languages that it is given. The zero Tool is ambit.
//
//	func main() { os.Exit(cli.Tool{Name: "tally", Languages: []sema.Language{tally}}.Main()) }
type Tool struct {
	// Name is the program's, for its help and its messages.
	Name string
	// Languages are the front ends. To keep ambit's own too, append to [ambit.Languages].
	Languages []sema.Language
}

// Main runs the command line of this process, and returns its exit status.
func Main() int { return Tool{}.Main() }

// Run runs a command line, and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return Tool{}.Run(ctx, args, stdin, stdout, stderr)
}

// Command returns the tree of commands, from which the manual page is made.
func Command() *cobra.Command { return new(app).rootCommand() }

// Main runs the command line of this process, and returns its exit status.
func (t Tool) Main() int {
	// A server, and a program under "run", make garbage for as long as they live.
	var garbage *collector
	if !slices.ContainsFunc(os.Args, func(arg string) bool { return arg == "lsp" || arg == "mcp" || arg == "run" }) {
		garbage = delayCollection()
	}
	return t.run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr, garbage)
}

// Run runs a command line, and returns its exit status.
func (t Tool) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return t.run(ctx, args, stdin, stdout, stderr, nil)
}

func (t Tool) run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer, garbage *collector) int {
	a := &app{tool: t, collector: garbage, stdin: stdin, stdout: newStream(stdout), stderr: newStream(stderr)}
	a.options.Languages = t.Languages
	a.progress = &progress{to: a.stderr}
	a.report(a.execute(ctx, args))
	a.report(a.stdout.buffer.Flush())
	a.report(a.profiles.stop())
	a.progress.clear()
	return a.status
}

func (t Tool) name() string { return cmp.Or(t.Name, "ambit") }

// adapt makes the help speak of this tool and its languages.
func (t Tool) adapt(root *cobra.Command) {
	root.Use = t.name()
	if t.Name == "" && len(t.Languages) == 0 {
		return
	}
	options := ambit.Options{Languages: t.Languages}
	var names []string
	for _, language := range options.Known() {
		names = append(names, language.Name())
	}
	_, rest, _ := strings.Cut(root.Long, "\n\n")
	root.Long = t.name() + " tells what every name in a program means: where it is declared, which scope\n" +
		"holds it, its type, and where it is used. It reads " + strings.Join(names, ", ") + ".\n\n" + rest
	_, noJava := options.LanguageNamed("java")
	hideJava := func(flag *pflag.Flag) {
		flag.Hidden = flag.Hidden || noJava != nil && strings.HasPrefix(flag.Usage, "Java:")
	}
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		command.Example = "" // They name ambit, and files in its languages.
		command.PersistentFlags().VisitAll(hideJava)
		command.Flags().VisitAll(hideJava)
	}
}

// addVariants defines an option that picks among the parsers or tables of the languages that have several.
func addVariants[Choice any](root *cobra.Command, languages []sema.Language, value *string, name, usage string, variants func(Choice) []string) {
	var owners, words []string
	for _, language := range languages {
		if choice, ok := language.(Choice); ok {
			owners = append(owners, language.Name())
			for _, word := range variants(choice) {
				if !slices.Contains(words, word) {
					words = append(words, word)
				}
			}
		}
	}
	if len(owners) > 0 {
		addChoice(root, value, name, usage+" of "+strings.Join(owners, " and ")+", by default the first", words)
	}
}
