package gradle

import "github.com/ambit/ambit/internal/java/project/plan"

// bundleOf returns what a source set passes on, or nil if that is more than other source sets.
func (r *resolution) bundleOf(set *sourceSet) *plan.Bundle {
	return r.bundles[set.number].Get(func() *plan.Bundle {
		bundle := new(plan.Bundle)
		for _, to := range set.exports().sets {
			if to == nil || to.isRepackaged() || r.bundleOf(to) == nil {
				return nil
			}
			bundle.Units, bundle.Bundles = append(bundle.Units, to.unit), append(bundle.Bundles, r.bundleOf(to))
		}
		return bundle
	})
}

// isRepackaged reports whether others may see more than the set's sources give. A library is compiled against its
// classes, and any other project against its jar.
func (s *sourceSet) isRepackaged() bool {
	return s.project.repackaged.Affects != 0 && !s.project.applied["java-library"]
}
