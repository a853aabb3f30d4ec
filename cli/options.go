package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java/project/javacargs"
	"github.com/ambit/ambit/sema"
)

// addOptions defines the options that all commands share.
func (a *app) addOptions(root *cobra.Command) {
	o, flags := &a.options, root.PersistentFlags()
	var names []string
	for _, language := range o.Known() {
		names = append(names, language.Name())
	}
	addChoice(root, &o.Language, "lang", "read only this language, and named files whatever their extension", names)
	flags.StringVar(&o.Encoding, "encoding", "", "the `NAME` of the sources' encoding (default: the project's, or UTF-8)")
	flags.IntVar(&o.Workers, "workers", 0, "work on `N` files at once (default: one for each core)")
	flags.StringVar(&o.JDK, "jdk", "", "Java: a JDK's home `DIR`, or none for the built-in API (default: JAVA_HOME, then PATH)")
	flags.IntVar(&o.Release, "release", 0, "Java: the language level and API of release `N` (default: the project's)")
	flags.Var((*pathList)(&o.ClassPath), "classpath", "Java: jars, class folders and dir/*, joined by "+string(filepath.ListSeparator)+" (also -cp)")
	flags.StringArrayVar(&o.AddExports, "add-exports", nil, "Java: export a package, as `MODULE/PACKAGE=READER,...`")
	flags.StringVar(&o.Project, "project", "", "Java: the project `FILE` that says how the sources are compiled (default: ambit.json, or what sync recorded)")
	flags.StringArrayVar(&o.Arguments, javacFlag, nil, "")
	_ = flags.MarkHidden(javacFlag) // This fails only for an option that does not exist.
	flags.StringSliceVar(&o.AddModules, "add-modules", nil, "Java: further `MODULES` to resolve, joined by commas")
	addVariants(root, o.Known(), &o.Parser, "parser", "the parser", sema.ParserChoice.Parsers)
	addVariants(root, o.Known(), &o.Table, "table", "the symbol table", sema.TableChoice.Tables)
}

// choice is the value of an option that takes one of a few words.
type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose from %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

func addChoice(command *cobra.Command, value *string, name, usage string, words []string) {
	command.PersistentFlags().Var(choice{value, words}, name, usage)
	// This fails only for an option that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// addFormat gives a command the option --format. The first of the formats is the default.
func addFormat(command *cobra.Command, format *string, formats ...string) *cobra.Command {
	*format = formats[0]
	addChoice(command, format, "format", "the form of the output", formats)
	return command
}

// pathList is the value of an option that takes paths joined as in PATH. It holds them as absolute paths.
type pathList []string

func (l *pathList) String() string { return strings.Join(*l, string(filepath.ListSeparator)) }
func (l *pathList) Type() string   { return "PATHS" }

func (l *pathList) Set(joined string) error {
	for _, entry := range filepath.SplitList(joined) {
		path, err := filepath.Abs(entry)
		if err != nil {
			return err
		}
		*l = append(*l, path)
	}
	return nil
}

// open returns a workspace over some paths, with the user's options.
func (a *app) open(ctx context.Context, paths []string) (*ambit.Workspace, error) {
	options := a.options
	if len(paths) == 0 {
		paths = javacargs.ModuleFolders(options.Arguments)
	}
	options.Progress = a.progress.update
	workspace, err := ambit.Open(ctx, paths, options)
	a.profiles.alive = workspace
	return workspace, err
}

// openSources is open for a job that makes no sense without source files, and allocates at least so much for each.
func (a *app) openSources(ctx context.Context, paths []string, bytesPerFile int) (*ambit.Workspace, error) {
	workspace, err := a.open(ctx, paths)
	if err != nil {
		return nil, err
	}
	if files := len(workspace.Files()); files > 0 {
		a.collector.expect(files, bytesPerFile)
		return workspace, nil
	}
	a.reportProblems(workspace.Missing(ctx))
	if len(paths) == 0 {
		paths = []string{"the working directory"}
	}
	return nil, fmt.Errorf("no source files in %s", strings.Join(paths, ", "))
}
