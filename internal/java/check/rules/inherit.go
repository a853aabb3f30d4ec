package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// implementsAll checks that a class that is not abstract has no abstract method (JLS 8.1.1.1, 8.9).
func (c *checker) implementsAll(decl *syntax.ClassDecl) {
	if c.class.Is(types.Interface) || decl.Flags&syntax.Abstract != 0 || hasConstantBodies(decl) {
		return
	}
	missing := unimplemented(c.class)
	switch {
	case missing == nil:
	case missing[0].Owner == c.class:
		m := missing[0]
		related(c.Errorf(decl, "does.not.override.abstract", "%s is not abstract, so %s cannot be", describe(c.class), m), m, "it is declared here")
	default:
		c.mustImplement(decl, describe(c.class)+" must implement", missing)
	}
}

// mustImplement reports the abstract methods of the current class, as that class sees them.
func (c *checker) mustImplement(at syntax.Node, demand string, missing []*types.Method) {
	spelled := make([]string, len(missing))
	for i, m := range missing {
		spelled[i] = m.In(c.class.Type()).Declared() + " from " + m.Owner.String()
	}
	if len(missing) == 1 {
		related(c.Errorf(at, "does.not.override.abstract", "%s %s", demand, spelled[0]), missing[0], "it is declared here")
		return
	}
	d := c.Errorf(at, "does.not.override.abstract", "%s %s, and %d more", demand, spelled[0], len(missing)-1)
	for i, m := range missing {
		d.Note(m.Location(), spelled[i]+" is not implemented")
	}
}

// unimplemented returns the abstract methods that a class certainly has, with one for each signature.
func unimplemented(class *types.Class) (missing []*types.Method) {
	if class.MayHideMembers() {
		return nil
	}
	seen := map[string]bool{}
	for m := range Unimplemented(class) {
		if signature := m.In(class.Type()).String(); !seen[signature] {
			seen[signature], missing = true, append(missing, m)
		}
	}
	return missing
}

// Unimplemented yields the abstract methods of a class that none of its known methods implements.
func Unimplemented(class *types.Class) iter.Seq[*types.Method] {
	return func(yield func(*types.Method) bool) {
		// What a concrete superclass has is that class's business.
		var concrete *types.Class
		for _, owner := range class.Ancestors() {
			switch {
			case concrete != nil && concrete.Inherits(owner), owner.Known == types.RecordClass && class.Is(types.Record):
				continue
			case owner != class && !owner.Is(types.Abstract|types.Interface|types.Enum):
				concrete = owner
				continue
			}
			for _, m := range owner.Members().Abstract {
				if passesOn(m) && !mayBeImplemented(m, class) && !yield(m) {
					return
				}
			}
		}
	}
}

// mayBeImplemented also holds for a package-private method that an abstract one overrides, which then answers for
// both (JLS 8.4.8.1).
func mayBeImplemented(m *types.Method, class *types.Class) bool {
	for _, owner := range class.Ancestors() {
		if owner != m.Owner && !m.Owner.Is(types.Interface) && m.Owner.Inherits(owner) {
			continue
		}
		for _, other := range owner.Like(m) {
			switch {
			case !mayMatch(m, other):
			case hasUnknownParams(other, class) || hasUnknownParams(m, class):
				return true
			case other.Overrides(m, class) && resultFits(other, m, class) && (!other.Is(types.Abstract) || !m.Is(types.Access)):
				return true
			}
		}
	}
	return false
}

func resultFits(m, overridden *types.Method, class *types.Class) bool {
	if m.Result == overridden.Result {
		return true
	}
	mine, theirs := types.SignatureIn(class.Type(), m), types.SignatureIn(class.Type(), overridden)
	return mine.ReturnSubstitutable(&theirs).Possible()
}

// inheritedMethods checks the methods that first meet in a class (JLS 8.4.8.3, 8.4.8.4, 9.4.1.3). They do so because
// it adds an interface, or because it gives a supertype's parameters their arguments.
func (c *checker) inheritedMethods(class *types.Class, at syntax.Node) {
	supers := class.Supers().Classes
	if len(supers) == 0 || class.Incomplete() {
		return
	}
	for _, m := range contestedIn(class, supers) {
		c.inheritedMethod(class, m, at)
	}
}

// contestedIn is findContested, with a memory for the many classes that have a single supertype.
func contestedIn(class *types.Class, supers []*types.Class) []*types.Method {
	only := supers[len(supers)-1]
	extendsOnly, implementsOnly := len(supers) == 1, len(supers) == 2 && supers[0].Known == types.ObjectClass
	if !extendsOnly && !implementsOnly || class.Is(types.Interface) || len(class.Ancestors()) != 1+len(only.Ancestors()) {
		return findContested(class, supers)
	}
	if known := only.Contested.Load(); known != nil {
		return *known
	}
	found := findContested(class, supers)
	only.Contested.Store(&found)
	return found
}

// findContested returns the inherited methods that may first meet a namesake in a class. It looks only at the supertypes.
func findContested(class *types.Class, supers []*types.Class) (contested []*types.Method) {
	// An interface has nothing from Object that could conflict.
	first := supers[0]
	if class.Is(types.Interface) && len(supers) > 1 {
		first = supers[1]
	}
	// With Object as the superclass, the methods of the first interface meet only Object's.
	alone := first
	if first.Known == types.ObjectClass && len(supers) > 1 {
		alone = supers[1]
	}
	for _, owner := range class.Ancestors()[1:] {
		added, substituted := !first.Inherits(owner), owner.Generic() && substitutes(supers, owner)
		if !added && !substituted {
			continue
		}
		meetsOnlyObject := added && alone.Inherits(owner)
		for _, m := range owner.Members().Methods {
			meets := added && (!meetsOnlyObject || len(first.Named(m.Name)) > 0)
			if passesOn(m) && (meets || substituted && types.MentionsAny(m.Params, isTypeVariable)) && hasRival(class.Ancestors()[1:], m) {
				contested = append(contested, m)
			}
		}
	}
	return contested
}

// substitutes reports whether a class inherits from owner through a supertype that is generic.
func substitutes(supers []*types.Class, owner *types.Class) bool {
	return slices.ContainsFunc(supers, func(super *types.Class) bool { return super.Generic() && super.Inherits(owner) })
}

func isTypeVariable(t types.Type) bool {
	_, ok := t.(*types.TypeVar)
	return ok
}

// inheritedMethod checks a method of a supertype against its inherited namesakes.
func (c *checker) inheritedMethod(class *types.Class, method *types.Method, at syntax.Node) {
	if declaresAgain(class, method) || !types.InheritedIn(method.Flags, method.Owner, class) || hasUnknownParams(method, class) {
		return
	}
	if isOverridden(method, class) {
		return
	}
	c.namesakes = append(c.namesakesOf(method, class), member{method, types.SignatureIn(class.Type(), method)})
	all := c.namesakes
	m := &all[len(all)-1]
	for i := range all[:len(all)-1] {
		other := &all[i]
		switch {
		case other.Owner == class || !types.InheritedIn(other.Flags, other.Owner, class):
		case m.sig.OverrideEquivalent(&other.sig):
			if !isOverridden(other.Method, class) && !class.MayHideMembers() {
				c.equivalents(class, m, other, all, at)
			}
		case m.SameErasure(&other.Signature) && !isOverriddenAbove(other.Method, class):
			c.inheritedClash(class, m, other, at)
		}
	}
}

// hasRival reports whether some supertypes have a namesake of m, and none declares m again. It spares most methods the
// cost of working out signatures.
func hasRival(supertypes []*types.Class, m *types.Method) bool {
	found := false
	for _, owner := range supertypes {
		for _, other := range owner.Like(m) {
			if mayMatch(m, other) {
				if found = true; repeats(other, m) {
					return false
				}
			}
		}
	}
	return found
}

func declaresAgain(class *types.Class, m *types.Method) bool {
	return slices.ContainsFunc(class.Like(m), func(own *types.Method) bool { return repeats(own, m) })
}

// repeats reports whether a method is below its namesake m, and has the very same parameters.
func repeats(below, m *types.Method) bool {
	return below.Owner != m.Owner && slices.Equal(below.Params, m.Params) && passesOn(below) && below.Owner.Inherits(m.Owner)
}

// isOverridden reports whether class, or a supertype of it, declares a method that overrides or hides m.
func isOverridden(m *types.Method, class *types.Class) bool {
	for _, owner := range class.Ancestors() {
		for _, other := range owner.Like(m) {
			if owner != m.Owner && mayMatch(m, other) && owner.Inherits(m.Owner) && other.Overrides(m, owner) {
				return true
			}
		}
	}
	return false
}

// isOverriddenAbove reports whether a supertype of class declares a method that overrides or hides m.
func isOverriddenAbove(m *types.Method, class *types.Class) bool {
	return slices.ContainsFunc(class.Supers().Classes, func(super *types.Class) bool { return isOverridden(m, super) })
}

func isConcrete(m *member) bool { return !m.Is(types.Abstract) && !m.Owner.Is(types.Interface) }

// equivalents checks two inherited methods with override-equivalent signatures.
func (c *checker) equivalents(class *types.Class, m, other *member, all []member, at syntax.Node) {
	if isConcrete(other) {
		m, other = other, m
	}
	conflict := func(code, problem string) {
		d := c.Errorf(at, code, "%s inherits both %s and %s, %s", describe(class), qualified(m.Method), qualified(other.Method), problem)
		related(d, m.Method, "the first is declared here")
		related(d, other.Method, "the second is declared here")
	}
	switch {
	case isConcrete(other):
		if !m.Is(types.Static) && !other.Is(types.Static) && !inheritsRaw(class, m.Owner) && !inheritsRaw(class, other.Owner) {
			conflict("concrete.inheritance.conflict", "which have the same signature there")
		}
	case isConcrete(m) && m.sig.SubsignatureOf(&other.sig):
		if !class.Is(types.Interface) {
			c.mayOverride(m, other, at)
		}
	case implementedAmong(m, all) && implementedAmong(other, all):
	case !resultsAgree(m, other, all):
		code := "types.incompatible"
		if m.Owner == other.Owner {
			code = "incompatible.diff.ret.same.type"
		}
		conflict(code, fmt.Sprintf("whose results %s and %s are unrelated", m.sig.Result, other.sig.Result))
	case (m.Is(types.Default) || other.Is(types.Default)) && !fromClass(m, all):
		conflict("types.incompatible", "and must override them, since a default method cannot be inherited beside another")
	}
}

func inheritsRaw(class, super *types.Class) bool { return types.AsSuper(class.Type(), super).IsRaw() }

func implementedAmong(m *member, all []member) bool {
	return slices.ContainsFunc(all, func(other member) bool { return isConcrete(&other) && other.sig.SubsignatureOf(&m.sig) })
}

// fromClass reports whether a class, which wins over interfaces, has a method equivalent to m.
func fromClass(m *member, all []member) bool {
	return slices.ContainsFunc(all, func(other member) bool {
		return !other.Owner.Is(types.Interface) && other.sig.OverrideEquivalent(&m.sig)
	})
}

// resultsAgree reports whether one of the methods has a result that serves for both a and b.
func resultsAgree(a, b *member, all []member) bool {
	return slices.ContainsFunc(all, func(m member) bool {
		return m.sig.OverrideEquivalent(&a.sig) && m.sig.ReturnSubstitutable(&a.sig).Possible() && m.sig.ReturnSubstitutable(&b.sig).Possible()
	})
}

// inheritedClash reports two methods with one erasure that come from different supertypes. Like javac, it lets a
// concrete superclass pass.
func (c *checker) inheritedClash(class *types.Class, m, other *member, at syntax.Node) {
	for _, super := range class.Supers().Classes {
		a, b := super.Inherits(m.Owner), super.Inherits(other.Owner)
		if a && b || !super.Is(types.Abstract|types.Interface) && (a && !m.Owner.Is(types.Interface) || b && !other.Owner.Is(types.Interface)) {
			return
		}
	}
	if !class.MayHideMembers() {
		d := c.Errorf(at, "name.clash.same.erasure.no.override", "%s inherits both %s and %s, which have the same erasure, yet neither overrides the other",
			describe(class), qualified(m.Method), qualified(other.Method))
		related(d, m.Method, "the first is declared here")
		related(d, other.Method, "the second is declared here")
	}
}
