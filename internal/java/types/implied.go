package types

// ImpliedSubtype returns the parameterization of class sub that a value of type s must have if it is an instance
// of sub. Type arguments that s does not determine are wildcards.
func ImpliedSubtype(s Type, sub *Class) *ClassType {
	found := map[*TypeVar]Type{}
	for _, c := range SuperClasses(s) {
		if declared := AsSuper(sub.Type(), c); declared != nil && c.generic {
			matchArgs(declared, AsSuper(s, c), found)
		}
	}
	var build func(t *ClassType) *ClassType
	build = func(t *ClassType) *ClassType {
		if t == nil {
			return nil
		}
		args := make([]Type, len(t.Args))
		for i, param := range t.Sym.TypeParams {
			if args[i] = found[param]; args[i] == nil {
				args[i] = Unbounded
			}
		}
		return Instance(build(t.outer), t.Sym, args)
	}
	return build(sub.Type())
}

// matchArgs finds what the type variables in pattern stand for in actual.
func matchArgs(pattern, actual Type, found map[*TypeVar]Type) {
	switch pattern := pattern.(type) {
	case *TypeVar:
		if old := found[pattern]; old == nil || old == Unbounded || isWildcard(old) && !isWildcard(actual) {
			found[pattern] = actual
		}
	case *Array:
		if a, ok := actual.(*Array); ok {
			matchArgs(pattern.Elem, a.Elem, found)
		}
	case *Wildcard:
		if w, ok := actual.(*Wildcard); ok && w.Super == pattern.Super && w.Bound != nil && pattern.Bound != nil {
			matchArgs(pattern.Bound, w.Bound, found)
		}
	case *ClassType:
		c, ok := actual.(*ClassType)
		if !ok || c.Sym != pattern.Sym || len(c.Args) != len(pattern.Args) {
			return
		}
		for i, arg := range pattern.Args {
			matchArgs(arg, c.Args[i], found)
		}
		if outer, actualOuter := pattern.Outer(), c.Outer(); outer != nil && actualOuter != nil {
			matchArgs(outer, actualOuter, found)
		}
	}
}
