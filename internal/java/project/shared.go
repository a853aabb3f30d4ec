package project

import (
	"slices"
	"strings"
)

// MayShare reports whether a missing jar is likely to have classes in a package of the module's own sources, as
// when a test is put in a library's package. It goes by the convention that packages are named after their vendor.
func (m *Module) MayShare(pkg string) bool {
	words := strings.Split(pkg, ".")
	vendor := slices.IndexFunc(words, func(word string) bool { return !slices.Contains(domains, word) })
	if vendor < 0 {
		return false
	}
	own := commonWords(words, m.Coordinates.Group)
	return slices.ContainsFunc(m.Dependencies().Missing, func(c Coordinates) bool {
		named := strings.FieldsFunc(c.Group+"."+c.Artifact, func(r rune) bool { return r == '.' || r == '-' })
		return slices.Contains(named, words[vendor]) && (own <= vendor || commonWords(words, c.Group) >= own)
	})
}

// domains are the words that stand before a vendor's name.
var domains = []string{"com", "org", "net", "io", "dev", "edu", "gov", "co", "cn", "de", "eu", "fr", "me", "ru", "uk", "github", "gitlab"}

// commonWords counts the leading words of a package that a group has too.
func commonWords(words []string, group string) int {
	count := 0
	for word := range strings.SplitSeq(group, ".") {
		if count == len(words) || words[count] != word {
			break
		}
		count++
	}
	return count
}
