package plan

import (
	"cmp"
	"slices"
)

// A Gap is one reason why a module is open: something that could change how it is compiled is absent, or was not
// understood. A module with no gap and no missing artifact is closed.
type Gap struct {
	Affects Aspect
	// Reason is a phrase for people, such as "the annotation processor auto-value has not run".
	Reason string
	// Path and Line tell where the build says so. Either may be zero.
	Path string
	Line int
}

// An Aspect is a set of the things about a run of javac that can be in doubt.
type Aspect uint8

// The aspects.
const (
	// Sources: a class of any package may be absent.
	Sources Aspect = 1 << iota
	// Libraries: the class path may have more jars.
	Libraries
	// Versions: the build may use other versions of the jars that were found.
	Versions
	// Release: the language level or the API may be another.
	Release
	// Options: there may be more arguments, such as --add-exports and --enable-preview.
	Options
	// Verdict: a tool changes what the sources mean, or they may be mere data, so no error is certain.
	Verdict
	// Built: the build leaves the sources out, so they may have been broken for long. Their errors are warnings.
	Built

	// Resolution is what unread logic about dependencies puts in doubt.
	Resolution = Libraries | Versions
	// Anything is what any other unread logic puts in doubt.
	Anything = Sources | Resolution | Release | Options
)

// Has reports whether a includes any of the others.
func (a Aspect) Has(others Aspect) bool { return a&others != 0 }

// Doubts returns all that some gaps affect.
func Doubts(gaps []Gap) Aspect {
	var all Aspect
	for _, gap := range gaps {
		all |= gap.Affects
	}
	return all
}

// SortGaps sorts gaps by their reasons, and drops those that repeat.
func SortGaps(gaps []Gap) []Gap {
	slices.SortFunc(gaps, func(a, b Gap) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Affects, b.Affects))
	})
	return slices.Compact(gaps)
}

// Passed returns the gaps as they bear on a module that depends on the one that has them.
func Passed(gaps []Gap) []Gap { return Without(gaps, Release|Options|Verdict|Built) }

// Without returns the gaps less some aspects.
func Without(gaps []Gap, settled Aspect) []Gap {
	var left []Gap
	for _, gap := range gaps {
		if gap.Affects &^= settled; gap.Affects != 0 {
			left = append(left, gap)
		}
	}
	return left
}
