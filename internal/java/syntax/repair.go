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

// repairedBrace is the value of a brace token that a repair has made, or has removed a brace before.
const repairedBrace = 1

const maxRepairs = 8

// parseDamaged parses the whole of a file that has syntax errors.
func parseDamaged(src *source.File, release int, input *translation) *File {
	plain, _ := parseFile(src, release, input, false, nil)
	if len(plain.Errors) == 0 || slices.ContainsFunc(plain.Errors, func(d diag.Diagnostic) bool { return d.Code == "limit.nesting" }) {
		return plain
	}
	repairs, balanced := planRepairs(src, release, input)
	if balanced {
		return plain
	}
	diag.Sort(plain.Errors)
	if repairs != nil {
		repaired, _ := parseFile(src, release, input, false, repairs)
		if i := firstNotIn(plain.Errors, repaired.Errors); i >= 0 && len(repaired.Errors) < len(plain.Errors) {
			noticed := plain.Errors[i]
			if !hasLexicalCause(repaired.Errors) {
				noticed.Note(source.Location{File: src, Span: repairs[0].suspect}, repairs[0].advice)
				repaired.Errors = append(repaired.Errors, noticed)
			}
			return repaired
		}
	}
	// Nothing after the first error can be trusted.
	plain.Errors = plain.Errors[:1]
	Inspect(plain, func(n Node) bool {
		switch n := n.(type) {
		case *ClassDecl:
			n.Damaged = true
		case *Block:
			n.Damaged = true
		}
		return true
	})
	return plain
}

func firstNotIn(list, others []diag.Diagnostic) int {
	return slices.IndexFunc(list, func(d diag.Diagnostic) bool {
		return !slices.ContainsFunc(others, func(o diag.Diagnostic) bool { return o.Start == d.Start })
	})
}

// hasLexicalCause reports whether an unclosed literal or comment may have swallowed the brace.
func hasLexicalCause(errors []diag.Diagnostic) bool {
	return slices.ContainsFunc(errors, func(d diag.Diagnostic) bool { return strings.HasPrefix(d.Code, "unclosed.") })
}

func planRepairs(src *source.File, release int, input *translation) (repairs []repair, balanced bool) {
	p := newParser(&reporter{src: src, release: release}, nil, input, source.Span{End: source.Pos(len(src.Text))})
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
	if max(surplus, -surplus) > maxRepairs {
		return nil, false
	}
	for range max(surplus, -surplus) {
		r, found := p.layout().findRepair(surplus > 0)
		if !found {
			return nil, false
		}
		p.applyRepairs([]repair{r})
		repairs = append(repairs, r)
	}
	return repairs, surplus == 0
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

// A layout tells how a file's tokens are indented.
type layout struct {
	tokens []token
	// indent is the width of the margin of each token's line, and leads whether the token is first on it.
	indent []int32
	leads  []bool
}

func (p *parser) layout() layout {
	l := layout{p.tokens, make([]int32, len(p.tokens)), make([]bool, len(p.tokens))}
	width := int32(0)
	for i, t := range p.tokens {
		if l.leads[i] = p.startsLine(i); l.leads[i] {
			width = marginWidth(p.src.Text[strings.LastIndexAny(p.src.Text[:t.start], "\r\n")+1:])
		}
		l.indent[i] = width
	}
	return l
}

func marginWidth(line string) (width int32) {
	for _, c := range line {
		switch c {
		case ' ':
			width++
		case '\t':
			width += 8 - width%8
		default:
			return width
		}
	}
	return width
}

// An opening is a "{" with the first token of the statement or declaration that it belongs to.
type opening struct{ brace, statement int }

// findRepair finds the first "}" that is not indented like its "{", in the direction that the imbalance explains.
func (l layout) findRepair(lacksClosing bool) (repair, bool) {
	var open []opening
	statement, inFor := 0, false
	for i, t := range l.tokens {
		switch t.kind {
		case tFor, tTry:
			inFor = true
		case tSemi:
			if !inFor {
				statement = i + 1
			}
		case tColon:
			if first := l.tokens[statement].kind; (first == tCase || first == tDefault || statement == i-1) && l.leads[i+1] {
				statement = i + 1
			}
		case tLbrace:
			open = append(open, opening{i, statement})
			statement, inFor = i+1, false
		case tRbrace:
			if len(open) == 0 {
				return l.unopened(i, -1), !lacksClosing
			}
			o := open[len(open)-1]
			if l.leads[i] && !l.aligned(o, i) {
				if outdented := l.indent[i] < l.indent[o.statement]; outdented && lacksClosing && l.closesOuter(open, i) {
					return l.unclosed(o, i), true
				} else if !outdented && !lacksClosing {
					return l.unopened(i, o.brace), true
				}
			}
			open, statement, inFor = open[:len(open)-1], i+1, false
			if next := l.tokens[i+1].kind; !l.leads[i+1] && next != tSemi {
				statement = o.statement
			}
		}
	}
	if len(open) == 0 || !lacksClosing {
		return repair{}, false
	}
	return l.unclosed(open[len(open)-1], len(l.tokens)-1), true
}

// aligned reports whether the "}" at index i is indented like some line of the text that leads up to its "{".
func (l layout) aligned(o opening, i int) bool {
	return slices.Contains(l.indent[max(o.statement, o.brace-recoveryWindow):o.brace+1], l.indent[i])
}

func (l layout) closesOuter(open []opening, i int) bool {
	outer := open[max(0, len(open)-1-maxRepairs) : len(open)-1]
	return slices.ContainsFunc(outer, func(o opening) bool { return l.aligned(o, i) })
}

// unclosed closes o before the first line that is not indented under it, and no later than at index limit.
func (l layout) unclosed(o opening, limit int) repair {
	i, depth := o.brace+1, 0
	for ; i < limit; i++ {
		kind := l.tokens[i].kind
		if depth == 0 && l.leads[i] && l.indent[i] <= l.indent[o.statement] && kind != tCase && kind != tDefault {
			break
		}
		if kind == tLbrace {
			depth++
		} else if kind == tRbrace {
			depth--
		} else if depth == 0 && (kind == tElse || kind == tCatch || kind == tFinally) && l.tokens[i-1].kind == tSemi && l.indent[i] < l.indent[i-1] && l.indent[i] <= l.indent[o.statement]+1 {
			break
		}
	}
	return repair{i, tRbrace, l.tokens[o.brace].span(), "going by the indentation, this '{' is never closed"}
}

// unopened explains the "}" at index i, inside the "{" at index outer: either the last header that is indented like
// it lacks a "{", or it is one too many.
func (l layout) unopened(i, outer int) repair {
	depth := 0
	for j := i - 1; j > outer; j-- {
		switch kind := l.tokens[j].kind; {
		case depth == 0 && l.indent[j] <= l.indent[i]+1 && kind != tCase:
			for kind != tSemi && kind != tRbrace && j+1 < i && l.continuesHeader(j+1) {
				j++
			}
			if kind == tSemi || kind == tRbrace {
				j = outer
				break
			}
			return repair{j + 1, tLbrace, l.tokens[j].span(), "going by the indentation, a '{' is missing after this"}
		case kind == tRbrace:
			depth++
		case kind == tLbrace:
			depth--
		}
	}
	return repair{i, tEOF, l.tokens[i].span(), "going by the indentation, this '}' closes nothing"}
}

// continuesHeader reports whether the token at index i goes on with the line or the construct before it.
func (l layout) continuesHeader(i int) bool {
	switch kind, previous := l.tokens[i].kind, l.tokens[i-1].kind; {
	case kind == tSemi || kind == tLbrace || kind == tRbrace:
		return false
	case !l.leads[i], kind == tThrows, kind == tExtends, kind == tImplements, kind == tDot, precedences[kind] != 0 && kind != tLt:
		return true
	default:
		return previous == tComma || previous == tLparen || previous == tThrows || precedences[previous] != 0 && previous != tGt
	}
}
