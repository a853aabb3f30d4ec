package loader

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// maxTypeDepth is how deeply a type in a class file may nest. Arrays have at most 255 dimensions.
const maxTypeDepth = 512

// A signature reads the grammar of JVMS 4.7.9.1, which includes that of descriptors.
// After a fault it has no more input, and yields unknown types.
type signature struct {
	*binary
	// class and method bring type variables into scope. method may be nil.
	class  *types.Class
	method *types.Method

	rest      string
	depth     int
	malformed bool
}

func (s *signature) fail() types.Type {
	s.rest, s.malformed = "", true
	return types.Invalid
}

func (s *signature) accept(c byte) bool {
	if s.rest == "" || s.rest[0] != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *signature) expect(c byte) {
	if !s.accept(c) {
		s.fail()
	}
}

// name reads an identifier, or a class name with its package.
func (s *signature) name() string {
	for i := range len(s.rest) {
		if c := s.rest[i]; c == ';' || c == '<' || c == '.' || c == ':' {
			name := s.rest[:i]
			s.rest = s.rest[i:]
			return name
		}
	}
	s.fail()
	return ""
}

// declareTypeParams makes the type variables that a signature starts with. Bounds can refer to later ones, and
// reading them loads classes, so that is a second step.
func declareTypeParams(text string) []*types.TypeVar {
	var params []*types.TypeVar
	s := signature{rest: text}
	if !s.accept('<') {
		return nil
	}
	for s.rest != "" && !s.accept('>') {
		params = append(params, &types.TypeVar{Entity: types.Entity{Name: names.Of(s.name())}})
		s.expect(':')
		for more := true; more; more = s.accept(':') {
			s.skipBound()
		}
	}
	return params
}

func (s *signature) skipBound() {
	depth := 0
	for i := range len(s.rest) {
		switch c := s.rest[i]; {
		case c == ':' && i == 0:
			return
		case c == '<':
			depth++
		case c == '>':
			depth--
		case c == ';' && depth == 0:
			s.rest = s.rest[i+1:]
			return
		}
	}
	s.fail()
}

// bounds reads the type parameter section, and returns a bound for each of its variables.
func (s *signature) bounds(params []*types.TypeVar) []types.Type {
	if !s.accept('<') {
		return nil
	}
	bounds := make([]types.Type, len(params))
	for i := range params {
		s.name()
		var parts []types.Type
		for s.accept(':') {
			if !strings.HasPrefix(s.rest, ":") {
				parts = append(parts, s.typ())
			}
		}
		if bounds[i] = types.Invalid; len(parts) > 0 {
			bounds[i] = types.Intersect(parts)
		}
	}
	s.expect('>')
	breakCycles(params, bounds)
	return bounds
}

// breakCycles drops the bounds through which a type variable would be erased to itself.
func breakCycles(params []*types.TypeVar, bounds []types.Type) {
	for i := range bounds {
		for t, steps := bounds[i], 0; t != nil; steps++ {
			if steps > maxTypeDepth {
				bounds[i] = types.Invalid
				break
			}
			switch part := t.(type) {
			case *types.Intersection:
				t = part.Parts[0]
			case *types.Array:
				t = part.Elem
			case *types.TypeVar:
				if j := slices.Index(params, part); j >= 0 {
					t = bounds[j]
				} else {
					t = nil
				}
			default:
				t = nil
			}
		}
	}
}

var primitives = [...]*types.Primitive{
	'B': types.Byte, 'C': types.Char, 'D': types.Double, 'F': types.Float,
	'I': types.Int, 'J': types.Long, 'S': types.Short, 'Z': types.Boolean,
}

func (s *signature) typ() types.Type {
	if s.rest == "" || s.depth > maxTypeDepth {
		return s.fail()
	}
	c := s.rest[0]
	s.rest = s.rest[1:]
	switch {
	case c == 'L':
		return s.classType()
	case c == 'T':
		name := names.Of(s.name())
		s.expect(';')
		return s.variable(name)
	case c == '[':
		return types.ArrayOf(s.nestedType())
	case int(c) < len(primitives) && primitives[c] != nil:
		return primitives[c]
	}
	return s.fail()
}

func (s *signature) nestedType() types.Type {
	s.depth++
	defer func() { s.depth-- }()
	return s.typ()
}

func (s *signature) variable(name names.Name) types.Type {
	named := func(v *types.TypeVar) bool { return v.Name == name }
	if s.method != nil {
		if i := slices.IndexFunc(s.method.TypeParams, named); i >= 0 {
			return s.method.TypeParams[i]
		}
	}
	for c := s.class; c != nil; c = c.Outer {
		if i := slices.IndexFunc(c.TypeParams, named); i >= 0 {
			return c.TypeParams[i]
		}
	}
	return types.Invalid
}

// classType reads "java/util/HashMap<TK;TV;>.Node<TK;>;" after its "L".
func (s *signature) classType() types.Type {
	var t *types.ClassType
	for name := s.name(); ; name += "$" + s.name() {
		args := s.typeArguments()
		switch c := s.resolve(name); {
		case c == nil:
			t = nil
		case len(args) != len(c.TypeParams): // A raw type, or a class that has changed since the file was made.
			t = c.Raw()
		default:
			t = types.Instance(t, c, args)
		}
		if s.accept('.') {
			continue
		}
		if s.expect(';'); t == nil {
			return missing(name).With(args)
		}
		return t
	}
}

func (s *signature) typeArguments() []types.Type {
	if !s.accept('<') {
		return nil
	}
	var args []types.Type
	for s.rest != "" && !s.accept('>') {
		switch {
		case s.accept('*'):
			args = append(args, types.Unbounded)
		case s.accept('+'):
			args = append(args, &types.Wildcard{Bound: s.nestedType()})
		case s.accept('-'):
			args = append(args, &types.Wildcard{Bound: s.nestedType(), Super: true})
		default:
			args = append(args, s.nestedType())
		}
	}
	return args
}
