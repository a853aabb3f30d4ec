// Package flow follows the paths through attributed code. One walk of each body answers all of these:
//
//   - Can each statement be reached, and can a body complete normally? (JLS 14.22)
//   - Is a variable assigned before it is read, and a final one only once? (JLS 16)
//   - Is a captured variable effectively final? (JLS 4.12.4)
//   - Is each checked exception caught or declared? (JLS 11.2)
//   - Is a switch exhaustive? (JLS 14.11.1.1)
//
// It runs on code with other errors too, and says nothing where an answer hangs on something unknown.
package flow

import (
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Check reports the flow errors of a file that has been attributed.
func Check(u *info.Info) {
	a := &analyzer{Info: u, earlierErrors: len(u.Diagnostics)}
	a.slots.add(nil, &a.state) // liveMarker
	for _, c := range u.File.Classes {
		a.class(c)
	}
	u.SetReassigned(a.reassigned)
	a.checkCaptures()
}

// Thrown returns the checked exceptions that an attributed lambda body can throw (JLS 18.2.5). It reports nothing.
func Thrown(u *info.Info, lambda *syntax.Lambda) []types.Type {
	a := &analyzer{Info: u, silent: true}
	a.slots.add(nil, &a.state)
	a.lambdaBody(lambda)
	var thrown []types.Type
	for _, e := range a.pending {
		if !types.IsUnknown(e.typ) && !slices.ContainsFunc(thrown, func(t types.Type) bool { return types.Identical(t, e.typ) }) {
			thrown = append(thrown, e.typ)
		}
	}
	return thrown
}

type analyzer struct {
	*info.Info
	// silent is set when only the exceptions of one lambda are wanted.
	silent bool
	// earlierErrors is how many of the Diagnostics came before this analysis.
	earlierErrors int

	// state and reach describe the point that the walk has come to.
	state
	reach reach
	body

	slots   slots
	loops   []loop
	jumps   []jump      // whose targets have not ended yet
	pending []exception // that nothing has caught yet
	catches []activeCatch
	// assignedInTry holds the slots assigned anywhere in the innermost try statement so far.
	assignedInTry bitSet

	captures   []capture
	reassigned []*types.Var
}

// A body tells what the code being walked belongs to.
type body struct {
	// A local variable that is declared before one of these positions is outside the innermost class, lambda or
	// guard. Each is zero if there is none within the class.
	classStart, lambdaStart, guardStart source.Pos
	// firstSlot is the first that belongs to the innermost class.
	firstSlot int
	// construction is set in a constructor, outside any lambda.
	construction *construction
	// statement is the innermost one.
	statement syntax.Node
	// lostJump tells that some break or continue has no known target.
	lostJump bool
}

// reach tells whether a point can be reached. Only certainty is reported.
type reach uint8

const (
	unreachable reach = iota
	unsure
	reachable
)

func (a *analyzer) errorf(n syntax.Node, code, format string, args ...any) *diag.Diagnostic {
	return a.errorAt(a.Underline(n), code, format, args...)
}

func (a *analyzer) errorAt(at source.Span, code, format string, args ...any) *diag.Diagnostic {
	if a.silent {
		return new(diag.Diagnostic)
	}
	return a.ErrorAt(at, code, format, args...)
}

// closingBrace returns the span of the last character of n.
func closingBrace(n syntax.Node) source.Span {
	span := n.Span()
	return source.Span{Start: max(span.End-1, span.Start), End: span.End}
}

// troubled reports whether an earlier phase has found an error or an unknown name within span.
func (a *analyzer) troubled(span source.Span) bool {
	inside := func(d diag.Diagnostic) bool { return d.Severity == diag.Error && span.Contains(d.Start) }
	return slices.ContainsFunc(a.Diagnostics[:a.earlierErrors], inside) || slices.ContainsFunc(a.Unknown, span.Encloses) ||
		slices.ContainsFunc(a.SyntaxErrors(), inside)
}
