package classfile

import (
	"errors"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The tags of the constant pool (JVMS 4.4).
const (
	tagUTF8    = 1
	tagInteger = 3
	tagFloat   = 4
	tagLong    = 5
	tagDouble  = 6
	tagClass   = 7
	tagString  = 8
	tagModule  = 19
	tagPackage = 20
)

var constantSizes = [...]uint8{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}

// ConstantSize returns how many bytes follow the tag of a constant pool entry, and how many slots the entry takes.
// The size is zero for a text, whose length varies, and for an unknown tag.
func ConstantSize(tag byte) (size, slots int) {
	switch {
	case int(tag) >= len(constantSizes):
		return 0, 1
	case tag == tagLong || tag == tagDouble:
		return 8, 2
	}
	return int(constantSizes[tag]), 1
}

var (
	errTruncated = errors.New("the class file is cut short")
	errConstant  = errors.New("the class file refers to a constant that it does not have")
)

// A pool finds the constants of a class file.
type pool struct {
	data    string
	offsets []uint32 // of each constant's tag; zero for an unusable index
}

// A reader consumes part of a class file. After its first error it yields only zeros, so callers check once.
type reader struct {
	*pool
	rest string
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.rest = ""
}

func (r *reader) take(n int) string {
	if n < 0 || n > len(r.rest) {
		r.fail(errTruncated)
		return ""
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func bigEndian(bytes string) (n uint64) {
	for i := range len(bytes) {
		n = n<<8 | uint64(bytes[i])
	}
	return n
}

func (r *reader) u1() int { return int(bigEndian(r.take(1))) }
func (r *reader) u4() int { return int(bigEndian(r.take(4))) }

func (r *reader) u2() int {
	if len(r.rest) < 2 {
		r.fail(errTruncated)
		return 0
	}
	n := int(r.rest[0])<<8 | int(r.rest[1])
	r.rest = r.rest[2:]
	return n
}

// count reads the length of a table, whose items take at least two bytes each.
func (r *reader) count() int {
	n := r.u2()
	if 2*n > len(r.rest) {
		r.fail(errTruncated)
		return 0
	}
	return n
}

// table reads a counted list.
func table[T any](r *reader, item func() T) []T {
	n := r.count()
	if n == 0 {
		return nil
	}
	items := make([]T, n)
	for i := range items {
		items[i] = item()
	}
	return items
}

// indexConstants notes where each constant lies, and decodes none.
func (r *reader) indexConstants() {
	r.offsets = make([]uint32, r.count())
	for i := 1; i < len(r.offsets) && r.err == nil; {
		r.offsets[i] = uint32(len(r.data) - len(r.rest))
		tag := byte(r.u1())
		size, slots := ConstantSize(tag)
		if tag == tagUTF8 {
			size = r.u2()
		} else if size == 0 {
			r.fail(errors.New("the class file has a constant of an unknown kind"))
		}
		r.take(size)
		i += slots
	}
}

// entry returns the tag of a constant, and the bytes from there to the end of the file.
func (r *reader) entry(index int) (tag byte, body string) {
	if index >= len(r.offsets) || r.offsets[index] == 0 {
		return 0, ""
	}
	at := r.offsets[index]
	return r.data[at], r.data[at+1:]
}

// rawAt returns a text as it is stored.
func (r *reader) rawAt(index int) string {
	tag, body := r.entry(index)
	if tag != tagUTF8 {
		r.fail(errConstant)
		return ""
	}
	return body[2 : 2+int(body[0])<<8+int(body[1])]
}

func (r *reader) textAt(index int) string { return standardUTF8(r.rawAt(index)) }
func (r *reader) text() string            { return r.textAt(r.u2()) }

// optionalText reads a text whose index may be zero.
func (r *reader) optionalText() string {
	if index := r.u2(); index != 0 {
		return r.textAt(index)
	}
	return ""
}

// name reads a reference to a class, module or package. Index zero gives "".
func (r *reader) name(want byte) string {
	index := r.u2()
	if index == 0 {
		return ""
	}
	tag, body := r.entry(index)
	if tag != want {
		r.fail(errConstant)
		return ""
	}
	return r.textAt(int(bigEndian(body[:2])))
}

func (r *reader) className() string   { return r.name(tagClass) }
func (r *reader) moduleName() string  { return r.name(tagModule) }
func (r *reader) packageName() string { return strings.ReplaceAll(r.name(tagPackage), "/", ".") }

// constant reads a reference to an int32, int64, float32, float64 or string.
func (r *reader) constant() any {
	index := r.u2()
	switch tag, body := r.entry(index); tag {
	case tagInteger:
		return int32(bigEndian(body[:4]))
	case tagLong:
		return int64(bigEndian(body[:8]))
	case tagFloat:
		return math.Float32frombits(uint32(bigEndian(body[:4])))
	case tagDouble:
		return math.Float64frombits(bigEndian(body[:8]))
	case tagString:
		return r.textAt(int(bigEndian(body[:2])))
	case tagUTF8:
		return r.textAt(index)
	}
	r.fail(errConstant)
	return nil
}

// standardUTF8 undoes the two departures of JVMS 4.4.7: the long form of NUL, and surrogate pairs.
// A lone surrogate keeps its three bytes.
func standardUTF8(text string) string {
	if strings.IndexByte(text, 0xC0) < 0 && strings.IndexByte(text, 0xED) < 0 {
		return text
	}
	surrogate := func(s string) rune { return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F) }
	out := make([]byte, 0, len(text))
	for text != "" {
		switch {
		case strings.HasPrefix(text, "\xC0\x80"):
			out, text = append(out, 0), text[2:]
		case len(text) >= 6 && text[0] == 0xED && text[1]&0xF0 == 0xA0 && text[3] == 0xED && text[4]&0xF0 == 0xB0:
			out, text = utf8.AppendRune(out, utf16.DecodeRune(surrogate(text), surrogate(text[3:]))), text[6:]
		default:
			out, text = append(out, text[0]), text[1:]
		}
	}
	return string(out)
}
