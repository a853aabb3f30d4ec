// Package trace turns the attribution of one Java file into the events that "trace" and "explore" show.
//
// A Recorder notes what happens, in its real order: each scope that is searched, each name that is bound, each
// overload that is chosen, and each class that joins a queue or reaches a stage. Attribution keeps no tree of scopes,
// so the steps are placed in one afterwards.
package trace

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// A Recorder is the Watcher of a file and its lookups, and the Observer of its universe, which must be fresh and used by one goroutine.
type Recorder struct {
	in    *info.Info
	file  *syntax.File
	steps []step
	// working holds what is being attributed and what is being completed, the innermost last.
	working []task
	// searches holds those for each name, the latest last, and search is the one in progress.
	searches map[names.Name][]*search
	search   *search

	queues map[string][]*types.Class
	// done holds the stages that classes have reached.
	done map[task]bool
	// idle is the cause of a step for which no other work is waiting. entering is set during the first phase.
	idle     string
	entering bool
}

// A task is either a node, or a class and a stage.
type task struct {
	node  syntax.Node
	class *types.Class
	stage string
}

// A step is one of the following types.
type step any

type (
	// reached is the start of the work on a declaration or a statement.
	reached source.Pos
	bound   struct {
		node   syntax.NodeID
		walked []lookup.Step
	}
	unbound struct {
		name   source.Span
		walked []lookup.Step
	}
	chosen struct {
		at       syntax.Node
		verdicts []info.Verdict
	}
	attributed struct{ decl *syntax.ClassDecl }
	completed  struct {
		class        *types.Class
		stage, cause string
		at           source.Span
	}
)

// Record starts recording the attribution of u.
func Record(u *info.Info) *Recorder {
	r := &Recorder{in: u, file: u.File, searches: map[names.Name][]*search{}, queues: map[string][]*types.Class{}, done: map[task]bool{}}
	u.Watcher, u.Universe.Observer = r, r
	return r
}

// Stop ends the recording, so that the universe may be shared.
func (r *Recorder) Stop() { r.in.Watcher, r.in.Universe.Observer = nil, nil }

// Begin implements info.Watcher.
func (r *Recorder) Begin(n syntax.Node) {
	if decl, ok := n.(*syntax.ClassDecl); ok && len(r.working) == 0 {
		r.takeTodo(decl)
	}
	r.working = append(r.working, task{node: n})
	switch n.(type) {
	case *syntax.Call, *syntax.New:
	default:
		r.steps = append(r.steps, reached(n.Span().Start))
	}
}

// End implements info.Watcher.
func (r *Recorder) End() {
	// A local class is begun twice: as a statement, and then as a class.
	decl, ok := r.pop().node.(*syntax.ClassDecl)
	if ok && (len(r.working) == 0 || r.working[len(r.working)-1].node != decl) {
		r.steps = append(r.steps, attributed{decl})
	}
}

// Bound implements info.Watcher.
func (r *Recorder) Bound(n syntax.NodeID) {
	b := bound{node: n}
	if s := r.in.SymbolOf(&syntax.Base{Number: n}); s != nil {
		b.walked = r.stepsTo(s.Base().Name, s)
	}
	r.steps = append(r.steps, b)
}

// Unbound implements info.Watcher.
func (r *Recorder) Unbound(name source.Span) {
	r.steps = append(r.steps, unbound{name, r.stepsTo(names.Of(r.file.Source.Slice(name)), nil)})
}

// Chose implements info.Watcher.
func (r *Recorder) Chose(at syntax.Node, verdicts []info.Verdict) {
	r.steps = append(r.steps, chosen{at, verdicts})
}

// Completing implements types.Observer.
func (r *Recorder) Completing(c *types.Class, stage string) {
	r.working = append(r.working, task{class: c, stage: stage})
}

// Completed implements types.Observer.
func (r *Recorder) Completed() {
	if done := r.pop(); done.stage != "supertypes" {
		r.reach(done.class, done.stage)
	}
}

// Entered implements types.Observer.
func (r *Recorder) Entered(c *types.Class) {
	if r.reach(c, "entered"); r.entering && c.File == r.file {
		r.enqueue(c, uncompleted, "with the completer that reads its source")
	}
}

func (r *Recorder) pop() task {
	last := r.working[len(r.working)-1]
	r.working = r.working[:len(r.working)-1]
	return last
}

func (r *Recorder) reach(c *types.Class, stage string) {
	s := completed{class: c, stage: stage, cause: r.cause(c, stage)}
	for _, t := range r.working {
		if t.node != nil {
			s.at = subject(t.node)
		}
	}
	r.done[task{class: c, stage: stage}] = true
	if c.File == r.file && (stage == "entered" || s.at == source.Span{}) {
		s.at = c.NameSpan
	}
	r.steps = append(r.steps, s)
}

// cause names the innermost work that is waiting for a class to reach a stage.
func (r *Recorder) cause(c *types.Class, stage string) string {
	switch {
	case stage == "entered" && c.File == r.file:
		return "declared in this file"
	case stage == "entered" && c.File != nil && c.Outer != nil:
		return "declared in " + c.Outer.String()
	case len(r.working) == 0:
		return r.idle
	}
	waiting := r.working[len(r.working)-1]
	if waiting.node == nil {
		return fmt.Sprintf("for the %s of %s", waiting.stage, waiting.class)
	}
	return "to check " + r.describe(waiting.node)
}

// subject returns the text that stands for a node: the name of a declaration or a call, or else all of it.
func subject(n syntax.Node) source.Span {
	switch n := n.(type) {
	case *syntax.ClassDecl:
		if n.Name.End > n.Name.Start {
			return n.Name.Span()
		}
	case *syntax.MethodDecl:
		return n.Name.Span()
	case *syntax.Call:
		return n.Name.Span()
	case *syntax.VarDecls:
		if len(n.Vars) > 0 {
			return n.Vars[0].Name.Span()
		}
	}
	return n.Span()
}

// maxQuoted is how many characters of a node's first line are quoted.
const maxQuoted = 40

func (r *Recorder) describe(n syntax.Node) string {
	span := subject(n)
	text := r.file.Source.Slice(span)
	quoted := fmt.Sprintf("%.*s", maxQuoted, text)
	if end := strings.IndexAny(quoted, "\r\n"); end >= 0 {
		quoted = quoted[:end]
	}
	if len(quoted) < len(text) {
		quoted += "…"
	}
	if _, isCall := n.(*syntax.Call); isCall {
		return "the call of " + quoted
	} else if span != n.Span() {
		return "the declaration of " + quoted
	}
	return "'" + strings.ReplaceAll(quoted, "\t", " ") + "'"
}
