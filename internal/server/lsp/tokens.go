package lsp

import (
	"context"
	"math"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var tokenTypes = []string{
	"namespace", "class", "interface", "enum", "struct", "decorator", "type", "typeParameter", "property", "enumMember",
	"method", "function", "variable", "parameter", "label",
}

// tokenModifiers are in the order of the bits that modifiersOf sets.
var tokenModifiers = []string{"declaration", "static", "abstract", "readonly", "deprecated", "modification", "documentation"}

func modifiersOf(o sema.Occurrence) (bits uint32) {
	traits := o.Symbol.Traits()
	for i, set := range [...]bool{
		o.Role == sema.Def, traits&sema.Static != 0, traits&sema.Abstract != 0, traits&sema.ReadOnly != 0,
		traits&sema.Deprecated != 0, o.Usage&sema.Written != 0, o.Usage&sema.InDoc != 0,
	} {
		if set {
			bits |= 1 << i
		}
	}
	return bits
}

func (v *snapshot) allTokens(ctx context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	whole := protocol.Range{End: protocol.Position{Line: math.MaxUint32}}
	return v.tokensInRange(ctx, &protocol.SemanticTokensRangeParams{TextDocument: params.TextDocument, Range: whole})
}

// tokensInRange covers names only. The editor's grammar colours the rest.
func (v *snapshot) tokensInRange(ctx context.Context, params *protocol.SemanticTokensRangeParams) (*protocol.SemanticTokens, error) {
	s, analysis, err := v.analysis(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	wanted, tokens := s.span(params.Range), &protocol.SemanticTokens{Data: []uint32{}}
	var last protocol.Position
	var lastEnd source.Pos
	for _, o := range analysis.Occurrences {
		if o.Usage&(sema.Secondary|sema.Keyword) != 0 || o.End <= wanted.Start || o.Start >= wanted.End || o.Start < lastEnd {
			continue
		}
		at := s.rangeOf(o.Span)
		if at.Start.Line != at.End.Line {
			continue
		}
		if at.Start.Line != last.Line {
			last.Character = 0
		}
		kind := slices.Index(tokenTypes, kinds[o.Symbol.Kind()].token)
		tokens.Data = append(tokens.Data, at.Start.Line-last.Line, at.Start.Character-last.Character,
			at.End.Character-at.Start.Character, uint32(kind), modifiersOf(o))
		last, lastEnd = at.Start, o.End
	}
	return tokens, nil
}

func (v *snapshot) inlayHints(ctx context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	s, analysis, err := v.analysis(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	var hints []protocol.InlayHint
	wanted := s.span(params.Range)
	for _, o := range analysis.Occurrences {
		if o.Role == sema.Def && wanted.Contains(o.End) && o.Symbol.Traits()&sema.Inferred != 0 && o.Symbol.Type() != "" {
			label := protocol.String(": " + o.Symbol.Type())
			hints = append(hints, protocol.InlayHint{Position: s.position(o.End), Label: label, Kind: protocol.InlayHintKindType})
		}
	}
	return hints, nil
}
