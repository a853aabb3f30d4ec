package loader

import (
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/ambit/ambit/internal/java/classes/classfile"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// Parsed remembers class files for as long as some symbol uses them. What a jar's class means depends on the rest
// of a class path, so modules cannot share its symbol; they do share the work of inflating, parsing and listing it.
// The zero Parsed is ready for use, and a nil one remembers nothing.
type Parsed struct {
	mu    sync.RWMutex
	files map[parsedKey]weak.Pointer[parsedClass]
}

// A parsedClass is a class file, with what follows from it alone.
type parsedClass struct {
	*classfile.Class
	binaryName string

	listed sync.Once
	// fields and methods are the members that source code can see.
	fields, methods []classfile.Entry
	listErr         error

	named sync.Once
	names *types.MemberNames
}

func (p *parsedClass) list() error {
	p.listed.Do(func() {
		p.fields, p.methods, p.listErr = p.Entries()
		p.fields = slices.DeleteFunc(p.fields, func(f classfile.Entry) bool {
			return f.Flags&classfile.Synthetic != 0 || p.IsRecord && f.Flags&classfile.Static == 0
		})
		p.methods = slices.DeleteFunc(p.methods, func(m classfile.Entry) bool { return m.Flags&classfile.Synthetic != 0 || m.Name == "<clinit>" })
	})
	return p.listErr
}

// memberNames needs the members to be listed.
func (p *parsedClass) memberNames() *types.MemberNames {
	p.named.Do(func() { p.names = types.NameMembers(namesOf(p.fields), namesOf(p.methods)) })
	return p.names
}

func namesOf(entries []classfile.Entry) []names.Name {
	return names.OfAll(len(entries), func(i int) string { return entries[i].Name })
}

// A parsedKey has a fingerprint in place of a root where it can, since two versions of a jar have most classes in common.
type parsedKey struct {
	root          classpath.Root
	fingerprint   uint64
	folder, class string
}

// keyOf also reports whether the root may have the class.
func keyOf(root classpath.Root, folder, class string) (key parsedKey, mayExist bool) {
	if jar, ok := root.(*classpath.Jar); ok {
		fingerprint, mayExist := jar.Fingerprint(folder, class)
		return parsedKey{fingerprint: fingerprint, folder: folder, class: class}, mayExist
	}
	return parsedKey{root: root, folder: folder, class: class}, true
}

func (p *Parsed) find(key parsedKey) *parsedClass {
	if p == nil {
		return nil
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.files[key].Value()
}

func (p *Parsed) keep(key parsedKey, file *parsedClass) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.files == nil {
		p.files = map[parsedKey]weak.Pointer[parsedClass]{}
	}
	key.class = strings.Clone(key.class) // It may be a part of another class file, which it would keep alive.
	p.files[key] = weak.Make(file)
}
