package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit/sema"
)

// kinds has the protocol's three names for each kind of symbol.
var kinds = [...]struct {
	symbol     protocol.SymbolKind
	completion protocol.CompletionItemKind
	token      string
}{
	sema.Module:          {protocol.SymbolKindModule, protocol.CompletionItemKindModule, "namespace"},
	sema.Package:         {protocol.SymbolKindPackage, protocol.CompletionItemKindModule, "namespace"},
	sema.Class:           {protocol.SymbolKindClass, protocol.CompletionItemKindClass, "class"},
	sema.Interface:       {protocol.SymbolKindInterface, protocol.CompletionItemKindInterface, "interface"},
	sema.Enum:            {protocol.SymbolKindEnum, protocol.CompletionItemKindEnum, "enum"},
	sema.Record:          {protocol.SymbolKindStruct, protocol.CompletionItemKindStruct, "struct"},
	sema.Annotation:      {protocol.SymbolKindInterface, protocol.CompletionItemKindInterface, "decorator"},
	sema.Type:            {protocol.SymbolKindStruct, protocol.CompletionItemKindStruct, "type"},
	sema.TypeParam:       {protocol.SymbolKindTypeParameter, protocol.CompletionItemKindTypeParameter, "typeParameter"},
	sema.Field:           {protocol.SymbolKindField, protocol.CompletionItemKindField, "property"},
	sema.EnumConstant:    {protocol.SymbolKindEnumMember, protocol.CompletionItemKindEnumMember, "enumMember"},
	sema.RecordComponent: {protocol.SymbolKindField, protocol.CompletionItemKindField, "property"},
	sema.Method:          {protocol.SymbolKindMethod, protocol.CompletionItemKindMethod, "method"},
	sema.Constructor:     {protocol.SymbolKindConstructor, protocol.CompletionItemKindConstructor, "class"},
	sema.Function:        {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction, "function"},
	sema.Variable:        {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable, "variable"},
	sema.Parameter:       {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable, "parameter"},
	sema.Label:           {protocol.SymbolKindKey, protocol.CompletionItemKindReference, "label"},
}

func tagsOf(s sema.Symbol) []protocol.SymbolTag {
	if s.Traits()&sema.Deprecated != 0 {
		return []protocol.SymbolTag{protocol.SymbolTagDeprecated}
	}
	return nil
}

// symbolKind falls back on a kind of the protocol's first version, which a client that offers none knows.
func symbolKind(kind sema.Kind, offered []protocol.SymbolKind) protocol.SymbolKind {
	switch best := kinds[kind].symbol; {
	case best <= protocol.SymbolKindArray || slices.Contains(offered, best):
		return best
	case kind == sema.EnumConstant || kind == sema.Label:
		return protocol.SymbolKindConstant
	}
	return protocol.SymbolKindClass
}

// completionKind is like symbolKind.
func (a *abilities) completionKind(kind sema.Kind) protocol.CompletionItemKind {
	switch best := kinds[kind].completion; {
	case best <= protocol.CompletionItemKindReference || slices.Contains(a.completionKinds, best):
		return best
	case kind == sema.EnumConstant:
		return protocol.CompletionItemKindField
	}
	return protocol.CompletionItemKindClass
}
