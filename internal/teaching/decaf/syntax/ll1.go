package syntax

import (
	"slices"

	"github.com/ambit/ambit/source"
)

// llParser is a table-driven LL(1) parser. It keeps a stack of the symbols that it still has to find. A nonterminal
// on top is replaced by the alternative that the table predicts from the next token, and a token is matched.
//
// It recovers from errors as the course prescribes. A missing token is taken to be there. When a nonterminal cannot
// start, tokens are discarded until it can, or until one comes that may follow it or any nonterminal around it.
type llParser struct {
	*parser
	goals  []goal
	values []value
	// rest holds the values that the running action has not yet read.
	rest []value
	// anchors are further tokens that are never discarded inside a member. The course has none.
	anchors terminals
	// matched is the end of the last token that was matched.
	matched source.Pos
}

// A goal is a symbol that is still to be found.
type goal struct {
	*symbol
	// around is the union of the Follow sets of the nonterminals that it is a part of.
	around terminals
	// base is the number of values that were stacked before its alternative.
	base int
}

// maxGoals is more than any nesting within the limit needs. Only brackets that an error left open can reach it.
const maxGoals = 64 * source.MaxNesting

func (p *parser) parseLL1(anchors terminals) {
	ll := &llParser{parser: p, anchors: anchors, goals: []goal{{symbol: &symbol{rule: ll1Rules()[0]}}}}
	ll.advance()
	for len(ll.goals) > 0 && !ll.log.Muted() {
		g := ll.goals[len(ll.goals)-1]
		ll.goals = ll.goals[:len(ll.goals)-1]
		switch {
		case g.rule != nil:
			ll.expand(g.rule, g.around|g.rule.follow)
		case g.action != nil:
			ll.reduce(g)
		case g.nesting > 0:
			ll.enter()
		case g.nesting < 0:
			ll.leave()
		default:
			ll.match(g.token)
		}
	}
	ll.rest = ll.values
	p.finish(list[*ClassDef](ll))
}

func (ll *llParser) expand(r *rule, end terminals) {
	if !r.begin.has(ll.token.Kind) {
		ll.expected(ll.expectation(r))
		stop := r.begin | end
		if r.name != "Program" && r.name != "Classes" && r.name != "Members" {
			stop |= ll.anchors
		}
		for !stop.has(ll.token.Kind) {
			ll.advance()
		}
	}
	// If the rule still cannot start, the table predicts nothing, and it is given up.
	alternative := r.predict[ll1Codes[ll.token.Kind]]
	for i := len(alternative) - 1; i >= 0; i-- {
		ll.goals = append(ll.goals, goal{&alternative[i], end, len(ll.values)})
	}
	if len(ll.goals) > maxGoals {
		ll.log.TooDeep(ll.token.Span)
	}
}

func (ll *llParser) match(k Kind) {
	if ll.token.Kind != k {
		ll.expected("'" + k.String() + "'")
		ll.values = append(ll.values, value{token: ll.missing(k)})
		return
	}
	ll.values = append(ll.values, value{token: ll.token})
	ll.matched = ll.token.End
	ll.advance()
}

func (ll *llParser) expected(what string) { ll.fail("expected " + what + ", but found " + ll.found()) }

// missing returns an empty token to stand for one that is not there.
func (ll *llParser) missing(k Kind) Token {
	at := ll.matched
	if k == RightBrace {
		at = ll.token.Start // a block that is left open runs on, so that a cursor at its end is inside it
	}
	return Token{Span: source.Span{Start: at, End: at}, Kind: k}
}

// reduce runs an action, and replaces the values that it was given by the node that it made.
func (ll *llParser) reduce(g goal) {
	base := g.base - g.reach
	ll.rest = ll.values[base:]
	node := g.action(ll)
	ll.values = append(ll.values[:base], value{node: node})
}

// expectation words what should have come instead of the token that r cannot start with. If r is optional, such
// as the rest of a sum, that is the first thing after it that is not.
func (ll *llParser) expectation(r *rule) string {
	if words, ok := expectations[r.name]; ok {
		return words
	}
	for _, g := range slices.Backward(ll.goals) {
		switch {
		case g.isToken():
			return "'" + g.token.String() + "'"
		case g.rule != nil && expectations[g.rule.name] != "":
			return expectations[g.rule.name]
		}
	}
	return "a class"
}
