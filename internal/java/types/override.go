package types

import "slices"

// Adapt returns other with its type parameters renamed to those of sig, and reports whether the two have the same
// type parameters (JLS 8.4.4).
func (sig *Signature) Adapt(other *Signature) (Signature, bool) {
	if len(sig.TypeParams) != len(other.TypeParams) {
		return *other, false
	}
	if len(sig.TypeParams) == 0 {
		return *other, true
	}
	rename := Substitution{Vars: other.TypeParams, Args: AsTypes(sig.TypeParams)}
	for i, p := range sig.TypeParams {
		if Same(p.Bound(), rename.Apply(other.TypeParams[i].Bound())).No() {
			return *other, false
		}
	}
	return rename.Signature(other), true
}

// sameParams is strict about missing classes: one is not taken for a class that is present.
func sameParams(a, b []Type) bool {
	return slices.EqualFunc(a, b, func(s, t Type) bool {
		return IsUnknown(s) == IsUnknown(t) && !differByName(s, t) && Same(s, t).Possible()
	})
}

func differByName(s, t Type) bool {
	a, aUnknown := s.(*Unknown)
	b, bUnknown := t.(*Unknown)
	return aUnknown && bUnknown && a.Name != "" && b.Name != "" && a.Name != b.Name
}

// SameAs reports whether two methods of one name have the same signature (JLS 8.4.2).
func (sig *Signature) SameAs(other *Signature) bool {
	if len(sig.Params) != len(other.Params) {
		return false
	}
	adapted, ok := sig.Adapt(other)
	return ok && sameParams(sig.Params, adapted.Params)
}

// SubsignatureOf reports whether sig is the same as other or as its erasure (JLS 8.4.2).
func (sig *Signature) SubsignatureOf(other *Signature) bool {
	if !sig.SameErasure(other) {
		return len(sig.TypeParams) > 0 && sig.SameAs(other) // Bounds may be in another order.
	}
	return sig.SameAs(other) || len(sig.TypeParams) == 0 && sameParams(sig.Params, EraseAll(other.Params))
}

// OverrideEquivalent reports whether either signature is a subsignature of the other.
func (sig *Signature) OverrideEquivalent(other *Signature) bool {
	return sig.SubsignatureOf(other) || other.SubsignatureOf(sig)
}

// SameErasure reports whether the parameters of two signatures have the same erasures.
func (sig *Signature) SameErasure(other *Signature) bool {
	return slices.EqualFunc(sig.Params, other.Params, func(s, t Type) bool {
		s, t = Erasure(s), Erasure(t)
		return Identical(s, t) || HasUnknown(s) && HasUnknown(t) && !differByName(s, t)
	})
}

// ReturnSubstitutable answers whether sig's result may stand for other's in an overriding method (JLS 8.4.5).
func (sig *Signature) ReturnSubstitutable(other *Signature) Answer {
	adapted, sameVars := sig.Adapt(other)
	if IsPrimitive(sig.Result) || IsPrimitive(adapted.Result) {
		return Same(sig.Result, adapted.Result)
	}
	answer := Strict(sig.Result, adapted.Result).Answer
	if answer == No && (!sameVars || !sameParams(sig.Params, adapted.Params)) {
		return Subtype(sig.Result, Erasure(other.Result))
	}
	return answer
}

// InheritedIn reports whether class c, a subclass of owner, inherits a member with the given flags, as far as
// access goes (JLS 8.2).
func InheritedIn(flags Flags, owner, c *Class) bool {
	switch {
	case c == owner || flags&Public != 0:
		return true
	case flags&Private != 0:
		return false
	case flags&Protected != 0:
		return !c.Is(Interface)
	}
	for _, between := range c.Ancestors() {
		if between == owner {
			break
		}
		if between.Package != owner.Package && !between.Is(Interface) {
			return false
		}
	}
	return !c.Is(Interface)
}

// Overridable reports whether a method declared in c could override m, as far as access goes (JLS 8.4.8.1).
func (m *Method) Overridable(c *Class) bool {
	switch {
	case m.Is(Private):
		return false
	case m.Is(Public):
		return true
	case m.Is(Protected):
		return !c.Is(Interface)
	}
	return c.Package == m.Owner.Package && !c.Is(Interface)
}

// Overrides reports whether m overrides or hides other from class origin, which has both among its ancestors' methods
// (JLS 8.4.8.1, 9.4.1.1). What a method overrides from its own class, it also overrides from every subclass.
func (m *Method) Overrides(other *Method, origin *Class) bool {
	if m == other || m.Name != other.Name || len(m.Params) != len(other.Params) || m.IsConstructor() {
		return false
	}
	return m.displaces(other, m.Owner) || origin != m.Owner && m.displaces(other, origin)
}

// displaces reports whether class c, which declares or inherits m, for that reason does not inherit other (JLS 8.4.8).
func (m *Method) displaces(other *Method, c *Class) bool {
	const withoutClassBody = Abstract | Default
	declared := c == m.Owner
	// A method that c only inherits must be concrete, and even then another concrete one is inherited beside it.
	implements := m.Flags&withoutClassBody == 0 && other.Flags&withoutClassBody != 0
	switch {
	case c == other.Owner || !c.Inherits(other.Owner) || !other.Overridable(c):
		return false
	case declared || implements && InheritedIn(m.Flags, m.Owner, c):
		if same := m.sameParamsAnywhere(other); same != Maybe {
			return same.Yes()
		}
		if declared && m.repeatsParams(other) {
			return true
		}
		mine, theirs := ParamsIn(c.Type(), m), ParamsIn(c.Type(), other)
		return mine.SubsignatureOf(&theirs)
	}
	return false
}

// sameParamsAnywhere answers whether two methods with as many parameters have the same signature. It is Maybe unless
// that shows without a site.
func (m *Method) sameParamsAnywhere(other *Method) Answer {
	answer := max(YesIf(len(m.TypeParams)+len(other.TypeParams) == 0), Maybe)
	for i, param := range m.Params {
		mine, isClass := param.(*ClassType)
		theirs, isClassToo := other.Params[i].(*ClassType)
		switch {
		case isClass && isClassToo && mine.Sym != theirs.Sym:
			return No
		case param != other.Params[i] || !IsPrimitive(param) && (!isClass || mine.Parameterized()):
			answer = Maybe
		}
	}
	return answer
}

// repeatsParams reports whether m is not generic, and has the very parameters that an inherited method has in m's class.
// That is so for most that override, and takes no new type to see.
func (m *Method) repeatsParams(other *Method) bool {
	view := View(m.Owner.Type(), other.Owner, &other.Entity)
	if len(m.TypeParams)+len(other.TypeParams) > 0 || view != nil && view.IsRaw() {
		return false
	}
	s := Substitution{Site: view}
	return slices.EqualFunc(m.Params, other.Params, s.yields)
}

// Overridden returns every method that m overrides, nearest first.
func (m *Method) Overridden() []*Method {
	if m.Is(Static|Private) || m.IsConstructor() {
		return nil
	}
	var all []*Method
	for _, super := range m.Owner.Ancestors()[1:] {
		for _, other := range super.Like(m) {
			through := func(between *Method) bool { return between.Overrides(other, between.Owner) }
			if !other.Is(Static) && (through(m) || !other.Is(Access) && slices.ContainsFunc(all, through)) {
				all = append(all, other)
			}
		}
	}
	return all
}

// Handles answers whether an exception of type t is a subtype of one of the given types.
func Handles(handlers []Type, t Type) Answer {
	return Any(handlers, func(handler Type) Answer { return Subtype(t, handler) })
}

// CommonThrows returns the exceptions that both lists allow (JLS 15.12.2.5).
func CommonThrows(a, b []Type) []Type {
	var common []Type
	for _, t := range slices.Concat(a, b) {
		switch allowed := min(Handles(a, t), Handles(b, t)); {
		case allowed.Yes() && !Handles(common, t).Yes():
			common = append(common, t)
		case allowed == Maybe && !slices.Contains(common, Type(Invalid)):
			common = append(common, Invalid)
		}
	}
	return common
}

// MergeAbstract picks, among override-equivalent abstract methods, the first whose signature and result type serve
// for all, and gives it the exceptions that all allow (JLS 9.9, 15.12.2.5). The index is -1 if there is none.
func MergeAbstract(sigs []Signature) (int, Signature) {
	exact := func(a, b *Signature) bool {
		adapted, _ := a.Adapt(b)
		return Same(a.Result, adapted.Result).Possible() || !IsPrimitive(a.Result) && Subtype(a.Result, adapted.Result).Possible()
	}
	substitutable := func(a, b *Signature) bool { return a.ReturnSubstitutable(b).Possible() }
	for _, serves := range []func(a, b *Signature) bool{exact, substitutable} {
		for i, sig := range sigs {
			if slices.ContainsFunc(sigs, func(other Signature) bool { return !sig.SubsignatureOf(&other) || !serves(&sig, &other) }) {
				continue
			}
			for _, other := range sigs {
				adapted, ok := sig.Adapt(&other)
				if !ok {
					adapted = other.Erased()
				}
				sig.Throws = CommonThrows(sig.Throws, adapted.Throws)
			}
			return i, sig
		}
	}
	return -1, Signature{}
}
