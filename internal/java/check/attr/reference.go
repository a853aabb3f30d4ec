package attr

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A reference is a method reference whose qualifier has been attributed (JLS 15.13).
type reference struct {
	node     *syntax.MethodRef
	env      *lookup.Env
	receiver qualifier
	search
	// exact is the type of the one method that it can mean, if there is just one (JLS 15.13.1).
	exact *types.Signature
}

func (c *inference) reference(e *syntax.MethodRef) *reference {
	r := &reference{node: e, env: c.env}
	r.at, r.exhaustive = e, true
	if e.Name.Name == names.Init {
		c.constructorReference(r)
	} else {
		r.receiver = c.exprs.qualifier(e.X)
		c.overloads.memberCandidates(&r.search, r.receiver, e.Name.Name)
		if array, ok := r.site.(*types.Array); ok && e.Name.Name == names.Clone {
			clone := *r.candidates[0]
			clone.Flags, clone.Signature = types.Public, types.Signature{Result: array}
			r.candidates = []*types.Method{&clone}
		}
	}
	r.typeArgs = c.exprs.typeArguments(e.TypeArgs)
	if len(r.candidates) == 0 && !r.open {
		c.resolver.Record(c.env, lookup.Found{Problem: lookup.Absent}, lookup.Use{At: e, Name: &e.Name, What: "method", Within: types.ClassOf(r.site)})
		r.open = true
	}
	c.findExact(r)
	return r
}

func (c *inference) constructorReference(r *reference) {
	e := r.node
	m := c.resolver.Instantiated(c.env, e.X)
	r.receiver, r.site, r.open = qualifier{kind: aType, typ: m.Type}, m.Type, true
	switch t := m.Type.(type) {
	case *types.Array:
		if !types.Reifiable(t) {
			c.in.Errorf(e.X, "generic.array.creation", "an array of %s cannot be made, since that type is generic", t.Elem)
		}
		r.candidates = []*types.Method{{
			Entity:    types.Entity{Name: names.Init, Flags: types.Public | types.Static | types.Implicit},
			Signature: types.Signature{Params: []types.Type{types.Int}, Result: t}, Owner: c.universe.Class(types.ObjectClass),
		}}
		r.open = r.candidates[0].Owner == nil
	case *types.ClassType:
		if !c.exprs.checkInstantiable(e.X, e.X, t, false) {
			return
		}
		if r.diamond = len(t.Args) == 0 && len(t.Sym.TypeParams) > 0; r.diamond {
			r.site = types.Instance(m.Outer(), t.Sym, types.AsTypes(t.Sym.TypeParams))
			if len(e.TypeArgs) > 0 {
				c.in.Errorf(e.X, "invalid.mref", "a constructor cannot be given type arguments while those of its class are inferred")
			}
		}
		c.exprs.checkEnclosingInstance(e, t.Sym, false)
		r.candidates, r.open = t.Sym.Named(names.Init), t.Sym.Is(types.Partial)
	case *types.Unknown:
	default:
		c.in.Errorf(e.X, "type.found.req", "%s is not a class or an array type", t)
	}
}

func (c *inference) findExact(r *reference) {
	var only *types.Method
	for _, m := range r.candidates {
		if !c.overloads.accessible(&r.search, m) {
			continue
		}
		if only != nil && !only.OverrideEquivalent(&m.Signature) {
			return
		}
		only = cmp.Or(only, m)
	}
	// Unlike the JLS, javac takes a raw qualifier to make a reference inexact, and a generic method even with type arguments.
	class, _ := r.receiver.typ.(*types.ClassType)
	if only == nil || r.open || only.Is(types.Varargs) || len(only.TypeParams) > 0 || r.receiver.kind == aType && class != nil && class.IsRaw() {
		return
	}
	var inv invocation
	if c.overloads.prepare(&inv, &r.search, only, false) == nil && len(inv.sig.TypeParams) == 0 {
		c.exprs.adjustResult(&inv, r.site)
		r.exact, r.candidates = &inv.sig, []*types.Method{only}
	}
}

// takesReceiver reports whether the function's first parameter may stand for the receiver.
func (r *reference) takesReceiver() bool {
	return r.receiver.kind == aType && r.node.Name.Name != names.Init
}

// reduceReference follows JLS 15.13.2 and 18.2.1.
func (c *inference) reduceReference(op operand, r *reference, target types.Type, s *session) *mismatch {
	if isOpen(target, s) {
		if s != nil {
			s.stuck = append(s.stuck, constraint{op, target})
		}
		return nil
	}
	outside := c.env
	c.env = r.env
	defer func() { c.env = outside }()
	if target = types.Follow(target); unknownFunction(target) {
		c.bindReference(r, r.onlyCandidate(), s)
		types.Taint(target)
		return nil
	}
	ground := types.WithoutWildcards(target)
	sig, why := c.functionFor(r.node, ground, s)
	switch {
	case why != nil:
		c.bindReference(r, nil, s)
		return why
	case ground != target && !wellFormed(ground):
		c.bindReference(r, nil, s)
		return c.refuse(r.node, s, "%s has no function type, since %s is not within its bounds", target, ground)
	case r.exact == nil && s == nil:
		if r.open || r.arityFits(len(sig.Params)) {
			return nil
		}
		return c.refuse(r.node, s, "no %s takes %d arguments", r.node.Name.Name, len(sig.Params))
	case r.exact == nil && !allProper(sig.Params):
		s.stuck = append(s.stuck, constraint{op, target})
		return nil
	}
	if s != nil {
		s.results = append(s.results, result{node: op.node, typ: ground, functional: true})
		c.checkFunctionAccess(r.node, ground, &sig)
	}
	if r.exact != nil {
		return c.reduceExact(r, &sig, s)
	}
	return c.reduceInexact(r, &sig, s)
}

// arityFits reports whether the reference is potentially compatible with a function (JLS 15.12.2.1).
func (r *reference) arityFits(count int) bool {
	return slices.ContainsFunc(r.candidates, func(m *types.Method) bool {
		if r.takesReceiver() && !m.Is(types.Static) {
			return count > 0 && arityFits(m, count-1, m.Is(types.Varargs))
		}
		return arityFits(m, count, m.Is(types.Varargs))
	})
}

// bindReference records the method, which is nil if it could not be chosen.
func (c *inference) bindReference(r *reference, m *types.Method, s *session) {
	if s == nil {
		return
	}
	if m == nil && r.exact != nil {
		m = r.candidates[0]
	}
	array, onArray := r.site.(*types.Array)
	switch name := &r.node.Name; {
	case onArray && name.Name == names.Init:
	case onArray && name.Name == names.Clone:
		c.in.SetSymbol(name.Number, arrayClone(array))
	case m == nil:
		c.in.Unbound(name.Span())
	default:
		c.in.SetSymbol(name.Number, m)
		switch r.receiver.kind {
		case aSuper:
			c.exprs.checkSuperCall(&r.search, r.node.X, m)
		case anExpression:
			c.exprs.checkSiteAccess(r.site, m, r.node)
		}
		if class, ok := r.receiver.typ.(*types.ClassType); ok && r.takesReceiver() && m.Is(types.Static) && len(class.Args) > 0 {
			c.in.Errorf(r.node.X, "invalid.mref", "%s is static, so its class takes no type arguments here", lookup.Describe(m))
		}
	}
}

func (c *inference) reduceExact(r *reference, sig *types.Signature, s *session) *mismatch {
	m, given := r.candidates[0], sig.Params
	c.bindReference(r, m, s)
	exact := *r.exact
	if r.takesReceiver() && !m.Is(types.Static) {
		if len(given) != len(exact.Params)+1 {
			return c.refuse(r.node, s, "%s needs a receiver and %d arguments, but the function has %d parameters", lookup.Describe(m), len(exact.Params), len(given))
		}
		if types.IsPrimitive(given[0]) || types.Strict(given[0], r.receiver.typ).No() {
			return c.mismatched(r.node, given[0], r.receiver.typ, s)
		}
		if m.Name == names.GetClass && len(m.Params) == 0 && types.Proper(given[0]) {
			exact.Result = c.universe.Parameterize(types.ClassClass, &types.Wildcard{Bound: types.Erasure(given[0])})
		}
		given = given[1:]
	} else if m.Is(types.Static) && r.receiver.kind != aType {
		return c.refuse(r.node, s, "%s is static, so it must be named through its class", lookup.Describe(m))
	}
	if len(given) != len(exact.Params) {
		return c.refuse(r.node, s, "%s takes %d arguments, but the function has %d parameters", lookup.Describe(m), len(exact.Params), len(given))
	}
	inv := invocation{method: m, sig: exact}
	for i, param := range exact.Params {
		switch conversion := c.universe.Loose(asArgument(given[i], s), param); {
		case conversion.No():
			return c.mismatched(r.node, given[i], param, s)
		case conversion.Unchecked:
			if inv.unchecked = true; !m.IsConstructor() {
				exact.Result = types.Erasure(exact.Result)
			}
		}
	}
	c.recordReference(r, &inv, exact.Result, exact.Throws, s)
	return c.referenceResult(r, m, exact.Result, exact.Throws, sig, false, s)
}

// asArgument returns what an exact reference is given for a parameter of its function type. While applicability is tested,
// javac infers nothing through the bound of a wildcard there: it takes the variables in it for type parameters.
func asArgument(param types.Type, s *session) types.Type {
	class, ok := param.(*types.ClassType)
	if !ok || !class.HasWildcards() || s != nil && s.late > 0 {
		return param
	}
	args := slices.Clone(class.Args)
	for i, arg := range args {
		if _, wild := arg.(*types.Wildcard); wild {
			args[i] = types.Declared(arg)
		}
	}
	return types.Instance(class.Outer(), class.Sym, args)
}

// referenceResult checks what the method returns and throws against the function type (JLS 15.13.2). Nested tells that
// the reference is part of a generic call.
func (c *inference) referenceResult(r *reference, m *types.Method, returned types.Type, throws []types.Type, sig *types.Signature, nested bool, s *session) *mismatch {
	switch {
	case sig.Result == types.Void:
	case !types.Inferred(returned):
		// The JLS captures the result first. javac does not, so "map(Object::getClass)" keeps its wildcard.
		// That of a generic method counts twice, so that a wildcard there bounds a variable by two captures.
		views := []types.Type{returned}
		if len(m.TypeParams) > 0 {
			views = append(views, types.Capture(returned))
		}
		for _, view := range views {
			if !c.solver.Holds(c.universe.Loose(view, sig.Result)) {
				return c.mismatched(r.node, returned, sig.Result, s)
			}
		}
	case nested && !c.solver.ReferenceResult(returned, sig.Result), !nested && !c.solver.Result(returned, sig.Result):
		return c.mismatched(r.node, returned, sig.Result, s)
	}
	if s == nil || len(throws) == 0 && len(sig.Throws) == 0 {
		return nil
	}
	if !allProper(throws) && allProper(sig.Throws) {
		// A thrown variable that is also the result must wait for the outer call. Until then it can be anything.
		if i := slices.Index(throws, returned); i >= 0 && !types.Proper(sig.Result) && !types.Proper(returned) {
			throws = slices.Replace(slices.Clone(throws), i, i+1, types.Declared(returned))
		}
		c.resolve(s, throws...)
	}
	solved := make([]types.Type, len(throws))
	for i, t := range throws {
		solved[i] = types.Solved(t)
	}
	if t := c.boundThrown(solved, sig.Throws, r.exact != nil && s.late == 0); t != nil {
		c.in.Errorf(r.node, "incompatible.thrown.types.in.mref", "the method can throw %s, which the function type does not allow", t)
	}
	return nil
}

// reduceInexact runs the two searches of JLS 15.13.1. The parameters of sig are proper.
func (c *inference) reduceInexact(r *reference, sig *types.Signature, s *session) *mismatch {
	first := r.search
	for _, param := range sig.Params {
		first.args = append(first.args, operand{node: r.node, typ: types.Capture(types.Solved(param))})
	}
	var direct, unbound choice
	c.overloads.choose(&first, &direct)
	unbound.problem = lookup.Absent
	second := first
	if r.takesReceiver() && len(first.args) > 0 {
		receiver := first.args[0].typ
		if !types.IsPrimitive(receiver) && types.Strict(receiver, types.Erasure(r.receiver.typ)).Possible() {
			if class, ok := r.receiver.typ.(*types.ClassType); ok && class.IsRaw() {
				if view := types.AsSuper(memberSite(receiver), class.Sym); view != nil {
					second.site = view
				} else {
					second.site = withUnknownArguments(class.Sym)
				}
			}
			second.args = first.args[1:]
			if types.Strict(receiver, r.receiver.typ).Possible() {
				c.overloads.choose(&second, &unbound)
			}
		}
	}
	r.settleDoubt(&direct, &unbound, first.args)
	chosen, why := r.pick(&direct, &unbound)
	if c.in.Watcher != nil && s != nil && chosen == &direct {
		c.overloads.explain(&r.node.Name, &first, chosen)
	} else if c.in.Watcher != nil && s != nil && chosen == &unbound {
		c.overloads.explain(&r.node.Name, &second, chosen)
	}
	if chosen == nil {
		c.bindReference(r, nil, s)
		if why == "" {
			types.Taint(sig.Result)
			c.boundThrown(unknownThrows, sig.Throws, false)
			return nil
		}
		return c.refuse(r.node, s, "%s, for the arguments (%s)", why, describeArguments(first.args))
	}
	c.bindReference(r, chosen.method, s)
	if chosen == &unbound {
		c.exprs.adjustResult(&chosen.invocation, first.args[0].typ)
	} else {
		c.exprs.adjustResult(&chosen.invocation, r.site)
	}
	nested := len(s.vars) > 0
	returned, throws, _ := c.invoke(&chosen.invocation, loose, s)
	c.recordReference(r, &chosen.invocation, returned, throws, s)
	if s.failed {
		types.Taint(sig.Result)
		return nil
	}
	return c.referenceResult(r, chosen.method, returned, throws, sig, nested, s)
}

// pick returns the search whose method is meant or, with nil, why there is none. No reason means that it is not known.
func (r *reference) pick(direct, unbound *choice) (*choice, string) {
	isStatic := func(found *choice) bool { return found.method.Is(types.Static) }
	// An ambiguous search still rules the other out, unless its methods are of the wrong kind.
	could := func(found *choice, static bool) bool {
		return found.problem == lookup.None && isStatic(found) == static ||
			found.problem == lookup.Ambiguous && (isStatic(found) == static || found.rival.Is(types.Static) == static)
	}
	name := "method " + r.node.Name.Name.String()
	if r.node.Name.Name == names.Init {
		name = "constructor"
	}
	switch {
	case direct.problem == lookup.Unknown || unbound.problem == lookup.Unknown:
		return nil, ""
	case !r.takesReceiver() && direct.problem == lookup.None:
		if isStatic(direct) && r.receiver.kind != aType {
			return nil, name + " is static, so it must be named through its class"
		}
		return direct, ""
	case r.takesReceiver() && direct.problem == lookup.None && isStatic(direct) && !could(unbound, false):
		return direct, ""
	case unbound.problem == lookup.None && !isStatic(unbound) && !could(direct, true):
		return unbound, ""
	case direct.problem == lookup.Ambiguous || unbound.problem == lookup.Ambiguous || could(direct, true):
		return nil, name + " is ambiguous"
	case direct.problem == lookup.None:
		return nil, name + " is not static, and has no receiver"
	case direct.problem == lookup.Inaccessible || unbound.problem == lookup.Inaccessible:
		return nil, name + " is not accessible"
	}
	return nil, "no " + name + " fits"
}
