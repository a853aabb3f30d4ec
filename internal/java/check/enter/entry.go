package enter

import (
	"sync"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// memberEntry makes the fields and methods of one class.
type memberEntry struct {
	*completer
	types.Members
	class    *types.Class
	resolver lookup.Resolver
	static   *lookup.Env
	// The symbols and lists are cut from these, so that those of a class lie together.
	vars    []types.Var
	methods []types.Method
	params  []types.Type
}

var idleEntries = sync.Pool{New: func() any {
	return &memberEntry{resolver: lookup.Resolver{TypeNames: lookup.NewTypeCache(6)}}
}}

func (s *completer) beginEntry(c *types.Class) *memberEntry {
	e := idleEntries.Get().(*memberEntry)
	if e.completer != nil && e.table != s.table {
		e.resolver.Forget()
	}
	e.completer, e.class, e.static = s, c, nil
	return e
}

func (e *memberEntry) end() {
	e.Members, e.vars, e.methods, e.params, e.resolver.Assumptions = types.Members{}, nil, nil, nil, 0
	idleEntries.Put(e)
}

// reserve makes room for some members, and for a default constructor.
func (e *memberEntry) reserve(members []syntax.Member) {
	var vars, methods, params int
	for _, member := range members {
		switch member := member.(type) {
		case *syntax.EnumConstant:
			vars++
		case *syntax.VarDecls:
			vars += len(member.Vars)
		case *syntax.MethodDecl:
			methods, params = methods+1, params+len(member.Params)
		}
	}
	e.vars, e.methods, e.params = make([]types.Var, vars), make([]types.Method, methods), make([]types.Type, params)
	e.Fields, e.Methods = make([]*types.Var, 0, vars), make([]*types.Method, 0, methods+1)
}

// cut takes n values from the start of some room, or makes them if there are too few.
func cut[T any](room *[]T, n int) []T {
	if len(*room) < n {
		return make([]T, n)
	}
	taken := (*room)[:n:n]
	*room = (*room)[n:]
	return taken
}

// envOf returns the scope of a member's declaration.
func (e *memberEntry) envOf(member *types.Entity) *lookup.Env {
	if !member.Is(types.Static) {
		return e.body
	}
	if e.static == nil {
		e.static = e.body.Member(nil, true)
	}
	return e.static
}
