package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// declarations leaves out the symbols that are declared nowhere, such as predefined ones.
func (v *snapshot) declarations(ctx context.Context, program sema.Program, symbols ...sema.Symbol) ([]protocol.Location, error) {
	var found []protocol.Location
	for _, s := range symbols {
		d, err := v.declaration(ctx, ambit.Target{Symbol: s, Program: program})
		if err != nil {
			return nil, err
		}
		if d.File != nil {
			found = append(found, v.location(d.Location))
		}
	}
	return found, nil
}

func (v *snapshot) definition(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	c, err := v.cursor(ctx, params)
	if err != nil {
		return nil, err
	}
	return v.declarations(ctx, c.Target.Program, c.Target.Symbol)
}

func (v *snapshot) typeDefinition(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	c, err := v.cursor(ctx, params)
	if err != nil {
		return nil, err
	}
	if t := editor.TypeOf(c.Target.Symbol); t != nil {
		return v.declarations(ctx, c.Target.Program, t)
	}
	return nil, nil
}

func (v *snapshot) implementation(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	c, err := v.cursor(ctx, params)
	if err != nil {
		return nil, err
	}
	found, err := query.NewIndex(c.workspace).Implementations(ctx, c.Target)
	if errors.Is(err, query.ErrWrongKind) {
		return nil, nil
	} else if err := v.partial(ctx, err); err != nil {
		return nil, err
	}
	places, err := v.declarations(ctx, c.Target.Program, found.Symbols...)
	for _, closure := range found.Closures {
		places = append(places, v.location(source.Location{File: closure.File, Span: closure.Span}))
	}
	return places, err
}

func (v *snapshot) references(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	c, err := v.cursor(ctx, &params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	references, err := c.workspace.References(ctx, c.Target, ambit.Exact)
	var found []protocol.Location
	var m *mapper
	var file uri.URI
	for _, r := range slices.Concat(references.Found, references.Indirect) {
		if m == nil || m.file != r.File {
			m, file = v.mapper(r.File), v.uriOf(r.File.Path)
		}
		if r.Role != sema.Def || params.Context.IncludeDeclaration {
			found = append(found, protocol.Location{URI: file, Range: m.rangeOf(r.Span)})
		}
	}
	return found, v.partial(ctx, err)
}

func (v *snapshot) highlights(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]protocol.DocumentHighlight, error) {
	s, analysis, err := v.analysis(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	at := analysis.At(s.offset(params.Position))
	if at == nil {
		return nil, nil
	}
	var found []protocol.DocumentHighlight
	for _, o := range analysis.Occurrences {
		if !sema.Same(o.Symbol, at.Symbol) {
			continue
		}
		kind := protocol.DocumentHighlightKindRead
		if o.Role == sema.Def || o.Usage&sema.Written != 0 {
			kind = protocol.DocumentHighlightKindWrite
		}
		found = append(found, protocol.DocumentHighlight{Range: s.rangeOf(o.Span), Kind: kind})
	}
	return found, nil
}
