package rules

import (
	"fmt"
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A member is a method with its signature as seen from a subclass.
type member struct {
	*types.Method
	sig types.Signature
}

// passesOn reports whether subclasses could inherit, override or hide a method (JLS 8.4.8).
func passesOn(m *types.Method) bool {
	return !m.Is(types.Private|types.Duplicate) && !m.IsConstructor() && (!m.Is(types.Static) || !m.Owner.Is(types.Interface))
}

// mayMatch reports whether two methods could have one signature, or one erasure, in some subclass.
func mayMatch(a, b *types.Method) bool {
	return a != b && slices.EqualFunc(a.Params, b.Params, mayBeAlike)
}

// mayBeAlike reports whether substitution or erasure could make one type of two.
func mayBeAlike(s, t types.Type) bool {
	if types.IsPrimitive(s) || types.IsPrimitive(t) {
		return s == t || types.IsUnknown(s) || types.IsUnknown(t)
	}
	x, isClass := s.(*types.ClassType)
	y, isClassToo := t.(*types.ClassType)
	if isClass && isClassToo {
		return x.Sym == y.Sym
	}
	_, isArray := s.(*types.Array)
	_, isArrayToo := t.(*types.Array)
	return isArray == isArrayToo || !isClass && !isClassToo
}

// hasUnknownParams reports whether a method's parameters may be unknown, as a member of class.
func hasUnknownParams(m *types.Method, class *types.Class) bool {
	if m.HasUnknownParams() {
		return true
	}
	view := types.View(class.Type(), m.Owner, &m.Entity)
	return view != nil && types.HasUnknown(view) && types.MentionsAny(m.Params, isTypeVariable)
}

// namesakesOf returns the methods of class and its supertypes that have m's name and may match it, and whose
// parameters are known. The result is valid until the next call.
func (c *checker) namesakesOf(m *types.Method, class *types.Class) []member {
	found := c.namesakes[:0]
	for _, owner := range class.Ancestors() {
		for _, other := range owner.Like(m) {
			if mayMatch(m, other) && (owner == class || passesOn(other)) && !hasUnknownParams(other, class) {
				found = append(found, member{other, types.SignatureIn(class.Type(), other)})
			}
		}
	}
	c.namesakes = found
	return found
}

// overriding checks a method of the current class against those of its supertypes (JLS 8.4.8.3, 9.4.1).
func (c *checker) overriding(m *types.Method, at syntax.Node) {
	if !c.hasInheritedNamesake(m) || m.HasUnknownParams() {
		return
	}
	namesakes := c.namesakesOf(m, c.class)
	for i := range namesakes {
		other := &namesakes[i]
		switch {
		case other.Owner == c.class || !other.Overridable(c.class):
		case m.SubsignatureOf(&other.sig):
			if m.Is(types.Default) && other.Owner.Known == types.ObjectClass && !other.Is(types.Final) {
				c.Errorf(at, "default.overrides.object.member", "a default method cannot override %s", qualified(other.Method))
			}
			c.mayOverride(&member{m, m.Signature}, other, at)
			c.indirectClash(m, other.Method, at)
		case m.SameErasure(&other.Signature) && types.InheritedIn(other.Flags, other.Owner, c.class):
			code, verb := "name.clash.same.erasure.no.override", "overrides"
			if m.Is(types.Static) {
				code, verb = "name.clash.same.erasure.no.hide", "hides"
			}
			related(c.Errorf(at, code, "%s has the same erasure as %s, yet neither %s the other", m, qualified(other.Method), verb), other.Method, "that is declared here")
		}
	}
}

func (c *checker) hasInheritedNamesake(m *types.Method) bool {
	for _, super := range c.class.Ancestors()[1:] {
		if len(super.Named(m.Name)) > 0 {
			return true
		}
	}
	return false
}

// indirectClash looks for a method that m does not override, with the erasure of one that it does.
func (c *checker) indirectClash(m, overridden *types.Method, at syntax.Node) {
	if m.Is(types.Static) || m.SameErasure(&overridden.Signature) {
		return
	}
	for _, super := range c.class.Ancestors() {
		for _, other := range super.Like(overridden) {
			if !mayMatch(overridden, other) || !passesOn(other) || !other.SameErasure(&overridden.Signature) || !types.InheritedIn(other.Flags, super, c.class) {
				continue
			}
			if sig := types.SignatureIn(c.class.Type(), other); !m.SubsignatureOf(&sig) && !types.MentionsAny(sig.Params, types.IsUnknown) {
				d := c.Errorf(at, "name.clash.same.erasure.no.override.1", "%s overrides %s, which has the same erasure as the unrelated %s", m, qualified(overridden), qualified(other))
				related(d, other, "that is declared here")
			}
		}
	}
}

// mayOverride checks that a method is fit to override or hide another (JLS 8.4.3.3, 8.4.8.1 to 8.4.8.3).
func (c *checker) mayOverride(m, other *member, at syntax.Node) {
	var code, problem string
	switch {
	case m.Is(types.Static) && !other.Is(types.Static):
		code, problem = "override.static", "only the first is static"
	case other.Is(types.Final):
		code, problem = "override.meth", "that is final"
	case other.Is(types.Static) && !m.Is(types.Static):
		code, problem = "override.meth", "that is static"
	case m.Owner.Is(types.Annotation):
		return
	case openness(m.Flags) < openness(other.Flags):
		code, problem = "override.weaker.access", fmt.Sprintf("it is %s, and that is %s", accessName(m.Flags), accessName(other.Flags))
	case m.sig.ReturnSubstitutable(&other.sig).No():
		code, problem = "override.incompatible.ret", fmt.Sprintf("it returns %s, and that returns %s", m.sig.Result, other.sig.Result)
	default:
		thrown := undeclared(&m.sig, &other.sig)
		if thrown == nil {
			return
		}
		code, problem = "override.meth.doesnt.throw", fmt.Sprintf("it throws %s, and that does not", thrown)
	}
	verb := "override"
	if m.Is(types.Static) && other.Is(types.Static) {
		verb = "hide"
	} else if other.Owner.Is(types.Interface) && !m.Owner.Is(types.Interface) {
		verb = "implement"
	}
	related(c.Errorf(at, code, "%s cannot %s %s: %s", qualified(m.Method), verb, qualified(other.Method), problem), other.Method, "that is declared here")
}

// undeclared returns a checked exception that sig throws and other does not allow even when erased, or nil.
func undeclared(sig, other *types.Signature) types.Type {
	if len(sig.Throws) == 0 {
		return nil
	}
	allowed := types.EraseAll(other.Throws)
	for _, t := range sig.Throws {
		if types.IsChecked(t) && types.Handles(allowed, t).No() {
			return t
		}
	}
	return nil
}

var accessNames = [...]string{"private", "package-private", "protected", "public"}

// openness ranks the kinds of access from private up.
func openness(flags types.Flags) int {
	switch {
	case flags&types.Public != 0:
		return 3
	case flags&types.Protected != 0:
		return 2
	case flags&types.Private != 0:
		return 0
	}
	return 1
}

func accessName(flags types.Flags) string { return accessNames[openness(flags)] }

// overridesNothing reports whether it is certain that a method overrides none (JLS 9.6.4.4).
func overridesNothing(m *types.Method) bool {
	for _, super := range m.Owner.Ancestors()[1:] {
		for _, other := range super.Like(m) {
			if !mayMatch(m, other) || !passesOn(other) {
				continue
			}
			if m.Overrides(other, m.Owner) || hasUnknownParams(other, m.Owner) || m.HasUnknownParams() {
				return false
			}
		}
	}
	return !m.Owner.MayHideMembers()
}
