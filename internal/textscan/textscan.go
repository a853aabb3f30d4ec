// Package textscan finds words in source code.
package textscan

import "strings"

// commonest lists the bytes that Java code has most of, the commonest first.
const commonest = " etarnios.cl\n()updm*hgf,0yb;/v_SwETAIxCk"

var commonness = func() (rank [256]uint8) {
	for i := range len(commonest) {
		rank[commonest[i]] = uint8(len(commonest) - i)
	}
	return rank
}()

// Index is strings.Index. That stops at each copy of the word's first byte, and this at its rarest, which in code makes
// it several times as fast.
func Index(text, word string) int {
	if word == "" {
		return 0
	}
	rare := 0
	for i := range len(word) {
		if commonness[word[i]] < commonness[word[rare]] {
			rare = i
		}
	}
	for start, last := 0, len(text)-len(word); start <= last; start++ {
		skipped := strings.IndexByte(text[start+rare:last+rare+1], word[rare])
		if skipped < 0 {
			break
		}
		if start += skipped; text[start] == word[0] && text[start:start+len(word)] == word {
			return start
		}
	}
	return -1
}

// Contains is strings.Contains, by Index.
func Contains(text, word string) bool { return Index(text, word) >= 0 }
