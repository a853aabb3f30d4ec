package syntax

import (
	"slices"
	"strings"
)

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

// slack is the difference in indentation that means nothing: deleting the brace of "} else" leaves one space.
const slack = 1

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
			if !lacksClosing && !l.leads[i] && l.leads[i-1] && l.tokens[i-1].kind == tRbrace && l.indent[i] > l.indent[o.statement]+slack && !l.aligned(o, i) {
				return l.extra(i), true
			}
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
	return slices.ContainsFunc(l.indent[max(o.statement, o.brace-recoveryWindow):o.brace+1], func(indent int32) bool {
		return max(indent-l.indent[i], l.indent[i]-indent) <= slack
	})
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
		if depth == 0 && l.leads[i] && l.indent[i] <= l.indent[o.statement]+slack && kind != tCase && kind != tDefault {
			break
		}
		switch kind {
		case tLbrace:
			depth++
		case tRbrace:
			depth--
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
		case depth == 0 && l.indent[j] <= l.indent[i]+slack && kind != tCase:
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
	return l.extra(i)
}

func (l layout) extra(i int) repair {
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
