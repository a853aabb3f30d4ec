package editor

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// CallAt returns the innermost call whose parentheses hold a position, or nil.
func CallAt(ctx context.Context, w *ambit.Workspace, path string, at source.Pos) (*sema.Call, error) {
	if assistant, ok := assistantOf(w, path); ok {
		return assistant.CallAt(ctx, path, at)
	}
	file, err := w.Source(path)
	if err != nil {
		return nil, err
	}
	tokens, _ := w.Language(path).Tokens(file, sema.Options{})
	depth, commas := 0, 0
	for i, token := range slices.Backward(tokens) {
		switch text := file.Slice(token.Span); {
		case token.End > at:
		case text == ")" || text == "]" || text == "}":
			depth++
		case text == "," && depth == 0:
			commas++
		case text == ";" && depth == 0:
			return nil, nil
		case text != "(" && text != "[" && text != "{":
		case depth > 0:
			depth--
		case text == "(" && i > 0 && tokens[i-1].Kind == "identifier":
			return callOf(ctx, w, path, tokens[i-1].Start, commas)
		default:
			commas = 0
		}
	}
	return nil, nil
}

// callOf describes a call in a language without overloading.
func callOf(ctx context.Context, w *ambit.Workspace, path string, callee source.Pos, argument int) (*sema.Call, error) {
	name, err := NameAt(ctx, w, path, callee)
	if errors.Is(err, ambit.ErrNoMatch) || err == nil && (name.Usage&sema.Called == 0 || !query.IsCallable(name.Target)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	label := name.Target.Signature()
	open := strings.Index(label, name.Target.Name()+"(") + len(name.Target.Name())
	signature := sema.Signature{Label: label, Doc: name.Target.Doc(), Parameters: parametersAfter(label, open)}
	return &sema.Call{Overloads: []sema.Signature{signature}, Argument: argument}, nil
}

// parametersAfter splits what stands between a parenthesis and its partner at the commas.
func parametersAfter(label string, open int) []source.Span {
	var spans []source.Span
	for i, start, depth := open+1, open+1, 1; i < len(label) && depth > 0; i++ {
		switch label[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if (depth == 0 || depth == 1 && label[i] == ',') && i > start {
			spans, start = append(spans, source.Span{Start: source.Pos(start), End: source.Pos(i)}), i+len(", ")
		}
	}
	return spans
}
