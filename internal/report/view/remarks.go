package view

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// What unknown names are to an answer, for [Printer.Doubts].
const (
	SameSpelling = "of the same spelling could not be bound"
	InThatCode   = "in that code could not be bound"
	TakenForUses = "that could not be bound counted as uses"
)

// Doubts returns the remarks that tell what could add to an answer. What explains unknown names may follow the last.
func (p Printer) Doubts(doubts query.Doubts, unknownNames string) (remarks []string) {
	if foreign := doubts.Foreign; len(foreign) > 0 {
		remarks = append(remarks, Count(len(foreign), "place")+" in other languages may use it:"+p.Places(foreign))
	}
	if assumed := doubts.Assumed; len(assumed) > 0 {
		remarks = append(remarks, fmt.Sprintf("what is missing could change the meaning of %s, the first at %s", Count(len(assumed), "use"), p.Place(assumed[0])))
	}
	if unknown := doubts.Unknown; len(unknown) > 0 {
		remarks = append(remarks, fmt.Sprintf("%s %s, the first at %s", Count(len(unknown), "name"), unknownNames, p.Place(unknown[0])))
	}
	return remarks
}

// Assumption returns the remark, if any, that a target was found by a name whose meaning is assumed.
func Assumption(target ambit.Target) []string {
	if !target.Assumed {
		return nil
	}
	return []string{"the meaning of " + Safe(target.Name()) + " there is assumed: what is missing could change it"}
}

// Candidates returns a line for each symbol that a target may mean. Each line follows a line end.
func (p Printer) Candidates(symbols []sema.Symbol) string {
	var text strings.Builder
	for _, s := range symbols {
		text.WriteString("\n  " + p.Mention(s))
	}
	return text.String()
}

// Indirect tells of the calls that reach a method through what it overrides. There must be some.
func (p Printer) Indirect(calls []ambit.Reference) string {
	first := source.Location{File: calls[0].File, Span: calls[0].Span}
	return Count(len(calls), "more call") + " can reach it through what it overrides, the first at " + p.Place(first)
}

// ImpactSummary counts what a change reaches.
func ImpactSummary(impact query.Impact) string {
	text := "the change can reach " + Count(len(impact.Reached), "declaration")
	if impact.AllTests > 0 {
		text += fmt.Sprintf(", and %d of the %d test classes", len(impact.Tests), impact.AllTests)
	}
	return text
}

// Unfollowed returns the remarks on the changed files that are no sources.
func (p Printer) Unfollowed(opaque, others []string) (remarks []string) {
	if len(opaque) > 0 {
		remarks = append(remarks, "any test may notice the change to "+p.Some(opaque))
	}
	if len(others) > 0 {
		remarks = append(remarks, "no code is taken to read "+p.Some(others))
	}
	return remarks
}

// Some names the first of some files, and counts the rest.
func (p Printer) Some(paths []string) string {
	if len(paths) == 1 {
		return Safe(p.Path(paths[0]))
	}
	return Safe(p.Path(paths[0])) + " and " + Count(len(paths)-1, "more file")
}

// maxGaps is how many other reasons for unknown names are told.
const maxGaps = 10

// Missing returns the lines that say why names are unknown and what would help. Each follows a line end.
func Missing(missing sema.Missing, maxArtifacts int) string {
	var text strings.Builder
	for i, artifact := range missing.Artifacts {
		if i == maxArtifacts {
			text.WriteString("\n  missing: " + Count(len(missing.Artifacts)-i, "more artifact") + "; 'ambit project' lists all")
			break
		}
		text.WriteString("\n  missing: " + Safe(artifact))
	}
	for i, gap := range missing.Gaps {
		if i == min(maxArtifacts, maxGaps) {
			text.WriteString("\n  " + Count(len(missing.Gaps)-i, "more reason") + "; 'ambit project' lists all")
			break
		}
		text.WriteString("\n  " + Safe(gap))
	}
	for _, command := range missing.Fetch {
		text.WriteString("\n  to fetch what is missing, run: " + Safe(command))
	}
	return text.String()
}

// Accessor returns the remark that the uses of a record component need, and "" for any other symbol.
func Accessor(s sema.Symbol) string {
	if s.Kind() != sema.RecordComponent {
		return ""
	}
	return "calls of its accessor are uses of " + Safe(s.Owner().Name()+"."+s.Name()) + "()"
}

// BuildChanged tells why a check since a revision reports everything.
func (p Printer) BuildChanged(paths []string) string {
	return "after the change to " + p.Some(paths) + ", old errors cannot be told from new ones, so all count as new"
}
