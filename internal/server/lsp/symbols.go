package lsp

import (
	"cmp"
	"context"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// maxWorkspaceSymbols is the most that a search returns.
const maxWorkspaceSymbols = 256

// title is never empty, which the protocol forbids.
func title(s sema.Symbol) string { return cmp.Or(s.Name(), s.Signature(), s.Kind().String()) }

// extentOf encloses the name, as the protocol demands.
func extentOf(d sema.Declaration) source.Span {
	return source.Span{Start: min(d.Extent.Start, d.Start), End: max(d.Extent.End, d.End)}
}

func (v *snapshot) documentSymbols(ctx context.Context, params *protocol.DocumentSymbolParams) (any, error) {
	s, err := v.subject(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	outline, err := query.Outline(ctx, s.workspace, s.path)
	if v.client.symbolTree {
		return v.symbolTree(s.mapper, outline), err
	}
	var flat []protocol.SymbolInformation
	for _, symbol := range query.Flatten(outline) {
		flat = append(flat, v.information(symbol, extentOf(symbol.Declaration()), v.client.documentKinds))
	}
	return flat, err
}

func (v *snapshot) symbolTree(m *mapper, entries []query.Entry) []protocol.DocumentSymbol {
	var tree []protocol.DocumentSymbol
	for _, e := range entries {
		d := e.Declaration()
		tree = append(tree, protocol.DocumentSymbol{
			Name: title(e), Detail: new(e.Type()), Kind: symbolKind(e.Kind(), v.client.documentKinds), Tags: tagsOf(e),
			Range: m.rangeOf(extentOf(d)), SelectionRange: m.rangeOf(d.Span), Children: v.symbolTree(m, e.Children),
		})
	}
	return tree
}

func (v *snapshot) workspaceSymbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	if v.workspace == nil {
		return nil, nil
	}
	fitting, err := query.Find(ctx, v.workspace, query.Search{Pattern: params.Query, Limit: maxWorkspaceSymbols})
	var found []protocol.SymbolInformation
	for _, s := range fitting.Symbols {
		found = append(found, v.information(s, s.Declaration().Span, v.client.workspaceKinds))
	}
	return found, v.partial(ctx, err)
}

func (v *snapshot) information(s sema.Symbol, at source.Span, offered []protocol.SymbolKind) protocol.SymbolInformation {
	base := protocol.BaseSymbolInformation{Name: title(s), Kind: symbolKind(s.Kind(), offered), Tags: tagsOf(s)}
	if owner := s.Owner(); owner != nil {
		base.ContainerName = new(query.QualifiedName(owner))
	}
	return protocol.SymbolInformation{BaseSymbolInformation: base, Location: v.location(source.Location{File: s.Declaration().File, Span: at})}
}
