package lint

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file has the places where the heap may be polluted (JLS 4.12.2).

// javac's key for an unchecked conversion or cast is that of the error for types that do not fit.
const uncheckedConversion = "prob.found.req"

// conversion checks an expression against its target (JLS 5.1.9).
func (l *linter) conversion(e syntax.Expr) {
	target := l.TargetTypeOf(e)
	if _, isParen := e.(*syntax.Paren); isParen || target == nil {
		return
	}
	l.convert(e, l.TypeOf(e), target)
	l.escapingVarargs(e, target)
}

func isUnchecked(from, to types.Type) bool {
	return from != to && !types.HasUnknown(to) && types.Proper(to) && types.Strict(from, to).Unchecked
}

func (l *linter) convert(at syntax.Node, from, to types.Type) {
	if isUnchecked(from, to) {
		l.warn(Unchecked, at, uncheckedConversion, "the conversion of %s to %s is unchecked", from, to)
	}
}

func (l *linter) forEach(s *syntax.ForEach) {
	t := types.Capture(types.UpperBound(l.TypeOf(s.X)))
	if array, ok := t.(*types.Array); ok {
		l.convert(s.X, array.Elem, l.TypeOf(s.Var.Type))
	} else if iterable := types.AsSuper(t, l.Universe.Class(types.IterableClass)); iterable != nil && len(iterable.Args) == 1 {
		l.convert(s.X, l.Universe.ArgumentBound(iterable.Args[0]), l.TypeOf(s.Var.Type))
	}
}

// uncheckedCast follows JLS 5.1.6.2.
func (l *linter) uncheckedCast(e *syntax.Cast, from, to types.Type) {
	if l.wants(Unchecked) && from != types.Null && l.Universe.Castable(from, to).Yes() && (types.CheckedCast(l.Universe.Box(from), to).No() || narrowsArgument(from, to)) {
		l.warn(Unchecked, e.X, uncheckedConversion, "the cast of %s to %s cannot be checked at run time", from, to)
	}
}

// narrowsArgument reports whether a cast fixes a type argument that was open: one that was a wildcard, or one of the
// class around an inner class. javac warns of these even where the subclass makes them safe.
func narrowsArgument(from, to types.Type) bool {
	sub, ok := to.(*types.ClassType)
	if !ok || types.Reifiable(to) || types.Doubtful(from) || types.Doubtful(to) || types.Subtype(from, to).Yes() {
		return false
	}
	if len(sub.Args) == 0 && types.Subtype(types.ImpliedSubtype(from, sub.Sym), to).No() {
		return true
	}
	super, ok := from.(*types.ClassType)
	if !ok || !super.Parameterized() {
		return false
	}
	view := types.AsSuper(to, super.Sym)
	return view != nil && types.Subtype(super, view).No()
}

// uncheckedAssignment checks the target of an assignment (JLS 4.8).
func (l *linter) uncheckedAssignment(target syntax.Expr) {
	field, ok := l.Referent(target).(*types.Var)
	if !ok || field.Kind != types.Field || field.Owner == nil || !l.wants(Unchecked) {
		return
	}
	var qualifier syntax.Expr
	if s, ok := target.(*syntax.Select); ok {
		qualifier = s.X
	}
	if isRawView(l.siteOf(target, qualifier, field.Owner), field.Owner, &field.Entity) && erasureChanges(field.Type) {
		l.warn(Unchecked, target, "unchecked.assign.to.var", "the assignment to %s is unchecked, since it goes through the raw type %s", field.Name, field.Owner)
	}
}

func erasureChanges(t types.Type) bool {
	return !types.HasUnknown(t) && !types.Identical(t, types.Erasure(t))
}

func isRawView(site types.Type, owner *types.Class, member *types.Entity) bool {
	view := types.View(site, owner, member)
	return view != nil && view.IsRaw()
}

// siteOf returns the type through which a member of owner is used. The qualifier may be nil.
func (l *linter) siteOf(use syntax.Node, qualifier syntax.Expr, owner *types.Class) types.Type {
	if qualifier != nil {
		return l.TypeOf(qualifier)
	}
	for _, class := range slices.Backward(l.Classes) {
		if class.Node.Span().Encloses(use.Span()) && class.Inherits(owner) {
			return class.Type()
		}
	}
	return types.Invalid
}

// receiverOf returns the type whose member an invocation's method is.
func (l *linter) receiverOf(e syntax.Expr, inv *info.Invocation) types.Type {
	switch e := e.(type) {
	case *syntax.Call:
		return l.siteOf(e, e.X, inv.Method.Owner)
	case *syntax.MethodRef:
		t := l.TypeOf(e.X)
		_, function := l.ImplementedBy(e)
		if class, ok := t.(*types.ClassType); ok && class.IsRaw() && inv.Reference == info.UnboundReference && len(function.Params) > 0 {
			return function.Params[0] // JLS 15.13.1
		} else if inv.Reference != info.ConstructorReference {
			return t
		}
	case *syntax.New:
		if generic, ok := e.Type.(*syntax.GenericType); ok && len(generic.Args) == 0 {
			return types.Invalid
		}
	}
	return inv.Result
}

// uncheckedInvocation follows JLS 4.8, 15.12.2.6 and 15.12.4.2.
func (l *linter) uncheckedInvocation(e syntax.Expr, inv *info.Invocation, args []syntax.Expr) {
	m := inv.Method
	if last := len(args) - 1; m.Is(types.Varargs) && !inv.Spread && last >= 0 && !types.Mentions(m.Params[last], isTypeVariable) {
		l.passedOn[args[last]] = true
	}
	if m.Owner != nil && isRawView(l.receiverOf(e, inv), m.Owner, &m.Entity) && slices.ContainsFunc(m.Params, erasureChanges) {
		l.warn(Unchecked, e, "unchecked.call.mbr.of.raw.type", "the call of %s is unchecked, since it goes through the raw type %s", m, m.Owner)
	}
	if inv.Unchecked || l.inferredUnchecked(e, inv, args) {
		l.warn(Unchecked, e, "unchecked.meth.invocation.applied", "%s is applied by an unchecked conversion, so its result is erased", lookup.Describe(m))
	}
	if inv.Spread && !m.Is(types.SafeVarargs) && !types.Reifiable(inv.Params[len(inv.Params)-1]) {
		l.warn(Unchecked, e, "unchecked.generic.array.creation", "the arguments of %s go into an array of type %s, which cannot be checked", m, inv.Params[len(inv.Params)-1])
	}
	if r, ok := e.(*syntax.MethodRef); ok && !inv.Unchecked {
		_, function := l.ImplementedBy(r)
		l.convert(e, inv.Result, function.Result)
	}
}

// inferredUnchecked reports whether an invocation needs an unchecked conversion once its type arguments are known,
// though it did not to be applicable.
func (l *linter) inferredUnchecked(e syntax.Expr, inv *info.Invocation, args []syntax.Expr) bool {
	for i, arg := range args {
		if isUnchecked(l.TypeOf(arg), inv.Formal(i)) {
			return true
		}
	}
	m := inv.Method
	if len(inv.TypeArgs) == 0 || len(inv.TypeArgs) != len(m.TypeParams) {
		return false
	}
	given := types.Substitution{Vars: m.TypeParams, Args: inv.TypeArgs}
	for i, param := range m.TypeParams {
		if slices.ContainsFunc(types.Components(given.Apply(param.Bound())), func(bound types.Type) bool { return isUnchecked(inv.TypeArgs[i], bound) }) {
			return true
		}
	}
	// As in "List<String>[] a = list.toArray(new List[0])".
	_, isArray := m.Result.(*types.Array)
	return isArray && types.MentionsVars(m.Result, m.TypeParams) && l.TargetTypeOf(e) != nil && isUnchecked(inv.Result, l.TargetTypeOf(e))
}

// uncheckedOverride follows JLS 8.4.5 and 8.4.8.3.
func (l *linter) uncheckedOverride(decl *syntax.MethodDecl, m, other *types.Method) {
	inherited := types.SignatureIn(m.Owner.Type(), other)
	if adapted, ok := m.Adapt(&inherited); ok {
		inherited = adapted
	}
	if !types.IsPrimitive(m.Result) && m.ReturnSubstitutable(&inherited).Yes() && types.Subtype(m.Result, inherited.Result).No() && !types.Reifiable(inherited.Result) {
		l.warn(Unchecked, decl, "override.unchecked.ret", "%s returns %s where %s is needed, which is unchecked", m, m.Result, inherited.Result)
	}
	for _, t := range m.Throws {
		if types.IsChecked(t) && types.Handles(inherited.Throws, t).No() && types.Handles(types.EraseAll(inherited.Throws), t).Yes() {
			l.warn(Unchecked, decl, "override.unchecked.thrown", "%s throws %s, which the method that it overrides allows only when erased", m, t)
		}
	}
}

// variableArity checks the last parameter of a method that has "..." (JLS 8.4.1, 9.6.4.7).
func (l *linter) variableArity(decl *syntax.MethodDecl, m *types.Method) {
	array, ok := m.Params[len(m.Params)-1].(*types.Array)
	switch {
	case !ok || types.HasUnknown(array):
	case m.Is(types.SafeVarargs) && types.Reifiable(array):
		l.warn(Varargs, decl, "varargs.redundant.trustme.anno", "@SafeVarargs is not needed, since %s is known at run time", array.Elem)
	case !m.Is(types.SafeVarargs) && !types.Reifiable(array):
		// javac points at the first parameter.
		l.warn(Unchecked, decl.Params[0], "unchecked.varargs.non.reifiable.type",
			"the array of %s that %s takes cannot be checked at run time; add @SafeVarargs if it is only read", array.Elem, m)
	}
}

// escapingVarargs checks an expression that is assigned, passed, returned or cast. A method that claims to be safe
// should keep its array to itself.
func (l *linter) escapingVarargs(e syntax.Expr, target types.Type) {
	array := e
	if call, ok := e.(*syntax.Call); ok && call.Name.Name == names.Clone && call.X != nil {
		array = call.X
	}
	v, ok := l.Referent(array).(*types.Var)
	if !ok || l.passedOn[e] || v.Kind != types.Parameter || v.Method == nil || !v.Method.Is(types.SafeVarargs) || types.Reifiable(v.Type) {
		return
	}
	// As in javac, nothing is said of one that is annotated, or that a type variable is inferred from.
	if decl, ok := v.Node.(*syntax.VarDecl); ok && decl.Varargs && target != v.Type && !l.annotatesType(decl) {
		l.warn(Varargs, e, "varargs.unsafe.use.varargs.param", "the array %s leaves a method with @SafeVarargs here, and may pollute the heap", v.Name)
	}
}

func (l *linter) annotatesType(decl *syntax.VarDecl) bool {
	return slices.ContainsFunc(decl.Annotations, func(a *syntax.Annotation) bool {
		class, ok := l.Referent(a.Type).(*types.Class)
		return !ok || slices.Contains(class.Meta().Targets, "TYPE_USE")
	})
}
