package enter

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (s *completer) Members(c *types.Class) *types.Members {
	e := s.beginEntry(c)
	defer e.end()
	e.reserve(s.decl.Members)
	for _, component := range s.decl.Components {
		field := e.field(component, types.Private|types.Final|types.Record)
		e.Components = append(e.Components, field)
	}
	for _, member := range s.decl.Members {
		switch member := member.(type) {
		case *syntax.EnumConstant:
			e.enumConstant(member)
		case *syntax.VarDecls:
			for _, decl := range member.Vars {
				e.field(decl, 0)
			}
		case *syntax.MethodDecl:
			e.method(member)
		}
	}
	e.addImplicit()
	if s.body.File.Lombok {
		s.table.Lombok.Members(c, &e.Members, func(name syntax.Expr) types.Type { return e.resolver.Type(s.body, name) })
	}
	e.flagDerived()
	markDuplicates(e.Methods)
	members := e.Members
	return &members
}

func (e *memberEntry) declare(s *types.Entity, node syntax.Node, name *syntax.Ident, modifiers *syntax.Modifiers) {
	s.Name, s.Flags, s.File, s.Node, s.NameSpan = name.Name, declaredFlags(modifiers), e.class.File, node, name.Span()
}

func (e *memberEntry) field(decl *syntax.VarDecl, flags types.Flags) *types.Var {
	v := e.newField(decl, &decl.Name, &decl.Modifiers)
	if v.Flags |= flags; e.class.Is(types.Interface) {
		v.Flags = v.Flags&^types.Access | types.Public | types.Static | types.Final
	}
	v.Type = e.variableType(e.envOf(&v.Entity), decl)
	e.noteAssumptions(&v.Entity)
	return v
}

func (e *memberEntry) newField(node syntax.Node, name *syntax.Ident, modifiers *syntax.Modifiers) *types.Var {
	v := &cut(&e.vars, 1)[0]
	e.declare(&v.Entity, node, name, modifiers)
	v.Owner, e.Fields = e.class, append(e.Fields, v)
	return v
}

func (e *memberEntry) variableType(env *lookup.Env, decl *syntax.VarDecl) types.Type {
	if t := e.resolver.Type(env, decl.Type); t != types.Void {
		return t
	}
	return types.Invalid
}

func (e *memberEntry) enumConstant(decl *syntax.EnumConstant) {
	v := e.newField(decl, &decl.Name, &decl.Modifiers)
	v.Flags |= types.Public | types.Static | types.Final | types.Enum
	v.Type = e.class.Type()
}

func (e *memberEntry) method(decl *syntax.MethodDecl) {
	m := &cut(&e.methods, 1)[0]
	e.declare(&m.Entity, decl, &decl.Name, &decl.Modifiers)
	m.Owner, m.Flags = e.class, methodFlags(m.Flags, decl, e.class)
	m.TypeParams = typeParams(e.class.File, decl.TypeParams)
	env := e.envOf(&m.Entity).DeclareAll(m.TypeParams)
	for i, bound := range bounds(&e.resolver, env, m.TypeParams) {
		m.TypeParams[i].Owner = m
		m.TypeParams[i].SetBounds(bound, nil)
	}
	params := decl.Params
	if decl.Compact {
		params = e.decl.Components
	}
	if len(params) > 0 {
		m.Params = cut(&e.params, len(params))
	}
	for i, param := range params {
		m.Params[i] = e.variableType(env, param)
	}
	if isVarargs(params) {
		m.Flags |= types.Varargs
	}
	if m.Name = MethodName(decl); decl.Result == nil {
		m.Result = types.Void
	} else {
		m.Result = e.resolver.Type(env, decl.Result)
	}
	m.Throws = e.resolver.Types(env, decl.Throws)
	e.noteAssumptions(&m.Entity)
	e.Methods = append(e.Methods, m)
}

// noteAssumptions flags the member whose types have just been resolved, if a name in them was assumed.
func (e *memberEntry) noteAssumptions(member *types.Entity) {
	if e.resolver.Assumptions > 0 {
		member.Flags |= types.AssumedType
	}
	e.resolver.Assumptions = 0
}

// flagDerived flags the implicit methods whose types may come from a field that is flagged.
func (e *memberEntry) flagDerived() {
	for _, field := range e.Fields {
		if !field.Is(types.AssumedType) {
			continue
		}
		for _, m := range e.Methods {
			if m.Is(types.Implicit) && (m.Result == field.Type || slices.Contains(m.Params, field.Type)) {
				m.Flags |= types.AssumedType
			}
		}
	}
}

func isVarargs(params []*syntax.VarDecl) bool {
	return len(params) > 0 && params[len(params)-1].Varargs
}

// methodFlags adds the modifiers that are implicit (JLS 8.9.2, 9.4).
func methodFlags(flags types.Flags, decl *syntax.MethodDecl, c *types.Class) types.Flags {
	if decl.Default != nil {
		flags |= types.HasDefault
	}
	switch {
	case decl.Result == nil && c.Is(types.Enum):
		return flags&^types.Access | types.Private
	case decl.Result == nil:
		return flags &^ types.Static
	case !c.Is(types.Interface):
		return flags
	}
	if flags&types.Private == 0 {
		flags = flags&^types.Access | types.Public
	}
	if flags&(types.Default|types.Static|types.Private) == 0 {
		flags |= types.Abstract
	}
	return flags
}

// markDuplicates flags each method that has the erased signature of an earlier one (JLS 8.4.2).
func markDuplicates(methods []*types.Method) {
	type key struct {
		name  names.Name
		count int
		// classes is a hash of the names of the parameters' classes.
		classes names.Name
	}
	const few = 128
	if len(methods) <= few {
		var named [few / 16]uint64 // a bit for each name so far, which some share
		for i, m := range methods {
			if bit := &named[m.Name/64%names.Name(len(named))]; *bit&(1<<(m.Name%64)) == 0 {
				*bit |= 1 << (m.Name % 64)
				continue
			}
			for _, other := range methods[:i] {
				markIfSame(m, other)
			}
		}
		return
	}
	earlier := make(map[key]int, len(methods))
	previous := make([]int, len(methods))
	for i, m := range methods {
		k := key{name: m.Name, count: len(m.Params)}
		for _, param := range m.Params {
			if class := types.ClassOf(param); class != nil {
				k.classes = 7919*k.classes + class.Name
			}
		}
		previous[i], earlier[k] = earlier[k], i+1
		for j := previous[i]; j > 0; j = previous[j-1] {
			markIfSame(m, methods[j-1])
		}
	}
}

func markIfSame(m, earlier *types.Method) {
	if m.Name == earlier.Name && m.SameErasure(&earlier.Signature) && !types.MentionsAny(types.EraseAll(m.Params), types.IsUnknown) {
		m.Flags |= types.Duplicate
	}
}
