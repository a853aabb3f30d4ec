package attr

import (
	"fmt"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// watch tells the watcher that the work on a node begins, and returns it for the end to be told.
func (c *overloads) watch(n syntax.Node) info.Watcher {
	c.in.Watcher.Begin(n)
	return c.in.Watcher
}

// How a candidate applies in each phase (JLS 15.12.2.2 to 15.12.2.4).
var phaseWords = [len(phases)]string{"without boxing or varargs", "with boxing or unboxing", "as a varargs call"}

// explain tells the watcher why each candidate of a search won or lost.
func (c *overloads) explain(at syntax.Node, q *search, chosen *choice) {
	if len(q.candidates) == 1 && chosen.problem == lookup.None {
		c.in.Watcher.Chose(at, []info.Verdict{{Method: chosen.method, Reason: "chosen: the only candidate"}})
		return
	}
	// Each candidate's first phase, and the first of those.
	phaseOf, deciding := map[*types.Method]int{}, len(phases)
	for i, p := range slices.Backward(phases[:]) {
		for _, inv := range c.applicable(q, p, nil, true) {
			phaseOf[inv.method], deciding = i, i
		}
	}
	rivals := 0
	for _, phase := range phaseOf {
		if phase == deciding {
			rivals++
		}
	}

	verdicts := make([]info.Verdict, len(q.candidates))
	for i, m := range q.candidates {
		phase, applies := phaseOf[m]
		verdict := &verdicts[i]
		switch verdict.Method = m; {
		case m == chosen.method && chosen.problem == lookup.None && rivals > 1:
			verdict.Reason = fmt.Sprintf("chosen: the most specific of %d that apply %s", rivals, phaseWords[phase])
		case m == chosen.method && chosen.problem == lookup.None && len(phaseOf) == 1 && phase == 0:
			verdict.Reason = "chosen: the only one that applies"
		case m == chosen.method && chosen.problem == lookup.None:
			verdict.Reason = "chosen: the only one that applies " + phaseWords[phase]
		case !applies:
			verdict.Reason = "does not apply: " + c.whyNot(q, m).reason
		case chosen.problem == lookup.Unknown:
			verdict.Reason = "may apply, but an unknown type or member leaves the choice open"
		case phase > deciding:
			verdict.Reason = "applies only " + phaseWords[phase] + ", which is tried later"
		case chosen.problem == lookup.Ambiguous:
			verdict.Reason = "applies, but none that does is more specific than all the others"
		case m.OverrideEquivalent(&chosen.method.Signature):
			verdict.Reason = "applies, and is merged with the chosen one, which has the same signature"
		default:
			verdict.Reason = "applies, but is less specific than " + chosen.method.String()
		}
	}
	c.in.Watcher.Chose(at, verdicts)
}
