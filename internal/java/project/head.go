package project

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/ambit/ambit/internal/quickread"
	"github.com/ambit/ambit/source"
)

// headSize is enough for the licence and the package line of nearly every file.
const headSize = 4096

// readHead finds the package that the file at path declares. The buffer is for the file's bytes.
func (m Machine) readHead(path string, enc source.Encoding, options *Compiler, buffer *[]byte) File {
	var data []byte
	if m.See != nil && enc == nil {
		data, _ = quickread.Whole(buffer, path)
	} else {
		data = quickread.Head(buffer, path, headSize)
	}
	text := unsafe.String(unsafe.SliceData(data), len(data))
	if name, end := declaredPackage(text); end < len(data) && isPlain(data[:end+1], enc) {
		if m.See != nil && enc == nil {
			m.See(path, data, options)
		}
		return File{Path: path, Package: strings.Clone(name), script: isScript(text[:min(len(text), headSize)])}
	}
	file, err := source.Read(path, enc)
	if err != nil {
		return File{Path: path, Err: err}
	}
	return File{Path: path, Package: PackageOf(file.Text), script: isScript(file.Text[:min(len(file.Text), headSize)])}
}

// isPlain reports whether saved bytes can be scanned as they are, without decoding or translating escapes.
func isPlain(data []byte, enc source.Encoding) bool {
	if data[0] >= utf8.RuneSelf || bytes.IndexByte(data, 0) >= 0 || bytes.Contains(data, []byte(`\u`)) {
		return false
	}
	return enc == nil || !bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
}

// PackageOf returns the package under which a project files a source text.
func PackageOf(text string) string {
	name, end := declaredPackage(text)
	if strings.Contains(text[:min(end+1, len(text))], `\u`) {
		name, _ = declaredPackage(translateEscapes(text))
	}
	return strings.Clone(name)
}

// declaredPackage scans a compilation unit up to its package declaration (JLS 7.4.1), and tells how far it looked.
func declaredPackage(text string) (name string, end int) {
	s := words{text: text}
	word := s.next()
	for word == "@" {
		if _, word = s.name(); word == "(" {
			s.skipParentheses()
			word = s.next()
		}
	}
	if word == "package" {
		name, _ = s.name()
	}
	return name, s.at
}

// moduleHeader returns the name of the module that a module-info.java declares, and those that it requires.
func moduleHeader(text string) (name string, requires []string) {
	s := words{text: translateEscapes(text)}
	for previous, word := "", s.next(); word != ""; previous, word = word, s.next() {
		switch {
		case word == "(":
			s.skipParentheses()
		case name == "" && word == "module" && previous != "import" && previous != ".":
			name, word = s.name()
		case word == "requires" && (previous == ";" || previous == "{"):
			required := ""
			for word = s.next(); word != ";" && word != ""; word = s.next() {
				if word != "." && !strings.HasSuffix(required, ".") {
					required = "" // that was a modifier
				}
				required += word
			}
			requires = append(requires, required)
		}
	}
	return name, requires
}

// words splits Java text roughly: into identifiers, literals and single characters.
type words struct {
	text string
	at   int
}

// next returns "" at the end.
func (s *words) next() string {
	for s.at < len(s.text) {
		start, rest := s.at, s.text[s.at:]
		switch c := rest[0]; {
		case c <= ' ':
			s.at++
		case strings.HasPrefix(rest, "//"):
			if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
				s.at += end
			} else {
				s.at = len(s.text)
			}
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			s.at = len(s.text) - len(after)
		case strings.HasPrefix(rest, `"""`):
			s.skipLiteral(`"""`)
			return s.text[start:s.at]
		case c == '"' || c == '\'':
			s.skipLiteral(rest[:1])
			return s.text[start:s.at]
		default:
			length := strings.IndexFunc(rest, func(r rune) bool { return !isNamePart(r) })
			if length < 0 {
				length = len(rest)
			}
			s.at += max(length, 1)
			return s.text[start:s.at]
		}
	}
	return ""
}

func (s *words) skipLiteral(quote string) {
	for s.at += len(quote); s.at < len(s.text) && !strings.HasPrefix(s.text[s.at:], quote); s.at++ {
		if s.text[s.at] == '\\' {
			s.at++
		}
	}
	s.at = min(s.at+len(quote), len(s.text))
}

func (s *words) skipParentheses() {
	for depth := 1; depth > 0; {
		switch s.next() {
		case "(":
			depth++
		case ")":
			depth--
		case "":
			return
		}
	}
}

// name reads a qualified name, and the word after it.
func (s *words) name() (name, after string) {
	var dotted strings.Builder
	for {
		word := s.next()
		if first, _ := utf8.DecodeRuneInString(word); word == "" || !isNamePart(first) {
			return strings.TrimSuffix(dotted.String(), "."), word
		}
		dotted.WriteString(word)
		if after = s.next(); after != "." {
			return dotted.String(), after
		}
		dotted.WriteByte('.')
	}
}

func isNamePart(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '$'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Sc, unicode.Pc, unicode.Mn, unicode.Mc)
}

// translateEscapes replaces Unicode escapes by the characters that they stand for (JLS 3.3).
func translateEscapes(text string) string {
	if !strings.Contains(text, `\u`) {
		return text
	}
	units := make([]uint16, 0, len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if strings.HasPrefix(text, `\\`) {
			units, size = append(units, '\\'), 2
		} else if strings.HasPrefix(text, `\u`) {
			digits := strings.TrimLeft(text[1:], "u")
			if unit, err := strconv.ParseUint(digits[:min(4, len(digits))], 16, 16); err == nil && len(digits) >= 4 {
				units, text = append(units, uint16(unit)), digits[4:]
				continue
			}
		}
		units, text = utf16.AppendRune(units, r), text[size:]
	}
	return string(utf16.Decode(units))
}
