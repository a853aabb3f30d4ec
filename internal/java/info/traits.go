package info

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Traits tell what attribution has met in the body of a method. Most have none, and a later phase can then leave out a
// walk that would find nothing.
type Traits int32

// The traits.
const (
	// Nests marks a lambda, a class or a switch.
	Nests Traits = 1 << iota
	// Throws marks something that declares exceptions, or might.
	Throws
	// TracksValues marks a resource, a local variable that is declared without a value or is named in its own
	// initializer, and an assignment to a variable that is final or may be so implicitly.
	TracksValues
	// Discouraged marks a use of what is deprecated, or internal to the JDK.
	Discouraged
)

// Met is what attribution has met outside a body.
type Met struct {
	traits Traits
	uses   types.Flags
}

// Meet adds traits to those of the bodies that are being attributed.
func (in *Info) Meet(traits Traits) { in.met |= traits }

// BeginBody returns what EndBody needs.
func (in *Info) BeginBody() (outer Met) {
	outer, in.met, in.Uses = Met{in.met, in.Uses}, 0, 0
	return outer
}

// EndBody records the traits that have been met since BeginBody.
func (in *Info) EndBody(method *syntax.MethodDecl, outer Met) {
	if in.Uses&(types.Deprecated|types.ForRemoval) != 0 {
		in.met |= Discouraged
	}
	in.facts[method.Number].value = int32(^in.met)
	in.met, in.Uses = in.met|outer.traits, in.Uses|outer.uses
}

// Lacks reports whether the body of a method has none of some traits. With WantTypes it never says so, since the walks
// then record more.
func (in *Info) Lacks(method *syntax.MethodDecl, traits Traits) bool {
	return Traits(in.facts[method.Number].value)&traits == traits && !in.Typed()
}
