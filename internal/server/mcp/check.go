package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

// checked is what earlier checks found, so that the next one redoes only what the edits can affect.
type checked struct {
	// verdicts hold for base, and changed are the files that differ from it.
	base     *ambit.Workspace
	verdicts map[string]verdict
	changed  []string
}

type verdict struct {
	path        string
	diagnostics []diag.Diagnostic
	unproven    int
}

func verdictOf(a *sema.Analysis) verdict {
	return verdict{a.File.Path, a.Diagnostics, len(a.Unknown) + len(a.Assumed)}
}

// update returns the verdict of each file of a workspace that can be analysed.
func (c *checked) update(ctx context.Context, w *ambit.Workspace) ([]verdict, error) {
	if err := c.forget(ctx, w); err != nil {
		return nil, err
	}
	stale := slices.DeleteFunc(slices.Clone(w.Files()), func(path string) bool { return c.verdicts[path].path != "" })
	var failures []error
	for v, err := range ambit.Map(ctx, w, stale, 0, verdictOf) {
		if failures = append(failures, err); err == nil {
			c.verdicts[v.path] = v
		}
	}
	all := make([]verdict, 0, len(w.Files()))
	for _, path := range w.Files() {
		if v, ok := c.verdicts[path]; ok {
			all = append(all, v)
		}
	}
	return all, errors.Join(failures...)
}

// forget drops the verdicts that may not hold for a later snapshot.
func (c *checked) forget(ctx context.Context, w *ambit.Workspace) error {
	if c.base == nil {
		c.verdicts = map[string]verdict{}
	} else if len(c.changed) > 0 {
		slices.Sort(c.changed)
		impact, err := w.Affected(ctx, c.base, slices.Compact(slices.Clone(c.changed)))
		if err != nil {
			return err
		}
		for _, path := range impact.Files {
			delete(c.verdicts, path)
		}
		citesChanged := func(note diag.Note) bool { return note.File != nil && slices.Contains(c.changed, note.File.Path) }
		isStale := func(d diag.Diagnostic) bool { return impact.Declarations || slices.ContainsFunc(d.Notes, citesChanged) }
		maps.DeleteFunc(c.verdicts, func(_ string, v verdict) bool { return slices.ContainsFunc(v.diagnostics, isStale) })
	}
	c.base, c.changed = w, nil
	return nil
}

type checkArgs struct {
	Paths []string `json:"paths,omitempty" jsonschema:"list only what is in these files and folders; the rest is still counted"`
	Since string   `json:"since,omitempty" jsonschema:"list only what is new since this Git revision, such as HEAD"`
	page
}

func (s *session) check(ctx context.Context, args checkArgs) (answer, error) {
	paths, err := s.paths(args.Paths)
	if err != nil {
		return answer{}, err
	}
	if len(s.workspace.Files()) == 0 {
		return answer{}, fmt.Errorf("no source files in %s", s.Dir)
	}
	var reply answer
	verdicts, partial := s.checked.update(ctx, s.workspace)
	if args.Since != "" {
		if verdicts, reply.remarks, err = s.onlyNew(ctx, verdicts, args.Since); err != nil {
			return answer{}, err
		}
	}
	var listed []diag.Diagnostic
	counts, unproven, elsewhere := map[diag.Severity]int{}, 0, 0
	for _, v := range verdicts {
		unproven += v.unproven
		for _, d := range v.diagnostics {
			if counts[d.Severity]++; isUnder(paths, v.path) {
				listed = append(listed, d)
			} else {
				elsewhere++
			}
		}
	}
	slices.SortStableFunc(listed, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	reply.items = s.diagnostics(listed)
	reply.summary = fmt.Sprintf("%s and %s in %s", view.Count(counts[diag.Error], "error"), view.Count(counts[diag.Warning], "warning"), view.Count(len(verdicts), "file"))
	if args.Since != "" {
		reply.summary += ", counting only what is new since " + view.Safe(args.Since)
	}
	if elsewhere > 0 {
		reply.summary += fmt.Sprintf("; %d of them outside the paths given, and not listed", elsewhere)
	}
	if why := view.Missing(s.workspace.Missing(ctx), maxMissing); unproven > 0 && (why != "" || counts[diag.Error] == 0) {
		reply.remarks = append(reply.remarks, view.Count(unproven, "name")+" went unchecked, so the code is not proven valid"+why)
	}
	reply.remarks = append(reply.remarks, s.doubts(ctx, query.Doubts{}, "", partial)...)
	return reply, ctx.Err()
}

func (s *session) onlyNew(ctx context.Context, verdicts []verdict, revision string) (_ []verdict, remarks []string, err error) {
	changes, err := s.changesSince(ctx, revision, false)
	if err != nil {
		return nil, nil, err
	}
	affected, err := changes.Affected(ctx)
	verdicts = slices.DeleteFunc(verdicts, func(v verdict) bool {
		_, found := slices.BinarySearch(affected, v.path)
		return !found
	})
	for i, v := range verdicts {
		verdicts[i].diagnostics = changes.New(ctx, v.diagnostics)
	}
	if len(changes.Build) > 0 {
		remarks = append(remarks, s.BuildChanged(changes.Build))
	}
	return verdicts, remarks, err
}

// diagnostics returns the text of each, with the titles of its fixes.
func (s *session) diagnostics(list []diag.Diagnostic) []string {
	texts := make([]string, len(list))
	for i, d := range list {
		texts[i] = strings.TrimSuffix(string(s.Diagnostics(nil, list[i:i+1])), "\n")
		for _, fix := range d.Fixes {
			texts[i] += "\n  fix: " + view.Safe(fix.Title)
		}
	}
	return texts
}

// paths makes some files and folders absolute. None at all stand for the whole workspace.
func (s *session) paths(given []string) ([]string, error) {
	if len(given) == 0 {
		return []string{s.Dir}, nil
	}
	paths := make([]string, len(given))
	for i, path := range given {
		paths[i] = s.path(path)
		if _, err := os.Stat(paths[i]); err != nil || !ambit.Holds(s.Dir, paths[i]) {
			return nil, fmt.Errorf("%s: no such file or folder in the workspace", path)
		}
	}
	return paths, nil
}

func isUnder(roots []string, path string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return ambit.Holds(root, path) })
}
