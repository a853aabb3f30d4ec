package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// The lexer (JLS 3) appends tokens to a buffer, a batch at a time, so the parser can look ahead freely.
type lexer struct {
	*reporter
	input *translation
	text  string // the input, up to the end of what is being parsed
	// offset has come from first.
	offset, first int
	tokens        []token
	values        []uint64
	docs          []source.Span // the first is empty
	// skipsBodies makes a batch stop after "{".
	skipsBodies bool
	// doc is the index of the doc comment since the last token.
	doc uint32
	// words has the indexes of the plain words in the present batch, which get their names together at its end.
	words     [batchSize]uint8
	wordCount int
	keys      [batchSize]names.Key
}

type byteClass uint8

const (
	otherByte byteClass = iota
	blankByte
	letterByte
	digitByte
	soloByte // a token by itself, whatever follows
	operatorByte
)

var byteClasses, byteTokens, wordBytes = func() (classes [256]byteClass, kinds [256]tokenKind, word [256]bool) {
	for class, members := range map[byteClass]string{
		blankByte:    " \t\f\r\n",
		letterByte:   "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$",
		digitByte:    "0123456789",
		soloByte:     "(){}[];,@?~>",
		operatorByte: ".:=|^&!<+-*/%",
	} {
		for _, c := range members {
			classes[c], word[c] = class, class == letterByte || class == digitByte
		}
	}
	for kind := tLparen; kind <= tDec; kind++ {
		if s := spellings[kind]; len(s) == 1 {
			kinds[s[0]] = kind
		}
	}
	return classes, kinds, word
}()

func (l *lexer) start(r *reporter, input *translation, extent source.Span) {
	l.reporter, l.input, l.doc = r, input, 0
	l.text, l.offset = input.text[:input.fromRaw(extent.End)], input.fromRaw(extent.Start)
	l.first = l.offset
	l.tokens, l.values, l.docs = l.tokens[:0], l.values[:0], append(l.docs[:0], source.Span{})
}

// scanToken scans any one token, which has an index in its batch, or else a comment. It reports which.
func (l *lexer) scanToken(t *token, index int) (isToken bool) {
	text, i := l.text, l.offset
	for i < len(text) && byteClasses[text[i]] == blankByte {
		i++
	}
	if i >= len(text) {
		l.offset, *t = i, token{kind: tEOF, start: source.Pos(i), end: source.Pos(i)}
		return true
	}
	c, start := text[i], i
	var kind tokenKind
	var value uint32
	var needsMinus bool
	switch byteClasses[c] {
	case letterByte:
		for i++; i < len(text) && wordBytes[text[i]]; {
			i++
		}
		if i < len(text) && byteClasses[text[i]] == otherByte {
			kind, value, i = l.unusualWord(start)
		} else {
			kind, l.words[l.wordCount] = tIdent, uint8(index)
			l.wordCount++
		}
	case soloByte:
		kind, i = byteTokens[c], i+1
	case digitByte:
		kind, value, needsMinus, i = l.number(i)
	case operatorByte:
		next := byteAt(text, i+1)
		switch {
		case c == '/' && (next == '/' || next == '*'):
			var closed bool
			if l.offset, l.doc, closed = l.comment(i, l.doc); closed {
				return false
			}
			kind, i = tError, l.offset
		case c == '.' && isDigit(next):
			kind, value, needsMinus, i = l.number(i)
		case byteClasses[next] == operatorByte || next == '>':
			kind, value, i = l.longOperator(i)
		default:
			kind, i = byteTokens[c], i+1
		}
	default:
		kind, value, i = l.other(i)
	}
	// Field by field, since a processor stalls on copying a struct that it has just written.
	t.kind, t.needsMinus, t.start, t.end, t.value, t.doc = kind, needsMinus, source.Pos(start), source.Pos(i), value, l.doc
	l.offset, l.doc = i, 0
	return true
}

// unusualWord scans a word that is not plain ASCII. Ignorable characters are no part of its name (JLS 3.8).
func (l *lexer) unusualWord(start int) (kind tokenKind, value uint32, end int) {
	var spelling strings.Builder
	for end = start; end < len(l.text); {
		r, size := utf8.DecodeRuneInString(l.text[end:])
		if !IsIdentifierPart(r) {
			break
		}
		if !isIgnorable(r) {
			spelling.WriteRune(r)
		}
		end += size
	}
	name := names.Of(spelling.String())
	return wordKind(name), uint32(name), end
}

// IsIdentifierStart reports whether a Java name can begin with r.
func IsIdentifierStart(r rune) bool {
	return unicode.IsLetter(r) || unicode.In(r, unicode.Nl, unicode.Sc, unicode.Pc)
}

// IsIdentifierPart reports whether a Java name can go on with r.
func IsIdentifierPart(r rune) bool {
	return IsIdentifierStart(r) || unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc) || isIgnorable(r)
}

// IsReserved reports whether word is a keyword or a literal, and so cannot be a name.
func IsReserved(word string) bool { return wordKind(names.Of(word)) != tIdent }

func isIgnorable(r rune) bool {
	return r <= 8 || 0x0E <= r && r <= 0x1B || 0x7F <= r && r <= 0x9F || unicode.Is(unicode.Cf, r)
}

// longOperator scans an operator or separator that may have several characters.
func (l *lexer) longOperator(i int) (kind tokenKind, value uint32, end int) {
	c, next := l.text[i], l.text[i+1]
	kind = byteTokens[c]
	switch {
	case next == '=':
		switch c {
		case '=':
			return tEq, 0, i + 2
		case '!':
			return tNe, 0, i + 2
		case '<':
			return tLe, 0, i + 2
		case '.', ':':
		default:
			return tOpAssign, uint32(kind.operator()), i + 2
		}
	case c == '-' && next == '>':
		return tArrow, 0, i + 2
	case c == '<' && next == '<' && byteAt(l.text, i+2) == '=':
		return tOpAssign, uint32(Shl), i + 3
	case c == '.' && next == '.':
		if byteAt(l.text, i+2) == '.' {
			return tEllipsis, 0, i + 3
		}
		l.error(i+1, i+2, "illegal.dot", "two dots in a row")
		return tError, 0, i + 2
	case c == next && doubledTokens[c] != tEOF:
		return doubledTokens[c], 0, i + 2
	}
	return kind, 0, i + 1
}

var doubledTokens = [256]tokenKind{':': tColons, '|': tOrOr, '&': tAndAnd, '<': tShl, '+': tInc, '-': tDec}

// comment scans the comment at start. If it is a doc comment, it replaces doc.
func (l *lexer) comment(start int, doc uint32) (end int, newDoc uint32, closed bool) {
	text := l.text
	isDoc := byteAt(text, start+2) == text[start+1]
	if text[start+1] == '*' {
		if end, closed = blockCommentEnd(text, start); !closed {
			l.error(start, start+2, "unclosed.comment", "this comment is never closed")
			return end, doc, false
		}
		isDoc = isDoc && end-start > len("/**/")
	} else {
		end = lineEnd(text, start)
		if isDoc = isDoc && l.Release >= markdownRelease; isDoc {
			end = markdownCommentEnd(text, end)
		}
	}
	if isDoc {
		doc = uint32(len(l.docs))
		l.docs = append(l.docs, l.span(start, end))
	}
	return end, doc, true
}

// markdownCommentEnd extends a "///" comment that ends at end over the "///" lines right below it.
func markdownCommentEnd(text string, end int) int {
	for {
		rest := strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
		if rest = strings.TrimLeft(rest, " \t\f"); !strings.HasPrefix(rest, "///") {
			return end
		}
		end = lineEnd(text, len(text)-len(rest))
	}
}

// controlZ may end a file (JLS 3.5).
const controlZ = 0x1A

// other scans what starts with a quote or with a character outside the tables.
func (l *lexer) other(start int) (kind tokenKind, value uint32, end int) {
	r, size := decodeWTF8(l.text[start:])
	end = start + size
	switch {
	case r == '"':
		kind, end = l.stringLiteral(start)
		return kind, 0, end
	case r == '\'':
		return l.charLiteral(start)
	case r == controlZ:
		return tEOF, 0, len(l.text)
	case IsIdentifierStart(r):
		return l.unusualWord(start)
	case r == utf8.RuneError && l.src.Lossy:
		l.undecodable(start, end)
	default:
		l.error(start, end, "illegal.char", fmt.Sprintf("the character %#U cannot appear here", r))
	}
	for strings.HasPrefix(l.text[end:], l.text[start:start+size]) {
		end += size
	}
	return tError, 0, end
}

func (l *lexer) undecodable(start, end int) {
	if !l.saidUndecodable {
		l.saidUndecodable = true
		l.error(start, end, "unmappable.character", "these bytes are not valid in the file's encoding; name the right one with --encoding")
	}
}

func (l *lexer) span(start, end int) source.Span {
	return source.Span{Start: l.input.toRaw(source.Pos(start)), End: l.input.toRaw(source.Pos(end))}
}

func (l *lexer) error(start, end int, code, message string) {
	l.report(l.span(start, end), code, message)
}

func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}
