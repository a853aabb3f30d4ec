package lombok

import (
	"strings"

	"github.com/ambit/ambit/internal/java/types"
)

// foldedMethods indexes a growing list of methods by their names, in any case. Each accessor of a class with many
// fields would otherwise be compared with all the others.
type foldedMethods struct {
	byName map[string][]*types.Method
	// count is how many are indexed, and last the last of them.
	count int
	last  *types.Method
}

// among returns the methods, less some that have none of the spellings.
func (f *foldedMethods) among(methods []*types.Method, spellings []string) (found []*types.Method) {
	const few = 32
	if len(methods) <= few {
		return methods
	}
	if f.count == 0 || f.count > len(methods) || methods[f.count-1] != f.last {
		*f = foldedMethods{byName: map[string][]*types.Method{}} // some have been taken out
	}
	for _, m := range methods[f.count:] {
		name := fold(m.Name.String())
		f.byName[name], f.count, f.last = append(f.byName[name], m), f.count+1, m
	}
	for _, name := range spellings {
		found = append(found, f.byName[fold(name)]...)
	}
	return found
}

func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }
