package lint

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// member checks "x.name". As in javac, a warning is on the line of the dot.
func (l *linter) member(x syntax.Expr, name *syntax.Ident, dot source.Pos) {
	s := l.SymbolOf(name)
	if s == nil {
		return
	}
	var at syntax.Node = name
	if dot+1 != name.Start {
		at = &syntax.Base{Start: dot, End: name.End}
	}
	l.use(at, name, s)
	if _, isClass := s.(*types.Class); isClass || !s.Base().Is(types.Static) || !l.wants(Static) {
		return
	}
	switch l.Referent(x).(type) {
	case *types.Class, *types.TypeVar, *types.Package:
		return
	}
	switch owner := lookup.OwnerOf(s); {
	case types.IsUnknown(l.TypeOf(x)):
	case owner.Is(types.Anonymous):
		l.warn(Static, at, "static.not.qualified.by.type2", "%s is static, and should not be used through an expression", lookup.Describe(s))
	default:
		l.warn(Static, at, "static.not.qualified.by.type", "%s is static, and should be named through its class and not an expression", lookup.Describe(s))
	}
}

func (l *linter) call(e *syntax.Call) {
	m, _ := l.SymbolOf(&e.Name).(*types.Method)
	l.invocation(e, m, e.Args)
	if !l.walking {
		return
	}
	if e.X == nil {
		l.visit(&e.Name)
		l.yield(e)
	} else {
		l.Inspect(e.X, l.visitor)
		l.member(e.X, &e.Name, e.Dot)
	}
	l.rawTypes(e.TypeArgs...)
	l.visitAll(e.TypeArgs)
	l.visitAll(e.Args)
}

func (l *linter) reference(e *syntax.MethodRef) {
	m, _ := l.SymbolOf(&e.Name).(*types.Method)
	l.Inspect(e.X, l.visitor)
	l.use(e, &e.Name, l.SymbolOf(&e.Name))
	l.invocation(e, m, nil)
	l.rawQualifier(e)
	l.rawTypes(e.TypeArgs...)
	l.visitAll(e.TypeArgs)
}

// creation checks a *New, a *ConstructorCall or an *EnumConstant.
func (l *linter) creation(e syntax.Expr) {
	m, ok := l.SymbolOf(e).(*types.Method)
	if !ok {
		return
	}
	l.deprecated(l.Underline(e), m)
	switch e := e.(type) {
	case *syntax.New:
		if l.invocation(e, m, e.Args); e.Body != nil {
			l.deprecated(l.Underline(e.Body), m)
		}
	case *syntax.ConstructorCall:
		l.invocation(e, m, e.Args)
	case *syntax.EnumConstant:
		l.invocation(e, m, e.Args)
	}
}

// invocation checks any use of a method, which is nil if it is not known.
func (l *linter) invocation(e syntax.Expr, m *types.Method, args []syntax.Expr) {
	if m == nil {
		return
	}
	if m.Is(types.Varargs) && len(args) == len(m.Params) && len(args) > 0 {
		l.inexactVarargs(m, args[len(args)-1])
	}
	if len(args) > 0 {
		l.identityArgument(m, args[0])
	}
	if inv := l.InvocationOf(e); inv != nil && l.wants(Unchecked|Varargs) {
		l.uncheckedInvocation(e, inv, args)
	}
}

// inexactVarargs checks a last argument that could be the array or its only element.
func (l *linter) inexactVarargs(m *types.Method, last syntax.Expr) {
	array, ok := m.Params[len(m.Params)-1].(*types.Array)
	if !ok || types.Mentions(array, isTypeVariable) && l.TypeOf(last) != types.Null || m.SignaturePolymorphic() {
		return
	}
	t := l.TypeOf(last)
	if types.Subtype(t, types.Erasure(array)).Yes() && types.Strict(t, types.Erasure(array.Elem)).Yes() && !types.Identical(types.Erasure(t), types.Erasure(array)) {
		l.warn(Unnamed, last, "inexact.non-varargs.call", "this is passed as the whole array of %s; cast it to %s or to %s to say which is meant", m, array, array.Elem)
	}
}

func isTypeVariable(t types.Type) bool {
	_, ok := t.(*types.TypeVar)
	return ok
}

// hasTypeAnnotation reports whether there is one anywhere in a written type.
func hasTypeAnnotation(written syntax.Expr) (found bool) {
	syntax.Inspect(written, func(n syntax.Node) bool {
		_, isAnnotation := n.(*syntax.Annotation)
		found = found || isAnnotation
		return !found
	})
	return found
}

func (l *linter) cast(e *syntax.Cast) {
	from, to := l.TypeOf(e.X), l.TypeOf(e.Type)
	if !l.wants(Cast|Unchecked|Varargs) || types.HasUnknown(from) || types.HasUnknown(to) {
		return
	}
	switch x := syntax.Unparen(e.X).(type) {
	case *syntax.Lambda, *syntax.MethodRef:
		return
	case *syntax.Call:
		if m, ok := l.SymbolOf(&x.Name).(*types.Method); ok && m.SignaturePolymorphic() {
			l.uncheckedCast(e, m.Result, to)
			return
		}
	}
	if types.Same(from, to).Yes() && !hasTypeAnnotation(e.Type) {
		l.warn(Cast, e, "redundant.cast", "this already has the type %s, so the cast does nothing", to)
	}
	l.uncheckedCast(e, from, to)
	l.escapingVarargs(e.X, to)
}

func (l *linter) division(at syntax.Node, op syntax.Operator, x, y syntax.Expr) {
	if op != syntax.Div && op != syntax.Rem {
		return
	}
	if divisor := l.ValueOf(y); divisor.Integral() && divisor.Int() == 0 && types.Unbox(l.TypeOf(x)).Integral() {
		l.warn(DivZero, y, "div.zero", "this divides by zero")
	}
}

func (l *linter) assignment(e *syntax.Assign) {
	if e.Op == syntax.NoOp {
		l.uncheckedAssignment(syntax.Unparen(e.X))
		return
	}
	l.division(e, e.Op, e.X, e.Y)
	// JLS 15.26.2 casts the result back silently.
	to, toPrimitive := l.TypeOf(e.X).(*types.Primitive)
	from, fromPrimitive := l.TypeOf(e.Y).(*types.Primitive)
	if toPrimitive && fromPrimitive && to.Numeric() && from.Numeric() && l.IsConstant(e.Y) != types.Maybe &&
		types.Subtype(from, to).No() && !l.ValueOf(e.Y).Fits(constant.KindOf(to.Kind)) {
		l.warn(LossyConversions, e.Y, "possible.loss.of.precision", "'%s=' converts %s to %s without a cast, and may lose information", e.Op, from, to)
	}
}
