package lint

import (
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/textscan"
)

// This file warns of the names that a later release takes away (JLS 3.8, 3.9).

// restrictedFrom gives the release from which no class can have a name.
var restrictedFrom = map[string]int{"var": 10, "yield": 14, "record": 14, "sealed": 15, "permits": 15}

func (l *linter) restrictedName(decl *syntax.ClassDecl) {
	if release := restrictedFrom[decl.Name.Name.String()]; l.File.Release < release && !decl.Implicit {
		l.warn(Unnamed, &decl.Name, "restricted.type.not.allowed", "from release %d, no class can be named %s", release, decl.Name.Name)
	}
}

func (l *linter) mayUseRestrictedName() bool {
	release := l.File.Release
	return l.wants(Unnamed) && (release <= 8 && hasLoneUnderscore(l.Text()) || release < restrictedFrom["yield"] && textscan.Contains(l.Text(), "yield("))
}

func hasLoneUnderscore(text string) bool {
	for at := textscan.Index(text, " _"); at >= 0; at = textscan.Index(text, " _") {
		text = text[at+len(" _"):]
		if next, _ := utf8.DecodeRuneInString(text); next != '_' && !unicode.IsLetter(next) && !unicode.IsDigit(next) {
			return true
		}
	}
	return false
}

func (l *linter) yield(e *syntax.Call) {
	if e.X == nil && l.File.Release < restrictedFrom["yield"] && e.Name.Name.String() == "yield" {
		l.warn(Unnamed, &e.Name, "invalid.yield", "from release 14, a method named yield can be called only with a qualifier")
	}
}

func (l *linter) underscore(name *syntax.Ident) {
	if name.Name == names.Underscore && l.File.Release <= 8 {
		l.warn(Unnamed, name, "underscore.as.identifier", "from release 9, _ is a keyword and no name")
	}
}
