package lookup

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// Namespace is a set of names that shadow and hide only each other (JLS 6.5).
type Namespace uint8

// The namespaces.
const (
	Variables Namespace = iota
	Types
	Methods
)

// NamespaceOf returns the namespace of a variable, method, class or type variable.
func NamespaceOf(s types.Symbol) Namespace {
	switch s.(type) {
	case *types.Var:
		return Variables
	case *types.Method:
		return Methods
	}
	return Types
}

// A Watcher follows the searches in one file.
type Watcher interface {
	// Searching begins a search. The steps up to the next call belong to it.
	Searching(name names.Name, space Namespace)
	Searched(step Step)
}

// A Step is one scope that a search tries.
type Step struct {
	Kind StepKind
	// Class is the one whose members are tried, or for Locals the one whose code declares them, if any.
	Class   *types.Class
	Package *types.Package
}

// StepKind tells the sorts of scope apart.
type StepKind uint8

// The sorts of scope.
const (
	Locals       StepKind = iota // the blocks and parameters of one member, or the type parameters in a header
	ClassMembers                 // what one class declares
	SingleImports
	PackageMembers
	OnDemandImports
)

// A search is the lookup of one name from one place. With no more than four fields, it is passed in registers.
type search struct {
	env *Env
	// resolver is set where types are searched for.
	resolver *Resolver
	name     names.Name
	watched  bool
}

func (e *Env) search(name names.Name, space Namespace) search {
	watcher := e.File.Watcher
	if watcher != nil {
		watcher.Searching(name, space)
	}
	return search{env: e, name: name, watched: watcher != nil}
}

func (s *search) tries(step Step) {
	if s.watched {
		s.env.File.Watcher.Searched(step)
	}
}

// unwatched returns the search for use inside an import, which is one step however many classes it draws on.
func (s *search) unwatched() *search { return &search{env: s.env, resolver: s.resolver, name: s.name} }
