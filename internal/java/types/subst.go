package types

import "slices"

// A Substitution replaces type variables (JLS 1.3): those of a class by the arguments of Site, and Vars by Args.
type Substitution struct {
	Site *ClassType
	Vars []*TypeVar
	Args []Type
	// declared also replaces inference variables by their type parameters.
	declared bool
}

func (s *Substitution) lookup(v *TypeVar) Type {
	if s == nil {
		return v
	}
	if i := slices.Index(s.Vars, v); i >= 0 {
		return s.Args[i]
	}
	if owner, ok := v.Owner.(*Class); ok {
		for site := s.Site; site != nil; site = site.Outer() {
			if site.Sym == owner && v.Index < len(site.Args) {
				return site.Args[v.Index]
			}
		}
	}
	return v
}

// Apply returns t with the substitution applied.
func (s *Substitution) Apply(t Type) Type {
	if s.identity() {
		return t
	}
	return replace(t, s)
}

// ApplyAll applies the substitution to each type. It returns list itself if nothing changes.
func (s *Substitution) ApplyAll(list []Type) []Type {
	if s.identity() {
		return list
	}
	list, _ = replaceAll(list, s)
	return list
}

func (s *Substitution) identity() bool {
	return len(s.Vars) == 0 && (s.Site == nil || s.Site == s.Site.Sym.Type())
}

// replace applies s, which may be nil, and drops inference variables that are aliases. It shares what is unchanged.
func replace(t Type, s *Substitution) Type {
	switch t := t.(type) {
	case *TypeVar:
		return s.lookup(t)
	case *InferVar:
		if s != nil && s.declared {
			return t.Param
		}
		if t.Equal != nil {
			return replace(t.Equal, nil)
		}
	case *ClassType:
		if t.Parameterized() {
			return replaceInClass(t, s)
		}
	case *Unknown:
		if args, changed := replaceAll(t.Args, s); changed {
			return t.With(args)
		}
	case *Array:
		if elem := replace(t.Elem, s); elem != t.Elem {
			return ArrayOf(elem)
		}
	case *Wildcard:
		if t.Bound == nil {
			return t
		}
		bound := replace(t.Bound, s)
		if inner, ok := bound.(*Wildcard); ok {
			if inner.Super == t.Super {
				return inner
			}
			return Unbounded
		}
		if bound != t.Bound {
			return &Wildcard{Bound: bound, Super: t.Super}
		}
	case *Intersection:
		if parts, changed := replaceAll(t.Parts, s); changed {
			return &Intersection{Parts: parts}
		}
	}
	return t
}

// yields is true only if t is identical to from with the substitution applied, and mentions nothing unknown.
func (s *Substitution) yields(t, from Type) bool {
	switch from := from.(type) {
	case *Primitive:
		return t == from
	case *TypeVar:
		replaced := s.lookup(from)
		_, isWildcard := replaced.(*Wildcard)
		return !isWildcard && Identical(t, replaced) && !HasUnknown(t)
	case *ClassType:
		class, ok := t.(*ClassType)
		return ok && class.Sym == from.Sym && class.outer == nil && from.outer == nil && slices.EqualFunc(class.Args, from.Args, s.yields)
	case *Wildcard:
		w, ok := t.(*Wildcard)
		return ok && w.Super == from.Super && (w.Bound == nil && from.Bound == nil || s.yields(w.Bound, from.Bound))
	}
	return false
}

func replaceInClass(t *ClassType, s *Substitution) *ClassType {
	result := t
	for i, arg := range t.Args {
		if r := replace(arg, s); r != arg {
			if result == t {
				result = t.clone()
			}
			result.Args[i] = r
		}
	}
	if t.outer == nil {
		return result
	}
	if outer := replaceInClass(t.outer, s); outer != t.outer {
		if result == t {
			result = t.clone()
		}
		result.outer = outer
	}
	return result
}

func replaceAll(list []Type, s *Substitution) (result []Type, changed bool) {
	result = list
	for i, t := range list {
		if r := replace(t, s); r != t {
			if !changed {
				result, changed = exactCopy(list), true
			}
			result[i] = r
		}
	}
	return result, changed
}

// AsTypes returns type variables as a list of types.
func AsTypes(vars []*TypeVar) []Type {
	list := make([]Type, len(vars))
	for i, v := range vars {
		list[i] = v
	}
	return list
}

// EraseAll returns the erasure of each type.
func EraseAll(list []Type) []Type {
	erased := make([]Type, len(list))
	for i, t := range list {
		erased[i] = Erasure(t)
	}
	return erased
}

// Erased returns the erasure of a signature.
func (sig *Signature) Erased() Signature {
	return Signature{Params: EraseAll(sig.Params), Result: Erasure(sig.Result), Throws: EraseAll(sig.Throws)}
}

// Signature applies the substitution to a signature. Type parameters that it replaces are dropped; the others are
// renamed if their bounds change.
func (s Substitution) Signature(sig *Signature) Signature {
	params := sig.TypeParams
	if len(params) > 0 && len(s.Vars) > 0 && s.Vars[0] == params[0] {
		params = nil
	}
	// A method that calls itself can have its own type parameters among the arguments of the site.
	recursive := s.Site != nil && MentionsVars(s.Site, params)
	if recursive || slices.ContainsFunc(params, func(p *TypeVar) bool { return s.Apply(p.Bound()) != p.Bound() }) {
		renamed := make([]*TypeVar, len(params))
		for i, p := range params {
			renamed[i] = &TypeVar{Entity: p.Entity, Owner: p.Owner, Index: p.Index}
		}
		s.Vars, s.Args = slices.Concat(s.Vars, params), slices.Concat(s.Args, AsTypes(renamed))
		for i, p := range params {
			renamed[i].upper = s.Apply(p.Bound())
		}
		params = renamed
	}
	return Signature{
		TypeParams: params, Params: s.ApplyAll(sig.Params), Result: s.Apply(sig.Result), Throws: s.ApplyAll(sig.Throws),
	}
}

// View returns the supertype of site that declares a member of owner, if the member's type depends on it, or nil.
func View(site Type, owner *Class, member *Entity) *ClassType {
	if !owner.generic || member.Is(Static) {
		return nil
	}
	return AsSuper(site, owner)
}

// SignatureIn returns the type of m as a member of site (JLS 4.5.2, 4.8).
func SignatureIn(site Type, m *Method) Signature { return m.seenFrom(site, &m.Signature) }

// ParamsIn is SignatureIn without the result and the exceptions.
func ParamsIn(site Type, m *Method) Signature {
	return m.seenFrom(site, &Signature{Params: m.Params, TypeParams: m.TypeParams, Result: Void})
}

func (m *Method) seenFrom(site Type, sig *Signature) Signature {
	switch view := View(site, m.Owner, &m.Entity); {
	case view == nil || view == m.Owner.Type():
		return *sig
	case view.IsRaw():
		return sig.Erased()
	default:
		return Substitution{Site: view}.Signature(sig)
	}
}

// TypeIn returns the type of a field as a member of site.
func TypeIn(site Type, field *Var) Type {
	switch view := View(site, field.Owner, &field.Entity); {
	case view == nil:
		return field.Type
	case view.IsRaw():
		return Erasure(field.Type)
	default:
		return (&Substitution{Site: view}).Apply(field.Type)
	}
}
