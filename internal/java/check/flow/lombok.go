package flow

import (
	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// initializerMoves reports whether Lombok takes a field's initializer away, to run it in a builder or a getter.
func (a *analyzer) initializerMoves(v *types.Var) bool {
	return a.Lombok && v.Kind == types.Field && lombok.MovesInitializer(v)
}

// fieldInitializer walks one in its turn, unless it runs at another time, when any field may have been assigned.
func (a *analyzer) fieldInitializer(v *types.Var, init syntax.Expr) {
	before := a.state
	if a.initializerMoves(v) {
		a.unassigned = bitSet{}
		defer func() { a.state = before }()
	}
	a.expr(init)
}
