package scip

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/ambit/ambit/sema"
)

type documentBuilder struct {
	*indexer
	symbols  *namer
	ruler    ruler
	document *scip.Document
	defined  map[string]bool
}

// A scratch is the memory that encoding a document takes.
type scratch struct {
	data   []byte
	batch  [batchSize]scip.Occurrence
	ranges [batchSize]shortRange
	list   []*scip.Occurrence
}

const batchSize = 256

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// document encodes an index of one file. Encoded messages merge when they are joined, so the occurrences, which take
// far more memory as messages than as bytes, are made and encoded a batch at a time.
func (x *indexer) document(analysis *sema.Analysis, symbols *namer) (encoded, error) {
	d := &documentBuilder{
		indexer: x, symbols: symbols, ruler: newRuler(analysis.File), defined: map[string]bool{},
		document: &scip.Document{
			Language:         x.workspace.Language(analysis.File.Path).Name(),
			PositionEncoding: scip.PositionEncoding_UTF16CodeUnitOffsetFromLineStart,
		},
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.data = s.data[:0]
	var failure error
	add := func(part *scip.Document) {
		if failure == nil {
			s.data, failure = proto.MarshalOptions{}.MarshalAppend(s.data, part)
		}
	}
	add(&scip.Document{RelativePath: symbols.path})
	names := withDefinitions(analysis, symbols)
	for batch := range slices.Chunk(names, batchSize) {
		clear(s.batch[:len(batch)])
		s.list = s.list[:0]
		for i, name := range batch {
			d.ruler.setRange(&s.batch[i], name.Span, &s.ranges[i])
			d.fill(&s.batch[i], name)
			s.list = append(s.list, &s.batch[i])
		}
		add(&scip.Document{Occurrences: s.list})
	}
	slices.SortFunc(d.document.Symbols, func(a, b *scip.SymbolInformation) int { return strings.Compare(a.Symbol, b.Symbol) })
	add(d.document)
	const documents = 2 // the field's number in an Index
	data := protowire.AppendBytes(protowire.AppendTag(nil, documents, protowire.BytesType), s.data)
	return encoded{data: data, occurrences: len(names), unknown: len(analysis.Unknown)}, failure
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
		info.EnclosingSymbol = d.symbols.global(owner)
	}
	return info
}

// validText makes a string one that a protocol buffer takes. An escape or a class file can spell half a character.
func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
