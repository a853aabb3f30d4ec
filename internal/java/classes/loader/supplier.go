package loader

import (
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/types"
)

// Supplier returns the jar or folder that a class was loaded from or else, for a standard class, the platform that
// its compilation uses. Both are nil for a class from source.
func Supplier(c *types.Class) (classpath.Root, *classpath.Platform) {
	b, ok := c.Completer.(*binary)
	if !ok {
		return nil, nil
	}
	for _, entry := range b.loader.Path {
		if entry.Root == b.entry.Root {
			return entry.Root, nil
		}
	}
	return nil, b.loader.Platform
}
