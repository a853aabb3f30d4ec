package lsp

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
)

// quietTime is how long the user must pause before files that are not open are checked. Tests shorten it.
var quietTime = 150 * time.Millisecond

// yieldTime is how long background work sleeps while a request is being answered.
const yieldTime = 5 * time.Millisecond

// A checker keeps the client's diagnostics up to date. For each snapshot it checks the edited files, then the other
// open files that the edits can affect, then the rest of those. The next change stops it wherever it is.
type checker struct {
	*server
	// base is the last workspace whose affected files were added to stale, and since is what has changed after it.
	base  *ambit.Workspace
	since changes
	stale map[string]bool
	shown map[string]published
	// watching tells that the project's inputs are being watched, and described that the user has heard what it lacks.
	// warning is the last one shown.
	watching, described bool
	warning             string
}

// published is what the client shows for a file.
type published struct {
	diagnostics []protocol.Diagnostic
	// cites are the files that their notes point into.
	cites []string
}

func newChecker(s *server) *checker {
	return &checker{server: s, stale: map[string]bool{}, shown: map[string]published{}}
}

func (c *checker) run() {
	for c.ctx.Err() == nil {
		v, since := c.session.snapshotToCheck()
		c.since.add(since)
		c.log(c.catchUp(v))
		<-v.fresh.Done()
	}
}

func (c *checker) catchUp(v *snapshot) (err error) {
	defer confine(&err)
	if v.workspace == nil {
		c.base = nil
		for path := range c.shown {
			c.publish(v, path, nil)
		}
		if v.err != nil && c.ctx.Err() == nil {
			c.warn(protocol.MessageTypeError, v.err.Error())
		}
		return nil
	}
	open := v.openFiles()
	edited := slices.DeleteFunc(slices.Clone(open), func(path string) bool { return !c.since.reopen && !slices.Contains(c.since.paths, path) })
	if !c.check(v, edited) {
		return nil
	}
	reopened := c.since.reopen && c.base != nil
	if err := c.markAffected(v); err != nil {
		return err
	}
	for _, path := range edited {
		delete(c.stale, path)
	}
	if others := slices.DeleteFunc(open, func(path string) bool { return !c.stale[path] }); (len(others) > 0 || reopened) && c.check(v, others) {
		for _, method := range c.client.refreshes {
			c.ask(method, nil)
		}
	}
	if len(c.stale) == 0 && c.described || !sleep(v.fresh, quietTime) {
		return nil
	}
	if err := c.watch(v); err != nil {
		return err
	}
	// One core stays free for requests.
	for batch := range slices.Chunk(slices.Sorted(maps.Keys(c.stale)), max(cmp.Or(c.Options.Workers, runtime.GOMAXPROCS(0))-1, 1)) {
		if !c.yield(v) || !c.check(v, batch) {
			return nil
		}
	}
	if !c.described {
		c.described = true
		c.warn(protocol.MessageTypeWarning, summarize(v.workspace.Missing(v.fresh)))
	}
	return nil
}

// yield waits until no request is being answered. It reports false if the snapshot is outdated.
func (c *checker) yield(v *snapshot) bool {
	for c.requests.Load() > 0 && sleep(v.fresh, yieldTime) {
	}
	return v.fresh.Err() == nil
}

func (c *checker) markAffected(v *snapshot) error {
	affected := slices.Concat(c.since.paths, slices.Collect(maps.Keys(c.shown)))
	if c.base == nil || c.since.reopen {
		affected, c.watching, c.described = append(affected, v.workspace.Files()...), false, false
	} else if impact, err := v.workspace.Affected(v.fresh, c.base, c.since.paths); err == nil {
		if !impact.Declarations {
			affected = nil
		}
		affected = append(affected, impact.Files...)
	} else if v.fresh.Err() != nil {
		return err
	} else {
		c.log(err)
		affected = append(affected, v.workspace.Files()...)
	}
	for path, shown := range c.shown {
		if slices.ContainsFunc(shown.cites, func(cited string) bool { return slices.Contains(c.since.paths, cited) }) {
			affected = append(affected, path)
		}
	}
	for _, path := range affected {
		c.stale[path] = true
	}
	c.base, c.since = v.workspace, changes{}
	return nil
}

// check publishes the diagnostics of some files. It reports false as soon as the snapshot is outdated.
func (c *checker) check(v *snapshot, paths []string) bool {
	type result struct {
		path  string
		found []diag.Diagnostic
	}
	results := make(chan result, len(paths))
	for _, path := range paths {
		go func() { results <- result{path, v.diagnose(v.fresh, path)} }()
	}
	for range paths {
		select {
		case r := <-results:
			if v.fresh.Err() != nil {
				return false
			}
			c.publish(v, r.path, r.found)
			delete(c.stale, r.path)
		case <-v.fresh.Done():
			return false
		}
	}
	return true
}

// diagnose returns nothing for a file that has left the workspace.
func (v *snapshot) diagnose(ctx context.Context, path string) []diag.Diagnostic {
	_, open := v.documents[path]
	if _, listed := slices.BinarySearch(v.workspace.Files(), path); !listed && !open {
		return nil
	}
	var analysis *sema.Analysis
	var err error
	switch {
	case open && v.client.asksAfterEdits:
		analysis, err = v.analyzeOnce(ctx, v.workspace, path)
	case open:
		analysis, err = v.workspace.Analyze(ctx, path, sema.WantHints)
	default:
		analysis, err = v.workspace.Analyze(ctx, path, 0)
	}
	if err != nil {
		v.log(err)
		return nil
	}
	return analysis.Diagnostics
}

// publish always answers for an open file, since a client may wait for its version. For others it tells only news.
// A client that pulls the diagnostics of open files would show them twice, and gets none for those.
func (c *checker) publish(v *snapshot, path string, found []diag.Diagnostic) {
	d, open := v.documents[path]
	now := published{diagnostics: []protocol.Diagnostic{}}
	if !open || !c.client.pulls {
		now.diagnostics = v.diagnostics(found)
	}
	for _, d := range found[:min(len(found), maxDiagnostics)] {
		for _, note := range d.Notes {
			if note.File != nil && !slices.Contains(now.cites, note.File.Path) {
				now.cites = append(now.cites, note.File.Path)
			}
		}
	}
	params := &protocol.PublishDiagnosticsParams{URI: v.uriOf(path), Diagnostics: now.diagnostics}
	before := c.shown[path]
	if c.shown[path] = now; len(found) == 0 {
		delete(c.shown, path)
	}
	if open && !c.client.pulls {
		params.Version = protocol.NewOptional(d.version)
	} else if len(now.diagnostics)+len(before.diagnostics) == 0 || reflect.DeepEqual(before.diagnostics, now.diagnostics) {
		return
	}
	c.send("textDocument/publishDiagnostics", params)
}

// watch has the project's build files and jars watched.
func (c *checker) watch(v *snapshot) error {
	if c.watching {
		return nil
	}
	projects, err := v.workspace.Projects(v.fresh)
	if c.watching = err == nil; c.watching {
		c.session.disk.Watch(projects)
	}
	return err
}

func (c *checker) warn(kind protocol.MessageType, text string) {
	if text != c.warning && text != "" {
		c.show(kind, text)
	}
	c.warning = text
}

func summarize(missing sema.Missing) string {
	var lines []string
	for _, problem := range missing.Problems {
		if problem.Broken {
			lines = append(lines, problem.Path+": "+problem.Message)
			break
		}
	}
	if n := len(missing.Artifacts); n > 0 {
		line := missing.Artifacts[0] + " is"
		if n > 1 {
			line = fmt.Sprintf("%s and %d more are", missing.Artifacts[0], n-1)
		}
		if line += " not on this machine, so some names are unknown."; len(missing.Fetch) > 0 {
			line += " Run: " + strings.Join(missing.Fetch, "; ")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
