package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

type refsOptions struct {
	format                  string
	overrides, declarations bool
}

func refsCommand(a *app) *cobra.Command {
	var options refsOptions
	command := &cobra.Command{
		Use:     "refs TARGET [PATH...]",
		GroupID: groupCode,
		Short:   "Find the uses of a symbol",
		Long:    "Find the uses of a symbol in the files and folders given." + targetHelp,
		Example: `  ambit refs Map.computeIfAbsent
  ambit refs --overrides src/Shape.java:4:12 src`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.refs(command.Context(), args[0], args[1:], options)
		},
	}
	command.Flags().BoolVar(&options.overrides, "overrides", false, "include the methods linked to this one by overriding")
	command.Flags().BoolVar(&options.declarations, "declarations", false, "list the declarations as well as the uses")
	return addFormat(command, &options.format, "text", "tsv", "json")
}

func (a *app) refs(ctx context.Context, name string, paths []string, options refsOptions) error {
	workspace, target, err := a.resolveToSearch(ctx, name, paths)
	if err != nil {
		return err
	}
	reach := ambit.Exact
	if options.overrides {
		reach = ambit.Family
	}
	references, err := workspace.References(ctx, target, reach)
	a.report(err)

	// The target's own file is in the workspace even if it is outside the paths to search.
	unasked, _, isPlace := ambit.SplitPlace(name)
	if !isPlace || len(paths) == 0 || slices.ContainsFunc(paths, func(path string) bool { return ambit.Holds(path, unasked) }) {
		unasked = ""
	}
	listed, uses := query.Listed(references.Found, options.declarations), 0
	listed = slices.DeleteFunc(listed, func(r ambit.Reference) bool { return unasked != "" && ambit.Holds(unasked, r.File.Path) })
	for _, r := range listed {
		switch options.format {
		case "json":
			a.print(a.stdout.ReferenceJSON(nil, r))
		case "tsv":
			a.print(a.stdout.Rows(nil, r.File, []sema.Occurrence{r.Occurrence}))
		default:
			a.print(a.stdout.Lines(nil, r.File, []sema.Occurrence{r.Occurrence}))
		}
		if r.Role == sema.Ref {
			uses++
		}
	}

	a.say("%s of %s", view.Count(uses, "use"), a.stderr.Mention(target.Symbol))
	if remark := view.Accessor(target.Symbol); remark != "" {
		a.say("%s", remark)
	}
	if len(references.Indirect) > 0 {
		a.say("%s; 'callers' lists them", a.stderr.Indirect(references.Indirect))
	}
	a.reportDoubts(ctx, workspace, query.DoubtsOf(references), view.SameSpelling)
	return nil
}
