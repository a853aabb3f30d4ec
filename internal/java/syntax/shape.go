package syntax

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// ExplicitCall returns the first "this(...)" or "super(...)" among a body's own statements, and its index. For a body
// without one, or nil, it returns nil and -1.
func ExplicitCall(body *Block) (*ConstructorCall, int) {
	if body != nil {
		for i, s := range body.Stmts {
			if s, ok := s.(*ExprStmt); ok {
				if call, ok := s.X.(*ConstructorCall); ok {
					return call, i
				}
			}
		}
	}
	return nil, -1
}

// IsDefault reports whether a case label is "default".
func IsDefault(label Node) bool {
	_, ok := label.(*DefaultLabel)
	return ok
}

// IsPattern reports whether a case label is a type pattern or a record pattern.
func IsPattern(label Node) bool {
	switch label.(type) {
	case *TypePattern, *RecordPattern:
		return true
	}
	return false
}

// BindsVariables reports whether a label is a pattern that declares a variable with a name.
func BindsVariables(label Node) bool {
	switch p := label.(type) {
	case *TypePattern:
		return p.Var.Name.Name != names.Underscore
	case *RecordPattern:
		return slices.ContainsFunc(p.Components, BindsVariables)
	}
	return false
}

// HasLabel reports whether any label of any case matches.
func (s *Switch) HasLabel(match func(Node) bool) bool {
	return slices.ContainsFunc(s.Cases, func(c *Case) bool { return slices.ContainsFunc(c.Labels, match) })
}

// Alternatives returns the types that a clause catches.
func (c *Catch) Alternatives() []Expr {
	if union, ok := c.Param.Type.(*UnionType); ok {
		return union.Types
	}
	return []Expr{c.Param.Type}
}

// LastCharacter returns the span of a node's closing brace or semicolon.
func LastCharacter(n Node) source.Span {
	span := n.Span()
	return source.Span{Start: max(span.End-1, span.Start), End: span.End}
}

// DocSpan returns the doc comment of a declaration, which is empty if there is none.
func DocSpan(n Node) source.Span {
	switch n := n.(type) {
	case *ClassDecl:
		return n.Doc
	case *MethodDecl:
		return n.Doc
	case *VarDecls:
		return n.Vars[0].Doc
	case *VarDecl:
		return n.Doc
	case *EnumConstant:
		return n.Doc
	case *PackageDecl:
		return n.Doc
	case *ModuleDecl:
		return n.Doc
	}
	return source.Span{}
}
