package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// maxShownText is the length of the longest string constant that a signature shows.
const maxShownText = 100

// words joins the parts that are not empty.
func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// modifiers writes a symbol's modifiers, without those that go without saying.
func modifiers(flags, implied types.Flags) string {
	return syntax.Modifier(flags &^ implied & (types.Interface - 1)).String()
}

func clause(keyword string, list []types.Type) string {
	if len(list) == 0 {
		return ""
	}
	return keyword + " " + types.Join(list, ", ")
}

func typeParams(params []*types.TypeVar) string {
	if len(params) == 0 {
		return ""
	}
	texts := make([]string, len(params))
	for i, p := range params {
		texts[i] = typeParam{p}.Signature()
	}
	return "<" + strings.Join(texts, ", ") + ">"
}

func (l label) Signature() string { return l.Name() + ":" }

func (p typeParam) Signature() string {
	if bound := p.it.Bound(); !types.IsClass(bound, types.ObjectClass) {
		return p.Name() + " extends " + bound.String()
	}
	return p.Name()
}

func (c class) Signature() string {
	it, header := c.it, c.it.Header()
	if it.Is(types.Anonymous) {
		return it.String()
	}
	keyword, name, extends := it.KindName(), c.Name()+typeParams(it.TypeParams), ""
	implements, implied := clause("implements", header.Interfaces), types.Flags(0)
	switch {
	case it.Is(types.Annotation):
		keyword, implements, implied = "@interface", "", types.Static|types.Abstract
	case it.Is(types.Interface):
		implements, implied = clause("extends", header.Interfaces), types.Static|types.Abstract
	case it.Is(types.Enum):
		implied = types.Static | types.Final | types.Abstract | types.Sealed
	case it.Is(types.Record):
		var components []string
		for _, component := range it.Members().Components {
			components = append(components, variable{component}.typedName())
		}
		name, implied = name+"("+strings.Join(components, ", ")+")", types.Static|types.Final
	case header.Super != nil && !types.IsClass(header.Super, types.ObjectClass):
		extends = "extends " + typeText(header.Super)
		if decl := it.Decl(); typeText(header.Super) == "" && decl != nil {
			extends += writtenType(decl.Extends)
		}
	}
	return words(modifiers(it.Flags, implied), keyword, name, extends, implements)
}

func (m method) Signature() string {
	it := m.it
	params := make([]string, len(it.Params))
	for i, t := range it.Params {
		text := cmp.Or(typeText(t), writtenParamType(it, i))
		if it.Is(types.Varargs) && i == len(params)-1 {
			text = strings.TrimSuffix(text, "[]") + "..."
		}
		params[i] = words(text, ParamName(it, i))
	}
	result, implied := typeText(it.Result), types.Flags(0)
	if it.IsConstructor() {
		result = ""
	} else if decl := it.Decl(); result == "" && decl != nil {
		result = writtenType(decl.Result)
	}
	if it.Owner != nil && it.Owner.Is(types.Interface) {
		implied = types.Public | types.Abstract
	}
	return words(modifiers(it.Flags, implied), typeParams(it.TypeParams), result,
		m.Name()+"("+strings.Join(params, ", ")+")", clause("throws", it.Throws))
}

// ParamName returns the name of a method's parameter, or "" if it is not known.
func ParamName(m *types.Method, i int) string {
	if decl := m.Decl(); decl != nil && i < len(decl.Params) {
		return decl.Params[i].Name.Name.String()
	}
	if known := m.ParamNames(); i < len(known) {
		return known[i]
	}
	if m.Is(types.Canonical) && i < len(m.Owner.Members().Components) {
		return m.Owner.Members().Components[i].Name.String()
	}
	return ""
}

func (v variable) typedName() string {
	text := v.Type()
	if decl, ok := v.it.Node.(*syntax.VarDecl); ok && text == "" {
		text = writtenType(decl.Type)
	}
	return words(text, v.Name())
}

func (v variable) Signature() string {
	if v.it.Is(types.Enum | types.Record) {
		return v.typedName()
	}
	value, _ := v.it.Constant()
	if v.it.File != nil && v.it.Kind == types.Field {
		// Whether the value of a field from source is known yet depends on what else has been analysed.
		value = constant.Value{}
	}
	return words(modifiers(v.it.Flags, 0), v.typedName(), initializer(value))
}

func initializer(value constant.Value) string {
	if !value.Valid() || len(value.String()) > maxShownText {
		return ""
	}
	return "= " + literal(value)
}

// literal writes a constant as source does, and is empty for the zero Value.
func literal(value constant.Value) string {
	if !value.Valid() {
		return ""
	}
	switch text := value.String(); {
	case value.Kind == constant.String:
		return quote(text, '"')
	case value.Kind == constant.Char:
		return quote(text, '\'')
	case value.Kind == constant.Long:
		return text + "L"
	case value.Kind == constant.Float && text[len(text)-1] <= '9': // not NaN or Infinity
		return text + "f"
	default:
		return text
	}
}

// quote writes a literal (JLS 3.10.7).
func quote(text string, mark rune) string {
	out := []rune{mark}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if size == 1 && r == utf8.RuneError && i+2 < len(text) { // a lone surrogate
			r, size = 0xD000|rune(text[i+1]&0x3F)<<6|rune(text[i+2]&0x3F), 3
		}
		i += size
		switch short := strings.IndexRune("\b\t\n\f\r\\"+string(mark), r); {
		case short >= 0:
			out = append(out, '\\', []rune(`btnfr\` + string(mark))[short])
		case r > 0xFFFF || unicode.IsPrint(r):
			out = append(out, r)
		default:
			out = append(out, []rune(fmt.Sprintf(`\u%04x`, r))...)
		}
	}
	return string(append(out, mark))
}

func docOf(e *types.Entity) string {
	if e.File == nil || e.Is(types.Implicit) {
		return ""
	}
	return syntax.DocText(e.File.Text(), syntax.DocSpan(e.Node))
}
