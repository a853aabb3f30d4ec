package lookup

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// importedType searches outside every class, in the order in which imports and packages shadow each other (JLS 6.4.1):
// single imports, the file's package, imports on demand, and modules.
func (s *search) importedType() Found {
	f := s.env.File
	s.tries(Step{Kind: SingleImports})
	found, mayBeStatic := s.unwatched().singleType()
	if found.Problem != Absent {
		return found
	}
	found = s.unimportedType()
	switch demand := f.onDemand(); {
	case found.Exists():
		// A static import of this very name may bring in a missing class as well as a field or a method.
		found.Assumed = mayBeStatic && !IsFundamental(found.Symbol)
	case mayBeStatic || demand.brokenTypes || f.Package.MayLackClasses() || slices.ContainsFunc(demand.packages, (*types.Package).MayLackClasses):
		return Found{Problem: Unknown}
	}
	return found
}

// singleType also reports whether a static import could bring in a missing class of the name.
func (s *search) singleType() (found Found, mayBeStatic bool) {
	f := s.env.File
	found.Problem = Absent
	f.single(s.name, func(imp *singleImport) {
		switch c := f.classOf(imp); {
		case !imp.static && c != nil:
			found.add(Found{Symbol: c})
		case !imp.static:
			found.add(Found{Problem: Unknown, Missing: missingClass(imp.qualified), Refuted: !f.mayBeMissing(imp.qualified)})
		case c == nil:
			mayBeStatic = mayBeStatic || f.mayBeMissing(imp.className())
		default:
			if member := s.staticMemberType(c); member.Exists() {
				found.add(member)
			} else if member.Problem == Unknown {
				mayBeStatic = true
			}
		}
	})
	return found, mayBeStatic
}

func (s *search) unimportedType() Found {
	f := s.env.File
	s.tries(Step{Kind: PackageMembers, Package: f.Package})
	for _, c := range f.Classes {
		if c.Name == s.name && !c.Is(types.Implicit) {
			return Found{Symbol: c}
		}
	}
	c := f.Package.Class(s.name)
	if c != nil && (f.Sight == nil || f.Sight.Sees(c)) {
		return Found{Symbol: c}
	}
	s.tries(Step{Kind: OnDemandImports})
	found := s.unwatched().onDemandType(nil)
	if found.Problem == Ambiguous && f.Sight != nil {
		found = s.unwatched().onDemandType(f.Sight)
	}
	if c != nil && !found.Exists() {
		return Found{Symbol: c}
	}
	return found
}

// onDemandType needs no doubt about a class that it finds: a missing namesake would make the name ambiguous.
// It leaves out the classes of packages that a sight, if there is one, does not see.
func (s *search) onDemandType(sight Sight) Found {
	d, found := s.env.File.onDemand(), Found{Problem: Absent}
	offerFrom := func(packages []*types.Package) {
		for _, pkg := range packages {
			if c := pkg.Class(s.name); c != nil && (sight == nil || sight.Sees(c)) {
				found.add(s.offer(c))
			}
		}
	}
	offerFrom(d.packages)
	for _, owner := range d.classes {
		found.add(s.offer(owner.MemberClass(s.name)))
	}
	for _, owner := range d.statics {
		found.add(s.staticMemberType(owner))
	}
	if !found.Exists() && !d.brokenTypes {
		offerFrom(d.modules)
	}
	return found
}

func (s *search) staticMemberType(owner *types.Class) Found {
	found := s.memberType(owner)
	if found.Symbol != nil && !found.Symbol.Base().Is(types.Static) {
		return Found{Problem: Absent}
	}
	return found
}
