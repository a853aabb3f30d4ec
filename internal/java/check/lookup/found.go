package lookup

import "github.com/ambit/ambit/internal/java/types"

// Problem tells why a lookup gave no usable symbol.
type Problem uint8

// The problems. From Ambiguous on there is a Symbol all the same.
const (
	None Problem = iota
	// Absent is for a name that surely is not declared.
	Absent
	// Unknown is for a name that may be declared in something that is missing. It is no error of its own.
	Unknown
	Ambiguous
	Inaccessible
	NotStatic // needs an instance, and is named in a static context
	TooEarly  // needs the instance that is under construction
)

// Found is the outcome of a lookup.
type Found struct {
	Symbol types.Symbol
	// Rival is the other meaning of an Ambiguous name, or what an Unknown variable is unless something missing shadows it.
	Rival types.Symbol
	// Site is the class that a simple name was found to be a member of, or nil.
	Site *types.Class
	// Missing is set where an import tells the name of an Unknown class.
	Missing *types.Unknown
	Problem Problem
	// Assumed tells that something missing could shadow the Symbol, and is taken not to.
	Assumed bool
	// Refuted tells that an Unknown class surely does not exist. Its import has the error.
	Refuted bool
}

// Exists reports whether the lookup found something that hides any declaration further out.
func (f *Found) Exists() bool { return f.Symbol != nil && f.Problem != Inaccessible }

// add merges in what another supertype or import offers.
func (f *Found) add(other Found) {
	switch {
	case f.Exists() && other.Exists():
		if f.Symbol != other.Symbol && f.Problem == None {
			f.Problem, f.Rival = Ambiguous, other.Symbol
		}
	case other.Exists() || !f.Exists() && f.Problem != Unknown && other.Problem != Absent:
		*f = other
	}
}

// missed is the outcome of a search that found nothing, in scopes that may or may not lack declarations.
func missed(open bool) Found {
	if open {
		return Found{Problem: Unknown}
	}
	return Found{Problem: Absent}
}
