package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

type writing struct {
	Write bool `json:"write,omitempty" jsonschema:"change the files, all of them or none"`
}

type forcing struct {
	Force bool `json:"force,omitempty" jsonschema:"go on in spite of doubts, though never in spite of a proven change of meaning"`
}

type renameArgs struct {
	targeted
	Name string `json:"name" jsonschema:"the new name; for a package, the whole name"`
	writing
	forcing
}

func (s *session) rename(ctx context.Context, args renameArgs) (answer, error) {
	return s.edit(ctx, args.Write, args.Force, func(w *ambit.Workspace) (sema.Change, error) {
		target, err := s.resolve(ctx, w, args.Target)
		if err != nil {
			return sema.Change{}, err
		}
		return edit.Rename(ctx, w, target, args.Name)
	})
}

type moveArgs struct {
	targeted
	Package string `json:"package" jsonschema:"the package to move it to"`
	writing
	forcing
}

func (s *session) move(ctx context.Context, args moveArgs) (answer, error) {
	return s.edit(ctx, args.Write, args.Force, func(w *ambit.Workspace) (sema.Change, error) {
		target, err := s.resolve(ctx, w, args.Target)
		if err != nil {
			return sema.Change{}, err
		}
		return edit.Move(ctx, w, target, args.Package)
	})
}

type fixArgs struct {
	Paths []string `json:"paths,omitempty" jsonschema:"the files and folders to fix; by default all"`
	writing
	page
}

func (s *session) fix(ctx context.Context, args fixArgs) (answer, error) {
	paths, err := s.paths(args.Paths)
	if err != nil {
		return answer{}, err
	}
	var left []diag.Diagnostic
	reply, err := s.edit(ctx, args.Write, false, func(w *ambit.Workspace) (change sema.Change, err error) {
		change, left, err = edit.Fix(ctx, w, slices.DeleteFunc(slices.Clone(w.Files()), func(file string) bool { return !isUnder(paths, file) }))
		return change, err
	})
	if len(left) > 0 && !reply.failed {
		reply.summary += "; " + view.Count(len(left), "problem") + " without one right fix, listed last"
		reply.items = append(reply.items, s.diagnostics(left)...)
	}
	return reply, err
}

// edit makes a change in the whole of the project, and writes it if that is asked for.
func (s *session) edit(ctx context.Context, write, force bool, propose func(*ambit.Workspace) (sema.Change, error)) (answer, error) {
	w, root, err := s.whole(ctx)
	if err != nil {
		return answer{}, err
	}
	change, err := propose(w)
	if refusal, ok := errors.AsType[*sema.Refusal](err); ok && force && refusal.Forced != nil {
		change, err = *refusal.Forced, nil
	}
	if err == nil {
		err = s.admit(ctx, w, change)
	}
	var reply answer
	if err == nil {
		reply, err = s.deliver(ctx, root, change, write)
	}
	if refusal, ok := errors.AsType[*sema.Refusal](err); ok {
		return s.refusal(refusal), nil
	}
	return reply, err
}

// whole returns a workspace that misses no use, and the folder to write under.
func (s *session) whole(ctx context.Context) (w *ambit.Workspace, root string, err error) {
	open := func(paths []string) (*ambit.Workspace, error) { return ambit.Open(ctx, paths, s.options) }
	if w, err = edit.Widen(ctx, s.workspace, []string{s.Dir}, open); err != nil {
		return nil, "", err
	}
	project, err := edit.Root(ctx, w)
	if root = project; !ambit.Holds(s.Dir, root) {
		root = s.Dir
	}
	if err == nil && (edit.Interrupted(project) || edit.Interrupted(root)) {
		err = fmt.Errorf("an edit under %s was interrupted; run 'ambit fix --write' there, which undoes it first", root)
	}
	return w, root, err
}

// admit refuses a change that leaves the served folder, or that may have missed a use in what could not be read.
func (s *session) admit(ctx context.Context, w *ambit.Workspace, change sema.Change) error {
	for _, problem := range w.Missing(ctx).Problems {
		if problem.Broken {
			return errors.New(s.Problem(problem))
		}
	}
	for _, f := range change.Files {
		for _, path := range []string{f.Before().Path, f.NewPath} {
			if path != "" && !ambit.Holds(s.Dir, path) {
				return fmt.Errorf("the change would have to write %s, which is outside the workspace", s.Path(path))
			}
		}
	}
	return nil
}

func (s *session) deliver(ctx context.Context, root string, change sema.Change, write bool) (answer, error) {
	files := view.Count(len(change.Files), "file")
	reply := answer{summary: "changed " + files, isText: true}
	for _, remarks := range [][]byte{s.Remarks(nil, "doubt", change.Doubts), s.Remarks(nil, "effect", change.Notes)} {
		if len(remarks) > 0 {
			reply.remarks = append(reply.remarks, strings.TrimSuffix(string(remarks), "\n"))
		}
	}
	if len(change.Files) == 0 {
		return reply, nil
	}
	if !write {
		diff, err := edit.Diff(s.Dir, change)
		reply.summary, reply.items = "this would change "+files+"; write=true applies it", linesOf(s.Diff(nil, diff))
		return reply, err
	}
	for _, f := range change.Files {
		item := view.Safe(s.Path(f.Before().Path))
		if f.File != nil && f.NewPath != "" {
			item += " -> " + view.Safe(s.Path(f.NewPath))
		}
		reply.items = append(reply.items, item+" ("+view.Count(len(f.Edits), "edit")+")")
	}
	return reply, edit.Write(ctx, root, change)
}

func (s *session) refusal(refusal *sema.Refusal) answer {
	reply, kind := answer{summary: "refused, and changed nothing", failed: true}, "refusal"
	if refusal.Forced != nil {
		reply.summary, kind = reply.summary+"; if these doubts are groundless, force=true goes on", "doubt"
	}
	for i := range refusal.Reasons {
		reply.items = append(reply.items, strings.TrimSuffix(string(s.Remarks(nil, kind, refusal.Reasons[i:i+1])), "\n"))
	}
	return reply
}
