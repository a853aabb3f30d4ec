package langkit

import (
	"slices"
	"strings"
)

// Vocabulary recognises the tokens that have one fixed spelling: keywords, operators and punctuation.
// K is the language's own kind of token.
type Vocabulary[K ~uint8] struct {
	// words lists them by their first byte, longest first.
	words [256][]word[K]
}

type word[K any] struct {
	text string
	kind K
}

// NewVocabulary takes a language's spellings, indexed by kind, of which those from first on are fixed.
func NewVocabulary[K ~uint8](spellings []string, first K) *Vocabulary[K] {
	v := new(Vocabulary[K])
	for kind := first; int(kind) < len(spellings); kind++ {
		words := &v.words[spellings[kind][0]]
		*words = append(*words, word[K]{spellings[kind], kind})
		slices.SortFunc(*words, func(a, b word[K]) int { return len(b.text) - len(a.text) })
	}
	return v
}

// Keyword returns the kind of a whole word, or otherwise if it is no keyword.
func (v *Vocabulary[K]) Keyword(text string, otherwise K) K {
	if text == "" {
		return otherwise
	}
	for _, w := range v.words[text[0]] {
		if w.text == text {
			return w.kind
		}
	}
	return otherwise
}

// Longest returns the longest token that text starts with, and its length, which is zero if there is none.
func (v *Vocabulary[K]) Longest(text string) (kind K, length int32) {
	if text == "" {
		return kind, 0
	}
	for _, w := range v.words[text[0]] {
		if strings.HasPrefix(text, w.text) {
			return w.kind, int32(len(w.text))
		}
	}
	return kind, 0
}

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsWordPart reports whether c can continue an identifier.
func IsWordPart(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '_' }
