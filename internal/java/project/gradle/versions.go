package gradle

// The rules here are those of "Declaring Versions and Ranges" in Gradle's manual.

import (
	"cmp"
	"slices"
	"strings"
)

// A wish is what one dependency asks of a module's version. Each part may be a range.
type wish struct{ strictly, require, prefer string }

// wishOf reads "1.0", and "1.0!!" or "[1,2[!!1.5" for a strict version.
func wishOf(text string) wish {
	if strictly, prefer, isStrict := strings.Cut(text, "!!"); isStrict {
		return wish{strictly: strictly, prefer: prefer}
	}
	return wish{require: text}
}

func (w wish) likeliest() string {
	if hard := cmp.Or(w.strictly, w.require); hard != "" && !isDynamic(hard) {
		return hard
	}
	return cmp.Or(w.prefer, w.strictly, w.require)
}

func isRange(version string) bool {
	return version != "" && strings.ContainsRune("[](", rune(version[0]))
}

func isDynamic(version string) bool {
	return isRange(version) || strings.HasSuffix(version, "+") || strings.HasPrefix(version, "latest.")
}

// accepts reports whether a version is one that a dynamic version stands for.
func accepts(wanted, version string) bool {
	if prefix, ok := strings.CutSuffix(wanted, "+"); ok {
		return strings.HasPrefix(version, prefix)
	}
	if !isRange(wanted) || len(wanted) < 2 {
		return wanted == version || strings.HasPrefix(wanted, "latest.")
	}
	low, high, isInterval := strings.Cut(strings.ReplaceAll(wanted[1:len(wanted)-1], " ", ""), ",")
	if !isInterval {
		return low == version
	}
	includesLow, includesHigh := wanted[0] == '[', wanted[len(wanted)-1] == ']'
	if order := compareVersions(version, low); low != "" && (order < 0 || order == 0 && !includesLow) {
		return false
	}
	// An upper bound that is left out leaves out what leads up to it too, such as 2.0-rc1.
	order := compareVersions(version, high)
	return high == "" || includesHigh && order <= 0 || order < 0 && !strings.HasPrefix(version, high)
}

// choose picks the version that meets all the wishes, which are in the order of their distance from the root. It
// reports whether it had to take the highest of those that are on this machine.
func choose(wishes []wish, available func() []string) (version string, guessed bool) {
	var fixed, preferred string
	var dynamic []string
	strict := slices.IndexFunc(wishes, func(w wish) bool { return w.strictly != "" })
	if strict >= 0 && !isDynamic(wishes[strict].strictly) {
		return wishes[strict].strictly, false
	}
	allowed := func(v string) bool { return strict < 0 || accepts(wishes[strict].strictly, v) }
	for _, w := range wishes {
		if hard := cmp.Or(w.strictly, w.require); isDynamic(hard) {
			dynamic = append(dynamic, hard)
		} else if allowed(hard) {
			fixed = higher(fixed, hard)
		}
		if !isDynamic(w.prefer) && allowed(w.prefer) {
			preferred = higher(preferred, w.prefer)
		}
	}
	inAll := func(v string) bool {
		return !slices.ContainsFunc(dynamic, func(d string) bool { return !accepts(d, v) })
	}
	version = cmp.Or(fixed, preferred)
	if dynamic == nil || version != "" && inAll(version) && !slices.ContainsFunc(dynamic, func(d string) bool { return !isRange(d) }) {
		return version, false
	}
	var common, some string
	for _, v := range available() {
		if inAll(v) {
			common = higher(common, v)
		} else if allowed(v) && slices.ContainsFunc(dynamic, func(d string) bool { return accepts(d, v) }) {
			some = higher(some, v)
		}
	}
	return cmp.Or(higher(fixed, cmp.Or(common, some)), dynamic[0]), isOpen(dynamic)
}

// isOpen reports whether all of some dynamic versions allow more than one.
func isOpen(dynamic []string) bool {
	return !slices.ContainsFunc(dynamic, func(d string) bool { return isRange(d) && !strings.Contains(d, ",") })
}

func higher(a, b string) string {
	if a == "" || b != "" && compareVersions(b, a) > 0 {
		return b
	}
	return a
}

// qualifiers are the words that rank apart from all others: "dev" below them, and the rest above.
var qualifiers = map[string]int{"dev": -1, "rc": 1, "snapshot": 2, "final": 3, "ga": 4, "release": 5, "sp": 6}

func compareVersions(a, b string) int {
	for a != b {
		var x, y string
		x, a = nextPart(a)
		y, b = nextPart(b)
		var order int
		switch {
		case x == "" && y == "":
			return 0
		case isNumber(x) && isNumber(y):
			x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		case isNumber(x) || x == "" && !isNumber(y):
			order = 1
		case isNumber(y) || y == "":
			order = -1
		default:
			if order = cmp.Compare(qualifiers[strings.ToLower(x)], qualifiers[strings.ToLower(y)]); qualifiers[strings.ToLower(x)] == 0 {
				order = cmp.Or(order, cmp.Compare(x, y))
			}
		}
		if order != 0 {
			return order
		}
	}
	return 0
}

func isNumber(part string) bool { return part != "" && '0' <= part[0] && part[0] <= '9' }

// nextPart takes a run of digits or of letters from a version.
func nextPart(version string) (part, rest string) {
	const separators = ".-_+"
	version = strings.TrimLeft(version, separators)
	end := 0
	for end < len(version) && !strings.ContainsRune(separators, rune(version[end])) && isNumber(version[end:]) == isNumber(version) {
		end++
	}
	return version[:end], version[end:]
}
