package types

import "slices"

// Capture applies capture conversion (JLS 5.1.10).
func Capture(t Type) Type {
	if c, ok := t.(*ClassType); ok && c.Parameterized() {
		return captureClass(c)
	}
	return t
}

func captureClass(t *ClassType) *ClassType {
	if !t.HasWildcards() || len(t.Args) != len(t.Sym.TypeParams) {
		return t
	}
	captured := t.clone()
	if captured.outer = t.Outer(); captured.outer != nil {
		captured.outer = captureClass(captured.outer)
	}
	var open Type
	if !Proper(t) {
		open = t
	}
	u := t.Sym.Universe()
	for i, arg := range t.Args {
		if w, ok := arg.(*Wildcard); ok {
			fresh := &TypeVar{Captured: w, upper: w.Upper()}
			if fresh.upper == nil {
				fresh.upper, fresh.lower = u.Object(), w.Bound
			}
			captured.Args[i] = fresh
		}
	}
	// The declared bounds can mention the fresh variables, so they come second.
	for i, arg := range t.Args {
		w, ok := arg.(*Wildcard)
		if !ok {
			continue
		}
		fresh := captured.Args[i].(*TypeVar)
		declared := t.Sym.TypeParams[i].Bound()
		if !IsClass(declared, ObjectClass) {
			declared = replace(declared, &Substitution{Site: captured})
			if both := Glb([]Type{fresh.upper, declared}); both != nil && !boundedBy(both, fresh) {
				fresh.upper = both
			}
			fresh.open = open
		} else if open != nil && !Proper(w) {
			fresh.open = w
		}
		if fresh.lower != nil && Identical(fresh.lower, fresh.upper) {
			captured.Args[i] = fresh.upper
		}
	}
	return captured
}

// Project returns the upward projection of t, which mentions no capture variable (JLS 4.10.5).
func Project(t Type) Type { return (&projector{}).up(t) }

type projector struct{ inProgress []*TypeVar }

func isCaptured(t Type) bool {
	v, ok := t.(*TypeVar)
	return ok && v.Owner == nil
}

// up returns nil for a variable that is met again inside its own bound.
func (p *projector) up(t Type) Type {
	if !Mentions(t, isCaptured) {
		return t
	}
	switch t := t.(type) {
	case *TypeVar:
		if slices.Contains(p.inProgress, t) {
			return nil
		}
		p.inProgress = append(p.inProgress, t)
		defer func() { p.inProgress = p.inProgress[:len(p.inProgress)-1] }()
		return p.up(t.Bound())
	case *Array:
		if elem := p.up(t.Elem); elem != nil {
			return ArrayOf(elem)
		}
	case *Unknown:
		return t.With(nil)
	case *Intersection:
		var parts []Type
		for _, part := range t.Parts {
			if up := p.up(part); up != nil {
				parts = append(parts, Components(up)...)
			}
		}
		if len(parts) > 0 {
			return Intersect(parts)
		}
	case *ClassType:
		projected := &ClassType{Sym: t.Sym, Args: slices.Clone(t.Args)}
		if outer := t.Outer(); outer != nil {
			projected.outer = p.up(outer).(*ClassType)
		}
		for i, arg := range t.Args {
			if Mentions(arg, isCaptured) {
				projected.Args[i] = p.argument(arg, t.Sym.TypeParams[i], t.Sym)
			}
		}
		return projected
	}
	return nil
}

func (p *projector) argument(arg Type, param *TypeVar, class *Class) Type {
	if w, ok := arg.(*Wildcard); ok {
		if w.Super {
			return lowerWildcard(p.down(w.Bound))
		}
		return &Wildcard{Bound: p.up(w.Bound)}
	}
	upper, declared := p.up(arg), param.Bound()
	if upper != nil && !IsClass(upper, ObjectClass) && (MentionsVars(declared, class.TypeParams) || !Subtype(declared, upper).Yes()) {
		return &Wildcard{Bound: upper}
	}
	return lowerWildcard(p.down(arg))
}

func lowerWildcard(bound Type) *Wildcard { return &Wildcard{Bound: bound, Super: bound != nil} }

// down returns the downward projection, or nil where it is undefined.
func (p *projector) down(t Type) Type {
	if !Mentions(t, isCaptured) {
		return t
	}
	switch t := t.(type) {
	case *TypeVar:
		if lower := t.Lower(); lower != nil {
			return p.down(lower)
		}
	case *Array:
		if elem := p.down(t.Elem); elem != nil {
			return ArrayOf(elem)
		}
	case *Unknown:
		return Invalid
	case *ClassType:
		projected := &ClassType{Sym: t.Sym, Args: slices.Clone(t.Args), outer: t.outer}
		for i, arg := range t.Args {
			if !Mentions(arg, isCaptured) {
				continue
			}
			w, ok := arg.(*Wildcard)
			if !ok {
				return nil
			}
			bound := p.down(w.Bound)
			if w.Super {
				bound = p.up(w.Bound)
			}
			if bound == nil {
				return nil
			}
			projected.Args[i] = &Wildcard{Bound: bound, Super: w.Super}
		}
		return projected
	}
	return nil
}
