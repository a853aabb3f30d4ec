package plan

// A Bundle is what a unit passes on to those that are compiled against it, where that is nothing but other units:
// no jar, no version to settle and no doubt. It is then the same for all of them, and is worked out once. Bundles
// form no cycle.
type Bundle struct {
	// Units are passed on directly, and Bundles has what each of those passes on in turn.
	Units   []*Unit
	Bundles []*Bundle
}

// A BundleSlot remembers a unit's bundle, or that it has none.
type BundleSlot struct {
	asked  bool
	bundle *Bundle
}

// Get calls find the first time. While that runs the answer is nil, so a unit that leads to a cycle has no bundle.
func (s *BundleSlot) Get(find func() *Bundle) *Bundle {
	if !s.asked {
		s.asked = true
		s.bundle = find()
	}
	return s.bundle
}
