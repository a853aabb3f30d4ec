package java

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/internal/quickread"
	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

// sources holds the texts and outlines of one snapshot. Each is made on first use, and then shared by all modules
// and by later snapshots.
type sources struct {
	overlay map[string]*source.File
	// Snapshots have the same saved until the disk changes, so a keystroke copies only the entries of the open files.
	unsaved, saved *sourceFiles
	// bare is set if outlines may drop their texts.
	bare *bareParsers
}

type (
	sourceFiles = lazy.Map[sourceKey, *sourceFile]
	bareParsers = reuse.Spares[syntax.BareParser]
)

func newSources(overlay map[string]*source.File, bare bool) *sources {
	s := &sources{overlay: overlay, unsaved: new(sourceFiles), saved: new(sourceFiles)}
	if bare {
		s.bare = new(bareParsers)
	}
	return s
}

// A sourceKey is all that a file's outline depends on, apart from its bytes.
type sourceKey struct {
	path     string
	encoding source.Encoding
	level    syntax.Level
}

type sourceFile struct {
	sourceKey
	unsaved *source.File
	// bare, if set, lets the outline drop the text. Changed then tells that the file was no longer the same when read again.
	bare    *bareParsers
	changed atomic.Bool

	read    sync.Once
	text    *source.File
	readErr error

	skimOnce sync.Once
	classes  []names.Name
	skimmed  bool

	parse    sync.Once
	tree     *syntax.File
	parseErr error
}

func (s *sources) file(key sourceKey) *sourceFile {
	files, unsaved := s.saved, s.overlay[key.path]
	if unsaved != nil {
		files = s.unsaved
	}
	return files.Get(key, func() *sourceFile {
		f := &sourceFile{sourceKey: key, unsaved: unsaved}
		if unsaved == nil && key.encoding == nil {
			f.bare = s.bare
		}
		return f
	})
}

// with returns the sources of the next snapshot.
func (s *sources) with(overlay, changes map[string]*source.File) *sources {
	unchanged := func(key sourceKey) bool {
		_, changed := changes[key.path]
		return !changed
	}
	next := &sources{overlay: overlay, unsaved: s.unsaved.Filter(unchanged), saved: s.saved, bare: s.bare}
	for _, text := range changes {
		if text == nil {
			next.saved = s.saved.Filter(unchanged)
			break
		}
	}
	return next
}

func (f *sourceFile) source() (*source.File, error) {
	f.read.Do(func() {
		if f.text = f.unsaved; f.text == nil {
			f.text, f.readErr = f.readText()
		}
	})
	return f.text, f.readErr
}

// readText is source.Read in fewer system calls, and leaves it to that to tell what is wrong.
func (f *sourceFile) readText() (*source.File, error) {
	buffer := quickread.TakeBuffer()
	defer quickread.PutBuffer(buffer)
	if data, ok := quickread.Whole(buffer, f.path); ok && len(data) > 0 {
		return source.Decode(f.path, bytes.Clone(data), f.encoding)
	}
	return source.Read(f.path, f.encoding)
}

// skim returns the file's top-level classes, if they can be found without parsing.
func (f *sourceFile) skim() ([]names.Name, bool) {
	f.skimOnce.Do(func() {
		f.glance(func(text string) {
			var classes []string
			classes, f.skimmed = syntax.Skim(text)
			for _, class := range classes {
				f.classes = append(f.classes, names.Of(class))
			}
		})
	})
	return f.classes, f.skimmed
}

// glance passes the file's text to look, which must not keep it. It reports false if the file cannot be read.
func (f *sourceFile) glance(look func(text string)) bool {
	if f.unsaved != nil {
		look(f.unsaved.Text)
		return true
	}
	buffer := quickread.TakeBuffer()
	defer quickread.PutBuffer(buffer)
	data, ok := quickread.Whole(buffer, f.path)
	if !ok {
		return false
	}
	// Searching UTF-8 needs no decoding. Only a byte order mark for UTF-16 starts with a byte this high.
	if f.encoding == nil && (len(data) == 0 || data[0] < 0xFE) {
		look(unsafe.String(unsafe.SliceData(data), len(data)))
		return true
	}
	decoded, err := source.Decode(f.path, data, f.encoding)
	if err == nil {
		look(decoded.Text)
	}
	return err == nil
}

func (f *sourceFile) outline() (*syntax.File, error) { return f.outlineFrom(nil) }

// outlineFrom may be given the file's bytes. It confines a panic to this file, which is often parsed on behalf of another.
func (f *sourceFile) outlineFrom(data []byte) (*syntax.File, error) {
	f.parse.Do(func() {
		defer func() {
			if value := recover(); value != nil {
				f.parseErr = fmt.Errorf("%s: internal error: %v\n%s", f.path, value, debug.Stack())
			}
		}()
		if f.tree = f.bareOutline(data); f.tree != nil {
			return
		}
		var text *source.File
		if text, f.parseErr = f.source(); f.parseErr == nil {
			f.tree = f.level.Parse(text)
		}
	})
	return f.tree, f.parseErr
}
