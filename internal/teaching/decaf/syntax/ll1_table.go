package syntax

import (
	"strings"
	"sync"
)

// terminals is a set of tokens, with a bit for each of the LL(1) parser's own codes.
type terminals uint64

// ll1Codes is the adapter from standard token codes. The parser's own are the columns of its table: 0 is the end of
// the file, and the others are numbered as the grammar first mentions them.
var ll1Codes = func() (codes [kindCount]uint8) {
	next := uint8(1)
	for word := range strings.FieldsSeq(ll1Grammar) {
		if k, ok := tokenNamed(word); ok && codes[k] == 0 {
			codes[k], next = next, next+1
		}
	}
	return codes
}()

func terminal(k Kind) terminals { return 1 << ll1Codes[k] }

func (set terminals) has(k Kind) bool { return set&terminal(k) != 0 }

// A symbol is one item of an alternative: a nonterminal, an action, a change of nesting, or else a token.
type symbol struct {
	rule   *rule
	action action
	// reach is how many values from before its alternative the action takes.
	reach   int
	nesting int8
	token   Kind
}

func (s *symbol) isToken() bool { return s.rule == nil && s.action == nil && s.nesting == 0 }

// A rule is a nonterminal with its alternatives.
type rule struct {
	name         string
	alternatives [][]symbol

	nullable      bool
	first, follow terminals
	// predict is the rule's row of the table: the alternative to take on each token. begin holds those that have one.
	predict [kindCount][]symbol
	begin   terminals
}

// ll1Rules returns the rules, the start rule first, with the table built.
var ll1Rules = sync.OnceValue(func() []*rule {
	rules := readGrammar(ll1Grammar)
	rules[0].follow = terminal(EOF)
	for grown := true; grown; {
		grown = false
		for _, r := range rules {
			grown = r.growSets() || grown
		}
	}
	for _, r := range rules {
		r.fillRow()
	}
	return rules
})

// firstOf returns the tokens that a sequence can start with, and whether it can match nothing.
func firstOf(symbols []symbol) (first terminals, nullable bool) {
	for _, s := range symbols {
		switch {
		case s.isToken():
			return first | terminal(s.token), false
		case s.rule != nil:
			first |= s.rule.first
			if !s.rule.nullable {
				return first, false
			}
		}
	}
	return first, true
}

// lookahead returns the tokens that can come next when symbols are all that is left of an alternative of r.
func (r *rule) lookahead(symbols []symbol) terminals {
	first, nullable := firstOf(symbols)
	if nullable {
		first |= r.follow
	}
	return first
}

// growSets adds what r's alternatives show to the First and Follow sets, and reports whether any of it was new.
func (r *rule) growSets() (grown bool) {
	add := func(set *terminals, more terminals) {
		grown = grown || more&^*set != 0
		*set |= more
	}
	for _, alternative := range r.alternatives {
		first, nullable := firstOf(alternative)
		add(&r.first, first)
		if nullable && !r.nullable {
			r.nullable, grown = true, true
		}
		for i, s := range alternative {
			if s.rule != nil {
				add(&s.rule.follow, r.lookahead(alternative[i+1:]))
			}
		}
	}
	return grown
}

// fillRow fills r's row of the prediction table. The one conflict, the dangling else, goes to the first alternative.
func (r *rule) fillRow() {
	for _, alternative := range r.alternatives {
		tokens := r.lookahead(alternative) &^ r.begin
		r.begin |= tokens
		for k := range kindCount {
			if tokens.has(k) {
				r.predict[ll1Codes[k]] = alternative
			}
		}
	}
}

// readGrammar reads the notation of ll1Grammar.
func readGrammar(text string) []*rule {
	words := strings.Fields(text)
	var rules []*rule
	named := map[string]*rule{}
	for i, word := range words {
		if word == "->" {
			rules = append(rules, &rule{name: words[i-1]})
			named[words[i-1]] = rules[len(rules)-1]
		}
	}

	var r *rule
	for i, word := range words {
		switch {
		case i+1 < len(words) && words[i+1] == "->":
			r = named[word]
		case word == "->" || word == "|":
			r.alternatives = append(r.alternatives, nil)
		case word != "ε":
			last := &r.alternatives[len(r.alternatives)-1]
			*last = append(*last, readSymbol(word, named))
		}
	}
	return rules
}

// namedTokens are those that the grammar does not spell out in quotes.
var namedTokens = map[string]Kind{"ID": Identifier, "INT": Integer, "STR": StringLiteral}

func tokenNamed(word string) (Kind, bool) {
	if word[0] == '\'' {
		return vocabulary.Keyword(strings.Trim(word, "'"), EOF), true
	}
	k, ok := namedTokens[word]
	return k, ok
}

func readSymbol(word string, named map[string]*rule) symbol {
	switch k, isToken := tokenNamed(word); {
	case isToken:
		return symbol{token: k}
	case word == "{":
		return symbol{nesting: +1}
	case word == "}":
		return symbol{nesting: -1}
	case word[0] == '@':
		return symbol{action: actions[word[1:]]}
	case word[0] == '^':
		return symbol{action: actions[strings.TrimLeft(word, "^")], reach: strings.Count(word, "^")}
	default:
		return symbol{rule: named[word]}
	}
}
