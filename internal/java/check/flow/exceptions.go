package flow

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// An exception is a checked exception type that a node can throw. An unknown type stands for any number of them.
type exception struct {
	from syntax.Node
	typ  types.Type
}

func (a *analyzer) throws(from syntax.Node, t types.Type) {
	switch {
	case types.Doubtful(t):
		a.throwsUnknown()
	case types.IsChecked(t):
		a.pending = append(a.pending, exception{from, t})
	}
}

func (a *analyzer) throwsUnknown() { a.pending = append(a.pending, exception{typ: types.Invalid}) }

// throwsDeclared adds the exceptions that attribution has recorded for n.
func (a *analyzer) throwsDeclared(n syntax.Node) {
	for _, t := range a.Thrown(n) {
		a.throws(n, t)
	}
}

// throwStmt knows that a catch parameter that is never assigned holds only what the try block throws (JLS 11.2.2).
func (a *analyzer) throwStmt(s *syntax.Throw) {
	if name, ok := syntax.Unparen(s.X).(*syntax.Ident); ok {
		v := a.SymbolOf(name)
		i := slices.IndexFunc(a.catches, func(c activeCatch) bool { return c.param == v })
		if v != nil && i >= 0 && !a.isAssignedIn(a.catches[i].clause.Body, v) {
			for _, t := range a.catches[i].caught {
				a.throws(s, t)
			}
			return
		}
	}
	t := a.TypeOf(s.X)
	if class := types.ClassOf(t); t != types.Null && (class == nil || !class.Extends(types.ThrowableClass)) {
		t = types.Invalid
	}
	a.throws(s, t)
}

func (a *analyzer) isAssignedIn(b *syntax.Block, v types.Symbol) (found bool) {
	syntax.Inspect(b, func(n syntax.Node) bool {
		if assign, ok := n.(*syntax.Assign); ok && a.Referent(assign.X) == v {
			found = true
		}
		return !found
	})
	return found
}

// requireDeclared reports the exceptions, pending since mark, that are not among those allowed, and drops them all.
func (a *analyzer) requireDeclared(mark int, allowed []types.Type, why string) {
	for _, e := range a.pending[mark:] {
		if types.IsUnknown(e.typ) || types.Handles(allowed, e.typ).Possible() {
			continue
		}
		const unreported = "unreported.exception.need.to.catch.or.throw"
		switch from := e.from.(type) {
		case *syntax.ClassDecl:
			a.errorf(from, "unreported.exception.default.constructor",
				"the superclass's constructor throws %s, so this class needs a constructor that declares it", e.typ)
		case *syntax.MethodDecl:
			brace := from.Body.Span()
			brace.End = brace.Start + 1
			a.errorAt(brace, unreported, "the implicit 'super()' throws the checked exception %s, and %s", e.typ, why)
		case *syntax.VarDecl:
			a.errorf(from, "unreported.exception.implicit.close",
				"closing '%s' throws the checked exception %s, which is not caught, and %s", from.Name.Name, e.typ, why)
		default:
			a.errorf(from, unreported, "the checked exception %s is not caught, and %s", e.typ, why)
		}
	}
	a.pending = a.pending[:mark]
}
