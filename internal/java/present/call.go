package present

import (
	"strings"

	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Call describes a method as a caller sees it: without modifiers, and with the types of sig. The given names, if
// any, stand in for those of its parameters.
func Call(m *types.Method, sig types.Signature, paramNames []string) sema.Signature {
	result := sig.Result.String()
	if m.IsConstructor() {
		result = ""
	}
	call := sema.Signature{Label: words(typeParams(sig.TypeParams), result, method{m}.Name()) + "(", Variadic: m.Is(types.Varargs)}
	for i, t := range sig.Params {
		text, name := t.String(), ParamName(m, i)
		if call.Variadic && i == len(sig.Params)-1 {
			text = strings.TrimSuffix(text, "[]") + "..."
		}
		if i < len(paramNames) {
			name = paramNames[i]
		}
		if i > 0 {
			call.Label += ", "
		}
		start := len(call.Label)
		call.Label += words(text, name)
		call.Parameters = append(call.Parameters, source.Span{Start: source.Pos(start), End: source.Pos(len(call.Label))})
	}
	call.Label = words(call.Label+")", clause("throws", sig.Throws))
	return call
}
