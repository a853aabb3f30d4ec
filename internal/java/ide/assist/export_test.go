package assist

import (
	"slices"
	"strings"
)

// A Choice is the marks of the proposals for one place.
type Choice struct {
	Names []string
	Marks [][]float32
}

// FittedMarks is how many of the marks, from the first on, have weights that come from real code.
const FittedMarks = int(isTypedInFull)

// Observe has each later completion report those of its plain names that fit the word best.
func Observe(report func(Choice)) {
	observer = func(c *suggester) {
		var choice Choice
		for _, p := range c.proposals {
			if !slices.ContainsFunc(p.marks[isOwnConstant:], func(amount float32) bool { return amount != 0 }) && strings.HasPrefix(p.name, c.word) {
				choice.Names, choice.Marks = append(choice.Names, p.name), append(choice.Marks, p.marks[:FittedMarks])
			}
		}
		report(choice)
	}
}
