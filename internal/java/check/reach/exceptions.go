package reach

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

func (w *walker) throws(from syntax.Node, t types.Type) {
	switch {
	case types.Doubtful(t):
		w.throwsUnknown()
	case types.IsChecked(t):
		w.pending = append(w.pending, exception{from, t})
	}
}

func (w *walker) throwsUnknown() { w.pending = append(w.pending, exception{typ: types.Invalid}) }

// throwsDeclared adds the exceptions that attribution has recorded for n.
func (w *walker) throwsDeclared(n syntax.Node) {
	for _, t := range w.Thrown(n) {
		w.throws(n, t)
	}
}

// throwStmt knows that a catch parameter that is never assigned holds only what the try block throws (JLS 11.2.2).
func (w *walker) throwStmt(s *syntax.Throw) {
	if w.expr(s.X); w.mode == statementsOnly {
		return
	}
	if name, ok := syntax.Unparen(s.X).(*syntax.Ident); ok {
		v := w.SymbolOf(name)
		i := slices.IndexFunc(w.catches, func(c activeCatch) bool { return c.param == v })
		if v != nil && i >= 0 && !w.isAssignedIn(w.catches[i].clause.Body, v) {
			for _, t := range w.catches[i].caught {
				w.throws(s, t)
			}
			return
		}
	}
	t := w.TypeOf(s.X)
	if class := types.ClassOf(t); t != types.Null && (class == nil || !class.Extends(types.ThrowableClass)) {
		t = types.Invalid
	}
	w.throws(s, t)
}

func (w *walker) isAssignedIn(b *syntax.Block, v types.Symbol) (found bool) {
	syntax.Inspect(b, func(n syntax.Node) bool {
		if assign, ok := n.(*syntax.Assign); ok && w.Referent(assign.X) == v {
			found = true
		}
		return !found
	})
	return found
}

// requireDeclared reports the exceptions, pending since mark, that are not among those allowed, and drops them all.
func (w *walker) requireDeclared(mark int, allowed []types.Type, why string) {
	var last syntax.Node
	for _, e := range w.pending[mark:] {
		if e.from == last || types.IsUnknown(e.typ) || types.Handles(allowed, e.typ).Possible() {
			continue
		}
		last = e.from // Like javac, name only the first that a node throws.
		const unreported = "unreported.exception.need.to.catch.or.throw"
		switch from := e.from.(type) {
		case *syntax.ClassDecl:
			w.errorf(from, "unreported.exception.default.constructor",
				"the superclass's constructor throws %s, so this class needs a constructor that declares it", e.typ)
		case *syntax.MethodDecl:
			brace := from.Body.Span()
			brace.End = brace.Start + 1
			w.errorAt(brace, unreported, "the implicit 'super()' throws the checked exception %s, and %s", e.typ, why)
		case *syntax.VarDecl:
			w.errorf(from, "unreported.exception.implicit.close",
				"closing '%s' throws the checked exception %s, which is not caught, and %s", from.Name.Name, e.typ, why)
		default:
			w.errorf(from, unreported, "the checked exception %s is not caught, and %s", e.typ, why)
		}
	}
	w.pending = w.pending[:mark]
}
