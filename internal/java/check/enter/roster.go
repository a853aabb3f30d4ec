package enter

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Roster implements types.Lister. The members that enums, records and Lombok add depend on all the others.
func (s *completer) Roster(c *types.Class) *types.Roster {
	if c.Is(types.Enum|types.Record|types.Local) || s.base != nil || s.body.File.Lombok || s.table.UsedInPart == nil || !s.table.UsedInPart(c.File) {
		return nil
	}
	roster := &types.Roster{Methods: make([]names.Name, 0, len(s.decl.Members)+1)}
	var fields []*syntax.VarDecl
	methods := make([]*syntax.MethodDecl, 0, len(s.decl.Members))
	for _, member := range s.decl.Members {
		switch member := member.(type) {
		case *syntax.EnumConstant:
			return nil
		case *syntax.VarDecls:
			for _, decl := range member.Vars {
				fields, roster.Fields = append(fields, decl), append(roster.Fields, decl.Name.Name)
			}
		case *syntax.MethodDecl:
			methods, roster.Methods = append(methods, member), append(roster.Methods, methodName(member))
		}
	}
	if !c.Is(types.Interface) && !slices.Contains(roster.Methods, names.Init) {
		roster.Methods = append(roster.Methods, names.Init)
	}
	roster.Field = func(index int) *types.Var {
		e := s.beginEntry(c)
		defer e.end()
		return e.field(fields[index], 0)
	}
	roster.Namesakes = func(indexes []int32) []*types.Method {
		e := s.beginEntry(c)
		defer e.end()
		e.methods, e.Methods = make([]types.Method, len(indexes)), make([]*types.Method, 0, len(indexes))
		for _, index := range indexes {
			if int(index) == len(methods) {
				e.addImplicit()
			} else {
				e.method(methods[index])
			}
		}
		markDuplicates(e.Methods)
		return e.Methods
	}
	return roster
}

func methodName(decl *syntax.MethodDecl) names.Name {
	if decl.Result == nil {
		return names.Init
	}
	return decl.Name.Name
}
