package lombok

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// accessors is the style of a field's methods, from @Accessors and the config.
type accessors struct {
	fluent, chain, final bool
	prefixes             []string
	// noIs gives a boolean's getter "get" too; beanSpec keeps the first letter of a name such as uShape.
	noIs, beanSpec bool
}

// base returns a field's name without its prefix, or "" if it has none of those that are required.
func (a accessors) base(field string) string {
	if len(a.prefixes) == 0 {
		return field
	}
	for _, prefix := range a.prefixes {
		if prefix == "" {
			return field
		}
		rest, found := strings.CutPrefix(field, prefix)
		first, size := utf8.DecodeRuneInString(rest)
		// A prefix that ends in a letter must be a word of its own: m is one in mCount, and not in mole.
		if last, _ := utf8.DecodeLastRuneInString(prefix); found && rest != "" && (!unicode.IsLetter(last) || !unicode.IsLower(first)) {
			return string(unicode.ToLower(first)) + rest[size:]
		}
	}
	return ""
}

// join makes "getName" of "get" and "name".
func (a accessors) join(verb, name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if second, _ := utf8.DecodeRuneInString(name[size:]); verb == "" || name == "" || a.beanSpec && unicode.IsUpper(second) {
		return verb + name
	}
	return verb + string(unicode.ToUpper(first)) + name[size:]
}

// spellings returns the name of a field's method for a verb, and then the other names by which a method that is
// written out counts as that one. It returns none for a field without the required prefix.
func (a accessors) spellings(verb, field string, boolean bool) []string {
	base := a.base(field)
	switch {
	case base == "":
		return nil
	case a.fluent && verb != "with":
		return []string{base}
	case !boolean || a.noIs:
		return []string{a.join(verb, base)}
	}
	bases, verbs := []string{base}, []string{verb}
	if rest, found := strings.CutPrefix(base, "is"); found && rest != "" {
		if first, _ := utf8.DecodeRuneInString(rest); !unicode.IsLower(first) {
			bases = []string{rest, base}
		}
	}
	if verb == "get" {
		verbs = []string{"is", "get"}
	}
	var all []string
	for _, verb := range verbs {
		for _, base := range bases {
			all = append(all, a.join(verb, base))
		}
	}
	return all
}

// plurals pairs the ending of a plural with that of its singular. The first that fits decides, a capital stands
// for the start of a word, and "?" for an ending that Lombok refuses. Lombok's English is rough, and so is this.
var plurals = strings.Fields(`
	Mice:mouse Lice:louse Men:man Women:woman Axes:? News:? Crises:crisis Testes:testis Leaves:leaf
	children:child minutiae:minutia octopodes:octopus matrices:matrix indices:index vertices:vertex
	synopses:synopsis prognoses:prognosis diagnoses:diagnosis analyses:analysis theses:thesis
	quizzes:quiz statuses:status aliases:alias buses:bus alias:? species:? series:?
	movies:movie zombies:zombie ies:y shoes:shoe oes:o axes:axe xes:x sses:ss ches:ch shes:sh
	moves:move saves:save hives:hive tives:tive lves:lf rves:rf ves:? ss:? us:? is:? s:`)

// singular returns the name that @Singular gives one element of a collection, or "".
func singular(plural string) string {
	for _, rule := range plurals {
		ending, replacement, _ := strings.Cut(rule, ":")
		start := len(plural) - len(ending)
		if start < 0 || !strings.EqualFold(plural[start:], ending) {
			continue
		}
		capital := unicode.IsUpper(rune(plural[start]))
		switch {
		case unicode.IsUpper(rune(ending[0])) && start > 0 && !capital:
			continue
		case replacement == "?":
			return ""
		case capital && replacement != "":
			replacement = strings.ToUpper(replacement[:1]) + replacement[1:]
		}
		return plural[:start] + replacement
	}
	return ""
}

// constantCase makes ITEM_COUNT of itemCount.
func constantCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToUpper(r))
	}
	return out.String()
}
