package enter

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// direct is what a class's "extends" and "implements" clauses name, before cycles are looked for.
type direct struct {
	supers types.Supers
	// dependencies are the supertypes, the classes that qualify their names, and the class around (JLS 8.1.4).
	dependencies []*types.Class
	// room is enough for the lists of most classes.
	room [2][2]*types.Class
}

// A search works out the supertypes of one class. Naming those can need the supertypes of other classes, and so
// lead back to one that is in progress, which then counts as having none.
//
// Searches take no lock, and share only the results that met no class in progress. So the answer for a class is the
// same whichever goroutine asks, and whatever was asked before.
type search struct {
	own map[*completer]*direct // nil while in progress
	// seen has the classes that the look for a cycle has met.
	seen map[*types.Class]bool
	// supersOf is supers as a value, which is made once.
	supersOf func(*types.Class) *types.Supers
	// shortcuts counts the answers that held only for this search.
	shortcuts int
	// doubts counts the classes met that may be on a cycle.
	doubts int
}

var noSupers = &direct{}

var idleSearches = sync.Pool{New: func() any {
	s := &search{own: map[*completer]*direct{}, seen: map[*types.Class]bool{}}
	s.supersOf = s.supers
	return s
}}

// end keeps a search for another use, unless its maps have grown so large that emptying them would be slow.
func (search *search) end() {
	const few = 16
	if len(search.own)+len(search.seen) <= few {
		clear(search.own)
		clear(search.seen)
		idleSearches.Put(search)
	}
}

func (s *completer) Supers(c *types.Class) *types.Supers {
	search := idleSearches.Get().(*search)
	d := search.direct(c, s)
	cyclic := search.reaches(d, c)
	if search.end(); !cyclic {
		s.acyclic.Store(true)
		return &d.supers
	}
	cut := &types.Supers{Incomplete: true, Cyclic: true}
	if object := s.table.Universe.Class(types.ObjectClass); object != nil && object != c {
		cut.Classes = []*types.Class{object}
	}
	return cut
}

// supers stands in for Class.Supers.
func (search *search) supers(of *types.Class) *types.Supers {
	if source, ok := of.Completer.(*completer); ok {
		return &search.direct(of, source).supers
	}
	return of.Supers()
}

func (search *search) reaches(from *direct, goal *types.Class) bool {
	for _, c := range from.dependencies {
		s, ok := c.Completer.(*completer)
		if !ok || s.acyclic.Load() && c != goal {
			continue
		}
		doubts, first := search.doubts, !search.seen[c]
		if search.seen[c] = true; c == goal || first && search.reaches(search.direct(c, s), goal) {
			return true
		}
		// A class with no cycle anywhere above it need not be searched again.
		if first && search.doubts == doubts && s.direct.Load() != nil {
			s.acyclic.Store(true)
		} else {
			search.doubts++
		}
	}
	return false
}

func (search *search) direct(c *types.Class, s *completer) *direct {
	if d := s.direct.Load(); d != nil {
		return d
	}
	if d, met := search.own[s]; met {
		if search.shortcuts++; d == nil {
			return noSupers
		}
		return d
	}
	search.own[s] = nil
	before := search.shortcuts
	d := search.resolve(c, s)
	if search.own[s] = d; search.shortcuts == before {
		s.direct.Store(d)
	}
	return d
}

func (search *search) resolve(c *types.Class, s *completer) *direct {
	d, u := &direct{}, s.table.Universe
	d.supers.Classes, d.dependencies = d.room[0][:0], d.room[1][:0]
	if c.Outer != nil && !c.Is(types.Local) {
		d.dependencies = append(d.dependencies, c.Outer)
	}
	super, interfaces := s.supertypes(c, func(e syntax.Expr) types.Type {
		r := lookup.Resolver{Supers: search.supersOf}
		if t := named(&r, s.header, e, false, d).Type; r.Absences == 0 {
			return t
		}
		return absent
	})
	if super != nil {
		class := usable(super, false)
		if class == nil {
			class, d.supers.Incomplete = u.Class(types.ObjectClass), super != absent
		}
		if class != nil && c.Known != types.ObjectClass {
			d.supers.Classes = append(d.supers.Classes, class)
		}
	}
	for _, t := range interfaces {
		if class := usable(t, true); class == nil {
			d.supers.Incomplete = d.supers.Incomplete || t != absent
		} else if !slices.Contains(d.supers.Classes, class) {
			d.supers.Classes = append(d.supers.Classes, class)
		}
	}
	return d
}

// absent stands for a supertype that surely does not exist. It is simply dropped, and so leaves nothing in doubt.
var absent = &types.Unknown{}

// usable returns the class of t if it can be a superinterface, or else if it can be a superclass.
func usable(t types.Type, asInterface bool) *types.Class {
	if c, ok := t.(*types.ClassType); ok && c.Sym.Is(types.Interface) == asInterface {
		return c.Sym
	}
	return nil
}

// named resolves the name of a supertype without its type arguments, and notes each class on the way.
func named(r *lookup.Resolver, env *lookup.Env, e syntax.Expr, mayBePackage bool, d *direct) lookup.Meaning {
	var m lookup.Meaning
	switch e := e.(type) {
	case *syntax.Ident:
		m = r.Simple(env, e, mayBePackage)
	case *syntax.Select:
		m = r.Qualified(env, named(r, env, e.X, true, d), e, mayBePackage)
	case *syntax.GenericType:
		return named(r, env, e.Type, false, d)
	case *syntax.AnnotatedType:
		return named(r, env, e.Type, false, d)
	}
	if t, ok := m.Type.(*types.ClassType); ok {
		d.dependencies = append(d.dependencies, t.Sym)
	} else if m.Type == nil {
		m.Type = types.Invalid
	}
	return m
}

// supertypes returns the direct supertypes, the implicit ones included (JLS 8.1.4, 8.9, 8.10, 9.6, 15.9.5).
// The superclass is nil for Object.
func (s *completer) supertypes(c *types.Class, resolve func(syntax.Expr) types.Type) (super types.Type, interfaces []types.Type) {
	u := s.table.Universe
	for _, e := range s.decl.Implements {
		interfaces = append(interfaces, resolve(e))
	}
	switch {
	case s.base != nil && types.IsInterface(s.base.Type):
		return u.Object(), []types.Type{s.base.Type}
	case s.base != nil:
		return s.base.Type, nil
	case c.Is(types.Annotation):
		return u.Object(), []types.Type{u.Type(types.AnnotationClass)}
	case c.Is(types.Enum):
		return u.Parameterize(types.EnumClass, c.Type()), interfaces
	case c.Is(types.Record):
		return u.Type(types.RecordClass), interfaces
	case s.decl.Extends != nil:
		return resolve(s.decl.Extends), interfaces
	case c.Known == types.ObjectClass:
		return nil, interfaces
	}
	return u.Object(), interfaces
}
