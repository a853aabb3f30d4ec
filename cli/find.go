package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
)

func findCommand(a *app) *cobra.Command {
	var format string
	var search query.Search
	command := &cobra.Command{
		Use:     "find PATTERN [PATH...]",
		GroupID: groupCode,
		Short:   "Find symbols by a part of a name, initials, a glob or an owner",
		Long: `Find types, fields and methods by a part of a name, initials or a glob, the best first.

What stands before the last "." or "#" must fit the owner. If nothing in the sources fits,
the classes of the libraries are searched.`,
		Example: `  ambit find Order
  ambit find Order.tot
  ambit find --kind type '*Exception'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if search.Pattern = args[0]; search.Limit < 0 {
				return errors.New("--limit cannot be negative")
			}
			workspace, err := a.open(command.Context(), args[1:])
			if err != nil {
				return err
			}
			found, err := query.FindAnywhere(command.Context(), workspace, search)
			if format == "json" {
				a.print(a.stdout.SymbolsJSON(nil, found.Symbols))
			} else {
				a.print(a.stdout.Symbols(nil, found.Symbols))
			}
			switch {
			case err == nil && len(found.Symbols) == 0:
				err = fmt.Errorf("%w fits %s", ambit.ErrNoMatch, search.Pattern)
			case err == nil && found.Libraries && !search.Libraries:
				a.say("nothing in the sources fits; these are in libraries")
			}
			if found.More {
				a.say("these are the best %s; --limit 0 lists all", view.Count(len(found.Symbols), "symbol"))
			}
			return err
		},
	}
	command.Flags().IntVar(&search.Limit, "limit", 50, "list at most `N` symbols, or with 0 all")
	command.Flags().BoolVar(&search.Libraries, "libraries", false, "search the classes of the libraries instead of the sources")
	addChoice(command, &search.Group, "kind", "list only symbols of this kind", query.Groups)
	return addFormat(command, &format, "text", "json")
}

func outlineCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:     "outline FILE",
		GroupID: groupCode,
		Short:   "List a file's declarations, with their signatures and lines",
		Example: `  ambit outline src/Main.java`,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			workspace, _, err := a.openFile(command.Context(), args[0])
			if err != nil {
				return err
			}
			outline, err := query.Outline(command.Context(), workspace, args[0])
			if format == "json" {
				a.print(a.stdout.OutlineJSON(nil, outline))
			} else {
				a.print(a.stdout.Outline(nil, outline))
			}
			if err != nil {
				return err
			}
			// A syntax error can hide declarations.
			diagnostics, err := query.SyntaxErrors(command.Context(), workspace, args[0], a.options.Options)
			a.reportDiagnostics(diagnostics)
			return err
		},
	}, &format, "text", "json")
}
