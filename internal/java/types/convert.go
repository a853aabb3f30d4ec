package types

import "github.com/ambit/ambit/internal/java/constant"

// Conversion is the answer to whether one type converts to another.
type Conversion struct {
	Answer
	// Unchecked tells that it takes an unchecked conversion (JLS 5.1.9).
	Unchecked bool
	// FromRaw tells that it is not subtyping. From a raw type to a reifiable one, that is not unchecked.
	FromRaw bool
}

// Strict converts as a strict invocation context does: by subtyping, or unchecked conversion (JLS 5.3).
func Strict(s, t Type) Conversion {
	s, t = Follow(s), Follow(t)
	switch {
	case s == Void || t == Void:
		return Conversion{Answer: MaybeIf(IsUnknown(s) || IsUnknown(t))}
	case s != t && needsUnchecked(s, t):
		return Conversion{Answer: Yes, Unchecked: !Reifiable(t), FromRaw: true}
	}
	return Conversion{Answer: Subtype(s, t)}
}

// needsUnchecked reports whether t is parameterized and s has only its raw type as a supertype, or likewise for the
// elements of arrays.
func needsUnchecked(s, t Type) bool {
	switch t := Follow(t).(type) {
	case *ClassType:
		if !t.Parameterized() {
			return false
		}
		if c, ok := s.(*ClassType); ok && c.Sym == t.Sym {
			return c.IsRaw()
		}
		return isRawIn(s, t.Sym)
	case *Array:
		a, ok := UpperBound(Follow(s)).(*Array)
		return ok && needsUnchecked(a.Elem, t.Elem)
	}
	return false
}

func isRawIn(s Type, super *Class) bool {
	// Type arguments do not make a supertype raw, so they need not be put in.
	if c, ok := s.(*ClassType); ok && !c.IsRaw() && c.Sym != super {
		s = c.Sym.Type()
	}
	view := AsSuper(s, super)
	return view != nil && view.IsRaw()
}

// Loose converts as a loose invocation context does, with boxing and unboxing (JLS 5.3, 18.2.2).
func (u *Universe) Loose(s, t Type) Conversion {
	s, t = Follow(s), Follow(t)
	switch from, to := IsPrimitive(s), IsPrimitive(t); {
	case from == to || s == Void || t == Void || IsUnknown(s) || IsUnknown(t):
		return Strict(s, t)
	case from:
		return Strict(u.Box(s), t)
	}
	if v, ok := s.(*InferVar); ok {
		return Conversion{Answer: Subtype(v, u.Box(t))}
	}
	if unboxed := Unbox(s); unboxed != nil {
		return Strict(unboxed, t)
	}
	return Conversion{Answer: MaybeIf(IsUnknown(UpperBound(s)))}
}

// Assignable answers whether an expression of type s, with the given value if it is constant, can be assigned to
// a variable of type t (JLS 5.2).
func (u *Universe) Assignable(s Type, value constant.Value, t Type) Answer {
	if s == t && s != Invalid {
		return YesIf(s != Void)
	}
	if value.Valid() && IsPrimitive(s) {
		if _, isVar := t.(*TypeVar); !isVar {
			if p := Unbox(t); p != nil && p != Int && value.Fits(constant.KindOf(p.Kind)) {
				return Yes
			}
		}
	}
	return u.Loose(s, t).Answer
}

// Promote returns the type that numeric operands are promoted to (JLS 5.6).
func Promote(a, b *Primitive) *Primitive { return PrimitiveOf(max(a.Kind, b.Kind, Int.Kind)) }
