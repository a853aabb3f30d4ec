package java

import (
	"fmt"
	"hash/maphash"
	"strings"
	"unsafe"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/quickread"
	"github.com/ambit/ambit/source"
)

var textSeed = maphash.MakeSeed()

// bareOutline returns an outline that keeps no text. It returns nil if that is not wanted, or the file is unusual.
// Data is nil unless the file has just been read.
func (f *sourceFile) bareOutline(data []byte) *syntax.File {
	if f.bare == nil {
		return nil
	}
	parser := f.bare.Take()
	defer f.bare.Put(parser)
	if data == nil {
		buffer := quickread.TakeBuffer()
		defer quickread.PutBuffer(buffer)
		var ok bool
		if data, ok = quickread.Whole(buffer, f.path); !ok || len(data) == 0 {
			return nil
		}
	}
	text, err := source.Decode(f.path, data, nil)
	if err != nil || text.HadBOM || text.Lossy {
		return nil
	}
	size, hash := len(data), maphash.Bytes(textSeed, data)
	return parser.Parse(text, f.level, func(buffer *[]byte) string {
		data, _ := quickread.Whole(buffer, f.path)
		if len(data) == size && maphash.Bytes(textSeed, data) == hash {
			return unsafe.String(unsafe.SliceData(data), size)
		}
		// The padding keeps the outline's positions inside the text.
		f.changed.Store(true)
		return strings.ToValidUTF8(string(data), "?") + strings.Repeat(" ", size)
	})
}

// verify fails if the bodies that were parsed may not be those of the outline.
func (f *sourceFile) verify() error {
	if f.changed.Load() {
		return fmt.Errorf("%s: the file changed while it was being checked", f.path)
	}
	return nil
}
