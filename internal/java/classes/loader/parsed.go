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

// A parsedKey has a fingerprint in place of a root where it can, since two versions of a jar have most classes in common.
type parsedKey struct {
	root        classpath.Root
	fingerprint uint64
	// name is apart from the file's own copy, which would keep all its bytes alive.
	name string
}

func keyOf(root classpath.Root, pkg, class, name string) parsedKey {
	if jar, ok := root.(*classpath.Jar); ok {
		return parsedKey{fingerprint: jar.Fingerprint(pkg, class), name: name}
	}
	return parsedKey{root: root, name: name}
}

func (p *Parsed) find(key parsedKey) *classfile.Class {
	if p == nil {
		return nil
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.files[key].Value()
}

func (p *Parsed) keep(key parsedKey, file *classfile.Class) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.files == nil {
		p.files = map[parsedKey]weak.Pointer[classfile.Class]{}
	}
	p.files[key] = weak.Make(file)
}
