package flow

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// A capture is a use that needs a variable to be effectively final. That is known only when all the assignments
// have been seen.
type capture struct {
	use syntax.Expr
	v   *types.Var
	by  string // what uses it, or empty for a try statement
}

// declaredOutside reports whether v is a local variable from before the construct that starts at start.
func (a *analyzer) declaredOutside(v *types.Var, start source.Pos) bool {
	return v.Kind != types.Field && v.NameSpan.Start < start
}

// noteCapture reports whether the use of a local variable is a capture (JLS 6.5.6.1).
func (a *analyzer) noteCapture(use syntax.Expr, v *types.Var) bool {
	start := max(a.classStart, a.lambdaStart, a.guardStart)
	if v.NameSpan.Start >= start || v.Is(types.Final) {
		return false
	}
	by := "an inner class"
	switch start {
	case a.lambdaStart:
		by = "a lambda"
	case a.guardStart:
		by = "a guard"
	}
	a.captures = append(a.captures, capture{use, v, by})
	return true
}

// resourceVariable checks a resource that is the name of a variable (JLS 14.20.3).
func (a *analyzer) resourceVariable(use syntax.Expr) {
	switch v, _ := a.variable(use); {
	case v == nil || v.Is(types.Final):
	case v.Kind == types.Field:
		a.notFinalResource(use, v)
	default:
		a.captures = append(a.captures, capture{use: use, v: v})
	}
}

func (a *analyzer) notFinalResource(use syntax.Expr, v *types.Var) {
	declaredAt(a.Errorf(use, "try.with.resources.expr.effectively.final.var", "'%s' is used as a resource, so it must be final or effectively final", v.Name), v)
}

func (a *analyzer) checkCaptures() {
	for _, c := range a.captures {
		switch {
		case a.EffectivelyFinal(c.v):
		case c.by == "":
			a.notFinalResource(c.use, c.v)
		default:
			declaredAt(a.Errorf(c.use, "cant.ref.non.effectively.final.var",
				"%s can only use a local variable that never changes, and '%s' is assigned after it is set", c.by, c.v.Name), c.v)
		}
	}
}
