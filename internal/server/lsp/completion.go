package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

// proposals are the items of the latest completion, which the client may ask more about.
type proposals struct {
	number   int64
	language string
	program  sema.Program
	items    []sema.Completion
}

func (v *snapshot) completion(ctx context.Context, params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	s, err := v.subject(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	at := s.offset(params.Position)
	if value(params.Context.TriggerCharacter) == ":" && (at < 2 || s.file.Text[at-2] != ':') {
		return nil, nil
	}
	word, found, err := editor.Complete(ctx, s.workspace, s.path, at)
	if err != nil {
		return nil, err
	}
	latest := &proposals{number: v.completions.Add(1), language: s.workspace.Language(s.path).Name(), items: found.Items}
	latest.program, err = s.workspace.Program(s.path)
	v.proposed.Store(latest)
	list, replaced := &protocol.CompletionList{IsIncomplete: found.Partial, Items: []protocol.CompletionItem{}}, s.rangeOf(word)
	for i, c := range found.Items {
		item := v.client.completionItem(c, replaced)
		item.SortText, item.AdditionalTextEdits = protocol.NewOptional(fmt.Sprintf("%04d", i)), s.textEdits(c.Edits)
		item.Data = fmt.Appendf(nil, "[%d,%d]", latest.number, i)
		list.Items = append(list.Items, item)
	}
	return list, err
}

func (a *abilities) completionItem(c sema.Completion, replaced protocol.Range) protocol.CompletionItem {
	text := &protocol.TextEdit{Range: replaced, NewText: cmp.Or(c.Text, c.Name)}
	item := protocol.CompletionItem{Label: view.Safe(cmp.Or(c.Label, c.Name)), Kind: protocol.CompletionItemKindKeyword, TextEdit: text}
	if a.snippets && c.Snippet != "" {
		text.NewText, item.InsertTextFormat = c.Snippet, protocol.InsertTextFormatSnippet
	} else if strings.Contains(text.NewText, "\n") {
		item.InsertTextMode = protocol.InsertTextModeAsIs
	}
	if text.NewText != c.Name {
		item.FilterText = protocol.NewOptional(c.Name)
	}
	if c.Symbol == nil {
		if c.Snippet != "" {
			item.Kind = protocol.CompletionItemKindSnippet
		}
		return item
	}
	item.Kind, item.Detail = a.completionKind(c.Symbol.Kind()), protocol.NewOptional(view.Safe(c.Detail))
	if c.Symbol.Traits()&sema.Deprecated != 0 && a.completionTags {
		item.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
	}
	if a.labelDetails {
		item.LabelDetails = &protocol.CompletionItemLabelDetails{}
		if _, parameters, ok := strings.Cut(c.Detail, c.Name+"("); ok {
			parameters, _, _ = strings.Cut(parameters, ")")
			item.LabelDetails.Detail = new(view.Safe("(" + parameters + ")"))
		}
		if c.Origin != "" {
			item.LabelDetails.Description = new(view.Safe(c.Origin))
		}
	}
	return item
}

// resolveCompletion adds the doc comment. An item of an earlier list stays as it is.
func (v *snapshot) resolveCompletion(ctx context.Context, item *protocol.CompletionItem) (*protocol.CompletionItem, error) {
	var key [2]int64
	latest := v.proposed.Load()
	if json.Unmarshal(item.Data, &key) != nil || latest == nil || key[0] != latest.number || key[1] < 0 || key[1] >= int64(len(latest.items)) {
		return item, nil
	}
	if symbol := latest.items[key[1]].Symbol; symbol != nil {
		if comment := editor.Describe(ctx, ambit.Target{Symbol: symbol, Program: latest.program}).Comment; comment != "" {
			item.Documentation = markup(editor.Doc{Language: latest.language, Comment: comment}, v.client.markdownCompletions)
		}
	}
	return item, nil
}
