package diag

import (
	"iter"
	"math/bits"
	"strings"
	"unicode"
)

// Nearest returns the candidate that name is most likely a misspelling of, or "" if none is close.
// Ties go to the alphabetically first, so the answer does not depend on the candidates' order.
func Nearest(name string, candidates iter.Seq[string]) string {
	want := []rune(strings.ToLower(name))
	_, wanted := measure(name)
	best, limit := "", len(want)/3
	for candidate := range candidates {
		// An edit changes the length by one at most, and brings or takes one letter at most.
		length, letters := measure(candidate)
		if candidate == name || max(length-len(want), len(want)-length, bits.OnesCount64(letters&^wanted), bits.OnesCount64(wanted&^letters)) > limit {
			continue
		}
		if d := editDistance(want, []rune(strings.ToLower(candidate))); d < limit || d == limit && (best == "" || candidate < best) {
			best, limit = candidate, d
		}
	}
	return best
}

// measure returns the length of a name, and a bit for each of its letters in any case. Letters may share a bit.
func measure(name string) (length int, letters uint64) {
	for _, r := range name {
		length, letters = length+1, letters|1<<(unicode.ToLower(r)%64)
	}
	return length, letters
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
