package flow

import (
	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// initializerMoves reports whether Lombok takes a field's initializer away, to run it in a builder or a getter.
func (a *analyzer) initializerMoves(v *types.Var) bool {
	return a.Lombok && v.Kind == types.Field && lombok.MovesInitializer(v)
}

// generatedConstructors runs the initializers for Lombok's constructors, which assign their fields only afterwards.
func (a *analyzer) generatedConstructors(class *types.Class, c construction) {
	blank := a.state
	for _, m := range class.Named(names.Init) {
		if _, isGenerated := m.Node.(*syntax.Annotation); !isGenerated {
			continue
		}
		a.state = blank
		a.afterSuper(&c)
		a.eachUnassignedField(a.state, func(v *types.Var) {
			if lombok.AssignsNothing(m) && !a.initializerMoves(v) {
				a.ErrorAt(m.NameSpan, "var.might.not.have.been.initialized", "this constructor does not assign the final field '%s'", v.Name)
			}
		})
	}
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
