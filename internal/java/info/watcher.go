package info

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// A Watcher follows attribution step by step, for a trace.
type Watcher interface {
	// Begin and End bracket the work on an import, a declaration, a statement or an invocation.
	Begin(n syntax.Node)
	End()
	// Bound tells that a node was given a symbol, and Unbound that a name has none. A later call corrects an earlier.
	Bound(n syntax.NodeID)
	Unbound(name source.Span)
	// Chose tells how overload resolution went, at a method's name or an instance creation, before that is bound.
	Chose(at syntax.Node, verdicts []Verdict)
}

// Verdict tells why one candidate of a call won or lost.
type Verdict struct {
	Method *types.Method
	Reason string
}
