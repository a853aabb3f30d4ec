package syntax

import (
	"slices"

	"github.com/ambit/ambit/sema"
)

// Grammar returns the rules, sets and table that the LL(1) parser runs on.
func Grammar() []sema.Nonterminal {
	var shown []sema.Nonterminal
	for _, r := range ll1Rules() {
		n := sema.Nonterminal{Name: r.name, Nullable: r.nullable, First: r.first.names(), Follow: r.follow.names()}
		for _, alternative := range r.alternatives {
			n.Productions = append(n.Productions, production(alternative))
		}
		for _, k := range r.begin.kinds() {
			var predicted []int
			for i, alternative := range r.alternatives {
				if r.lookahead(alternative).has(k) {
					predicted = append(predicted, i)
				}
			}
			n.Row = append(n.Row, sema.Prediction{Terminal: terminalName(k), Production: predicted[0], Conflicts: predicted[1:]})
		}
		shown = append(shown, n)
	}
	return shown
}

// production leaves out the marks that only build the tree.
func production(alternative []symbol) []string {
	words := []string{}
	for _, s := range alternative {
		if s.rule != nil {
			words = append(words, s.rule.name)
		} else if s.isToken() {
			words = append(words, terminalName(s.token))
		}
	}
	return words
}

// kinds lists a set in the order of the table's columns.
func (set terminals) kinds() (kinds []Kind) {
	for k := range kindCount {
		if set.has(k) {
			kinds = append(kinds, k)
		}
	}
	slices.SortFunc(kinds, func(a, b Kind) int { return int(ll1Codes[a]) - int(ll1Codes[b]) })
	return kinds
}

func (set terminals) names() (names []string) {
	for _, k := range set.kinds() {
		names = append(names, terminalName(k))
	}
	return names
}

func terminalName(k Kind) string {
	for name, named := range namedTokens {
		if k == named {
			return name
		}
	}
	if k == EOF {
		return "$"
	}
	return "'" + k.String() + "'"
}
