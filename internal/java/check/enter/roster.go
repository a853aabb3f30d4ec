package enter

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
)

// Listings holds what the rosters of one declaration have in common, for all the modules that see it.
type Listings = lazy.Map[*syntax.ClassDecl, *listing]

type listing struct {
	once    sync.Once
	names   *types.MemberNames
	fields  []*syntax.VarDecl
	methods []*syntax.MethodDecl
}

func (l *listing) list(decl *syntax.ClassDecl, mayHaveConstructors bool) {
	var fields, methods []names.Name
	for _, member := range decl.Members {
		switch member := member.(type) {
		case *syntax.EnumConstant:
			return
		case *syntax.VarDecls:
			for _, field := range member.Vars {
				l.fields, fields = append(l.fields, field), append(fields, field.Name.Name)
			}
		case *syntax.MethodDecl:
			l.methods, methods = append(l.methods, member), append(methods, MethodName(member))
		}
	}
	if mayHaveConstructors && !slices.Contains(methods, names.Init) {
		methods = append(methods, names.Init)
	}
	l.names = types.NameMembers(fields, methods)
}

// Roster implements types.Lister. The members that enums, records and Lombok add depend on all the others.
func (s *completer) Roster(c *types.Class) types.Roster {
	if c.Is(types.Enum|types.Record|types.Local) || s.base != nil || s.body.File.Lombok || s.table.UsedInPart == nil || !s.table.UsedInPart(c.File) {
		return types.Roster{}
	}
	l := s.table.Listings.Get(s.decl, func() *listing { return new(listing) })
	l.once.Do(func() { l.list(s.decl, !c.Is(types.Interface)) })
	return types.Roster{
		MemberNames: l.names,
		Field: func(index int) *types.Var {
			e := s.beginEntry(c)
			defer e.end()
			return e.field(l.fields[index], 0)
		},
		Namesakes: func(indexes []int32) []*types.Method {
			e := s.beginEntry(c)
			defer e.end()
			e.methods, e.Methods = make([]types.Method, len(indexes)), make([]*types.Method, 0, len(indexes))
			for _, index := range indexes {
				if int(index) == len(l.methods) {
					e.addImplicit()
				} else {
					e.method(l.methods[index])
				}
			}
			markDuplicates(e.Methods)
			return e.Methods
		},
	}
}

// MethodName returns the name of the symbol that a declaration has.
func MethodName(decl *syntax.MethodDecl) names.Name {
	if decl.Result == nil {
		return names.Init
	}
	return decl.Name.Name
}
