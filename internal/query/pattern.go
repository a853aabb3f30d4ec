package query

import (
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/sema"
)

// A pattern is a word that abbreviates a name, or a glob, after an optional one for the owner.
type pattern struct {
	owner, word part
	// typesFirst is set for a word that is capitalised, as types are.
	typesFirst bool
}

type part struct {
	text, lower string
	isGlob      bool
}

func parsePattern(text string) (pattern, error) {
	name, _, _ := strings.Cut(text, "(")
	name = strings.NewReplacer("::", ".", "#", ".").Replace(strings.TrimSpace(name))
	if _, err := path.Match(name, ""); err != nil {
		return pattern{}, fmt.Errorf("%s: a bracket is not closed, or is empty", text)
	}
	cut := strings.LastIndexByte(name, '.')
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(name[cut+1:], "*"))
	return pattern{owner: newPart(strings.ReplaceAll(name[:max(cut, 0)], "$", ".")), word: newPart(name[cut+1:]), typesFirst: unicode.IsUpper(first)}, nil
}

func newPart(text string) part {
	return part{text: text, lower: strings.ToLower(text), isGlob: strings.ContainsAny(text, "*?[")}
}

func (p part) fit(name string) sema.Fit {
	switch {
	case !p.isGlob && !holdsLetters(name, p.lower):
		return sema.NoFit
	case !p.isGlob:
		return sema.FitOf(p.text, name)
	case p.text == p.lower:
		name = strings.ToLower(name)
	}
	if matched, _ := path.Match(p.text, name); matched { // parsePattern has checked it
		return sema.FitsStart
	}
	return sema.NoFit
}

// holdsLetters is a quick test that most names fail: whether a name may have the letters of a word, in their order.
func holdsLetters(name, lower string) bool {
	for i := 0; i < len(name) && lower != ""; i++ {
		if name[i] >= utf8.RuneSelf {
			return true
		} else if name[i]|0x20 == lower[0]|0x20 {
			lower = lower[1:]
		}
	}
	return lower == ""
}

// ownerFit tells how well the pattern fits a qualified name: by its last name, or by any part.
func (p pattern) ownerFit(owner string) sema.Fit {
	switch {
	case p.owner.text == "" || strings.HasSuffix("."+owner, "."+p.owner.text):
		return sema.FitsExactly
	case p.owner.isGlob:
		return max(p.owner.fit(owner), p.owner.fit(owner[strings.LastIndexByte(owner, '.')+1:]))
	case strings.Contains(strings.ToLower(owner), p.owner.lower):
		return sema.FitsHumps
	}
	return min(p.owner.fit(owner[strings.LastIndexByte(owner, '.')+1:]), sema.FitsHumps)
}

// rank puts exact names first, then the sort of symbol that the word looks like, then the better fit, the better
// owner and the shorter name.
func (p pattern) rank(d sema.Declared) int {
	fit := p.word.fit(d.Name)
	if fit == sema.NoFit {
		return 0
	}
	ownerFit := p.ownerFit(d.Owner)
	if ownerFit == sema.NoFit {
		return 0
	}
	const base = 64
	rank, brevity := 0, base-min(len(d.Name), base)
	if p.word.text == "" {
		brevity = 0 // All members fit alike, and so stay in their order.
	}
	for _, digit := range [...]int{oneIf(fit == sema.FitsExactly), oneIf(d.IsType == p.typesFirst || p.word.text == ""), int(fit), int(ownerFit), brevity} {
		rank = rank*base + digit
	}
	return rank
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
