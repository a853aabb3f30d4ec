package types

import "slices"

// MaxRank limits a chain of supertypes, since each class lists all that is above it. Past it a class is Incomplete.
const MaxRank = 1000

// ancestry lists a class and all its supertypes, in terms of the class's own type parameters.
type ancestry struct {
	// classes has the class, then its superclasses from the nearest, then its interfaces.
	classes []*Class
	types   []*ClassType
	// rank is the length of the longest path to Object.
	rank       int
	incomplete bool
	partial    bool
	assumed    bool
}

func (c *Class) ancestry() *ancestry {
	if a := c.ancestors.Load(); a != nil {
		return a
	}
	return c.findAncestry(nil)
}

// findAncestry skips a supertype that is in progress. Class files can have such a cycle, and so can an enum Object.
func (c *Class) findAncestry(inProgress []*Class) *ancestry {
	if a := c.ancestors.Load(); a != nil {
		return a
	}
	inProgress = append(inProgress, c)
	a := &ancestry{incomplete: c.Supers().Incomplete, partial: c.Is(Partial)}
	var room [32]*Class
	var typeRoom [len(room)]*ClassType
	classes, types := append(room[:0], c), append(typeRoom[:0], c.Type())
	header := c.Header()
	a.assumed = header.Assumed
	first := header.Super
	if first != nil && IsUnknown(first) {
		first = c.Universe().Object()
	}
	for i := range 1 + len(header.Interfaces) {
		direct := first
		if i > 0 {
			direct = header.Interfaces[i-1]
		}
		super, ok := direct.(*ClassType)
		if !ok || slices.Contains(inProgress, super.Sym) {
			continue
		}
		above := super.Sym.findAncestry(inProgress)
		a.rank = max(a.rank, above.rank+1)
		a.incomplete = a.incomplete || above.incomplete
		a.partial = a.partial || above.partial
		a.assumed = a.assumed || above.assumed
		if a.rank > MaxRank {
			a.incomplete, above = true, c.Universe().Class(ObjectClass).ancestry()
		}
		for j, class := range above.classes {
			if i == 0 || !slices.Contains(classes, class) {
				classes, types = append(classes, class), append(types, super.view(above.types[j]))
			}
		}
	}
	a.classes, a.types = exactCopy(classes), exactCopy(types)
	return publish(&c.ancestors, a)
}

func exactCopy[T any](list []T) []T { return append(make([]T, 0, len(list)), list...) }

// view returns a supertype of t, given that of t's class.
func (t *ClassType) view(declared *ClassType) *ClassType {
	switch {
	case declared.Sym == t.Sym:
		return t
	case !t.Sym.generic || !declared.Parameterized() || t == &t.Sym.declared:
		return declared
	case t.IsRaw():
		return declared.Sym.Raw()
	}
	return replace(declared, &Substitution{Site: t}).(*ClassType)
}

// Ancestors returns c, its superclasses from the nearest, and then all its interfaces. The list is shared.
func (c *Class) Ancestors() []*Class { return c.ancestry().classes }

// Rank returns the length of the longest chain of supertypes from c to Object.
func (c *Class) Rank() int { return c.ancestry().rank }

// LacksSupertype reports whether some supertype of c could not be resolved, even one that surely does not exist.
func (c *Class) LacksSupertype() bool {
	return c.Incomplete() || slices.ContainsFunc(c.Ancestors(), func(a *Class) bool {
		header := a.Header()
		return header.Super != nil && IsUnknown(header.Super) || slices.ContainsFunc(header.Interfaces, IsUnknown)
	})
}

// Incomplete reports whether c may have supertypes that are not known.
func (c *Class) Incomplete() bool { return c.ancestry().incomplete }

// AssumedSupers reports whether the header of c, or of a supertype, names a class by an assumption.
func (c *Class) AssumedSupers() bool { return c.ancestry().assumed }

// MayHideMembers reports whether c could have members that are not known.
func (c *Class) MayHideMembers() bool {
	a := c.ancestry()
	return a.incomplete || a.partial
}

// Subclass answers whether c is super or a subclass of it.
func (c *Class) Subclass(super *Class) Answer {
	if c.Inherits(super) {
		return Yes
	}
	return MaybeIf(c.Incomplete() && !super.Is(Final) && !super.Inherits(c))
}

// Inherits reports whether c is known to be super or a subclass of it. To report that it is not, ask Subclass.
func (c *Class) Inherits(super *Class) bool {
	return c == super || slices.Contains(c.ancestry().classes, super)
}

// Extends reports whether c is the known class k or a subclass of it.
func (c *Class) Extends(k Known) bool {
	return slices.ContainsFunc(c.ancestry().classes, func(a *Class) bool { return a.Known == k })
}

// AsSuper returns the supertype of t whose class is super, or nil. It does not capture t.
func AsSuper(t Type, super *Class) *ClassType {
	switch t := Follow(t).(type) {
	case *ClassType:
		if t.Sym == super {
			return t
		}
		a := t.Sym.ancestry()
		if i := slices.Index(a.classes, super); i >= 0 {
			return t.view(a.types[i])
		}
	case *TypeVar:
		return AsSuper(t.Bound(), super)
	case *Intersection:
		for _, part := range t.Parts {
			if found := AsSuper(part, super); found != nil {
				return found
			}
		}
	case *Array:
		if isArraySuper(super) {
			return super.Raw()
		}
	}
	return nil
}

func isArraySuper(c *Class) bool {
	return c.Known == ObjectClass || c.Known == CloneableClass || c.Known == SerializableClass
}

// SuperClasses returns the classes of all the class and interface types that t is a subtype of.
func SuperClasses(t Type) []*Class {
	switch t := UpperBound(Follow(t)).(type) {
	case *ClassType:
		return t.Sym.Ancestors()
	case *Intersection:
		var all []*Class
		for _, part := range t.Parts {
			for _, c := range SuperClasses(part) {
				if !slices.Contains(all, c) {
					all = append(all, c)
				}
			}
		}
		return all
	}
	return nil
}
