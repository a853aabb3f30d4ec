// Package reach works out how statements can complete: normally (JLS 14.22), or by throwing (JLS 11.2).
//
// One walk gives both, since a finally block that cannot complete discards jumps and exceptions alike. Attribution asks
// about single statements and lambdas, because scopes, overloads and inference depend on the answers. Check then runs
// the same walk over the whole file, and reports:
//
//   - a statement that cannot be reached, and a body that can end where it must not;
//   - a checked exception that is neither caught nor declared, and a catch clause that nothing can get to;
//   - a switch that is not exhaustive (JLS 14.11.1.1).
//
// Whether a point can be reached is a types.Answer. It is Maybe after a loop whose condition is not known, and after
// an error, so that nothing more is reported there.
package reach

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

// Check reports the errors of a file that has been attributed.
func Check(in *info.Info) {
	w := idleWalkers.Get().(*walker)
	w.Info, w.facts, w.mode, w.troubles = in, attributed{in}, reporting, in.Troubles()
	for _, class := range in.File.Classes {
		w.class(class)
	}
	w.retire()
}

var idleWalkers = sync.Pool{New: func() any { return new(walker) }}

func (w *walker) retire() {
	*w = walker{jumps: w.jumps[:0], pending: reuse.Emptied(w.pending), catches: reuse.Emptied(w.catches)}
	idleWalkers.Put(w)
}

// Completes answers whether attributed statements can complete normally, given that the first is reached.
func Completes(in *info.Info, list ...syntax.Stmt) types.Answer {
	return CompletesGiven(attributed{in}, list...)
}

// CompletesGiven is Completes for statements that need not have been attributed.
func CompletesGiven(facts Facts, list ...syntax.Stmt) types.Answer {
	w := walker{facts: facts, mode: statementsOnly, body: body{reached: types.Yes}}
	w.stmts(list)
	return w.reached
}

// Thrown returns the checked exceptions that an attributed statement, expression or lambda body can throw
// (JLS 11.2.1, 11.2.2). Those that are not known are left out.
func Thrown(in *info.Info, code syntax.Node) []types.Type {
	w := walker{Info: in, facts: attributed{in}, mode: withExceptions, body: body{reached: types.Yes}}
	w.code(code)
	var thrown []types.Type
	for _, e := range w.pending {
		if !types.IsUnknown(e.typ) && !slices.ContainsFunc(thrown, func(t types.Type) bool { return types.Identical(t, e.typ) }) {
			thrown = append(thrown, e.typ)
		}
	}
	return thrown
}

// Facts are all that normal completion depends on, apart from the form of the statements.
type Facts interface {
	// Always answers whether a loop's condition is a constant with the given value.
	Always(cond syntax.Expr, value bool) types.Answer
	// TypeOf returns the type of a switch's selector, which may be unknown.
	TypeOf(selector syntax.Node) types.Type
}

type attributed struct{ *info.Info }

func (in attributed) Always(cond syntax.Expr, value bool) types.Answer {
	constant := in.IsConstant(cond)
	if known := in.ValueOf(syntax.Unparen(cond)); constant.Yes() {
		return types.YesIf(value && known.IsTrue() || !value && known.IsFalse())
	}
	return constant
}

// A mode tells how much of the walk is wanted. Each includes those before it.
type mode uint8

const (
	statementsOnly mode = iota // no expression is looked into, and there is no Info
	withExceptions             // expressions too, but no code that runs at another time
	reporting
)

type walker struct {
	*info.Info
	facts    Facts
	mode     mode
	troubles *info.Troubles

	body
	jumps   []jump      // whose targets have not ended yet
	pending []exception // that nothing has caught yet
	catches []activeCatch
}

// A body is the state of the walk within one method, initializer or lambda.
type body struct {
	// reached answers whether the point that the walk has come to can be reached.
	reached types.Answer
	// statement is the innermost one, or else the member.
	statement syntax.Node
	// lostJump tells that some jump has no valid target.
	lostJump bool
	// quiet tells that no expression throws anything or has statements in it.
	quiet bool
}

// A jump is a reachable break or continue on the way to its target.
type jump struct {
	label     names.Name
	continues bool
	reached   types.Answer
}

// surroundings are what the walk goes back to after a body.
type surroundings struct {
	body
	jumps, pending int
}

func (w *walker) enterBody() surroundings {
	around := surroundings{w.body, len(w.jumps), len(w.pending)}
	w.reached, w.lostJump, w.quiet = types.Yes, false, false
	return around
}

func (w *walker) leaveBody(around surroundings) {
	w.body, w.jumps, w.pending = around.body, w.jumps[:around.jumps], w.pending[:around.pending]
}

// surely reports whether an error may rest on the present point being reached, or not being so.
func (w *walker) surely(reached types.Answer) bool {
	return w.mode == reporting && w.reached == reached && !w.lostJump
}

func (w *walker) errorf(n syntax.Node, code, format string, args ...any) *diag.Diagnostic {
	return w.errorAt(w.Underline(n), code, format, args...)
}

func (w *walker) errorAt(at source.Span, code, format string, args ...any) *diag.Diagnostic {
	if w.mode != reporting {
		return new(diag.Diagnostic)
	}
	return w.ErrorAt(at, code, format, args...)
}

func (w *walker) troubled(span source.Span) bool { return w.troubles.Within(span) }
