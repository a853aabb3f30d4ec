package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/report/explore"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

func exploreCommand(a *app) *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "explore FILE",
		Short: "Step through a file's symbol table in the browser",
		Long: `Make one HTML page that shows a file's scopes, what each name means and why, and each
step of the symbol table. The page needs no server and no network. Without -o it is a
temporary file, which is opened in the browser.`,
		Example: `  ambit explore Main.java
  ambit explore --table tree -o queens.html queens.tig`,
		GroupID: groupStages,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.explore(command.Context(), args[0], output)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write the page to `FILE`, or with - to standard output")
	return command
}

func (a *app) explore(ctx context.Context, path, output string) error {
	workspace, file, err := a.openFile(ctx, path)
	switch {
	case err != nil:
		return err
	case len(file.Text) > explore.MaxSource:
		return fmt.Errorf("%s: too large for a page, which holds up to %d MiB of source", path, explore.MaxSource>>20)
	case workspace.Language(output) != nil:
		return fmt.Errorf("%s: the name of a source file; give the page a name such as page.html", output)
	}
	defer a.reportBroken(ctx, workspace)
	analysis, err := workspace.Analyze(ctx, path, sema.WantTrace|sema.WantScopes|sema.WantOccurrences)
	if err != nil {
		return err
	}
	if len(analysis.Trace) > explore.MaxSteps {
		return fmt.Errorf("%s: its %d steps are too many for a page, which holds up to %d; \"ambit trace\" prints them", path, len(analysis.Trace), explore.MaxSteps)
	}
	language := workspace.Language(path)
	tokens, _ := language.Tokens(file, a.options.Options) // The analysis has the lexer's errors too.
	page := explore.Page(language.Name(), analysis, tokens)
	a.reportDiagnostics(analysis.Diagnostics)

	switch output {
	case "":
		return a.browse(page)
	case "-":
		a.print(page)
		return nil
	}
	return writeOutput(output, true, outputKind{"a page of the explorer", explore.StartsPage}, func(to io.Writer) error {
		_, err := to.Write(page)
		return err
	})
}

// browse leaves the file behind, since the browser reads it after this process has ended.
func (a *app) browse(page []byte) error {
	file, err := os.CreateTemp("", "ambit-*.html")
	if err != nil {
		return err
	}
	_, err = file.Write(page)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	a.say("wrote %s", view.Safe(file.Name()))
	// An opener that is given a pipe holds it until the browser is closed.
	browser.Stdout, browser.Stderr = nil, nil
	if err := browser.OpenFile(file.Name()); err != nil {
		return fmt.Errorf("could not start a browser (%w); open the page by hand", err)
	}
	return nil
}
