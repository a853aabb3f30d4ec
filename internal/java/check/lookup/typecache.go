package lookup

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// A TypeCache remembers what type names last meant in the body of a class. It has a fixed size, since a file's names
// are of no use once it is done. It belongs to one goroutine, and nil remembers nothing.
type TypeCache []cachedType

type cachedType struct {
	body  *Env
	name  names.Name
	found Found
}

// NewTypeCache returns a cache for 1<<bits names.
func NewTypeCache(bits int) TypeCache { return make(TypeCache, 1<<bits) }

// slotOf returns the place for a name in a class, in a cache whose size is a power of two.
func slotOf(c *types.Class, name names.Name, size int) int { return int(name+7919*c.Name) & (size - 1) }

// remembered is typeFrom with a cache. What is found while supertypes are in progress may not be final, and a watcher
// wants every step, so neither uses one.
func (s *search) remembered(at *Env, found *Found) {
	switch cache := s.resolver.TypeNames; {
	case s.resolver.Supers != nil || s.watched:
	case at.Kind == Body && cache != nil:
		entry := &cache[slotOf(at.Class, s.name, len(cache))]
		if entry.body != at || entry.name != s.name {
			entry.found = s.typeFrom(at)
			entry.body, entry.name = at, s.name
		}
		*found = entry.found
		return
	case at.Kind == Top && len(at.File.Classes)+len(at.File.Syntax.Imports) > fewDeclarations:
		known, ok := at.File.known.Load(s.name)
		if !ok {
			known = at.File.known.Keep(s.name, new(s.typeFrom(at)))
		}
		*found = *known
		return
	}
	*found = s.typeFrom(at)
}

// fewDeclarations is how many imports and top-level classes are quicker to search again than to remember.
const fewDeclarations = 64
