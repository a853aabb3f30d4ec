package types

// Most conversions are between primitives and classes without type arguments. What is here decides those at once, and
// adds no bound. It answers Maybe for all else, and otherwise agrees with Strict and Loose.

// PlainlyStrict answers whether s converts to t as Strict does.
func PlainlyStrict(s, t Type) Answer {
	switch t := t.(type) {
	case *Primitive:
		switch s := s.(type) {
		case *Primitive:
			return YesIf(s == t && t != Void || widens(s, t))
		case *ClassType, *Array, *NullType:
			return No
		}
	case *ClassType:
		switch s := s.(type) {
		case *ClassType:
			if s == t {
				return Yes
			}
			if t.Sym.Known == ObjectClass || s.Sym.Inherits(t.Sym) {
				return max(YesIf(!t.Parameterized()), Maybe)
			}
			return s.Sym.Subclass(t.Sym)
		case *Primitive:
			return No
		case *Array:
			return YesIf(isArraySuper(t.Sym))
		case *NullType:
			return Yes
		}
	case *Array:
		switch s := s.(type) {
		case *Array:
			return max(YesIf(s == t), Maybe)
		case *ClassType, *Primitive:
			return No
		case *NullType:
			return Yes
		}
	}
	return Maybe
}

// PlainlyLoose answers whether s converts to t as Loose does.
func PlainlyLoose(s, t Type) Answer {
	if answer := PlainlyStrict(s, t); answer != No || IsPrimitive(s) == IsPrimitive(t) {
		return answer
	}
	return MaybeIf(Unbox(s) != nil)
}
