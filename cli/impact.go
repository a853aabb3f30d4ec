package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/query/since"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

type impactOptions struct {
	format, revision string
	tests            bool
	depth            int
}

func impactCommand(a *app) *cobra.Command {
	var options impactOptions
	command := &cobra.Command{
		Use:     "impact (TARGET | --since REV) [PATH...]",
		GroupID: groupCode,
		Short:   "Find the code and the tests that a change can reach",
		Long: `Find the declarations whose behaviour a change can alter, the nearest first, or with --tests
the test classes that can notice. The change is one to TARGET, or all since a Git revision.
With neither, it is all that is not committed.` + targetHelp,
		Example: `  ambit impact Order.total
  ambit impact --tests --since origin/main...`,
		RunE: func(command *cobra.Command, args []string) error { return a.impact(command.Context(), args, options) },
	}
	command.Flags().StringVar(&options.revision, "since", "", "follow the changes since the Git revision `REV`")
	command.Flags().BoolVar(&options.tests, "tests", false, "list only the test classes, by their binary names")
	command.Flags().IntVar(&options.depth, "depth", 0, "list only the declarations within `N` steps (default: all)")
	return addFormat(command, &options.format, "text", "json")
}

func (a *app) impact(ctx context.Context, args []string, options impactOptions) error {
	if options.depth < 0 || options.depth > 0 && options.tests {
		return errors.New("--depth cannot be negative, and does not go with --tests")
	}
	workspace, change, err := a.changeOf(ctx, args, options.revision)
	if err != nil {
		return err
	}
	impact, err := query.NewIndex(workspace).Impact(ctx, change)
	if a.refuses(err) {
		return nil
	}
	listed := slices.DeleteFunc(slices.Clone(impact.Reached), func(r query.Reached) bool { return options.depth > 0 && r.Depth > options.depth })
	switch {
	case options.tests && options.format == "json":
		a.print(a.stdout.SymbolsJSON(nil, impact.Tests))
	case options.tests:
		a.print(a.stdout.IDs(nil, impact.Tests))
	case options.format == "json":
		a.print(a.stdout.ReachedJSON(nil, listed))
	default:
		a.print(a.stdout.Reached(nil, listed))
	}
	a.say("%s", view.ImpactSummary(impact))
	a.reportDoubts(ctx, workspace, impact.Doubts, view.TakenForUses)
	return nil
}

// changeOf reads the arguments as paths after a target, or with a revision as paths alone.
func (a *app) changeOf(ctx context.Context, args []string, revision string) (*ambit.Workspace, query.Change, error) {
	if revision == "" && len(args) > 0 {
		workspace, target, err := a.resolve(ctx, args[0], args[1:])
		return workspace, query.Change{Changed: []sema.Symbol{target.Symbol}}, err
	}
	if revision == "" {
		revision = "HEAD"
	}
	changes, err := a.openSince(ctx, since.Request{Revision: revision, Paths: args, Others: true})
	if err != nil {
		return nil, query.Change{}, err
	}
	change, err := changes.Declarations(ctx)
	a.report(err)
	for _, remark := range a.stderr.Unfollowed(changes.Opaque()) {
		a.say("%s", remark)
	}
	return changes.After, change, nil
}

// openSince opens a workspace, and compares it with a revision.
func (a *app) openSince(ctx context.Context, request since.Request) (*since.Changes, error) {
	request.Options = a.options
	reading := since.Read(ctx, request)
	workspace, err := a.openSources(ctx, request.Paths, bytesIfFew)
	if err != nil {
		return nil, err
	}
	return reading.Compare(ctx, workspace)
}
