// Package query answers the questions that span a workspace: searches by name, implementations, calls and impact.
// It knows no language and no protocol.
//
// If some files cannot be analysed, a question returns what the others hold together with an error.
package query

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// ErrWrongKind is wrapped where a question makes no sense for its target, and so has no answer.
var ErrWrongKind = errors.New("the question does not apply")

func wrongKind(s sema.Symbol, why string) error {
	return fmt.Errorf("%w: the %s %s %s", ErrWrongKind, s.Kind(), s.Name(), why)
}

// Doubts are the places that could change an answer.
type Doubts struct {
	// Unknown are names that could not be bound, and Foreign are in files of languages that ambit does not read.
	Unknown, Foreign []source.Location
	// Assumed are uses in the answer that rest on a convention about what is missing.
	Assumed []source.Location
}

// DoubtsOf returns those of a search for references.
func DoubtsOf(references ambit.References) Doubts {
	doubts := Doubts{Unknown: references.Unknown, Foreign: references.Foreign}
	for _, r := range references.Found {
		if r.Usage&sema.Assumed != 0 {
			doubts.Assumed = append(doubts.Assumed, source.Location{File: r.File, Span: r.Span})
		}
	}
	return doubts
}

// QualifiedName is a symbol's name after those of its owners.
func QualifiedName(s sema.Symbol) string {
	name := s.Name()
	if name == "" {
		name = s.Signature()
	}
	if owner := s.Owner(); owner != nil {
		return QualifiedName(owner) + "." + name
	}
	return name
}

// IsType reports whether s is a class, an interface or any other named type.
func IsType(s sema.Symbol) bool { return s.Kind().Group() == sema.Type.Group() }

// IsCallable reports whether s is a method, a constructor or a function.
func IsCallable(s sema.Symbol) bool {
	return s.Kind() == sema.Method || s.Kind() == sema.Constructor || s.Kind() == sema.Function
}

// Listed returns one reference for each place, since one static import can name several symbols. It leaves the
// declarations out unless they are asked for.
func Listed(references []ambit.Reference, declarations bool) []ambit.Reference {
	listed := slices.DeleteFunc(slices.Clone(references), func(r ambit.Reference) bool { return r.Role == sema.Def && !declarations })
	return slices.CompactFunc(listed, func(a, b ambit.Reference) bool { return a.File == b.File && a.Span == b.Span })
}
