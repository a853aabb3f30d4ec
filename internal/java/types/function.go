package types

import (
	"fmt"
	"slices"
)

// function is what makes an interface functional (JLS 9.8).
type function struct {
	// methods are the abstract methods, which are override-equivalent.
	methods []*Method
	problem string
	// rawProblem tells why the raw type is not functional, although the interface is.
	rawProblem string
}

// FunctionMethod returns the abstract method of a functional interface. For another class it returns nil and why.
func (c *Class) FunctionMethod() (*Method, string) {
	f := c.functionInfo()
	if f.problem != "" {
		return nil, f.problem
	}
	return f.methods[0], ""
}

func (c *Class) functionInfo() *function {
	if f := c.function.Load(); f != nil {
		return f
	}
	f := &function{}
	switch {
	case !c.Is(Interface) || c.Is(Annotation):
		f.problem = "it is not an interface"
	case c.Is(Sealed):
		f.problem = "it is sealed"
	default:
		f.methods, f.problem = singleAbstract(c.Type(), c.abstractMethods())
	}
	if f.problem == "" && c.generic && c.splitByErasure(f.methods[0]) {
		f.rawProblem = "without type arguments it has several abstract methods"
	}
	return publish(&c.function, f)
}

// splitByErasure reports whether c inherits an abstract method that only type arguments make one with its function's,
// or with a default method.
func (c *Class) splitByErasure(function *Method) bool {
	ancestors := c.Ancestors()
	for _, owner := range ancestors {
		for _, m := range owner.Members().Methods {
			covers := func(o *Method) bool { return (o == function || !o.Is(Abstract)) && o.SameErasure(&m.Signature) }
			declares := func(other *Class) bool { return slices.ContainsFunc(other.Named(m.Name), covers) }
			if m.Is(Abstract) && !MentionsAny(m.Params, IsUnknown) && !slices.ContainsFunc(ancestors, declares) {
				return true
			}
		}
	}
	return false
}

// singleAbstract checks that one method stands for all the abstract methods of site, and puts it first.
func singleAbstract(site Type, methods []*Method) ([]*Method, string) {
	if len(methods) == 0 {
		return nil, "it has no abstract method"
	}
	sigs := make([]Signature, len(methods))
	for i, m := range methods {
		if m.Name != methods[0].Name {
			return nil, fmt.Sprintf("it has both %s and %s as abstract methods", methods[0].Name, m.Name)
		}
		sigs[i] = SignatureIn(site, m)
	}
	best, _ := MergeAbstract(sigs)
	if best < 0 {
		return nil, fmt.Sprintf("it has several abstract methods named %s", methods[0].Name)
	}
	methods[0], methods[best] = methods[best], methods[0]
	return methods, ""
}

// abstractMethods returns those that are members of interface c, apart from the public methods of Object.
func (c *Class) abstractMethods() []*Method {
	var found []*Method
	ancestors := c.Ancestors()
	for _, owner := range ancestors {
		for _, m := range owner.Members().Methods {
			if !m.Is(Abstract) || m.Is(Duplicate) {
				continue
			}
			replaced := slices.ContainsFunc(ancestors, func(other *Class) bool {
				return slices.ContainsFunc(other.Named(m.Name), func(o *Method) bool {
					if other.Known == ObjectClass {
						return o.Is(Public) && m.SubsignatureOf(&o.Signature)
					}
					return o.Overrides(m, c)
				})
			})
			if !replaced {
				found = append(found, m)
			}
		}
	}
	return found
}

// FunctionType returns the function type of a functional interface type without wildcards, or of an intersection
// that has one (JLS 9.9). For another type it returns why there is none.
func FunctionType(t Type) (sig Signature, problem string) {
	var methods []*Method
	switch t := t.(type) {
	case *ClassType:
		f := t.Sym.functionInfo()
		if methods, problem = f.methods, f.problem; problem == "" && t.IsRaw() {
			problem = f.rawProblem
		}
	case *Intersection:
		methods, problem = intersectionFunction(t)
	default:
		problem = "it is not an interface"
	}
	if problem != "" {
		return Signature{}, problem
	}
	sig = SignatureIn(t, methods[0])
	for _, m := range methods[1:] {
		other := SignatureIn(t, m)
		adapted, ok := sig.Adapt(&other)
		if !ok {
			adapted = other.Erased()
		}
		if !slices.EqualFunc(sig.Throws, adapted.Throws, Identical) {
			sig.Throws = CommonThrows(sig.Throws, adapted.Throws)
		}
	}
	return sig, ""
}

func intersectionFunction(t *Intersection) ([]*Method, string) {
	var methods []*Method
	all := SuperClasses(t)
	for _, part := range t.Parts {
		if IsClass(part, ObjectClass) {
			continue
		}
		if !IsInterface(part) || ClassOf(part).Is(Annotation) {
			return nil, part.String() + " is not an interface"
		}
		for _, m := range ClassOf(part).abstractMethods() {
			overridden := slices.ContainsFunc(all, func(c *Class) bool {
				return slices.ContainsFunc(c.Named(m.Name), func(o *Method) bool { return c.Is(Interface) && o.Overrides(m, c) })
			})
			if !overridden && !slices.Contains(methods, m) {
				methods = append(methods, m)
			}
		}
	}
	return singleAbstract(t, methods)
}

// WithoutWildcards returns the non-wildcard parameterization of a functional interface type (JLS 9.9).
func WithoutWildcards(t Type) Type {
	switch t := t.(type) {
	case *Intersection:
		parts := make([]Type, len(t.Parts))
		for i, part := range t.Parts {
			parts[i] = WithoutWildcards(part)
		}
		return &Intersection{Parts: parts}
	case *ClassType:
		if !t.HasWildcards() {
			return t
		}
		ground := &ClassType{Sym: t.Sym, Args: slices.Clone(t.Args), outer: t.outer}
		for i, arg := range t.Args {
			if w, ok := arg.(*Wildcard); ok {
				ground.Args[i] = groundArgument(w, t.Sym.TypeParams[i].Bound(), t.Sym)
			}
		}
		return ground
	}
	return t
}

func groundArgument(w *Wildcard, declared Type, c *Class) Type {
	switch selfBounded := MentionsVars(declared, c.TypeParams); {
	case w.Bound == nil && selfBounded:
		return c.Universe().Object()
	case w.Bound == nil:
		return declared
	case w.Super || selfBounded || IsClass(declared, ObjectClass) || !Proper(w.Bound):
		return w.Bound
	}
	if both := Glb([]Type{declared, w.Bound}); both != nil {
		return both
	}
	return w.Bound
}
