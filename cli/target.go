package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
)

const targetHelp = `

TARGET is FILE:LINE:COLUMN, a symbol such as 'java.util.Map#get(java.lang.Object)', or a
part of one that fits only one symbol, such as Map.get.`

// resolve finds what a target means in a workspace over paths, by default the working directory.
// If the target is a place, its file joins the workspace.
func (a *app) resolve(ctx context.Context, target string, paths []string) (*ambit.Workspace, ambit.Target, error) {
	workspace, err := a.openAround(ctx, target, paths)
	if err != nil {
		return nil, ambit.Target{}, err
	}
	found, err := a.target(ctx, workspace, target)
	return workspace, found, err
}

func (a *app) openAround(ctx context.Context, target string, paths []string) (*ambit.Workspace, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if file, _, ok := ambit.SplitPlace(target); ok {
		paths = append(slices.Clone(paths), file)
	}
	return a.open(ctx, paths)
}

// resolveToSearch is resolve for a command that looks for the target's uses, and then ends.
func (a *app) resolveToSearch(ctx context.Context, target string, paths []string) (*ambit.Workspace, ambit.Target, error) {
	if _, _, isPlace := ambit.SplitPlace(target); isPlace {
		a.beBrief(java.Language{})
	} else {
		a.beBrief(java.Language{Sought: target})
	}
	ctx, _ = project.ReadingFoldersOnce(ctx) // until the command ends
	workspace, err := a.openAround(ctx, target, paths)
	if err != nil {
		return nil, ambit.Target{}, err
	}
	a.collector.expect(len(workspace.Files()), bytesIfFew)
	found, err := a.target(ctx, workspace, target)
	return workspace, found, err
}

// beBriefOnAll prepares for a run that checks or indexes every file.
func (a *app) beBriefOnAll() {
	a.beBrief(java.Language{Whole: func(files int) { a.collector.expect(files, bytesIfAll) }})
}

// beBrief tells Java that this run only checks, searches or indexes, and what else is known of it.
func (a *app) beBrief(run java.Language) {
	run.Brief = true
	a.options.Languages = slices.Clone(a.options.Known())
	for i, language := range a.options.Languages {
		if _, ok := language.(java.Language); ok {
			a.options.Languages[i] = run
		}
	}
}

// target finds what a target means in a workspace that is open. If that is nothing, the error has suggestions.
func (a *app) target(ctx context.Context, workspace *ambit.Workspace, target string) (ambit.Target, error) {
	found, err := query.Resolve(ctx, workspace, target)
	if errors.Is(err, ambit.ErrNoMatch) {
		a.reportProblems(workspace.Missing(ctx))
	}
	if none, ok := errors.AsType[*query.NoMatchError](err); ok && len(none.Suggestions) > 0 {
		err = fmt.Errorf("%w; did you mean:%s", err, view.Printer{Dir: a.stderr.Dir}.Candidates(none.Suggestions))
	}
	a.reportAssumption(found)
	return found, err
}

func (a *app) reportAssumption(target ambit.Target) {
	for _, remark := range view.Assumption(target) {
		a.say("%s", remark)
	}
}

// resolveNearby is resolve for a job that needs no other files. A place's project is first found from its file alone,
// with no folder searched. Without a build, that can miss source roots which the working directory holds.
func (a *app) resolveNearby(ctx context.Context, target string, paths []string) (*ambit.Workspace, ambit.Target, error) {
	file, _, isPlace := ambit.SplitPlace(target)
	if !isPlace || len(paths) > 0 {
		return a.resolve(ctx, target, paths)
	}
	workspace, err := a.open(ctx, []string{file})
	if err != nil {
		return nil, ambit.Target{}, err
	}
	found, err := workspace.Resolve(ctx, target)
	if errors.Is(err, ambit.ErrUnknownName) && ambit.Holds(".", file) {
		return a.resolve(ctx, target, nil)
	} else if errors.Is(err, ambit.ErrNoMatch) {
		a.reportProblems(workspace.Missing(ctx))
	}
	a.reportAssumption(found)
	return workspace, found, err
}

// reportBroken fails a query whose answer a broken input may have changed. Lesser problems are for check to tell.
func (a *app) reportBroken(ctx context.Context, workspace *ambit.Workspace) {
	for _, problem := range workspace.Missing(ctx).Problems {
		if problem.Broken {
			a.fail(a.stderr.Problem(problem))
		}
	}
}

// refuses reports a question's error, and tells whether it leaves no answer to print.
func (a *app) refuses(err error) bool {
	a.report(err)
	return errors.Is(err, query.ErrWrongKind)
}

// fewArtifacts is how many missing artifacts are named after an answer, which they should not crowd out.
const fewArtifacts = 3

// reportDoubts ends an answer with what could add to it.
func (a *app) reportDoubts(ctx context.Context, workspace *ambit.Workspace, doubts query.Doubts, unknownNames string) {
	a.reportBroken(ctx, workspace)
	remarks := a.stderr.Doubts(doubts, unknownNames)
	if len(doubts.Unknown) > 0 {
		remarks[len(remarks)-1] += view.Missing(workspace.Missing(ctx), fewArtifacts)
	}
	for _, remark := range remarks {
		a.say("%s", remark)
	}
}
