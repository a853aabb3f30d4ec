package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= lower(c) && lower(c) <= 'f' }
func lower(c byte) byte      { return c | 0x20 }

// A numberScanner reads one numeric literal (JLS 3.10.1, 3.10.2), and reports its first fault.
type numberScanner struct {
	*lexer
	first, i   int
	failed     bool
	needsMinus bool
}

func (l *lexer) number(start int) (kind tokenKind, value uint32, needsMinus bool, end int) {
	s := numberScanner{lexer: l, first: start, i: start}
	kind, bits := s.scan()
	if s.failed {
		for wordBytes[s.peek()] {
			s.i++
		}
		return tError, 0, false, s.i
	}
	return kind, l.addValue(bits), s.needsMinus, s.i
}

func (l *lexer) addValue(bits uint64) uint32 {
	l.values = append(l.values, bits)
	return uint32(len(l.values) - 1)
}

func (s *numberScanner) peek() byte { return byteAt(s.text, s.i) }

func (s *numberScanner) fail(at int, code, message string) {
	if !s.failed {
		s.failed = true
		s.error(at, s.i, code, message)
	}
}

func (s *numberScanner) scan() (tokenKind, uint64) {
	radix, exponentMark := 10, byte('e')
	if s.peek() == '0' {
		switch byteAt(s.text, s.i+1) {
		case 'x', 'X':
			radix, exponentMark, s.i = 16, 'p', s.i+2
		case 'b', 'B':
			radix, s.i = 2, s.i+2
		}
	}
	digitsStart := s.i
	hasDigits := s.digits(radix)
	if radix == 2 {
		if !hasDigits {
			s.fail(s.first, "invalid.binary.number", "a binary number needs at least one digit")
		}
		return s.integer(digitsStart, radix)
	}
	hasPoint := s.peek() == '.'
	if hasPoint {
		s.i++
		hasDigits = s.digits(radix) || hasDigits
	}
	if !hasDigits {
		s.fail(s.first, "invalid.hex.number", "a hexadecimal number needs at least one digit")
	}
	mantissaEnd := s.i
	switch next := lower(s.peek()); {
	case next == exponentMark:
		if s.i++; s.peek() == '+' || s.peek() == '-' {
			s.i++
		}
		if !s.digits(10) {
			s.fail(s.first, "malformed.fp.lit", "the exponent has no digits")
		}
	case hasPoint && radix == 16:
		s.fail(s.first, "malformed.fp.lit", "a hexadecimal floating-point number needs an exponent, such as p0")
	case !hasPoint && next != 'f' && next != 'd':
		if radix == 10 && s.text[s.first] == '0' {
			radix = 8
		}
		return s.integer(digitsStart, radix)
	}
	return s.floating(s.text[digitsStart:mantissaEnd])
}

// digits scans digits with underscores between them, and reports whether there were any.
func (s *numberScanner) digits(radix int) bool {
	start := s.i
	for c := s.peek(); isDigit(c) || c == '_' || radix == 16 && isHexDigit(c); c = s.peek() {
		s.i++
	}
	if s.peek() >= utf8.RuneSelf {
		if r, size := utf8.DecodeRuneInString(s.text[s.i:]); unicode.IsDigit(r) {
			s.i += size
			s.fail(s.i-size, "illegal.nonascii.digit", "a number can only have ASCII digits")
		}
	}
	if s.i == start {
		return false
	}
	for _, edge := range [...]int{start, s.i - 1} {
		if s.text[edge] == '_' {
			s.fail(edge, "illegal.underscore", "an underscore in a number must stand between digits")
		}
	}
	return true
}

func (s *numberScanner) integer(digitsStart, radix int) (tokenKind, uint64) {
	digits := s.text[digitsStart:s.i]
	kind, size := tIntLit, 32
	if lower(s.peek()) == 'l' {
		kind, size = tLongLit, 64
		s.i++
	}
	if len(digits) == 1 && radix >= 8 && digits[0] <= '9' {
		return kind, uint64(digits[0] - '0')
	}
	value, err := strconv.ParseUint(strings.ReplaceAll(digits, "_", ""), radix, size)
	signBit := uint64(1) << (size - 1)
	switch {
	case err == nil && (radix != 10 || value <= signBit):
		s.needsMinus = radix == 10 && value == signBit
	case radix == 2 && strings.Trim(digits, "01_") != "":
		s.fail(s.first, "illegal.digit.in.binary.literal", "a binary number can only have the digits 0 and 1")
	case radix == 8 && strings.ContainsAny(digits, "89"):
		s.fail(s.first, "illegal.digit.in.octal.literal", "a number that starts with 0 is octal, and cannot have the digits 8 and 9")
	default:
		s.fail(s.first, "int.number.too.large", tooLarge(kind))
	}
	if kind == tIntLit {
		value = uint64(int32(value))
	}
	return kind, value
}

func tooLarge(kind tokenKind) string {
	if kind == tIntLit {
		return "this number is too large for an int; a long literal ends in L"
	}
	return "this number is too large for a long"
}

func (s *numberScanner) floating(mantissa string) (tokenKind, uint64) {
	spelling := strings.ReplaceAll(s.text[s.first:s.i], "_", "")
	kind, size, typeName := tDoubleLit, 64, "double"
	switch lower(s.peek()) {
	case 'f':
		kind, size, typeName = tFloatLit, 32, "float"
		s.i++
	case 'd':
		s.i++
	}
	value, err := strconv.ParseFloat(spelling, size)
	if err != nil {
		s.fail(s.first, "fp.number.too.large", "this number is too large for a "+typeName)
	} else if value == 0 && strings.Trim(mantissa, "0._") != "" {
		s.fail(s.first, "fp.number.too.small", "this number is too small for a "+typeName+": it would become zero")
	}
	return kind, math.Float64bits(value)
}
