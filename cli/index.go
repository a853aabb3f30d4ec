package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/report/scip"
	"github.com/ambit/ambit/internal/report/view"
)

func indexCommand(a *app) *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:     "index [PATH...]",
		GroupID: groupCode,
		Short:   "Write a SCIP index, for code search and navigation tools",
		Long: `Write a SCIP index, for code search and navigation tools. Java's symbols are named as
scip-java names them.

The index's paths are relative to the working directory, so the modules of one repository
can be indexed one by one from its root. For broken code, index gives what it can and says
how many names are unknown.`,
		Example: `  ambit index
  ambit index server -o server.scip`,
		RunE: func(command *cobra.Command, paths []string) error {
			return a.index(command.Context(), paths, output, command.Flags().Changed("output"))
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "index.scip", "the `FILE` to write, or - for standard output")
	return command
}

func (a *app) index(ctx context.Context, paths []string, output string, named bool) error {
	a.beBriefOnAll()
	workspace, err := a.openSources(ctx, paths, bytesIfAll)
	if err != nil {
		return err
	}
	// An interrupt must leave no temporary file behind. A second one ends the process as usual.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	options := scip.Options{Root: indexRoot(a.stdout.Dir, paths, workspace.Files()), Version: Version(), Report: a.report}
	var summary scip.Summary
	write := func(to io.Writer) (err error) {
		summary, err = scip.Write(ctx, to, workspace, options)
		return err
	}
	if output == "-" {
		err, output = write(a.stdout.buffer), "standard output"
	} else {
		err = writeOutput(output, named, outputKind{"a SCIP index", scip.StartsIndex}, write)
	}
	if err != nil {
		return err
	}
	missing, why := workspace.Missing(ctx), ""
	a.reportProblems(missing)
	if summary.Unknown > 0 {
		why = explainUnknown(missing)
	}
	a.say("wrote %s of %s to %s; %s unknown%s", view.Count(summary.Occurrences, "occurrence"),
		view.Count(summary.Documents, "file"), view.Safe(output), view.Count(summary.Unknown, "name"), why)
	return nil
}

// indexRoot returns the working directory if that holds all the files, and else the nearest folder around the paths.
func indexRoot(dir string, paths, files []string) string {
	holdsAll := func(root string) bool {
		return !slices.ContainsFunc(files, func(file string) bool { return file == root || !ambit.Holds(root, file) })
	}
	if holdsAll(dir) || len(paths) == 0 {
		return dir
	}
	root, _ := filepath.Abs(paths[0]) // The workspace has found it.
	for !holdsAll(root) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	return root
}
