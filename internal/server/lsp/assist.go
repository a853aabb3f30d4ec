package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/source"
)

func markup(doc editor.Doc, markdown bool) *protocol.MarkupContent {
	if markdown {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: view.SafeLines(doc.Markdown())}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: view.SafeLines(doc.PlainText())}
}

func (v *snapshot) hover(ctx context.Context, params *protocol.TextDocumentPositionParams) (*protocol.Hover, error) {
	c, err := v.cursor(ctx, params)
	if err != nil {
		return nil, err
	}
	doc := editor.Describe(ctx, c.Target)
	doc.Language = c.workspace.Language(c.path).Name()
	return &protocol.Hover{Contents: markup(doc, v.client.markdownHovers), Range: new(c.rangeOf(c.Span))}, nil
}

func (v *snapshot) signatureHelp(ctx context.Context, params *protocol.TextDocumentPositionParams) (*protocol.SignatureHelp, error) {
	s, err := v.subject(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	call, err := editor.CallAt(ctx, s.workspace, s.path, s.offset(params.Position))
	if err != nil || call == nil {
		return nil, err
	}
	help := &protocol.SignatureHelp{ActiveSignature: new(uint32(call.Chosen))}
	for i, overload := range call.Overloads {
		active := call.Argument
		if overload.Variadic {
			active = min(active, len(overload.Parameters)-1)
		}
		signature := protocol.SignatureInformation{Label: overload.Label, ActiveParameter: protocol.NewNullable(uint32(active))}
		if overload.Doc != "" {
			signature.Documentation = markup(editor.Doc{Language: s.workspace.Language(s.path).Name(), Comment: overload.Doc}, v.client.markdownSignatures)
		}
		// These offsets count UTF-16 units, whatever was negotiated for positions.
		label := &mapper{file: source.New("", overload.Label)}
		for _, span := range overload.Parameters {
			parameter := protocol.ParameterInformation{Label: protocol.String(label.file.Slice(span))}
			if at := label.rangeOf(span); v.client.labelOffsets {
				parameter.Label = protocol.ParameterInformationLabelTuple{at.Start.Character, at.End.Character}
			}
			signature.Parameters = append(signature.Parameters, parameter)
		}
		if help.Signatures = append(help.Signatures, signature); i == call.Chosen {
			help.ActiveParameter = signature.ActiveParameter
		}
	}
	return help, nil
}
