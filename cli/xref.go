package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

func xrefCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:     "xref [PATH...]",
		GroupID: groupCode,
		Short:   "List each symbol, where it is declared and where it is used",
		Long: `List each symbol, where it is declared and where it is used.

The formats tsv and json give one row for each name in the source. For broken code, xref
gives what it can and says how many names are unknown.`,
		Example: `  ambit xref src/Main.java
  ambit xref --format tsv > names.tsv`,
		RunE: func(command *cobra.Command, paths []string) error { return a.xref(command.Context(), paths, format) },
	}, &format, "text", "tsv", "json")
}

// crossReference is one file's share of the output.
type crossReference struct {
	rows                    []byte
	listing                 view.Listing
	known, assumed, unknown int
	broken                  bool
}

// typicalRow is the size in bytes to expect of a row.
const typicalRow = 96

func (a *app) xref(ctx context.Context, paths []string, format string) error {
	workspace, err := a.openSources(ctx, paths, bytesIfAll)
	if err != nil {
		return err
	}
	omitted := sema.Secondary
	if format == "text" {
		omitted = sema.Implied
	}
	hasNoRow := func(o sema.Occurrence) bool { return o.Usage&omitted != 0 }
	digest := func(analysis *sema.Analysis) crossReference {
		names := analysis.Occurrences
		if slices.ContainsFunc(names, hasNoRow) {
			names = slices.DeleteFunc(slices.Clone(names), hasNoRow)
		}
		file := crossReference{known: len(names), assumed: len(analysis.Assumed), unknown: len(analysis.Unknown), broken: diag.HasErrors(analysis.Diagnostics)}
		switch format {
		case "tsv":
			file.rows = a.stdout.Rows(make([]byte, 0, typicalRow*len(names)), analysis.File, names)
		case "json":
			file.rows = a.stdout.RowsJSON(nil, analysis.File, names)
		default:
			file.listing = a.stdout.Listing(analysis.File, names)
		}
		return file
	}
	listing, known, assumed, unknown, broken := view.Listing{}, 0, 0, 0, 0
	for file, err := range ambit.Map(ctx, workspace, workspace.Files(), sema.WantOccurrences, digest) {
		a.report(err)
		a.print(file.rows)
		listing.Add(file.listing)
		known, assumed, unknown = known+file.known, assumed+file.assumed, unknown+file.unknown
		if file.broken {
			broken++
		}
	}
	a.print(listing.Append(nil))
	missing, why := workspace.Missing(ctx), ""
	a.reportProblems(missing)
	if broken > 0 {
		why = fmt.Sprintf(" (%d with errors, which 'ambit check' shows)", broken)
	}
	if unknown > 0 {
		why += explainUnknown(missing)
	}
	bound := view.Count(known, "name") + " bound"
	if assumed > 0 {
		bound += fmt.Sprintf(" (%d of them assumed)", assumed)
	}
	a.say("%s and %d unknown in %s%s", bound, unknown, view.Count(len(workspace.Files()), "file"), why)
	return nil
}
