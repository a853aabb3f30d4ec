package enter

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// addImplicit adds the members that the language declares.
func (e *memberEntry) addImplicit() {
	c, u := e.class, e.table.Universe
	if c.Is(types.Enum) && !c.Is(types.Anonymous) {
		// JLS 8.9.3. They come first, so that a method that clashes with one is the duplicate.
		valueOf := implicit(c, &c.Entity, names.ValueOf, types.Public|types.Static, c.Type(), u.Type(types.StringClass))
		valueOf.NameParams("name")
		e.Methods = slices.Insert(e.Methods, 0, implicit(c, &c.Entity, names.Values, types.Public|types.Static, types.ArrayOf(c.Type())), valueOf)
	}
	switch {
	case c.Is(types.Record):
		e.addRecordMembers()
	case c.Is(types.Interface) || slices.ContainsFunc(e.Methods, (*types.Method).IsConstructor):
	case e.base != nil:
		constructor := implicit(c, &c.Entity, names.Init, 0, types.Void, e.base.Params...)
		constructor.Throws = e.base.Throws
		e.Methods = append(e.Methods, constructor)
	case c.Is(types.Enum):
		e.Methods = append(e.Methods, implicit(c, &c.Entity, names.Init, types.Private, types.Void))
	default:
		// JLS 8.8.9
		e.Methods = append(e.Methods, implicit(c, &c.Entity, names.Init, c.Flags&types.Access, types.Void))
	}
}

// implicit makes a method of c that is declared where its origin is.
func implicit(c *types.Class, origin *types.Entity, name names.Name, flags types.Flags, result types.Type, params ...types.Type) *types.Method {
	return &types.Method{
		Entity:    types.Entity{Name: name, Flags: flags | types.Implicit, File: origin.File, Node: origin.Node, NameSpan: origin.NameSpan},
		Signature: types.Signature{Params: params, Result: result}, Owner: c,
	}
}

// addRecordMembers adds those of JLS 8.10.3 and 8.10.4 that the record does not declare.
func (e *memberEntry) addRecordMembers() {
	c, u := e.class, e.table.Universe
	ensure := func(m *types.Method) *types.Method {
		for _, declared := range e.Methods {
			if declared.Name == m.Name && declared.SameErasure(&m.Signature) {
				return declared
			}
		}
		e.Methods = append(e.Methods, m)
		return m
	}
	canonical := implicit(c, &c.Entity, names.Init, c.Flags&types.Access, types.Void)
	if isVarargs(e.decl.Components) {
		canonical.Flags |= types.Varargs
	}
	for _, component := range e.Components {
		canonical.Params = append(canonical.Params, component.Type)
		ensure(implicit(c, &component.Entity, component.Name, types.Public|types.Record, component.Type))
	}
	ensure(canonical).Flags |= types.Canonical
	const sealedOff = types.Public | types.Final
	ensure(implicit(c, &c.Entity, names.Of("toString"), sealedOff, u.Type(types.StringClass)))
	ensure(implicit(c, &c.Entity, names.Of("hashCode"), sealedOff, types.Int))
	ensure(implicit(c, &c.Entity, names.Of("equals"), sealedOff, types.Boolean, u.Object()))
}
