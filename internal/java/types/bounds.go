package types

import (
	"cmp"
	"slices"
)

// Glb returns the greatest lower bound of reference types, or nil if two of them are unrelated classes (JLS 5.1.10).
// It infers nothing.
func Glb(list []Type) Type {
	var parts []Type
	for _, t := range list {
		for _, part := range Components(Follow(t)) {
			if IsUnknown(part) {
				return part
			}
			if !slices.ContainsFunc(parts, func(kept Type) bool { return implies(kept, part) }) {
				parts = slices.DeleteFunc(parts, func(kept Type) bool { return implies(part, kept) })
				parts = append(parts, part)
			}
		}
	}
	slices.SortStableFunc(parts, func(a, b Type) int { return cmp.Compare(partOrder(a), partOrder(b)) })
	if len(parts) == 0 {
		return nil
	}
	if _, isArray := parts[0].(*Array); isArray && len(parts) > 1 && !slices.ContainsFunc(parts, Doubtful) && Proper(Intersect(parts)) {
		return nil
	}
	if len(parts) < 2 || partOrder(parts[1]) == interfaceOrder {
		return Intersect(parts)
	}
	// Of two classes, capture variables can still meet the other at their lower bounds.
	lowered := false
	for i, part := range parts {
		if v, ok := part.(*TypeVar); ok && v.Lower() != nil {
			parts[i], lowered = v.Lower(), true
		}
	}
	if lowered {
		return Glb(parts)
	}
	if slices.ContainsFunc(parts, Doubtful) {
		return Invalid
	}
	return nil
}

const interfaceOrder = 1

func partOrder(t Type) int {
	if _, open := t.(*InferVar); open || IsInterface(t) {
		return interfaceOrder
	}
	return 0
}

// implies reports whether an intersection that has s needs no t.
func implies(s, t Type) bool {
	if IsClass(t, ObjectClass) || Identical(s, t) {
		return true
	}
	proper := Proper(s) && Proper(t)
	if Doubtful(s) || Doubtful(t) {
		proper = false
	}
	if proper && subtype(s, t, asWritten).Yes() {
		return true
	}
	// A type has only one parameterization of each class, so the one met first stands, unless it is the wider.
	c, ok := t.(*ClassType)
	return ok && AsSuper(s, c.Sym) != nil && (!proper || subtype(t, s, asWritten).No())
}

// Lub returns the least upper bound of reference types (JLS 4.10.4).
func (u *Universe) Lub(list []Type) Type { return (&joiner{u: u}).lub(list) }

// A joiner remembers the pairs of types that it is merging. Meeting one again would give an infinite type.
type joiner struct {
	u       *Universe
	merging [][2]Type
	merges  int
}

// maxMerges cuts off types that grow at each step and so never repeat. The type arguments past it are unknown.
const maxMerges = 500

func (j *joiner) lub(all []Type) Type {
	var list []Type
	for _, t := range all {
		if t != Null && !slices.ContainsFunc(list, func(seen Type) bool { return Identical(seen, t) }) {
			list = append(list, t)
		}
	}
	switch {
	case len(list) == 0:
		return Null
	case len(list) == 1:
		return list[0]
	case slices.ContainsFunc(list, func(t Type) bool { return slices.ContainsFunc(Components(UpperBound(t)), lacksSupertypes) }):
		return Invalid
	}
	if array := j.lubOfArrays(list); array != nil {
		return array
	}
	// Type variables are supertypes too.
	for v, ok := list[0].(*TypeVar); ok; v, ok = v.Bound().(*TypeVar) {
		if !slices.ContainsFunc(list, func(t Type) bool { return !boundedBy(t, v) }) {
			return v
		}
	}
	var parts []Type
	for _, c := range j.minimalCandidates(list) {
		merged := AsSuper(list[0], c)
		for _, t := range list[1:] {
			merged = j.merge(merged, AsSuper(t, c))
		}
		parts = append(parts, merged)
	}
	if len(parts) == 0 {
		return j.u.Object()
	}
	return Intersect(parts)
}

func (j *joiner) lubOfArrays(list []Type) Type {
	elems := make([]Type, len(list))
	for i, t := range list {
		a, ok := UpperBound(t).(*Array)
		if !ok {
			return nil
		}
		elems[i] = a.Elem
	}
	if slices.ContainsFunc(elems, IsPrimitive) {
		if slices.ContainsFunc(elems, func(t Type) bool { return t != elems[0] }) {
			return nil
		}
		return ArrayOf(elems[0])
	}
	return ArrayOf(j.lub(elems))
}

// minimalCandidates returns the classes that all the types inherit, less those that another of them inherits.
func (j *joiner) minimalCandidates(list []Type) []*Class {
	first := SuperClasses(list[0])
	if _, ok := UpperBound(list[0]).(*Array); ok {
		first = []*Class{j.u.Class(SerializableClass), j.u.Class(CloneableClass)}
	}
	var shared, minimal []*Class
	for _, c := range first {
		if c != nil && !slices.ContainsFunc(list[1:], func(t Type) bool { return AsSuper(t, c) == nil }) {
			shared = append(shared, c)
		}
	}
	for _, c := range shared {
		if !slices.ContainsFunc(shared, func(sub *Class) bool { return sub != c && sub.Inherits(c) }) {
			minimal = append(minimal, c)
		}
	}
	slices.SortFunc(minimal, func(a, b *Class) int {
		return cmp.Or(cmp.Compare(a.Flags&Interface, b.Flags&Interface), ByRank(a, b))
	})
	return minimal
}

// ByRank orders classes so that each comes before its supertypes, and otherwise by name.
func ByRank(a, b *Class) int {
	return cmp.Or(cmp.Compare(b.Rank(), a.Rank()), cmp.Compare(a.BinaryName, b.BinaryName))
}

// merge returns the least containing parameterization of two types of one class.
func (j *joiner) merge(a, b *ClassType) *ClassType {
	if a == b || !a.Parameterized() {
		return a
	}
	if len(a.Args) != len(b.Args) || !b.Parameterized() {
		return a.Sym.Raw()
	}
	merged := &ClassType{Sym: a.Sym, Args: make([]Type, len(a.Args)), outer: a.Outer()}
	if outer := b.Outer(); outer != nil && merged.outer != nil {
		merged.outer = j.merge(merged.outer, outer)
	}
	for i := range a.Args {
		switch {
		case HasUnknown(a.Args[i]) || HasUnknown(b.Args[i]):
			merged.Args[i] = Invalid
		case contains(b.Args[i], a, i, asWritten).Yes():
			merged.Args[i] = b.Args[i]
		case contains(a.Args[i], b, i, asWritten).Yes():
			merged.Args[i] = a.Args[i]
		default:
			merged.Args[i] = j.mergeArgs(a, b, i)
		}
	}
	return merged
}

func (j *joiner) mergeArgs(a, b *ClassType, i int) Type {
	met := func(pair [2]Type) bool { return Identical(pair[0], a) && Identical(pair[1], b) }
	if slices.ContainsFunc(j.merging, met) {
		return Unbounded
	}
	if j.merges++; j.merges > maxMerges || len(j.merging) > maxDepth || TooLarge(a) || TooLarge(b) {
		return Invalid
	}
	j.merging = append(j.merging, [2]Type{a, b})
	defer func() { j.merging = j.merging[:len(j.merging)-1] }()
	return &Wildcard{Bound: j.lub([]Type{j.u.ArgumentBound(a.Args[i]), j.u.ArgumentBound(b.Args[i])})}
}

// ArgumentBound returns a type argument itself, or for a wildcard its upper bound.
func (u *Universe) ArgumentBound(arg Type) Type {
	w, ok := arg.(*Wildcard)
	switch {
	case !ok:
		return arg
	case w.Upper() == nil:
		return u.Object()
	}
	return w.Bound
}
