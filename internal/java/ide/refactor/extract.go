package refactor

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// withParentheses widens an expression to take in the parentheses that a name would not need.
func (f *file) withParentheses(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := f.parents[e].(*syntax.Paren)
		if !ok || f.isSyntactic(paren) {
			return e
		}
		e = paren
	}
}

// isSyntactic reports whether parentheses belong to a statement.
func (f *file) isSyntactic(paren *syntax.Paren) bool {
	switch f.parents[paren].(type) {
	case *syntax.If, *syntax.While, *syntax.Do, *syntax.Switch, *syntax.SynchronizedStmt:
		return true
	}
	return false
}

// replaceOperand keeps a word apart from a keyword before it, as in "return(x)".
func (f *file) replaceOperand(e syntax.Expr, code string) {
	span := f.withParentheses(e).Span()
	if unicode.IsLetter(rune(f.File.Source.Text[span.Start-1])) {
		code = " " + code
	}
	if rest := f.File.Source.Text[span.End:]; rest != "" && unicode.IsLetter(rune(rest[0])) {
		code += " "
	}
	f.replace(span, code)
}

func (f *file) extractVariable(e syntax.Expr) error {
	p, err := f.preludeFor(e, f.effectsOf(e))
	if err != nil {
		return err
	}
	declaration, name, err := f.declare(e)
	if err != nil {
		return err
	}
	if lambda, ok := f.parents[e].(*syntax.Lambda); f.parents[e] == p.anchor && is[*syntax.ExprStmt](p.anchor) || ok && f.ResultOf(lambda) == types.Void {
		p.replaceAnchor(declaration)
		return nil
	}
	p.write(declaration)
	f.replaceOperand(e, name)
	return nil
}

func (f *file) extractConstant(e syntax.Expr) error {
	t, err := f.typeToHold(e)
	if err != nil {
		return err
	}
	if locals := f.Captured(e); len(locals) > 0 {
		return f.refuse(e, "this depends on the local variable %s", locals[0].Name)
	}
	isConstant := f.ValueOf(e).Valid()
	member, decl := f.memberAround(e)
	class, _ := f.SymbolOf(decl).(*types.Class)
	for class != nil && class.Outer != nil && (class.Is(types.Local) || class.Is(types.Inner) && !isConstant || is[*syntax.EnumConstant](member)) {
		member, decl = f.memberAround(decl)
		class = class.Outer
	}
	if class == nil || decl == nil {
		return f.refuse(e, "no class around this can hold a constant")
	}
	if !isConstant {
		f.doubt(e, "this is no constant expression: it would be evaluated only once, when %s is initialized", class)
	}
	env := f.table.EnvOf(class).Member(nil, true)
	written, _ := compose.Writable(env, t)
	name := compose.FreshName(f.constantName(e, written), func(name string) bool {
		return f.envAt(e).FindVar(names.Of(name)).Symbol != nil || f.mentionsName(name)
	})
	modifiers := "private static final "
	if class.Is(types.Interface) {
		modifiers = ""
		f.note(e, "%s is public, as every field of an interface is", name)
	}
	f.draft.AddField(decl, member.Span().Start, modifiers+f.draft.Type(env, written)+" "+name+" = "+f.take(syntax.Unparen(e).Span())+";")
	if is[*syntax.EnumConstant](member) {
		name = class.Name.String() + "." + name // JLS 8.3.3
	}
	f.replaceOperand(e, name)
	return nil
}

func (f *file) mentionsName(name string) bool {
	return slices.ContainsFunc(collect[*syntax.Ident](f, f.File), func(id *syntax.Ident) bool { return id.Name.String() == name })
}

// constantName takes the first words of a string, or else the name of what e is assigned to or is.
func (f *file) constantName(e syntax.Expr, t types.Type) string {
	const mostWords = 4
	if literal, ok := e.(*syntax.Literal); ok && literal.Kind == syntax.StringLit {
		words := strings.FieldsFunc(f.text(e), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && r != '\\' })
		words = slices.DeleteFunc(words, func(word string) bool { return strings.Contains(word, `\`) })
		if len(words) > 0 {
			return compose.ConstantName(strings.Join(words[:min(len(words), mostWords)], "_"))
		}
	}
	if v, ok := f.parents[e].(*syntax.VarDecl); ok {
		return compose.ConstantName(v.Name.Name.String())
	} else if isPlainValue(t) && !is[*syntax.Call](e) {
		return "CONSTANT"
	}
	return compose.ConstantName(compose.NameFor(e, t))
}
