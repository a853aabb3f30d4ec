package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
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

func (a *app) refs(ctx context.Context, query string, paths []string, options refsOptions) error {
	workspace, target, err := a.resolve(ctx, query, paths)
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
	unasked, _, isPlace := ambit.SplitPlace(query)
	if !isPlace || len(paths) == 0 || slices.ContainsFunc(paths, func(path string) bool { return ambit.Holds(path, unasked) }) {
		unasked = ""
	}
	var files []*source.File
	found, uses := map[*source.File][]sema.Occurrence{}, 0
	for _, reference := range references.Found {
		file := reference.File
		if reference.Role == sema.Def && !options.declarations || unasked != "" && ambit.Holds(unasked, file.Path) {
			continue
		}
		if found[file] == nil {
			files = append(files, file)
		}
		found[file] = append(found[file], reference.Occurrence)
		if reference.Role == sema.Ref {
			uses++
		}
	}
	render := map[string]func([]byte, *source.File, []sema.Occurrence) []byte{
		"text": a.stdout.Lines, "tsv": a.stdout.Rows, "json": a.stdout.RowsJSON,
	}[options.format]
	for _, file := range files {
		// One static import can name several of the symbols.
		a.print(render(nil, file, slices.CompactFunc(found[file], func(a, b sema.Occurrence) bool { return a.Span == b.Span })))
	}

	a.reportBroken(ctx, workspace)
	a.say("%s of %s", view.Count(uses, "use"), a.stderr.Mention(target.Symbol))
	if target.Kind() == sema.RecordComponent {
		a.say("calls of its accessor are uses of %s()", view.Safe(target.Owner().Name()+"."+target.Name()))
	}
	if indirect := references.Indirect; len(indirect) > 0 {
		first := source.Location{File: indirect[0].File, Span: indirect[0].Span}
		a.say("%s can reach it through what it overrides, the first at %s; --overrides lists them",
			view.Count(len(indirect), "more call"), a.stderr.Place(first))
	}
	if foreign := references.Foreign; len(foreign) > 0 {
		a.say("%s in other languages may use it:%s", view.Count(len(foreign), "place"), a.stderr.Places(foreign))
	}
	if unknown := references.Unknown; len(unknown) > 0 {
		a.say("%s of the same spelling could not be bound, the first at %s%s",
			view.Count(len(unknown), "name"), a.stderr.Place(unknown[0]), explainUnknown(workspace.Missing(ctx)))
	}
	return nil
}
