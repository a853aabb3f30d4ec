package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
)

// abilities are those of the client that change an answer.
type abilities struct {
	encoding protocol.PositionEncodingKind

	markdownHovers, markdownSignatures, markdownCompletions bool
	labelOffsets, symbolTree                                bool
	documentKinds, workspaceKinds                           []protocol.SymbolKind

	completionKinds                        []protocol.CompletionItemKind
	snippets, completionTags, labelDetails bool

	actionLiterals, resolvesActions, preferredActions      bool
	appliesEdits, versionedEdits, renameFiles, createFiles bool

	relatedInformation, watches bool
	diagnosticTags              []protocol.DiagnosticTag
	// pulls tells that the client asks for the diagnostics of open files, and asksAfterEdits that it asks for something
	// that needs all the names of a file.
	pulls, asksAfterEdits bool
	// asks tells that it can put a question to the user.
	asks bool
	// refreshes are the requests that make the client ask again for what it shows in all open files.
	refreshes []string
}

// value is the zero value for an absent part of a message.
func value[T any](p *T) T {
	if p == nil {
		p = new(T)
	}
	return *p
}

func abilitiesOf(client protocol.ClientCapabilities) abilities {
	document, workspace := value(client.TextDocument), value(client.Workspace)
	edits, actions := value(workspace.WorkspaceEdit), value(document.CodeAction)
	signatures, items := value(value(document.SignatureHelp).SignatureInformation), value(value(document.Completion).CompletionItem)
	a := abilities{
		encoding: chooseEncoding(value(client.General).PositionEncodings),

		markdownHovers:      slices.Contains(value(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		markdownSignatures:  slices.Contains(signatures.DocumentationFormat, protocol.MarkupKindMarkdown),
		markdownCompletions: slices.Contains(items.DocumentationFormat, protocol.MarkupKindMarkdown),
		labelOffsets:        value(value(signatures.ParameterInformation).LabelOffsetSupport),
		symbolTree:          value(value(document.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		documentKinds:       value(value(document.DocumentSymbol).SymbolKind).ValueSet,
		workspaceKinds:      value(value(workspace.Symbol).SymbolKind).ValueSet,

		completionKinds: value(value(document.Completion).CompletionItemKind).ValueSet,
		snippets:        value(items.SnippetSupport),
		completionTags:  len(items.TagSupport.ValueSet) > 0,
		labelDetails:    value(items.LabelDetailsSupport),

		actionLiterals:   actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		resolvesActions:  value(actions.DataSupport) && slices.Contains(actions.ResolveSupport.Properties, "edit"),
		preferredActions: value(actions.IsPreferredSupport),
		asks:             value(client.Window).ShowMessage != nil,
		appliesEdits:     value(workspace.ApplyEdit),
		versionedEdits:   value(edits.DocumentChanges),
		renameFiles:      slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindRename),
		createFiles:      slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindCreate),

		relatedInformation: value(value(document.PublishDiagnostics).RelatedInformation),
		diagnosticTags:     slices.Concat(value(document.PublishDiagnostics).TagSupport.ValueSet, value(document.Diagnostic).TagSupport.ValueSet),
		watches:            value(value(workspace.DidChangeWatchedFiles).DynamicRegistration),
	}
	if value(value(workspace.SemanticTokens).RefreshSupport) {
		a.refreshes = append(a.refreshes, "workspace/semanticTokens/refresh")
	}
	if value(value(workspace.InlayHint).RefreshSupport) {
		a.refreshes = append(a.refreshes, "workspace/inlayHint/refresh")
	}
	// Without a way to have it ask again, a client would miss the errors that an edit causes in other open files.
	if refreshes := value(value(workspace.Diagnostics).RefreshSupport); document.Diagnostic != nil && (refreshes || document.PublishDiagnostics == nil) {
		if a.pulls = true; refreshes {
			a.refreshes = append(a.refreshes, "workspace/diagnostic/refresh")
		}
		a.relatedInformation = a.relatedInformation || value(document.Diagnostic.RelatedInformation)
	}
	a.asksAfterEdits = a.pulls || len(document.SemanticTokens.Formats) > 0 || document.InlayHint != nil || document.CodeAction != nil || document.DocumentHighlight != nil
	return a
}
