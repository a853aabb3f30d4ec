package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// openFile opens a workspace for a command that works on one file.
func (a *app) openFile(ctx context.Context, path string) (*ambit.Workspace, *source.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, nil, fmt.Errorf("%s: a folder, but this command takes one file", path)
	}
	workspace, err := a.open(ctx, []string{path})
	if err != nil {
		return nil, nil, err
	}
	file, err := workspace.Source(path)
	return workspace, file, err
}

// analyzeFile analyses one file. Its diagnostics are left to the caller.
func (a *app) analyzeFile(ctx context.Context, path string, want sema.Want) (*sema.Analysis, error) {
	workspace, _, err := a.openFile(ctx, path)
	if err != nil {
		return nil, err
	}
	defer a.reportBroken(ctx, workspace)
	return workspace.Analyze(ctx, path, want)
}

// reportDiagnostics prints diagnostics on standard error, for a command whose result is something else.
func (a *app) reportDiagnostics(list []diag.Diagnostic) {
	a.remark(a.stderr.Diagnostics(nil, list))
	if diag.HasErrors(list) {
		a.raise(statusNegative)
	}
}

// printCourse prints a stage as the language's course does.
func (a *app) printCourse(ctx context.Context, path string, stage sema.Stage) error {
	workspace, file, err := a.openFile(ctx, path)
	if err != nil {
		return err
	}
	language := workspace.Language(path)
	text, valid, err := "", false, sema.ErrNoCourseFormat
	if formatter, ok := language.(sema.CourseFormatter); ok {
		text, valid, err = formatter.Course(stage, file, a.options.Options)
	}
	if errors.Is(err, sema.ErrNoCourseFormat) {
		return fmt.Errorf("%s has %w for %s", language.Name(), err, stage)
	} else if err != nil {
		return err
	}
	// A grader compares the exact bytes.
	if a.stdout.terminal {
		text = view.SafeLines(text)
	}
	a.print([]byte(text))
	if !valid {
		a.raise(statusNegative)
	}
	return nil
}
