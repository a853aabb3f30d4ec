package loader

import (
	"sync"
	"weak"

	"github.com/ambit/ambit/internal/java/classes/classfile"
	"github.com/ambit/ambit/internal/java/classes/classpath"
)

// Parsed remembers class files for as long as some symbol uses them. What a jar's class means depends on the rest
// of a class path, so modules cannot share its symbol; they do share the work of inflating and parsing it.
// The zero Parsed is ready for use, and a nil one remembers nothing.
type Parsed struct {
	mu    sync.RWMutex
	files map[parsedKey]weak.Pointer[classfile.Class]
}

type parsedKey struct {
	root classpath.Root
	name string
}

func (p *Parsed) find(root classpath.Root, name string) *classfile.Class {
	if p == nil {
		return nil
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.files[parsedKey{root, name}].Value()
}

// keep takes the name apart from the file, whose own copy would keep all its bytes alive.
func (p *Parsed) keep(root classpath.Root, name string, file *classfile.Class) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.files == nil {
		p.files = map[parsedKey]weak.Pointer[classfile.Class]{}
	}
	p.files[parsedKey{root, name}] = weak.Make(file)
}
