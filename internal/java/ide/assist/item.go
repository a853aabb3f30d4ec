package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/sema"
)

// The marks around a hole in a template. No source text that a template quotes has them.
const holeStart, holeEnd = "\x01", "\x02"

// hole marks a text that the user will want to replace. An empty one is only a stop for the cursor.
func hole(text string) string { return holeStart + text + holeEnd }

var (
	holes          = lazy.Regexp(holeStart + "[^" + holeEnd + "]*" + holeEnd)
	withoutMarks   = strings.NewReplacer(holeStart, "", holeEnd, "")
	snippetEscapes = strings.NewReplacer(`\`, `\\`, "$", `\$`)
)

// snippetOf writes code in the snippet syntax of the Language Server Protocol.
func snippetOf(code string) string {
	number := 0
	return holes().ReplaceAllStringFunc(snippetEscapes.Replace(code), func(text string) string {
		number++
		if text = withoutMarks.Replace(text); text == "" {
			return fmt.Sprintf("${%d}", number)
		}
		return fmt.Sprintf("${%d:%s}", number, strings.ReplaceAll(text, "}", `\}`))
	})
}

func (c *suggester) item(p *proposal, d *compose.Draft) sema.Completion {
	item := sema.Completion{Name: p.name, Label: p.label, Text: p.name}
	if p.Symbol != nil {
		item.Symbol, item.Detail = present.Symbol(p.Symbol), detail(p.member)
	}
	if class, ok := p.Symbol.(*types.Class); ok {
		item.Origin = strings.TrimSuffix(class.QualifiedName(), "."+p.name)
	} else if p.origin != nil {
		item.Origin = p.origin.String()
	}
	if p.spell != nil {
		item.Text = p.spell(d)
	}
	code := item.Text
	switch s := p.Symbol.(type) {
	case *types.Method:
		if p.template == nil && !c.bare && !strings.HasPrefix(c.rest, "(") {
			item.Snippet = snippetOf(code + arguments(s))
		}
	case *types.Class:
		if c.creates() && !s.Is(types.Abstract|types.Interface|types.Enum) && strings.IndexAny(c.rest, "(<[.") != 0 {
			code += c.creation(s)
		}
	}
	if p.template != nil {
		code = p.template(d)
	}
	item.Text = d.Layout(withoutMarks.Replace(code), d.Margin(c.At))
	if strings.Contains(code, holeStart) {
		// The editor indents a snippet's lines, and ends them, by itself.
		item.Snippet = compose.Style{Level: d.Level, Newline: "\n"}.Layout(snippetOf(code), "")
	}
	item.Edits = d.Edits()
	return item
}

func arguments(m *types.Method) string {
	params := compose.ParamNames(m, nil)
	for i, name := range params {
		params[i] = hole(name)
	}
	return "(" + strings.Join(params, ", ") + ")"
}

// creation returns what follows the name of a class after "new".
func (c *suggester) creation(class *types.Class) (code string) {
	if len(class.TypeParams) > 0 {
		code = "<>"
	}
	if slices.ContainsFunc(class.Named(names.Init), func(m *types.Method) bool { return len(m.Params) > 0 }) {
		return code + "(" + hole("") + ")"
	}
	return code + "()"
}

func detail(m member) string {
	switch s := m.Symbol.(type) {
	case *types.Method:
		return present.Call(s, m.signature(), nil).Label
	case *types.Class:
		return s.QualifiedName()
	case *types.Var:
		return m.typeOf().String() + " " + s.Name.String()
	}
	return present.Symbol(m.Symbol).Signature()
}
