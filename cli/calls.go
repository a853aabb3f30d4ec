package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
)

func callersCommand(a *app) *cobra.Command {
	return a.callsCommand(&cobra.Command{
		Use:   "callers TARGET [PATH...]",
		Short: "Follow the calls that can run a method",
		Long: `Follow the calls that can run a method, those of the methods that it overrides included.
A class stands for its constructors.` + targetHelp,
		Example: `  ambit callers Order.total
  ambit callers --depth 0 --format dot Order.total > callers.dot`,
	}, (*query.Index).Callers, "caller", view.SameSpelling)
}

func calleesCommand(a *app) *cobra.Command {
	return a.callsCommand(&cobra.Command{
		Use:     "callees TARGET [PATH...]",
		Short:   "Follow the calls that a method makes",
		Long:    "Follow the calls that a method makes, to the overriders that they can run too." + targetHelp,
		Example: `  ambit callees --depth 2 Order.total`,
	}, (*query.Index).Callees, "callee", view.InThatCode)
}

type callSearch func(*query.Index, context.Context, ambit.Target, int) (query.CallTree, error)

func (a *app) callsCommand(command *cobra.Command, search callSearch, noun, unknownNames string) *cobra.Command {
	var format string
	var depth int
	command.GroupID, command.Args = groupCode, cobra.MinimumNArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		if depth < 0 {
			return errors.New("--depth cannot be negative")
		}
		ctx := command.Context()
		workspace, target, err := a.resolveToSearch(ctx, args[0], args[1:])
		if err != nil {
			return err
		}
		tree, err := search(query.NewIndex(workspace), ctx, target, depth)
		if a.refuses(err) {
			return nil
		}
		switch format {
		case "json":
			a.print(a.stdout.CallsJSON(nil, tree))
		case "dot":
			a.print(a.stdout.CallsDOT(nil, tree))
		default:
			a.print(a.stdout.Calls(nil, tree, false))
		}
		a.say("%s of %s", view.Count(view.CountFunctions(tree), noun), a.stderr.Mention(target.Symbol))
		a.reportDoubts(ctx, workspace, tree.Doubts, unknownNames)
		return nil
	}
	command.Flags().IntVar(&depth, "depth", 1, "follow the calls for `N` steps, or with 0 to their end")
	return addFormat(command, &format, "text", "json", "dot")
}
