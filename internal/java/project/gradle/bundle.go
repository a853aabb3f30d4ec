package gradle

import (
	"fmt"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// passedOn is what a build knows of a source set's exports. It holds for all walks.
type passedOn struct {
	bundle plan.BundleSlot
	// libraries has a number for each of the exports, or -1 if that names no library.
	libraries []int
}

// A libraryRequest is all that a dependency says of a library. Making the same one again changes nothing.
type libraryRequest struct {
	module
	version                                      wish
	classifier, extension, sourceSet, exclusions string
	platform, forced, constraint, intransitive   bool
}

// librariesOf numbers the requests for libraries among a set's exports, so that equal ones have the same number.
func (r *resolution) librariesOf(set *sourceSet) []int {
	numbers := &r.passedOn[set.number].libraries
	for _, d := range set.exports().all[len(*numbers):] {
		*numbers = append(*numbers, r.numberOf(d))
	}
	return *numbers
}

func (r *resolution) numberOf(d *dependency) int {
	if d.name == "" || d.project != nil || d.file != "" || d.doubt != "" {
		return -1
	}
	key := libraryRequest{d.module, d.version, d.classifier, d.extension, d.sourceSet, fmt.Sprint(d.exclusions), d.platform, d.forced, d.constraint, d.intransitive}
	number, known := r.libraryNumbers[key]
	if !known {
		number = len(r.libraryNumbers)
		r.libraryNumbers[key] = number
	}
	return number
}

// bundleOf returns what a source set passes on, or nil if that is more than other source sets and libraries.
func (r *resolution) bundleOf(set *sourceSet) *plan.Bundle {
	return r.passedOn[set.number].bundle.Get(func() *plan.Bundle {
		bundle := new(plan.Bundle)
		for i, to := range set.exports().sets {
			switch library := r.librariesOf(set)[i]; {
			case library >= 0:
				bundle.Libraries.Add(library)
			case to == nil || to.isRepackaged() || r.bundleOf(to) == nil:
				return nil
			default:
				bundle.Add(to.unit, r.bundleOf(to))
			}
		}
		return bundle
	})
}

// isRepackaged reports whether others may see more than the set's sources give. A library is compiled against its
// classes, and any other project against its jar.
func (s *sourceSet) isRepackaged() bool {
	return s.project.repackaged.Affects != 0 && !s.project.applied["java-library"]
}
