package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/picture"
	"github.com/ambit/ambit/sema"
)

// stageCommand completes a command that shows one stage's work on one file. Show gets every format but "course".
func (a *app) stageCommand(command *cobra.Command, formats []string, show func(ctx context.Context, path, format string) error) *cobra.Command {
	var format string
	command.GroupID = groupStages
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		if format == "course" {
			return a.printCourse(command.Context(), args[0], sema.Stage(command.Name()))
		}
		return show(command.Context(), args[0], format)
	}
	return addFormat(command, &format, formats...)
}

var stageFormats = []string{"text", "json", "course"}

func tokensCommand(a *app) *cobra.Command {
	return a.stageCommand(&cobra.Command{
		Use:     "tokens FILE",
		Short:   "Print the tokens of a file",
		Example: "  ambit tokens queens.tig",
	}, stageFormats, func(ctx context.Context, path, format string) error {
		workspace, file, err := a.openFile(ctx, path)
		if err != nil {
			return err
		}
		tokens, diagnostics, err := query.Tokens(ctx, workspace, path, a.options.Options)
		if err != nil {
			return err
		}
		if format == "json" {
			a.print(a.stdout.TokensJSON(nil, file, tokens))
		} else {
			a.print(a.stdout.Tokens(nil, file, tokens))
		}
		a.reportDiagnostics(diagnostics)
		return nil
	})
}

func astCommand(a *app) *cobra.Command {
	var typed bool
	command := a.stageCommand(&cobra.Command{
		Use:   "ast FILE",
		Short: "Print or draw the syntax tree of a file",
		Example: `  ambit ast --types Main.java
  ambit ast --format svg queens.tig > queens.svg
  ambit ast --parser ll1 --format course shapes.decaf`,
	}, []string{"text", "json", "dot", "svg", "course"}, func(ctx context.Context, path, format string) error {
		workspace, file, err := a.openFile(ctx, path)
		if err != nil {
			return err
		}
		tree, diagnostics, err := query.Syntax(ctx, workspace, path, a.options.Options)
		if err != nil {
			return err
		}
		if typed || format == "dot" || format == "svg" {
			if err := workspace.Annotate(ctx, path, tree); err != nil {
				return err
			}
		}
		switch format {
		case "json":
			a.print(a.stdout.TreeJSON(nil, file, tree))
		case "dot":
			a.print(picture.TreeDOT(nil, tree))
		case "svg":
			a.print(picture.TreeSVG(nil, file, tree))
		default:
			a.print(a.stdout.Tree(nil, file, tree))
		}
		a.reportDiagnostics(diagnostics)
		return nil
	})
	command.Flags().BoolVar(&typed, "types", false, "give each expression its type, as dot and svg always do")
	return command
}

func traceCommand(a *app) *cobra.Command {
	return a.stageCommand(&cobra.Command{
		Use:   "trace FILE",
		Short: "Print each step of the symbol table: scopes, definitions and lookups",
		Example: `  ambit trace --table tree queens.tig
  ambit trace --format course nested.cymbol`,
	}, stageFormats, func(ctx context.Context, path, format string) error {
		analysis, err := a.analyzeFile(ctx, path, sema.WantTrace|sema.WantScopes|sema.WantOccurrences)
		if err != nil {
			return err
		}
		if format == "json" {
			a.print(a.stdout.TraceJSON(nil, analysis))
		} else {
			a.print(a.stdout.Trace(nil, analysis))
		}
		a.reportDiagnostics(analysis.Diagnostics)
		return nil
	})
}
