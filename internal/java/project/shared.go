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
		named := nameWords(c.Group + "." + c.Artifact)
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

// Shadowed returns those of a jar's packages, as folders, that an absent jar before it is likely to have too: the ones
// that are named after that jar, and not after this one's own group.
func (d *Dependencies) Shadowed(jar Jar, packages func() []string) (folders []string) {
	if jar.Behind == 0 {
		return nil
	}
	all, own := packages(), strings.ReplaceAll(jar.Coordinates.Group, ".", "/")
	under := func(folder, top string) bool { return strings.HasPrefix(folder+"/", top+"/") }
	for _, absent := range d.Absent[:jar.Behind] {
		top := topFolder(absent)
		for i, _ := slices.BinarySearch(all, top); i < len(all) && strings.HasPrefix(all[i], top); i++ {
			if under(all[i], top) && !under(all[i], own) {
				folders = append(folders, all[i])
			}
		}
	}
	return folders
}

// topFolder guesses an artifact's top package: org/json for org.json:json, and org/apache/commons/text for
// org.apache.commons:commons-text.
func topFolder(c Coordinates) string {
	words := strings.Split(c.Group, ".")
	for _, word := range nameWords(c.Artifact) {
		if !slices.Contains(words, word) && word != "api" && word != "core" {
			words = append(words, word)
		}
	}
	return strings.Join(words, "/")
}

func nameWords(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' })
}
