package info

import "github.com/ambit/ambit/internal/java/syntax"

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
)

// Meet adds traits to those of the bodies that are being attributed.
func (in *Info) Meet(traits Traits) { in.met |= traits }

// BeginBody returns what EndBody needs.
func (in *Info) BeginBody() (outer Traits) {
	outer, in.met = in.met, 0
	return outer
}

// EndBody records the traits that have been met since BeginBody.
func (in *Info) EndBody(method *syntax.MethodDecl, outer Traits) {
	in.facts[method.Number].value = int32(^in.met)
	in.met |= outer
}

// Lacks reports whether the body of a method has none of some traits. With WantTypes it never says so, since the walks
// then record more.
func (in *Info) Lacks(method *syntax.MethodDecl, traits Traits) bool {
	return Traits(in.facts[method.Number].value)&traits == traits && !in.Typed()
}
