package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// DocRefKind tells where a reference in a doc comment stands.
type DocRefKind uint8

// The kinds of reference.
const (
	DocLink      DocRefKind = iota // {@link}, {@linkplain}, {@value}, {@inheritDoc}, @see, @uses, @provides or a Markdown link
	DocThrows                      // @throws or @exception
	DocParam                       // "@param name"; the name is the Member
	DocTypeParam                   // "@param <T>"; the name is the Member
)

// DocName is one identifier in a doc comment.
type DocName struct {
	source.Span
	Name names.Name
}

// DocType is a parameter type in a reference. A primitive type has its keyword as its one name.
type DocType struct {
	Names []DocName
	Dims  int // "..." counts as one
}

// DocRef is a reference in a doc comment: "module/package.Type#member(Type, Type)". Any part may be absent.
type DocRef struct {
	Kind   DocRefKind
	Module []DocName
	// Type names a package, a type or, alone and with no "#", perhaps a member.
	Type      []DocName
	Member    DocName // or the zero Name
	HasParams bool
	Params    []DocType
}

// DocRefs returns the references in a doc comment, in order. The syntax is that of the Javadoc Documentation
// Comment Specification.
func DocRefs(src *source.File, doc source.Span) []DocRef {
	raw := src.Slice(doc)
	if !strings.ContainsAny(raw, "@[") {
		return nil
	}
	s := docScanner{input: translate(raw), base: doc.Start}
	s.text, s.markdown = withoutMarks(s.input.text), isMarkdown(s.input.text)
	s.scan()
	return s.refs
}

type docScanner struct {
	input    translation
	base     source.Pos
	text     string
	markdown bool
	i        int
	refs     []DocRef
}

func (s *docScanner) scan() {
	for lineStart := true; s.i < len(s.text); {
		c := s.text[s.i]
		switch {
		case c == '@' && lineStart:
			s.i++
			s.blockTag()
		case c == '{' && s.accept("{@"):
			s.inlineTag()
		case s.markdown && (c == '`' || c == '~' && lineStart && strings.HasPrefix(s.text[s.i:], "~~~")):
			s.skipCode(c)
		case s.markdown && c == '\\':
			s.i += 2
		case s.markdown && c == '[':
			s.markdownLink()
		default:
			s.i++
		}
		lineStart = isLineEnd(c) || lineStart && byteClasses[c] == blankByte
	}
}

func (s *docScanner) blockTag() {
	switch s.word() {
	case "see", "uses", "provides":
		s.reference(DocLink)
	case "throws", "exception":
		s.reference(DocThrows)
	case "param":
		ref := DocRef{Kind: DocParam}
		if s.skipSpace(); s.accept("<") {
			ref.Kind = DocTypeParam
		}
		if ref.Member = s.name(); ref.Member.Name != 0 {
			s.refs = append(s.refs, ref)
		}
	}
}

func (s *docScanner) inlineTag() {
	switch s.word() {
	case "value":
		// A format may come first.
		if s.skipSpace(); s.accept(`"`) {
			s.i = min(indexFrom(s.text, s.i, '"')+1, len(s.text))
		} else if s.accept("%") {
			s.i += max(0, strings.IndexAny(s.text[s.i:], " \t\r\n}"))
		}
		s.reference(DocLink)
	case "link", "linkplain", "inheritDoc":
		s.reference(DocLink)
	case "code", "literal", "snippet":
		s.skipNested('{', '}')
	}
}

// skipNested skips past the closer of a bracket that is open.
func (s *docScanner) skipNested(opener, closer byte) {
	for depth := 1; depth > 0 && s.i < len(s.text); s.i++ {
		switch s.text[s.i] {
		case opener:
			depth++
		case closer:
			depth--
		}
	}
}

// skipCode skips a Markdown code span or fenced block.
func (s *docScanner) skipCode(mark byte) {
	start := s.i
	for byteAt(s.text, s.i) == mark {
		s.i++
	}
	fence := s.text[start:s.i]
	if n := strings.Index(s.text[s.i:], fence); n >= 0 {
		s.i += n + len(fence)
	}
}

// markdownLink reads "[reference]". In "[text][reference]", "[text](url)" and "[label]: url" that is not one.
func (s *docScanner) markdownLink() {
	s.i++
	start, count := s.i, len(s.refs)
	s.reference(DocLink)
	if s.accept("]") && (s.accept("[]") || !strings.ContainsRune("[(:", rune(byteAt(s.text, s.i)))) {
		return
	}
	s.i, s.refs = start, s.refs[:count]
}

func (s *docScanner) reference(kind DocRefKind) {
	s.skipSpace()
	ref := DocRef{Kind: kind, Type: s.qualifiedName()}
	if ref.Type != nil && s.accept("/") {
		ref.Module, ref.Type = ref.Type, s.qualifiedName()
	}
	if ref.Type != nil && s.accept("<") {
		s.skipNested('<', '>')
	}
	if s.accept("#") {
		ref.Member = s.name() // none after "##", which names an anchor
	} else if len(ref.Type) == 1 && byteAt(s.text, s.i) == '(' {
		ref.Member, ref.Type = ref.Type[0], nil
	}
	if ref.HasParams = ref.Member.Name != 0 && s.accept("("); ref.HasParams {
		ref.Params = s.parameters()
	}
	if ref.Module != nil || ref.Type != nil || ref.Member.Name != 0 {
		s.refs = append(s.refs, ref)
	}
}

func (s *docScanner) parameters() (params []DocType) {
	for more := true; more; more = s.accept(",") {
		s.skipSpace()
		t := DocType{Names: s.qualifiedName()}
		if t.Names == nil {
			break
		}
		if s.accept("<") {
			s.skipNested('<', '>')
		}
		t.Dims = s.dims()
		s.word()
		t.Dims += s.dims()
		params = append(params, t)
	}
	s.accept(")")
	return params
}

func (s *docScanner) dims() (n int) {
	for s.skipSpace(); s.accept("[]") || s.accept(`\[\]`) || s.accept("..."); s.skipSpace() {
		n++
	}
	return n
}

func (s *docScanner) qualifiedName() (list []DocName) {
	for name := s.name(); name.Name != 0; name = s.name() {
		list = append(list, name)
		if strings.HasPrefix(s.text[s.i:], "...") || !s.accept(".") {
			break
		}
	}
	return list
}

func (s *docScanner) name() DocName {
	start := s.i
	name := names.Of(s.word())
	return DocName{source.Span{Start: s.base + s.input.toRaw(source.Pos(start)), End: s.base + s.input.toRaw(source.Pos(s.i))}, name}
}

func (s *docScanner) word() string {
	start := s.i
	for s.i < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.i:])
		if s.i == start && !IsIdentifierStart(r) || !IsIdentifierPart(r) {
			break
		}
		s.i += size
	}
	return s.text[start:s.i]
}

func (s *docScanner) skipSpace() {
	for byteClasses[byteAt(s.text, s.i)] == blankByte {
		s.i++
	}
}

func (s *docScanner) accept(prefix string) bool {
	ok := strings.HasPrefix(s.text[s.i:], prefix)
	if ok {
		s.i += len(prefix)
	}
	return ok
}
