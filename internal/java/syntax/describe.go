package syntax

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/source"
)

// Anchor returns the position at which javac points when it reports an error about n.
func Anchor(n Node) source.Pos {
	switch n := n.(type) {
	case *Select:
		return n.Dot
	case *This:
		if n.Qualifier != nil {
			return n.Dot
		}
	case *Super:
		if n.Qualifier != nil {
			return n.Dot
		}
	case *ClassLit:
		return n.Dot
	case *Call:
		return n.Lparen
	case *ConstructorCall:
		return n.Lparen
	case *New:
		return n.Keyword.Start
	case *Index:
		return n.Lbrack
	case *Unary:
		return n.OpPos
	case *Binary:
		return n.OpPos
	case *Assign:
		return n.OpPos
	case *InstanceOf:
		return n.OpPos
	case *Conditional:
		return n.Question
	case *ArrayType:
		return n.Lbrack
	case *GenericType:
		return n.Langle
	case *UnionType:
		return Anchor(n.Types[0])
	case *ClassDecl:
		return n.Keyword
	case *MethodDecl:
		return n.Name.Start
	case *EnumConstant:
		return n.Name.Start
	case *VarDecl:
		return n.Name.Start
	case *VarDecls:
		return n.Vars[0].Name.Start
	case *Receiver:
		return Anchor(n.Name)
	}
	return n.Span().Start
}

// Dotted returns a simple or qualified name as text, without type arguments or annotations. It returns "" for
// anything else.
func Dotted(e Expr) string {
	parts := make([]string, 0, 8)
	for {
		switch n := e.(type) {
		case *Ident:
			parts = append(parts, n.Name.String())
			slices.Reverse(parts)
			return strings.Join(parts, ".")
		case *Select:
			parts, e = append(parts, n.Name.Name.String()), n.X
		case *GenericType:
			e = n.Type
		case *AnnotatedType:
			e = n.Type
		default:
			return ""
		}
	}
}

func (op Operator) token() tokenKind { return tOrOr + tokenKind(op-OrOr) }

// String returns the operator's spelling, which for NoOp is empty.
func (op Operator) String() string {
	if op == NoOp {
		return ""
	}
	return spellings[op.token()]
}

func (k PrimitiveKind) String() string { return spellings[tBoolean+tokenKind(k)] }

func (k ClassKind) String() string {
	return [...]string{"class", "interface", "enum", "record", "@interface"}[k]
}

func (k DirectiveKind) String() string {
	return [...]string{"requires", "exports", "opens", "uses", "provides"}[k]
}

var modifierWords = [...]struct {
	flag Modifier
	word string
}{
	{Public, "public"}, {Protected, "protected"}, {Private, "private"}, {Abstract, "abstract"}, {Default, "default"},
	{Static, "static"}, {Final, "final"}, {Sealed, "sealed"}, {NonSealed, "non-sealed"}, {Transient, "transient"},
	{Volatile, "volatile"}, {Synchronized, "synchronized"}, {Native, "native"}, {Strictfp, "strictfp"},
}

// String returns the keywords in their customary order, with spaces between them.
func (m Modifier) String() string {
	var words []string
	for _, entry := range modifierWords {
		if m&entry.flag != 0 {
			words = append(words, entry.word)
		}
	}
	return strings.Join(words, " ")
}
