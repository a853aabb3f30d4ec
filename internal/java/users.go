package java

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf16"
	"unsafe"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Users keeps the files in which the symbol's name is a word. A constructor has its class's name, which every file
// that calls it must mention, if only after "extends".
func (p *program) Users(ctx context.Context, s sema.Symbol) ([]string, error) {
	word := searchWord(s)
	return p.filesWhere(ctx, p.Files(), func(text string) bool { return mentions(text, word) })
}

// searchWord is a symbol's name, or the last part of a module's.
func searchWord(s sema.Symbol) string {
	_, last := cutLast(s.Name())
	return last
}

// inParallel calls work for each number below n.
func (p *program) inParallel(n int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(cmp.Or(p.request.Workers, runtime.GOMAXPROCS(0)), n) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// filesWhere returns the files whose text passes a test, and those that cannot be read. It keeps no text.
func (p *program) filesWhere(ctx context.Context, paths []string, test func(text string) bool) ([]string, error) {
	kept := slices.Clone(paths)
	p.inParallel(len(paths), func(i int) {
		if ctx.Err() != nil {
			return
		}
		buffer := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(buffer)
		if text, ok := p.glance(paths[i], buffer); ok && !test(text) {
			kept[i] = ""
		}
	})
	return slices.DeleteFunc(kept, func(path string) bool { return path == "" }), ctx.Err()
}

// glance returns a file's text, which may lie in the buffer.
func (p *program) glance(path string, buffer *bytes.Buffer) (string, bool) {
	owner := p.project.ModuleOf(path)
	if unsaved := p.request.Overlay[path]; unsaved != nil {
		return unsaved.Text, true
	}
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close()
	buffer.Reset()
	if _, err := buffer.ReadFrom(io.LimitReader(file, source.MaxSize+1)); err != nil || owner == nil {
		return "", false
	}
	data := buffer.Bytes()
	// Searching UTF-8 needs no decoding. Only a byte order mark for UTF-16 starts with a byte this high.
	if owner.Encoding == nil && (len(data) == 0 || data[0] < 0xFE) {
		return unsafe.String(unsafe.SliceData(data), len(data)), true
	}
	decoded, err := source.Decode(path, data, owner.Encoding)
	if err != nil {
		return "", false
	}
	return decoded.Text, true
}

// mentions reports whether a word may be a name in a text.
func mentions(text, word string) bool { return hasWord(text, word, func(string) bool { return true }) }

// declaresType reports whether a text may declare a class or interface of the given name.
func declaresType(text, name string) bool {
	return hasWord(text, name, func(before string) bool {
		trimmed := strings.TrimRight(before, " \t\f\r\n")
		for _, keyword := range [...]string{"class", "interface", "enum", "record", "*/"} {
			if strings.HasSuffix(trimmed, keyword) {
				return true
			}
		}
		return strings.ContainsAny(before[len(trimmed):], "\r\n") &&
			strings.Contains(trimmed[strings.LastIndexAny(trimmed, "\r\n")+1:], "//")
	})
}

// hasWord reports whether the word stands somewhere in the text, written out or with Unicode escapes, such that
// what comes before it passes a test. It errs towards yes: only ASCII letters and digits can continue a word.
func hasWord(text, word string, test func(before string) bool) bool {
	if word == "" {
		return true
	}
	return hasPlainWord(text, word, test) || strings.Contains(text, `\u`) && hasPlainWord(unescape(text), word, test)
}

func hasPlainWord(text, word string, test func(before string) bool) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		start := from + i
		from = start + len(word)
		if (start == 0 || !isAlphanumeric(text[start-1])) && (from == len(text) || !isAlphanumeric(text[from])) && test(text[:start]) {
			return true
		}
	}
}

func isAlphanumeric(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

// unescape translates everything that looks like a Unicode escape (JLS 3.3).
func unescape(text string) string {
	var out strings.Builder
	var units []uint16
	for {
		before, after, found := strings.Cut(text, `\u`)
		if before != "" || !found {
			out.WriteString(string(utf16.Decode(units)))
			out.WriteString(before)
			units = units[:0]
		}
		if !found {
			return out.String()
		}
		text = strings.TrimLeft(after, "u")
		if unit, err := strconv.ParseUint(text[:min(4, len(text))], 16, 16); err == nil {
			units, text = append(units, uint16(unit)), text[min(4, len(text)):]
		}
	}
}
