package lookup

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file lists what names can mean. It knows no rule of shadowing, hiding or access: it gathers the spellings that
// are declared nearby, and looks each of them up.

// A Member is a symbol that a name can mean at some place.
type Member struct {
	types.Symbol
	// Site is the type that it was found to be a member of. It is nil for what is local or imported.
	Site types.Type
	// Depth counts the classes around the place that were searched before the Site.
	Depth               int
	Inherited, Imported bool
	// Problem is None, NotStatic or TooEarly.
	Problem Problem
}

// A spelling is a name in a namespace.
type spelling struct {
	name  names.Name
	space Namespace
}

// spellings gathers the wanted names, each once, in the order in which they are met.
type spellings struct {
	wanted func(names.Name) bool
	list   []spelling
	seen   map[spelling]bool
}

func newSpellings(wanted func(names.Name) bool) *spellings {
	return &spellings{wanted: wanted, seen: map[spelling]bool{}}
}

func (all *spellings) add(name names.Name, space Namespace) {
	if s := (spelling{name, space}); name != 0 && name != names.Init && !all.seen[s] && all.wanted(name) {
		all.list, all.seen[s] = append(all.list, s), true
	}
}

func (all *spellings) addMembers(c *types.Class) {
	new(search).inherited(c, func(owner *types.Class) bool {
		for _, field := range owner.Members().Fields {
			all.add(field.Name, Variables)
		}
		for _, m := range owner.Members().Methods {
			all.add(m.Name, Methods)
		}
		for _, inner := range owner.MemberClasses() {
			all.add(inner.Name, Types)
		}
		return false
	})
}

func (all *spellings) addImports(f *File) {
	for _, imp := range f.Syntax.Imports {
		if single, ok := imp.Name.(*syntax.Select); ok && !imp.OnDemand && !imp.Module {
			if all.add(single.Name.Name, Types); imp.Static {
				all.add(single.Name.Name, Variables)
				all.add(single.Name.Name, Methods)
			}
		}
	}
	for _, c := range slices.Concat(f.onDemand().classes, f.onDemand().statics) {
		all.addMembers(c)
	}
	for _, c := range f.Classes {
		all.add(c.Name, Types)
	}
}

// InScope lists what the wanted simple names mean, nearest first. It leaves out the classes that are only members of
// the package or of one that is imported with "*", since to list those is to load them.
func (e *Env) InScope(wanted func(names.Name) bool) []Member {
	all := newSpellings(wanted)
	for at := e; at != nil; at = at.Parent {
		switch at.Kind {
		case Variable, LocalType:
			all.add(at.Name, NamespaceOf(at.Symbol))
		case Body:
			all.addMembers(at.Class)
			for _, param := range at.Class.TypeParams {
				all.add(param.Name, Types)
			}
		}
	}
	all.addImports(e.File)

	var list []Member
	var r Resolver
	for _, s := range all.list {
		switch s.space {
		case Variables:
			list = e.appendFound(list, e.FindVar(s.name))
		case Types:
			list = e.appendFound(list, r.SimpleType(e, s.name))
		case Methods:
			list = e.appendMethods(list, s.name)
		}
	}
	return list
}

func (e *Env) appendFound(list []Member, found Found) []Member {
	switch {
	case found.Problem == Unknown && found.Rival != nil:
		return append(list, e.member(found.Rival, nil, None))
	case found.Exists() && found.Problem != Ambiguous:
		return append(list, e.member(found.Symbol, found.Site, found.Problem))
	}
	return list
}

func (e *Env) appendMethods(list []Member, name names.Name) []Member {
	found, level := new(Resolver).SimpleMethods(e, name)
	for _, m := range found.List {
		switch {
		case level.Class != nil && !e.Accessible(&m.Entity, m.Owner, level.Class):
		case m.Is(types.Static):
			list = append(list, e.member(m, level.Class, None))
		default:
			list = append(list, e.member(m, level.Class, level.Problem()))
		}
	}
	return list
}

func (e *Env) member(s types.Symbol, site *types.Class, problem Problem) Member {
	m := Member{Symbol: s, Problem: problem}
	if site == nil {
		class, isClass := s.(*types.Class)
		m.Imported = OwnerOf(s) != nil || isClass && !class.Is(types.Local)
		return m
	}
	m.Site, m.Inherited = site.Type(), OwnerOf(s) != site
	for level := range e.Levels {
		if level.Class == site {
			break
		}
		m.Depth++
	}
	return m
}

// OwnerOf returns the class of which s is a member, or nil.
func OwnerOf(s types.Symbol) *types.Class {
	switch s := s.(type) {
	case *types.Method:
		return s.Owner
	case *types.Var:
		if s.Kind == types.Field {
			return s.Owner
		}
	case *types.Class:
		if !s.Is(types.Local) {
			return s.Outer
		}
	}
	return nil
}

// Members lists the wanted fields, methods and classes of a type that code in e may use, nearest first.
func (e *Env) Members(site types.Type, viaSuper bool, wanted func(names.Name) bool) (list []Member) {
	bound, all := types.UpperBound(site), newSpellings(wanted)
	if _, isArray := bound.(*types.Array); isArray {
		bound = e.File.Package.Universe.Object()
	}
	var parts []*types.Class
	for _, part := range types.Components(bound) {
		if class := types.ClassOf(part); class != nil {
			all.addMembers(class)
			parts = append(parts, class)
		}
	}
	add := func(found Found) {
		if found.Problem == None {
			list = append(list, Member{Symbol: found.Symbol, Site: site, Inherited: !slices.Contains(parts, OwnerOf(found.Symbol))})
		}
	}
	var r Resolver
	for _, s := range all.list {
		switch s.space {
		case Variables:
			add(e.FieldIn(bound, viaSuper, s.name))
		case Types:
			add(r.MemberType(e, parts[0], s.name))
		case Methods:
			for _, m := range r.MethodsIn(e, bound, s.name).List {
				through := parts[0]
				if viaSuper {
					through = nil
				}
				if e.Accessible(&m.Entity, m.Owner, through) {
					add(Found{Symbol: m})
				}
			}
		}
	}
	return list
}
