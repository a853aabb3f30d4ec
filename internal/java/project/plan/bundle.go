package plan

// A Bundle is what a unit passes on to those that are compiled against it, where that is nothing but other units
// and libraries, and no doubt. It is then the same for all of them, and is worked out once. Bundles form no cycle.
type Bundle struct {
	// Units are passed on directly, and Bundles has what each of those passes on in turn.
	Units   []*Unit
	Bundles []*Bundle
	// Libraries are those that are passed on at any depth, as the build's reader numbers them. Their versions and their
	// order depend on the walk, so the bundle can only stand for the rest of one that has met them all.
	Libraries BitSet
}

// Add adds a unit, with what that passes on.
func (b *Bundle) Add(unit *Unit, passedOn *Bundle) {
	b.Units, b.Bundles = append(b.Units, unit), append(b.Bundles, passedOn)
	b.Libraries.AddAll(passedOn.Libraries)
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
