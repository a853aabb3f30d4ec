package view

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/sema"
)

// GrammarParts are what can be printed of a grammar, in order.
var GrammarParts = []string{"rules", "first", "follow", "table"}

// Grammar appends one of the GrammarParts, in a textbook's notation.
func (p Printer) Grammar(out []byte, rules []sema.Nonterminal, part string) []byte {
	line := func(head, body string) { out = fmt.Appendf(out, "%s %s\n", p.paint(strong, Safe(head)), Safe(body)) }
	for _, r := range rules {
		production := func(i int) string {
			if len(r.Productions[i]) == 0 {
				return "ε"
			}
			return strings.Join(r.Productions[i], " ")
		}
		switch part {
		case "rules":
			for i := range r.Productions {
				line(r.Name, "-> "+production(i))
			}
		case "first":
			set := strings.Join(r.First, " ")
			if r.Nullable {
				set = strings.TrimSpace(set + " ε")
			}
			line("First("+r.Name+")", "= { "+set+" }")
		case "follow":
			line("Follow("+r.Name+")", "= { "+strings.Join(r.Follow, " ")+" }")
		case "table":
			for _, cell := range r.Row {
				body := "= " + r.Name + " -> " + production(cell.Production)
				for _, other := range cell.Conflicts {
					body += "  (a conflict: preferred to " + r.Name + " -> " + production(other) + ")"
				}
				line("M["+r.Name+", "+cell.Terminal+"]", body)
			}
		}
	}
	return out
}

// GrammarJSON appends one object per nonterminal and line.
func (Printer) GrammarJSON(out []byte, rules []sema.Nonterminal) []byte {
	for _, r := range rules {
		out = appendJSON(out, r)
	}
	return out
}
