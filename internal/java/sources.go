package java

import (
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// sources holds the texts and outlines of one snapshot. Each is made on first use, and then shared by all modules
// and by later snapshots.
type sources struct {
	overlay map[string]*source.File
	files   sync.Map // sourceKey to *sourceFile
}

// A sourceKey is all that a file's outline depends on, apart from its bytes.
type sourceKey struct {
	path     string
	encoding source.Encoding
	level    int
}

type sourceFile struct {
	sourceKey
	unsaved *source.File

	read    sync.Once
	text    *source.File
	readErr error

	parse    sync.Once
	tree     *syntax.File
	parseErr error
}

func (s *sources) file(key sourceKey) *sourceFile {
	f, ok := s.files.Load(key)
	if !ok {
		f, _ = s.files.LoadOrStore(key, &sourceFile{sourceKey: key, unsaved: s.overlay[key.path]})
	}
	return f.(*sourceFile)
}

// with returns the sources of the next snapshot.
func (s *sources) with(overlay, changes map[string]*source.File) *sources {
	next := &sources{overlay: overlay}
	for key, f := range s.files.Range {
		if _, changed := changes[key.(sourceKey).path]; !changed {
			next.files.Store(key, f)
		}
	}
	return next
}

func (f *sourceFile) source() (*source.File, error) {
	f.read.Do(func() {
		if f.text = f.unsaved; f.text == nil {
			f.text, f.readErr = source.Read(f.path, f.encoding)
		}
	})
	return f.text, f.readErr
}

// outline confines a panic to this file, which is often parsed on behalf of another.
func (f *sourceFile) outline() (*syntax.File, error) {
	f.parse.Do(func() {
		defer func() {
			if value := recover(); value != nil {
				f.parseErr = fmt.Errorf("%s: internal error: %v\n%s", f.path, value, debug.Stack())
			}
		}()
		var text *source.File
		if text, f.parseErr = f.source(); f.parseErr == nil {
			f.tree = syntax.Parse(text, f.level)
		}
	})
	return f.tree, f.parseErr
}
