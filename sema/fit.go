package sema

import (
	"strings"
	"unicode"
)

// Fit tells how well what a user has typed abbreviates a name. Higher is better.
type Fit uint8

// The fits. All but the last two ignore case.
const (
	NoFit Fit = iota
	// FitsInside is "map" in "HashMap".
	FitsInside
	// FitsHumps is "CHM" or "conHaMap" for "ConcurrentHashMap".
	FitsHumps
	FitsStartInAnyCase
	FitsStart
	FitsExactly
)

// FitOf compares a typed word with a name.
func FitOf(word, name string) Fit {
	switch {
	case word == name:
		return FitsExactly
	case strings.HasPrefix(name, word):
		return FitsStart
	case len(word) > len(name):
		return NoFit
	case strings.EqualFold(word, name[:len(word)]):
		return FitsStartInAnyCase
	case fitsHumps([]rune(word), []rune(name)):
		return FitsHumps
	case len(word) > 2 && strings.Contains(strings.ToLower(name), strings.ToLower(word)):
		return FitsInside
	}
	return NoFit
}

// fitsHumps reports whether the word starts as the name does, and each further letter either follows the one
// before it in the name or starts a later hump.
func fitsHumps(word, name []rune) bool {
	if unicode.ToLower(word[0]) != unicode.ToLower(name[0]) {
		return false
	}
	// ends[j] tells that the letters so far can end at name[j].
	ends := make([]bool, len(name))
	ends[0] = true
	for _, letter := range word[1:] {
		previous, earlier, found := false, false, false
		for j, r := range name {
			hump := unicode.IsUpper(r) || j > 0 && name[j-1] == '_'
			fits := unicode.ToLower(r) == unicode.ToLower(letter) && (previous || earlier && hump)
			previous, earlier = ends[j], earlier || ends[j]
			ends[j], found = fits, found || fits
		}
		if !found {
			return false
		}
	}
	return true
}
