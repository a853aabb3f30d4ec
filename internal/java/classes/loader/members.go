package loader

import (
	"slices"

	"github.com/ambit/ambit/internal/java/classes/classfile"
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

func (b *binary) entries() (fields, methods []classfile.Entry) {
	if err := b.file.list(); err != nil {
		b.report(err)
	}
	return b.file.fields, b.file.methods
}

func (b *binary) member(entry classfile.Entry) classfile.Member {
	member, err := b.file.Member(entry)
	if err != nil {
		b.report(err)
	}
	return member
}

func (b *binary) Members(c *types.Class) *types.Members {
	fields, methods := b.entries()
	members := new(types.Members)
	for i := range b.file.Components {
		component := b.field(c, &b.file.Components[i])
		component.Flags |= types.Private | types.Final | types.Record
		members.Components = append(members.Components, component)
	}
	for _, entry := range fields {
		members.Fields = append(members.Fields, b.field(c, new(b.member(entry))))
	}
	for _, entry := range methods {
		members.Methods = append(members.Methods, b.method(c, new(b.member(entry)), members.Components))
	}
	return members
}

// Roster implements types.Lister. A record's constructors depend on its components.
func (b *binary) Roster(c *types.Class) types.Roster {
	if b.file.IsRecord {
		return types.Roster{}
	}
	fields, methods := b.entries()
	return types.Roster{
		MemberNames: b.file.memberNames(),
		Field:       func(index int) *types.Var { return b.field(c, new(b.member(fields[index]))) },
		Namesakes: func(indexes []int32) []*types.Method {
			group := make([]*types.Method, len(indexes))
			for i, index := range indexes {
				group[i] = b.method(c, new(b.member(methods[index])), nil)
			}
			return group
		},
	}
}

func (b *binary) field(c *types.Class, field *classfile.Member) *types.Var {
	v := &types.Var{Entity: types.Entity{Name: names.Of(field.Name), Flags: fieldFlags(field)}, Kind: types.Field, Owner: c}
	if field.Signature != "" {
		s := signature{binary: b, class: c, rest: field.Signature}
		if t := s.typ(); !s.malformed {
			v.Type = t
		}
	}
	if v.Type == nil {
		s := signature{binary: b, class: c, rest: field.Descriptor}
		v.Type = s.typ()
	}
	var value constant.Value
	if v.Is(types.Final) {
		value = constantOf(field.Constant, v.Type)
	}
	v.SetConstant(value)
	return v
}

func constantOf(value any, t types.Type) constant.Value {
	kind := constant.None
	if p, ok := t.(*types.Primitive); ok && p != types.Void {
		kind = constant.KindOf(p.Kind)
	}
	switch value := value.(type) {
	case int32:
		if kind == constant.Boolean {
			return constant.OfBool(value != 0)
		}
		return constant.OfInt(constant.Int, int64(value)).Convert(kind)
	case int64:
		return constant.OfInt(constant.Long, value).Convert(kind)
	case float32:
		return constant.OfFloat(constant.Float, float64(value)).Convert(kind)
	case float64:
		return constant.OfFloat(constant.Double, value).Convert(kind)
	case string:
		if types.IsClass(t, types.StringClass) {
			return constant.OfString(value)
		}
	}
	return constant.Value{}
}

func (b *binary) method(c *types.Class, method *classfile.Member, components []*types.Var) *types.Method {
	m := &types.Method{Entity: types.Entity{Name: names.Of(method.Name), Flags: methodFlags(c, method)}, Owner: c}
	if method.Signature == "" || !b.readSignature(m, method.Signature) {
		b.readSignature(m, method.Descriptor)
		m.Params = m.Params[min(hiddenParams(m), len(m.Params)):]
	}
	if len(m.Throws) == 0 {
		for _, name := range method.Exceptions {
			m.Throws = append(m.Throws, b.rawType(name))
		}
	}
	if n := len(m.Params); n > 0 && method.Flags&classfile.Varargs != 0 {
		_, isArray := m.Params[n-1].(*types.Array)
		m.Flags |= when(isArray, types.Varargs)
	}
	if m.IsConstructor() && c.Is(types.Record) && slices.EqualFunc(m.Params, components, func(t types.Type, v *types.Var) bool {
		return types.Identical(types.Erasure(t), types.Erasure(v.Type))
	}) {
		m.Flags |= types.Canonical
	}
	if extra := len(method.Parameters) - len(m.Params); extra >= 0 {
		var paramNames []string
		for _, p := range method.Parameters[extra:] {
			paramNames = append(paramNames, p.Name)
		}
		m.NameParams(paramNames...)
	}
	return m
}

// hiddenParams counts the parameters that a descriptor has before the declared ones (JLS 8.8.1, 8.9.2).
func hiddenParams(m *types.Method) int {
	switch {
	case !m.IsConstructor():
		return 0
	case m.Owner.Is(types.Enum):
		return 2
	case m.Owner.Is(types.Inner):
		return 1
	}
	return 0
}

// readSignature sets a method's type from a signature or a descriptor, and reports whether that was well formed.
func (b *binary) readSignature(m *types.Method, text string) bool {
	m.Signature = types.Signature{TypeParams: declareTypeParams(text)}
	s := signature{binary: b, class: m.Owner, method: m, rest: text}
	for i, bound := range s.bounds(m.TypeParams) {
		p := m.TypeParams[i]
		p.Owner, p.Index = m, i
		p.SetBounds(bound, nil)
	}
	s.expect('(')
	for s.rest != "" && !s.accept(')') {
		m.Params = append(m.Params, s.typ())
	}
	if m.Result = types.Void; !s.accept('V') {
		m.Result = s.typ()
	}
	for s.accept('^') {
		m.Throws = append(m.Throws, s.typ())
	}
	return !s.malformed
}
