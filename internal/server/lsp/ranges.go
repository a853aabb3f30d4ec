package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var foldKinds = map[editor.FoldKind]protocol.FoldingRangeKind{
	editor.FoldsComment: protocol.FoldingRangeKindComment, editor.FoldsImports: protocol.FoldingRangeKindImports,
}

func (v *snapshot) foldingRanges(ctx context.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	s, err := v.subject(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	var ranges []protocol.FoldingRange
	for _, fold := range editor.Folds(s.workspace.Language(s.path), s.file) {
		ranges = append(ranges, protocol.FoldingRange{StartLine: uint32(fold.First - 1), EndLine: uint32(fold.Last - 1), Kind: foldKinds[fold.Kind]})
	}
	return ranges, nil
}

// maxSelections keeps the nesting of an answer within what clients decode.
const maxSelections = 100

func (v *snapshot) selectionRanges(ctx context.Context, params *protocol.SelectionRangeParams) ([]protocol.SelectionRange, error) {
	s, err := v.subject(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	tree, _ := s.workspace.Language(s.path).Syntax(s.file, sema.Options{})
	var ranges []protocol.SelectionRange
	for _, position := range params.Positions {
		at := s.offset(position)
		spans := slices.DeleteFunc(editor.Enclosing(tree, at), func(span source.Span) bool { return !span.Contains(at) })
		if len(spans) == 0 {
			spans = []source.Span{{Start: at, End: at}}
		}
		var innermost *protocol.SelectionRange
		for _, span := range spans[max(len(spans)-maxSelections, 0):] {
			innermost = &protocol.SelectionRange{Range: s.rangeOf(span), Parent: innermost}
		}
		ranges = append(ranges, *innermost)
	}
	return ranges, nil
}
