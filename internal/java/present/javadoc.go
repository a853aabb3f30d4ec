package present

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A docBinder binds the references in one doc comment, as the JavaDoc Documentation Comment Specification defines
// them. A reference that it cannot bind is left out: it is no error.
type docBinder struct {
	*collector
	// class and method are what the comment belongs to or lies in. Either may be nil.
	class  *types.Class
	method *types.Method
}

func (c *collector) docComment(decl syntax.Node) {
	span := syntax.DocSpan(decl)
	if span.End <= span.Start || !c.Covers(span) {
		return
	}
	b := docBinder{collector: c}
	switch decl := decl.(type) {
	case *syntax.ClassDecl:
		b.class, _ = c.SymbolOf(decl).(*types.Class)
	case *syntax.MethodDecl:
		if b.method, _ = c.SymbolOf(decl).(*types.Method); b.method != nil {
			b.class = b.method.Owner
		}
	case *syntax.VarDecls:
		b.class = c.ownerOf(&decl.Vars[0].Name)
	case *syntax.EnumConstant:
		b.class = c.ownerOf(&decl.Name)
	}
	for _, ref := range syntax.DocRefs(c.File.Text(), span) {
		b.reference(&ref)
	}
}

func (c *collector) ownerOf(name *syntax.Ident) *types.Class {
	if v, ok := c.SymbolOf(name).(*types.Var); ok {
		return v.Owner
	}
	return nil
}

func (b docBinder) bind(name syntax.DocName, s types.Symbol) {
	b.add(name.Span, sema.Ref, sema.InDoc, Symbol(s))
}

func (b docBinder) moduleName(path []syntax.DocName) {
	var parts []string
	for _, part := range path {
		parts = append(parts, part.Name.String())
	}
	if name := strings.Join(parts, "."); name != "" && b.HasModule(name) {
		b.add(source.Span{Start: path[0].Start, End: path[len(path)-1].End}, sema.Ref, sema.InDoc, module{b.Universe, name})
	}
}

func (b docBinder) reference(ref *syntax.DocRef) {
	b.moduleName(ref.Module)
	switch {
	case ref.Kind == syntax.DocTypeParam:
		b.bind(ref.Member, b.typeParam(ref.Member.Name))
	case ref.Kind == syntax.DocParam:
		b.bind(ref.Member, b.parameter(ref.Member.Name))
	case ref.Type == nil:
		b.member(b.class, ref, ref.Member, true)
	default:
		s := b.resolve(ref.Type)
		if class, ok := s.(*types.Class); ok {
			b.member(class, ref, ref.Member, false)
		} else if s == nil && len(ref.Type) == 1 && ref.Member.Name == 0 && ref.Kind == syntax.DocLink && !b.mayBeMissingClass(ref.Type[0].Name) {
			b.member(b.class, ref, ref.Type[0], true)
		}
	}
}

// mayBeMissingClass reports whether a name is spelled as a class's is, where classes are missing.
func (b docBinder) mayBeMissingClass(name names.Name) bool {
	text := name.String()
	return b.Universe.Incomplete() && strings.IndexFunc(text, unicode.IsUpper) == 0 && strings.ContainsFunc(text, unicode.IsLower)
}

func (b docBinder) parameter(name names.Name) types.Symbol {
	if b.method != nil && b.method.Decl() != nil {
		for _, p := range b.method.Decl().Params {
			if p.Name.Name == name {
				return b.SymbolOf(&p.Name)
			}
		}
	} else if b.class != nil && b.class.Is(types.Record) {
		if component := b.class.Field(name); component != nil {
			return component
		}
	}
	return nil
}

func (b docBinder) typeParam(name names.Name) types.Symbol {
	var inScope []*types.TypeVar
	if b.method != nil {
		inScope = b.method.TypeParams
	}
	for c := b.class; c != nil; c = c.Outer {
		inScope = slices.Concat(inScope, c.TypeParams)
	}
	if i := slices.IndexFunc(inScope, func(p *types.TypeVar) bool { return p.Name == name }); i >= 0 {
		return inScope[i]
	}
	return nil
}

// resolve binds the name of a type or a package, and returns its meaning or nil.
func (b docBinder) resolve(path []syntax.DocName) types.Symbol {
	var current types.Symbol
	count := len(b.found)
	for _, w := range path {
		name := w.Name
		switch qualifier := current.(type) {
		case nil:
			if current = b.typeParam(name); current == nil {
				current = b.FindType(b.class, name)
			}
			if current == nil {
				current = b.Universe.Package(name.String())
			}
		case *types.Package:
			if class := qualifier.Class(name); class != nil {
				current = class
			} else {
				current = qualifier.Sub(name)
			}
		case *types.Class:
			class := lookup.MemberClassOf(qualifier, name)
			if class == nil {
				return nil
			}
			current = class
		default:
			return nil
		}
		b.bind(w, current)
	}
	if p, ok := current.(*types.Package); ok && !p.Exists() {
		b.found = b.found[:count]
		return nil
	}
	return current
}

// member binds a member of a class or, if outward, of a class around it.
func (b docBinder) member(class *types.Class, ref *syntax.DocRef, member syntax.DocName, outward bool) {
	params := make([]string, len(ref.Params))
	for i, t := range ref.Params {
		params[i] = b.erasedType(t)
	}
	fits := func(m *types.Method) bool {
		for i, t := range ref.Params {
			// A type variable of the method is not in scope here, but a link may name it.
			if written := t.Names[0].Name.String() + strings.Repeat("[]", t.Dims); erasedID(m.Params[i]) != params[i] && (params[i] != "" || m.Params[i].String() != written) {
				return false
			}
		}
		return true
	}
	for ; class != nil && member.Name != 0; class = class.Outer {
		if field := lookup.FieldOf(class, member.Name); field != nil && !ref.HasParams {
			b.bind(member, field)
			return
		}
		candidates := lookup.MethodsOf(class, member.Name)
		if member.Name == class.Name {
			candidates = class.Named(names.Init)
		}
		var fitting []types.Symbol
		for _, m := range candidates {
			if !ref.HasParams || len(m.Params) == len(params) && fits(m) {
				fitting = append(fitting, m)
			}
		}
		if b.addAll(member.Span, sema.InDoc, fitting); len(fitting) > 0 || !outward {
			return
		}
	}
}

// erasedType binds a parameter type, and returns it as in an ID, or "" if it is not known.
func (b docBinder) erasedType(t syntax.DocType) string {
	element := t.Names[0].Name.String()
	if !syntax.IsReserved(element) {
		switch s := b.resolve(t.Names).(type) {
		case *types.Class:
			element = erasedID(s.Raw())
		case *types.TypeVar:
			element = erasedID(s)
		default:
			return ""
		}
	}
	return element + strings.Repeat("[]", t.Dims)
}
