package refactor

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A survey finds the effects of one piece of code.
type survey struct {
	*file
	root  syntax.Node
	found effects
	// inPlace tells that the code will not run earlier than it does, so that it can rely on the checks before it, apart
	// from those in moving.
	inPlace bool
	moving  syntax.Node
	// given is a variable's use that is taken not to be null.
	given syntax.Expr
	// isCallee tells that the code is a whole body, of which only what its caller can tell is wanted.
	isCallee bool
	// restless tells that a field may change between a check and a use. reliedOnRest tells that this mattered.
	restless, reliedOnRest bool
}

// effectsOf returns those of some code, wherever it is run.
func (f *file) effectsOf(nodes ...syntax.Node) effects { return survey{file: f}.of(nodes...) }

// effectsInPlace returns those of some code that is run where it stands, or later.
func (f *file) effectsInPlace(nodes ...syntax.Node) effects {
	return survey{file: f, inPlace: true}.of(nodes...)
}

func (s survey) of(nodes ...syntax.Node) (all effects) {
	for _, s.root = range nodes {
		own := s
		if own.Inspect(s.root, own.visit); own.reliedOnRest && own.found.alters() {
			own = s
			own.restless = true
			own.Inspect(s.root, own.visit)
		}
		all = all.and(own.found)
	}
	return all
}

func (s *survey) add(e effects) { s.found = s.found.and(e) }

func (s *survey) see(c cell) { s.add(effects{sees: []cell{c}}) }

// visit adds the effects of one node, and reports whether the nodes under it run with it.
func (s *survey) visit(n syntax.Node) bool {
	e := &s.found
	if x, ok := n.(syntax.Expr); ok && s.ValueOf(x).Valid() || s.isCallee && e.acts {
		return false
	} else if ok && isBox(s.TypeOf(x)) && s.mayBeUnboxed(x) {
		s.dereference(x)
	}
	switch n := n.(type) {
	case *syntax.Ident:
		s.name(n)
	case *syntax.Select:
		s.dereference(n.X)
	case *syntax.Index:
		s.see(elementsOf(s.TypeOf(n.X)))
		e.mayFail = e.mayFail || !s.isInBounds(n)
	case *syntax.Cast:
		from, to := s.TypeOf(n.X), s.TypeOf(n)
		e.mayFail = e.mayFail || !types.IsPrimitive(from) && !types.Subtype(from, to).Yes() && (types.IsPrimitive(to) || !s.isShown(n.X, to))
	case *syntax.Binary:
		s.operation(n.Op, n.X, n.Y, s.TypeOf(n))
	case *syntax.Assign:
		s.operation(n.Op, n.X, n.Y, s.TypeOf(n))
		s.store(n.X)
	case *syntax.Unary:
		if n.Op == syntax.Inc || n.Op == syntax.Dec {
			s.store(n.X)
		}
	case *syntax.Call:
		s.call(n)
	case *syntax.New:
		s.creation(n)
	case *syntax.ConstructorCall:
		s.add(s.constructing(n, n.Args))
		s.dereference(n.Outer)
	case *syntax.NewArray:
		e.creates = true
		e.mayFail = e.mayFail || slices.ContainsFunc(n.Dims, func(length syntax.Expr) bool { return !s.isSize(length) })
	case *syntax.ArrayInit:
		e.creates = true
	case *syntax.MethodRef:
		e.creates = true
		s.dereference(n.X)
	case *syntax.Lambda, *syntax.ClassDecl:
		s.add(effects{creates: true, reads: s.Captured(n)})
		return false
	case *syntax.Annotation:
		return false
	default:
		s.statement(n)
	}
	return true
}

func (s *survey) statement(n syntax.Node) {
	e := &s.found
	switch n := n.(type) {
	case *syntax.Switch:
		e.mayFail = e.mayFail || !types.IsPrimitive(s.TypeOf(n.Selector))
	case *syntax.Throw, *syntax.Assert:
		e.mayFail = true
	case *syntax.Return:
		e.jumps = true
	case *syntax.Break, *syntax.Continue, *syntax.Yield:
		target := s.TargetOf(n.(syntax.Stmt))
		e.jumps = e.jumps || target == nil || !s.root.Span().Encloses(target.Span())
	case *syntax.For, *syntax.While, *syntax.Do:
		e.loops = true
	case *syntax.ForEach:
		s.dereference(n.X)
		s.add(s.iterating(n))
	case *syntax.Try:
		e.acts = e.acts || len(n.Resources) > 0
	case *syntax.RecordPattern, *syntax.SynchronizedStmt, *syntax.BadExpr, *syntax.BadStmt:
		e.acts = true
	}
}

func isBox(t types.Type) bool { return !types.IsPrimitive(t) && types.Unbox(t) != nil }

func (s *survey) mayBeUnboxed(x syntax.Expr) bool {
	if target := s.TargetTypeOf(x); target != nil {
		return types.IsPrimitive(target)
	}
	switch parent := s.parents[x].(type) {
	case *syntax.VarDecl:
		return false
	case *syntax.Binary:
		if syntax.IsNull(parent.X) || syntax.IsNull(parent.Y) {
			return false
		}
	}
	return x != s.root
}

func (s *survey) dereference(x syntax.Expr) {
	s.found.mayMeetNull = s.found.mayMeetNull || s.isValue(x) && x != s.given && !s.isNonNull(x) && !s.isShown(x, nil)
}

// isSize reports whether a number is plainly not negative.
func (s *survey) isSize(x syntax.Expr) bool {
	if length, ok := x.(*syntax.Select); ok {
		_, isOfArray := s.TypeOf(length.X).(*types.Array)
		return isOfArray
	}
	return s.ValueOf(x).Valid() && s.ValueOf(x).Int() >= 0
}

func (s *survey) name(id *syntax.Ident) {
	switch v, isVar := s.SymbolOf(id).(*types.Var); {
	case s.SymbolOf(id) == nil:
		s.see(everything)
	case !isVar:
	case v.Is(types.Volatile):
		s.found.acts = true
	case v.Kind == types.Field && v.Owner != nil && v.Owner.BinaryName == "java.lang.System":
		// System.out is final, but can be set (JLS 17.5.4).
		s.see(cell{v.Name.String(), s.assume(id, "System."+v.Name.String()+" stays the same stream")})
	case v.Kind == types.Field && (!v.Is(types.Final) || s.isCallee && !v.Is(types.Static) && v.File != nil):
		s.see(s.work.cellOf(v))
	case !s.isCallee:
		s.add(effects{reads: []*types.Var{v}})
	}
}

func (s *survey) operation(op syntax.Operator, x, y syntax.Expr, result types.Type) {
	if op == syntax.Div || op == syntax.Rem {
		divisor := s.ValueOf(y)
		s.found.mayFail = s.found.mayFail || types.Unbox(result).Integral() && (!divisor.Valid() || divisor.Int() == 0)
	} else if op == syntax.Add && types.Unbox(result) == nil {
		s.add(s.consulting("toString", x, y)) // JLS 5.1.11
	}
}

func (s *survey) store(target syntax.Expr) {
	target = syntax.Unparen(target)
	if element, ok := target.(*syntax.Index); ok {
		// The store of an object is checked (JLS 10.5).
		s.add(s.changing(element.X, elementsOf(s.TypeOf(element.X))).and(effects{mayFail: !isPlainValue(s.TypeOf(element))}))
		return
	}
	v, ok := s.Referent(target).(*types.Var)
	if !ok {
		s.found.acts = true
		return
	}
	if (v.Kind != types.Field || v.Is(types.Final)) && !s.isCallee {
		s.add(effects{writes: []*types.Var{v}, handled: s.around(target, is[*syntax.Try]) != nil})
	}
	if v.Kind == types.Field {
		s.add(s.doneTo(qualifierOf(target), target, v, effects{fills: []cell{s.work.cellOf(v)}}))
	}
}

func qualifierOf(name syntax.Expr) syntax.Expr {
	if field, ok := name.(*syntax.Select); ok {
		return field.X
	}
	return nil
}

// changing returns the effects of changing an object.
func (s *survey) changing(object syntax.Expr, c cell) effects {
	if s.isNew(object) {
		return effects{}
	}
	return effects{changes: []cell{c}}
}

// doneTo puts what the use of a member fills in terms of the code at hand. The receiver may be nil.
func (s *survey) doneTo(receiver syntax.Expr, use syntax.Node, member types.Symbol, e effects) effects {
	switch {
	case len(e.fills) == 0 || s.isOnThis(receiver, use, member):
	case !member.Base().Is(types.Static) && s.isNew(receiver):
		e.fills = nil
	default:
		e.changes, e.fills = union(e.changes, e.fills), nil
	}
	return e
}

// isOnThis reports whether the use of a member is on the object that the code runs on.
func (f *file) isOnThis(receiver syntax.Expr, use syntax.Node, member types.Symbol) bool {
	switch x := receiver.(type) {
	case *syntax.This:
		return x.Qualifier == nil && !member.Base().Is(types.Static)
	case *syntax.Super:
		return x.Qualifier == nil && !member.Base().Is(types.Static)
	}
	return receiver == nil && !member.Base().Is(types.Static) && f.implicitClass(use, member) == f.classAround(use)
}

func (f *file) classAround(n syntax.Node) *types.Class {
	if decl := f.around(n, is[*syntax.ClassDecl]); decl != nil {
		c, _ := f.SymbolOf(decl).(*types.Class)
		return c
	}
	return nil
}

// implicitClass returns the innermost class around a simple name that has its member, or nil (JLS 15.12.1).
func (f *file) implicitClass(use syntax.Node, member types.Symbol) *types.Class {
	c, owner := f.classAround(use), ownerOf(member)
	for c != nil && c != owner && (owner == nil || member.Base().Is(types.Private) || !c.Inherits(owner)) {
		c = c.Outer
	}
	return c
}

// isNew reports whether an object is one that the code itself has made. Other code can reach it only through a write.
func (s *survey) isNew(x syntax.Expr) bool {
	origin := s.originOf(x)
	return origin != nil && s.root.Span().Encloses(origin.Span()) && !is[*syntax.ClassDecl](s.parents[s.parents[s.parents[origin]]])
}

// originOf returns the expression in this file that has made an object, or nil.
func (f *file) originOf(x syntax.Expr) syntax.Expr {
	for seen := map[*types.Var]bool{}; x != nil; {
		switch e := syntax.Unparen(x).(type) {
		case *syntax.New, *syntax.NewArray, *syntax.ArrayInit:
			return e
		case *syntax.Call:
			if m, ok := f.SymbolOf(&e.Name).(*types.Method); !ok || !isBuilder(m.Owner) || types.ClassOf(m.Result) != m.Owner {
				return nil
			}
			x = e.X
		default:
			v, ok := f.Referent(e).(*types.Var)
			if !ok || seen[v] || v.File != f.File || !f.EffectivelyFinal(v) || !is[*syntax.VarDecl](v.Node) {
				return nil
			}
			seen[v], x = true, v.Node.(*syntax.VarDecl).Init
		}
	}
	return nil
}

// isPlainValue reports whether the values of a type never change, and have no code of the program's.
func isPlainValue(t types.Type) bool {
	return types.IsPrimitive(t) || isBox(t) || types.IsClass(t, types.StringClass)
}

// isValue reports whether what stands before a dot is an expression, and no type, package or super.
func (f *file) isValue(x syntax.Expr) bool {
	switch x.(type) {
	case nil, *syntax.Super, *syntax.ArrayType, *syntax.GenericType, *syntax.PrimitiveType, *syntax.AnnotatedType:
		return false
	case *syntax.Ident, *syntax.Select:
		_, isVar := f.Referent(x).(*types.Var)
		return isVar || f.Referent(x) == nil
	}
	return true
}
