package loader

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// ByBinaryName returns the top-level or member class of a package that has a name such as "Map$Entry", or nil.
// A "$" may also be part of a simple name.
func ByBinaryName(pkg *types.Package, name string) *types.Class {
	return descend(name, pkg.Class)
}

func descend(name string, find func(names.Name) *types.Class) *types.Class {
	for i := 1; i < len(name)-1; i++ {
		if name[i] != '$' {
			continue
		}
		if outer := find(names.Of(name[:i])); outer != nil {
			if c := descend(name[i+1:], outer.MemberClass); c != nil {
				return c
			}
		}
	}
	return find(names.Of(name))
}
