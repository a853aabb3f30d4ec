package compose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// FreshName returns a name, with the least number after it that makes it neither taken nor a keyword.
func FreshName(base string, taken func(string) bool) string {
	name := base
	for n := 2; taken(name) || !isIdentifier(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

func isIdentifier(word string) bool {
	const anyRelease = 8
	tokens, _ := syntax.Level{Release: anyRelease}.Tokens(source.New("", word))
	return word != "_" && (len(tokens) != 1 || tokens[0].Kind == "identifier" || tokens[0].Kind == "error")
}

// Humps splits a name into its words, in lower case: "parseHTTPHeader" and "PARSE_HTTP_HEADER" give the same three.
func Humps(name string) (words []string) {
	letters, start := []rune(name), 0
	for i := 0; i <= len(letters); i++ {
		apart := i == len(letters) || letters[i] == '_'
		if apart || i > start && unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			if i > start {
				words = append(words, strings.ToLower(string(letters[start:i])))
			}
			if start = i; apart {
				start++
			}
		}
	}
	return words
}

// Capitalized returns a name with its first letter in upper case.
func Capitalized(name string) string {
	for _, first := range name {
		return string(unicode.ToUpper(first)) + name[len(string(first)):]
	}
	return ""
}

// ConstantName spells a name as constants are spelled: "MAX_SIZE".
func ConstantName(name string) string { return strings.ToUpper(strings.Join(Humps(name), "_")) }

// variableName joins words as variables are spelled, or returns "" if that gives no name.
func variableName(words []string) string {
	var name string
	for i, word := range words {
		if i > 0 {
			word = Capitalized(word)
		}
		name += word
	}
	if name == "" || unicode.IsDigit([]rune(name)[0]) || !isIdentifier(name) {
		return ""
	}
	return name
}

// NameForType suggests a name for a variable of a type.
func NameForType(t types.Type) string {
	switch t := t.(type) {
	case *types.Primitive:
		return t.String()[:1]
	case *types.Array:
		if types.IsPrimitive(t.Elem) {
			return t.Elem.String() + "s"
		}
		return NameForType(t.Elem) + "s"
	case *types.TypeVar:
		if t.Owner != nil {
			return cmp.Or(variableName(Humps(t.Name.String())), "value")
		}
	}
	if c := types.ClassOf(t); c != nil && c.Name != 0 {
		return cmp.Or(variableName(Humps(c.Name.String())), strings.ToLower(string([]rune(c.Name.String())[0])))
	}
	return "value"
}

// NameFor suggests a name for a variable that holds an expression of a type.
func NameFor(e syntax.Expr, t types.Type) string {
	var words []string
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Ident:
		words = Humps(e.Name.String())
	case *syntax.Select:
		words = Humps(e.Name.Name.String())
	case *syntax.Cast:
		return NameFor(e.X, t)
	case *syntax.Call:
		if words = Humps(e.Name.Name.String()); len(words) > 0 && slices.Contains(verbs, words[0]) {
			words = words[1:]
		}
	}
	return cmp.Or(variableName(words), NameForType(t))
}

// verbs start the names of methods, and say nothing of their results.
var verbs = []string{"get", "is", "to", "as", "of", "new", "create", "make", "find", "read", "load", "compute", "build"}

// Distinct numbers the names of a list that repeat an earlier one.
func Distinct(list []string) []string {
	for i, name := range list {
		list[i] = FreshName(name, func(name string) bool { return slices.Contains(list[:i], name) })
	}
	return list
}

// ParamNames returns the names of a method's parameters. Where neither it nor known has one, it makes one up.
func ParamNames(m *types.Method, known []string) []string {
	list := make([]string, len(m.Params))
	copy(list, known)
	for i, t := range m.Params {
		list[i] = cmp.Or(list[i], present.ParamName(m, i), NameForType(t))
	}
	return Distinct(list)
}
