package present

import (
	"strconv"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// arrayOwner stands in an ID for the class of an array's length and clone.
const arrayOwner = "[]"

// isGlobal reports whether other files can name a class: it is not in a body, nor in a compact source file.
// The nil class is that of arrays.
func isGlobal(c *types.Class) bool {
	for ; c != nil; c = c.Outer {
		if c.Is(types.Local|types.Anonymous) || c.Outer == nil && c.Decl() != nil && c.Decl().Implicit {
			return false
		}
	}
	return true
}

func placeID(e *types.Entity) string {
	if e.File == nil {
		return e.Name.String()
	}
	at := e.File.Text().Position(e.NameSpan.Start)
	id := strconv.AppendInt(append(make([]byte, 0, 16), '@'), int64(at.Line), 10)
	return string(strconv.AppendInt(append(id, ':'), int64(at.Column), 10))
}

func ownerID(c *types.Class) string {
	if c == nil {
		return arrayOwner
	}
	return c.BinaryName
}

func (p typeParam) ID() string { return placeID(&p.it.Entity) }
func (l label) ID() string     { return placeID(&l.it.Entity) }

func (c class) ID() string {
	if !isGlobal(c.it) {
		return placeID(&c.it.Entity)
	}
	return c.it.BinaryName
}

func (v variable) ID() string {
	if v.it.Kind != types.Field || !isGlobal(v.it.Owner) {
		return placeID(&v.it.Entity)
	}
	return ownerID(v.it.Owner) + "#" + v.Name()
}

func (v variable) ErasedType() string { return erasedID(v.it.Type) }

func (m method) ID() string {
	if !isGlobal(m.it.Owner) {
		return placeID(&m.it.Entity)
	}
	id := append(make([]byte, 0, 256), ownerID(m.it.Owner)...)
	id = append(append(append(id, '#'), m.it.Name.String()...), '(')
	for i := range m.it.Params {
		if i > 0 {
			id = append(id, ',')
		}
		id = append(id, ParamID(m.it, i)...)
	}
	return string(append(id, ')'))
}

// ParamID is a parameter's part of a method's ID: its erased type. A type that is not known is "?" and what is
// written, which keeps overloads apart.
func ParamID(m *types.Method, i int) string {
	if id := erasedID(m.Params[i]); id != "" {
		return id
	}
	return "?" + writtenParamType(m, i)
}

// writtenParamType spells the class that a parameter's type erases to.
func writtenParamType(m *types.Method, i int) string {
	t, dims := m.Params[i], ""
	for array, ok := t.(*types.Array); ok; array, ok = t.(*types.Array) {
		t, dims = array.Elem, dims+"[]"
	}
	var bound syntax.Expr
	for v, ok := t.(*types.TypeVar); ok; v, ok = v.Bound().(*types.TypeVar) {
		if decl, ok := v.Node.(*syntax.TypeParam); ok && len(decl.Bounds) > 0 {
			bound = decl.Bounds[0]
		}
	}
	if bound != nil {
		return writtenType(bound) + dims
	}
	var params []*syntax.VarDecl
	if decl := m.Decl(); m.Is(types.Canonical) && m.Owner.Decl() != nil && (decl == nil || decl.Compact) {
		params = m.Owner.Decl().Components
	} else if decl != nil {
		params = decl.Params
	}
	if i >= len(params) {
		return ""
	}
	return writtenType(params[i].Type)
}

func writtenType(t syntax.Expr) string {
	if array, ok := t.(*syntax.ArrayType); ok {
		return writtenType(array.Elem) + "[]"
	}
	return syntax.Dotted(t)
}

// erasedID returns "" if the type is not known.
func erasedID(t types.Type) string {
	switch t := types.Erasure(t).(type) {
	case *types.ClassType:
		return class{t.Sym}.ID()
	case *types.Primitive:
		return t.String()
	case *types.Unknown:
		return t.Name
	case *types.Array:
		if elem := erasedID(t.Elem); elem != "" {
			return elem + "[]"
		}
	}
	return ""
}
