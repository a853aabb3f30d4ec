package lookup

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
)

// slipOf returns the name nearby that an unknown one is a slip of, or "".
func (r *Resolver) slipOf(uses []suspect) (meant string) {
	s := uses[0]
	typed := s.Name.Name.String()
	for _, near := range namesNear(s.env, s.Use, func(name string) bool { return isSlip(typed, name) }) {
		if (meant == "" || near < meant) && r.mayHaveMeant(uses, names.Of(near)) {
			meant = near
		}
	}
	return meant
}

// mayHaveMeant reports whether a name that is one slip away would make sense in the place of an unknown one.
func (r *Resolver) mayHaveMeant(uses []suspect, meant names.Name) bool {
	s := uses[0]
	simple := s.Within == nil && s.Package == nil
	switch {
	case s.What == "method":
		// Every class has clone, and few mean to call it. Many inherit close.
		return !slices.ContainsFunc(MethodsOf(types.ClassOf(s.env.File.Package.Universe.Object()), meant), func(m *types.Method) bool { return m.Is(types.Protected) })
	case !simple:
		return true
	case !s.mayBeClass() || MayNameVariable(s.Name.Name).Possible() && s.What == "variable":
		v, ok := s.env.FindVar(meant).Symbol.(*types.Var)
		return !ok || v.File != s.env.File.Syntax || v.Node == nil || !v.Node.Span().Encloses(s.Name.Span())
	case !isCapitalized(meant) || slices.ContainsFunc(uses, suspect.namesItsVariable):
		return false
	}
	class, known := new(Resolver).SimpleType(s.env, meant).Symbol.(*types.Class)
	return !known || !r.contradict(uses, class)
}

// namesItsVariable reports whether a class's name is spelled a second time, as in "Lang lang".
func (s suspect) namesItsVariable() bool {
	_, after := s.around()
	return strings.EqualFold(firstWord(strings.TrimPrefix(after, " ")), s.Name.Name.String())
}

// ending matches a last letter that makes another word, or numbers a name.
var ending = lazy.Regexp(`(e[drs]|\d.)$`)

// isSlip reports whether two names differ as a slip of the finger makes them: by a small letter too many, too few or
// wrong, by two that are swapped, or by the case of one. Names that differ on purpose mostly do so otherwise, as do
// "List" and "Lists", "Timed" and "Timer", "getX" and "getY", "getName" and "setName", or "User" and "QUser".
func isSlip(typed, meant string) bool {
	const shortest = 4
	if len(meant) < shortest || len(typed) > len(meant)+1 || len(typed) < len(meant)-1 || !strings.EqualFold(typed[:1], meant[:1]) {
		return false
	}
	a, b := []rune(typed), []rune(meant)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	atEnd := true
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b, atEnd = a[:len(a)-1], b[:len(b)-1], false
	}
	differing := slices.Concat(a, b)
	isLetter := unicode.IsLower
	if !strings.ContainsFunc(meant, unicode.IsLower) {
		isLetter = unicode.IsUpper
	}
	switch {
	case len(a) == 2 && len(b) == 2:
		return a[0] == b[1] && a[1] == b[0]
	case len(a) > 1 || len(b) > 1 || len(differing) == 0 || atEnd && (string(differing) == "s" || len(a) == 1 && ending().MatchString(typed)):
		return false
	}
	return strings.EqualFold(string(a), string(b)) || !slices.ContainsFunc(differing, func(r rune) bool { return !isLetter(r) })
}
