package lookup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file has what is taken for granted about missing code. docs/certainty.md tells users the same.

// IsFundamental reports whether s is Object or String, whose names nothing that is missing takes for itself.
func IsFundamental(s types.Symbol) bool {
	c, ok := s.(*types.Class)
	return ok && (c.Known == types.ObjectClass || c.Known == types.StringClass)
}

func isCapitalized(name names.Name) bool {
	first, _ := utf8.DecodeRuneInString(name.String())
	return unicode.IsUpper(first)
}

// MayNameVariable answers whether a missing variable could have a name, and so obscure the class that has it too
// (JLS 6.4.2). "Math" is spelled as a class, "count" as a variable, and "URI" as either.
func MayNameVariable(name names.Name) types.Answer {
	if !isCapitalized(name) {
		return types.Yes
	}
	return types.MaybeIf(!strings.ContainsFunc(name.String(), unicode.IsLower))
}

// missingClass returns the type of a qualified name that means nothing known. A qualifier with a capital is a class
// too. If that is the first, the package is not known.
func missingClass(name *syntax.Select) *types.Unknown {
	switch qualifier := name.X.(type) {
	case *syntax.Ident:
		if isCapitalized(qualifier.Name) {
			return types.Invalid
		}
	case *syntax.Select:
		if outer := missingClass(qualifier); outer == types.Invalid {
			return outer
		} else if isCapitalized(qualifier.Name.Name) {
			return &types.Unknown{Name: outer.Name + "$" + name.Name.Name.String()}
		}
	}
	return &types.Unknown{Name: syntax.Dotted(name)}
}
