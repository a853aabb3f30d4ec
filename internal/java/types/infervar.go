package types

import "slices"

// InferVar is an inference variable (JLS 18.1.1). The relations of this package accept types that mention one, and
// reduce to bounds on it (JLS 18.2), which they hand to its Solver.
type InferVar struct {
	// Param is the type parameter that it stands for.
	Param  *TypeVar
	Solver Solver
	// Equal is the type that it has been found equal to, or nil. From then on it is an alias of that type.
	Equal        Type
	Lower, Upper []Type
	// Thrown tells that it appears in a throws clause.
	Thrown bool
	// Capture is set if it stands for a wildcard in the result of a nested generic call (JLS 18.5.2.1). Its bounds then
	// imply nothing: they wait to be checked against its solution.
	Capture *TypeVar
	// After lists the variables of that kind whose waiting bounds mention this one.
	After []*InferVar
	// Below lists, for a variable of that kind, the ordinary ones that have it as an upper bound.
	Below []*InferVar
	// Aliases counts the variables that have been found equal to it.
	Aliases int
	// Mark is the solver's scratch space.
	Mark int
}

// Solver records bounds, and reports false if they contradict those that it has.
type Solver interface {
	AddEqual(v *InferVar, t Type) bool
	AddLower(v *InferVar, t Type) bool
	AddUpper(v *InferVar, t Type) bool
}

// Follow returns what t is an alias of, or t.
func Follow(t Type) Type {
	for {
		v, ok := t.(*InferVar)
		if !ok || v.Equal == nil {
			return t
		}
		t = v.Equal
	}
}

// Solved returns t with every inference variable that has become an alias replaced.
func Solved(t Type) Type { return replace(t, nil) }

// AllSolved is Solved for each type. It returns list itself if nothing changes.
func AllSolved(list []Type) []Type {
	list, _ = replaceAll(list, nil)
	return list
}

// EachFree calls visit for the unsolved inference variables that t mentions, until it returns false.
// It reports whether it got to the end.
func EachFree(t Type, visit func(*InferVar) bool) bool {
	switch t := t.(type) {
	case *InferVar:
		if t.Equal != nil {
			return EachFree(t.Equal, visit)
		}
		return visit(t)
	case *ClassType:
		for _, arg := range t.Args {
			if !EachFree(arg, visit) {
				return false
			}
		}
		return t.outer == nil || EachFree(t.outer, visit)
	case *Unknown:
		for _, arg := range t.Args {
			if !EachFree(arg, visit) {
				return false
			}
		}
	case *Array:
		return EachFree(t.Elem, visit)
	case *Wildcard:
		return t.Bound == nil || EachFree(t.Bound, visit)
	case *TypeVar:
		return t.open == nil || EachFree(t.open, visit)
	case *Intersection:
		for _, part := range t.Parts {
			if !EachFree(part, visit) {
				return false
			}
		}
	}
	return true
}

// Proper reports whether t mentions no unsolved inference variable.
func Proper(t Type) bool { return EachFree(t, func(*InferVar) bool { return false }) }

// Taint makes unknown every inference variable in t. It follows where t is related to an unknown type, which could
// have bounded those variables in any way. It returns true, since the relation is possible.
func Taint(t Type) bool {
	return EachFree(t, func(v *InferVar) bool {
		v.Solver.AddEqual(v, Invalid)
		return true
	})
}

// Inferred reports whether t mentions an inference variable, solved or not.
func Inferred(t Type) bool {
	switch t := t.(type) {
	case *InferVar:
		return true
	case *ClassType:
		return slices.ContainsFunc(t.Args, Inferred) || t.outer != nil && Inferred(t.outer)
	case *Array:
		return Inferred(t.Elem)
	case *Wildcard:
		return Inferred(t.Bound)
	case *Intersection:
		return slices.ContainsFunc(t.Parts, Inferred)
	}
	return !Proper(t)
}

// Declared returns t with each inference variable, solved or not, put back as the type parameter that it stands for.
func Declared(t Type) Type { return replace(t, &Substitution{declared: true}) }
