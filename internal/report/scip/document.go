package scip

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"

	"github.com/ambit/ambit/sema"
)

type documentBuilder struct {
	*indexer
	symbols  *namer
	ruler    ruler
	document *scip.Document
	defined  map[string]bool
}

func (x *indexer) document(analysis *sema.Analysis, symbols *namer) *scip.Document {
	d := &documentBuilder{
		indexer: x, symbols: symbols, ruler: newRuler(analysis.File), defined: map[string]bool{},
		document: &scip.Document{
			Language:         x.workspace.Language(analysis.File.Path).Name(),
			RelativePath:     symbols.path,
			PositionEncoding: scip.PositionEncoding_UTF16CodeUnitOffsetFromLineStart,
		},
	}
	names := withDefinitions(analysis, symbols)
	occurrences := make([]scip.Occurrence, len(names))
	d.document.Occurrences = make([]*scip.Occurrence, len(names))
	for i, name := range names {
		d.document.Occurrences[i] = &occurrences[i]
		d.fill(&occurrences[i], name)
	}
	slices.SortFunc(d.document.Symbols, func(a, b *scip.SymbolInformation) int { return strings.Compare(a.Symbol, b.Symbol) })
	return d.document
}

// withDefinitions adds to a file's occurrences a definition for each symbol that the file uses and declares without
// naming it, such as a parameter of a compact constructor.
func withDefinitions(analysis *sema.Analysis, symbols *namer) []sema.Occurrence {
	defined := map[string]bool{}
	for _, o := range analysis.Occurrences {
		if o.Role == sema.Def {
			defined[symbols.name(o.Symbol)] = true
		}
	}
	all := slices.Clip(analysis.Occurrences)
	for _, o := range analysis.Occurrences {
		if o.Role == sema.Def || o.Symbol.Traits()&(sema.Implicit|sema.Local) == 0 {
			continue
		}
		if at, name := o.Symbol.Declaration(), symbols.name(o.Symbol); !defined[name] && at.File != nil && at.File.Path == analysis.File.Path {
			defined[name], all = true, append(all, sema.Occurrence{Span: at.Span, Role: sema.Def, Symbol: o.Symbol})
		}
	}
	if len(all) > len(analysis.Occurrences) {
		slices.SortStableFunc(all, func(a, b sema.Occurrence) int { return cmp.Compare(a.Start, b.Start) })
	}
	return all
}

func (d *documentBuilder) fill(o *scip.Occurrence, name sema.Occurrence) {
	o.Symbol, o.SymbolRoles = d.symbols.name(name.Symbol), int32(rolesOf(name))
	d.ruler.setRange(o, name.Span)
	if name.Role != sema.Def {
		return
	}
	// An implicit declaration has no text of its own to enclose.
	if at := name.Symbol.Declaration(); name.Symbol.Traits()&sema.Implicit == 0 && at.Span == name.Span && at.Extent.Encloses(name.Span) {
		d.ruler.setEnclosingRange(o, at.Extent)
	}
	if !d.defined[o.Symbol] {
		d.defined[o.Symbol] = true
		d.document.Symbols = append(d.document.Symbols, d.describe(name.Symbol, o.Symbol))
	}
}

func rolesOf(name sema.Occurrence) (roles scip.SymbolRole) {
	if name.Role == sema.Def {
		roles |= scip.SymbolRole_Definition
	}
	if name.Usage&sema.InImport != 0 {
		roles |= scip.SymbolRole_Import
	}
	if name.Usage&sema.Written != 0 {
		roles |= scip.SymbolRole_WriteAccess
	}
	return roles
}

func (d *documentBuilder) describe(s sema.Symbol, name string) *scip.SymbolInformation {
	info := &scip.SymbolInformation{
		Symbol:                 name,
		Kind:                   kindOf(s),
		DisplayName:            validText(s.Name()),
		SignatureDocumentation: &scip.Signature{Language: d.document.Language, Text: validText(s.Signature())},
		Relationships:          d.relationships(s, name),
	}
	if doc := s.Doc(); doc != "" {
		info.Documentation = []string{validText(doc)}
	}
	if owner := s.Owner(); owner != nil && scip.IsLocalSymbol(name) {
		info.EnclosingSymbol = d.symbols.global(owner).text
	}
	return info
}

// validText makes a string one that a protocol buffer takes. An escape or a class file can spell half a character.
func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
