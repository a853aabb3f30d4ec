package syntax

import (
	"reflect"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Tokens returns the tokens of a file, without white space and comments, and its lexical errors.
func (l Level) Tokens(src *source.File) ([]sema.Token, []diag.Diagnostic) {
	input, r := translate(withoutShebang(src)), &reporter{src: src, Level: l}
	p := newScanner(r, &input)
	defer p.free()
	var tokens []sema.Token
	for p.kind != tEOF {
		t, length := sema.Token{Span: p.tok().span(), Kind: p.kind.category()}, 1
		if p.kind == tGt {
			_, length, _ = p.greaterOperator()
		}
		p.skip(length)
		t.End = p.prevEnd
		tokens = append(tokens, t)
	}
	return tokens, finish(&File{Source: src, Errors: r.errors}, &input).Errors
}

func (k tokenKind) category() string {
	switch {
	case k == tError:
		return "error"
	case k == tIdent:
		return "identifier"
	case k.isLiteral():
		return [...]string{"integer", "integer", "float", "float", "character", "boolean", "string", "null"}[k-tIntLit]
	case k.isKeyword():
		return "keyword"
	case k <= tColons:
		return "separator"
	}
	return "operator"
}

// Tree parses the whole of a file, and returns it in the form made for display.
func Tree(src *source.File, level Level) (*sema.Node, []diag.Diagnostic) {
	f := parse(src, level, false)
	top := new(sema.Node)
	parent := top
	var w walker
	w.takes = func(role string, n Node) {
		if id, ok := n.(*Ident); ok && id.Start == id.End {
			return
		}
		shown := &sema.Node{Span: n.Span(), Kind: reflect.TypeOf(n).Elem().Name(), Role: role, Text: caption(src, n)}
		outer := parent
		outer.Children, parent = append(outer.Children, shown), shown
		w.children(n)
		parent = outer
	}
	w.visit("", f)
	return top.Children[0], f.Errors
}

// caption returns what a node holds besides its children.
func caption(src *source.File, n Node) string {
	switch n := n.(type) {
	case *Ident:
		return n.Name.String()
	case *Literal:
		return src.Slice(n.Span())
	case *PrimitiveType:
		return n.Kind.String()
	case *WildcardType:
		return when(n.Super, "super") + when(!n.Super && n.Bound != nil, "extends")
	case *Unary:
		return words(when(n.Postfix, "postfix"), n.Op.String())
	case *Binary:
		return n.Op.String()
	case *Assign:
		return n.Op.String() + "="
	case *ConstructorCall:
		return when(n.Super, "super") + when(!n.Super, "this")
	case *Switch:
		return when(n.IsExpr, "expression")
	case *Case:
		return when(n.Arrow, "->")
	case *Import:
		return words(when(n.Static, "static"), when(n.Module, "module"), when(n.OnDemand, "*"))
	case *ModuleDecl:
		return when(n.Open, "open")
	case *Directive:
		return words(n.Kind.String(), when(n.Transitive, "transitive"), when(n.Static, "static"))
	case *ClassDecl:
		return words(when(n.Implicit, "implicit"), when(n.Name.Name == 0, "anonymous"), n.Flags.String(), n.Kind.String())
	case *MethodDecl:
		return words(n.Flags.String(), when(n.Compact, "compact"), when(n.Result == nil, "constructor"))
	case *Initializer:
		return when(n.Static, "static")
	case *VarDecl:
		return words(n.Flags.String(), when(n.Varargs, "..."))
	}
	return ""
}

func when(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}

func words(list ...string) string {
	return strings.Join(slices.DeleteFunc(list, func(word string) bool { return word == "" }), " ")
}
