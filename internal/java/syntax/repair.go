package syntax

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// A lost or extra brace is noticed far from where it is, and all that lies between lands in the wrong block or
// class. So when a file's braces do not balance, its indentation is used to guess a repair. The tree comes from the
// repaired tokens; the error stays where the grammar, and so javac, first notices it.

// A repair inserts a brace before the token with the given index, or removes that token.
type repair struct {
	index   int
	insert  tokenKind // or tEOF to remove
	suspect source.Span
	advice  string
}

// describe names the mistake that the repair mends. What the grammar makes of it, further on, would only mislead.
func (r repair) describe(noticed diag.Diagnostic) string {
	switch {
	case r.insert == tEOF:
		return "there is one '}' too many, here or before this"
	case noticed.Code == "premature.eof":
		return "a '" + spellings[r.insert] + "' is missing before the end of the file"
	}
	return "a '" + spellings[r.insert] + "' is missing before this"
}

// repairedBrace is the value of a brace token that a repair has made, or has removed a brace before.
const repairedBrace = 1

const maxRepairs = 8

// parseDamaged parses the whole of a file that has syntax errors.
func parseDamaged(src *source.File, level Level, input *translation) *File {
	plain, _ := parseFile(src, level, input, false, nil)
	first := slices.IndexFunc(plain.Errors, func(d diag.Diagnostic) bool { return !isLanguageLevel(d) })
	if first < 0 || slices.ContainsFunc(plain.Errors, func(d diag.Diagnostic) bool { return d.Code == "limit.nesting" }) {
		return plain
	}
	plans, balanced := planRepairs(src, level, input, plain.Errors[first].Start)
	if balanced {
		return plain
	}
	best, bestPlan := plain, []repair(nil)
	for _, plan := range plans {
		if f, _ := parseFile(src, level, input, false, plan); len(f.Errors) < len(best.Errors) {
			best, bestPlan = f, plan
		}
	}
	cured := slices.IndexFunc(plain.Errors, func(d diag.Diagnostic) bool { return !hasErrorAt(best.Errors, d.Start) })
	if cured < 0 {
		// Nothing after the first error can be trusted.
		plain.Errors = plain.Errors[:first+1]
		markDamaged(plain)
		return plain
	}
	// An error that only the repaired text has is the repair's fault.
	best.Errors = slices.DeleteFunc(best.Errors, func(d diag.Diagnostic) bool { return !hasErrorAt(plain.Errors, d.Start) })
	// Another error near the repair, such as an unclosed string, is more likely the same mistake than a second one.
	noticed, near := plain.Errors[cured], src.LineSpan(src.Line(bestPlan[0].suspect.Start)).Start
	sameMistake := func(d diag.Diagnostic) bool {
		return near <= d.Start && d.Start < noticed.Start && !isLanguageLevel(d) || strings.HasPrefix(d.Code, "unclosed.")
	}
	if !slices.ContainsFunc(best.Errors, sameMistake) {
		r := bestPlan[0]
		if noticed.Message, noticed.Fixes = r.describe(noticed), nil; r.advice != "" {
			noticed.Note(source.Location{File: src, Span: r.suspect}, r.advice)
		}
		best.Errors = append(best.Errors, noticed)
	}
	return best
}

func hasErrorAt(errors []diag.Diagnostic, at source.Pos) bool {
	return slices.ContainsFunc(errors, func(d diag.Diagnostic) bool { return d.Start == at })
}

func isLanguageLevel(d diag.Diagnostic) bool { return strings.HasPrefix(d.Code, "feature.") }

func markDamaged(f *File) {
	Inspect(f, func(n Node) bool {
		switch n := n.(type) {
		case *ClassDecl:
			n.Damaged = true
		case *Block:
			n.Damaged = true
		}
		return true
	})
}

// planRepairs returns the ways to balance the braces that are worth trying, the likeliest first.
func planRepairs(src *source.File, level Level, input *translation, firstError source.Pos) (plans [][]repair, balanced bool) {
	p := newScanner(&reporter{src: src, Level: level}, input)
	defer p.free()
	p.scanAll()
	surplus := 0
	for _, t := range p.tokens {
		switch t.kind {
		case tLbrace:
			surplus++
		case tRbrace:
			surplus--
		}
	}
	count := max(surplus, -surplus)
	if count == 0 || count > maxRepairs {
		return nil, count == 0
	}
	if count == 1 {
		plans = p.repairsAt(firstError, surplus > 0)
	}
	var byLayout []repair
	for range count {
		r, found := p.layout().findRepair(surplus > 0)
		if !found {
			return plans, false
		}
		p.applyRepairs([]repair{r})
		byLayout = append(byLayout, r)
	}
	return slices.Insert(plans, 0, byLayout), false
}

// repairsAt returns the repairs that assume the mistake to be right where it was noticed.
func (p *parser) repairsAt(noticed source.Pos, lacksClosing bool) [][]repair {
	i := slices.IndexFunc(p.tokens, func(t token) bool { return t.start >= noticed })
	if i <= 0 {
		return nil
	}
	if lacksClosing {
		return [][]repair{{{index: i, insert: tRbrace}}}
	}
	plans := [][]repair{{{index: i, insert: tLbrace}}}
	for i >= 0 && p.tokens[i].kind != tRbrace {
		i--
	}
	if i >= 0 {
		plans = append(plans, []repair{{index: i, insert: tEOF}})
	}
	return plans
}

func (p *parser) applyRepairs(repairs []repair) {
	p.scanAll()
	for _, r := range repairs {
		if r.insert != tEOF {
			at := p.tokens[r.index-1].end
			p.tokens = slices.Insert(p.tokens, r.index, token{kind: r.insert, start: at, end: at, value: repairedBrace})
			continue
		}
		p.tokens = slices.Delete(p.tokens, r.index, r.index+1)
		if next := slices.IndexFunc(p.tokens[r.index:], func(t token) bool { return t.kind == tRbrace }); next >= 0 {
			p.tokens[r.index+next].value = repairedBrace
		}
	}
	p.kind = p.tokens[0].kind
}
