package lsp

import (
	"context"
	"encoding/json"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
)

// An item is a node of either hierarchy: the two have the same fields.
type item = protocol.CallHierarchyItem

// itemData finds an item's symbol again, in a later snapshot.
type itemData struct {
	ID   string    `json:"id"`
	Kind sema.Kind `json:"kind"`
}

// items leaves out the symbols that are declared nowhere.
func (v *snapshot) items(ctx context.Context, program sema.Program, symbols ...sema.Symbol) ([]item, error) {
	var found []item
	for _, s := range symbols {
		d, err := v.declaration(ctx, ambit.Target{Symbol: s, Program: program})
		if err != nil {
			return nil, err
		}
		if d.File == nil {
			continue
		}
		data, err := json.Marshal(itemData{ID: s.ID(), Kind: s.Kind()})
		if err != nil {
			return nil, err
		}
		m := v.mapper(d.File)
		it := item{
			Name: title(s), Kind: symbolKind(s.Kind(), v.client.documentKinds), Tags: tagsOf(s), Data: data,
			URI: v.uriOf(d.File.Path), Range: m.rangeOf(extentOf(d)), SelectionRange: m.rangeOf(d.Span),
		}
		if owner := s.Owner(); owner != nil {
			it.Detail = new(query.QualifiedName(owner))
		}
		found = append(found, it)
	}
	return found, nil
}

func (v *snapshot) targetOf(ctx context.Context, it item) (ambit.Target, error) {
	var data itemData
	path := pathOf(it.URI)
	if err := json.Unmarshal(it.Data, &data); err != nil || v.workspace == nil {
		return ambit.Target{}, ambit.ErrNoMatch
	}
	if !v.isLibrary(path) {
		return editor.Declared(ctx, v.workspace, path, data.ID, data.Kind)
	}
	if target, ok := v.withID(ctx, data.ID, data.Kind); ok {
		return target, nil
	}
	return ambit.Target{}, ambit.ErrNoMatch
}

func (v *snapshot) prepareTypeHierarchy(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]item, error) {
	c, err := v.cursor(ctx, params)
	if err != nil {
		return nil, err
	}
	if t := editor.TypeOf(c.Target.Symbol); t != nil {
		return v.items(ctx, c.Target.Program, t)
	}
	return nil, nil
}

// itemParams are those of all four requests that expand an item.
type itemParams = protocol.CallHierarchyIncomingCallsParams

func (v *snapshot) supertypes(ctx context.Context, params *itemParams) ([]item, error) {
	target, err := v.targetOf(ctx, params.Item)
	if err != nil {
		return nil, err
	}
	return v.items(ctx, target.Program, target.Supers()...)
}

func (v *snapshot) subtypes(ctx context.Context, params *itemParams) ([]item, error) {
	target, err := v.targetOf(ctx, params.Item)
	if err != nil {
		return nil, err
	}
	found, err := v.workspace.Subtypes(ctx, target)
	if err := v.partial(ctx, err); err != nil {
		return nil, err
	}
	return v.items(ctx, target.Program, found...)
}

func (v *snapshot) prepareCallHierarchy(ctx context.Context, params *protocol.TextDocumentPositionParams) ([]item, error) {
	c, err := v.cursor(ctx, params)
	if err != nil || !query.IsCallable(c.Target) {
		return nil, err
	}
	return v.items(ctx, c.Target.Program, c.Target.Symbol)
}

func (v *snapshot) incomingCalls(ctx context.Context, params *itemParams) ([]protocol.CallHierarchyIncomingCall, error) {
	callers := func(ctx context.Context, w *ambit.Workspace, target ambit.Target) ([]*query.Calls, error) {
		tree, err := query.NewIndex(w).Callers(ctx, target, 1)
		return tree.Root.Next, err
	}
	return listCalls(ctx, v, params.Item, callers, func(it item, at []protocol.Range) protocol.CallHierarchyIncomingCall {
		return protocol.CallHierarchyIncomingCall{From: it, FromRanges: at}
	})
}

func (v *snapshot) outgoingCalls(ctx context.Context, params *itemParams) ([]protocol.CallHierarchyOutgoingCall, error) {
	return listCalls(ctx, v, params.Item, query.CallsIn, func(it item, at []protocol.Range) protocol.CallHierarchyOutgoingCall {
		return protocol.CallHierarchyOutgoingCall{To: it, FromRanges: at}
	})
}

type callSearch func(context.Context, *ambit.Workspace, ambit.Target) ([]*query.Calls, error)

func listCalls[T any](ctx context.Context, v *snapshot, of item, search callSearch, convert func(item, []protocol.Range) T) ([]T, error) {
	target, err := v.targetOf(ctx, of)
	if err != nil {
		return nil, err
	}
	all, err := search(ctx, v.workspace, target)
	if err := v.partial(ctx, err); err != nil {
		return nil, err
	}
	var found []T
	for _, calls := range all {
		items, err := v.items(ctx, target.Program, calls.Symbol)
		if err != nil {
			return nil, err
		}
		var ranges []protocol.Range
		m := v.mapper(calls.Sites[0].File)
		for _, site := range calls.Sites {
			ranges = append(ranges, m.rangeOf(site.Span))
		}
		for _, it := range items {
			found = append(found, convert(it, ranges))
		}
	}
	return found, nil
}
