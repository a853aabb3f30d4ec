// Package assist helps with Java code that is still being typed: completion and signature help.
//
// Such code rarely parses. Mend therefore tries a few ways to finish it at the cursor, and keeps the one with the
// fewest syntax errors. That text is attributed like any other, and a Place reads the result.
package assist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// probe stands for the name being typed, which may be empty or spell a keyword.
const probe = "nameBeingTyped$"

// wordEndings finish what a name can stand in, the likeliest first.
var wordEndings = []string{
	"", "()", ";", ");", "());", "));", ")));", "))));", ")", "];", " -> {}", "() {}", ") {", // in code
	" x;", " x", " x();", " {}", " x) {}", " x() {", " x) {", " {", " class X {}", // in a declaration
	"> x;", ">> x;", "> x();", "> x() {", ">) x;", "> void x();", "> void x() {", // among type arguments or parameters
}

func isNamePart(r rune) bool { return unicode.In(r, unicode.L, unicode.Nd) || r == '_' || r == '$' }

// MendWord returns a file in which a word is replaced by a name that parses.
func MendWord(file *source.File, release int, word source.Span) *source.File {
	rest := strings.TrimLeftFunc(file.Text[word.End:], isNamePart)
	endings := slices.Clone(wordEndings)
	if line, _, _ := strings.Cut(rest, "\n"); strings.TrimSpace(line) == "" {
		// Left alone, "a.b" and the next line's "c = 1;" would make a declaration.
		endings = append([]string{"();"}, endings...)
	} else {
		endings = append(endings, "();")
	}
	return mend(file.Path, release, file.Text[:word.Start]+probe, endings, rest)
}

// MendCall returns a file in which the argument list at a position is closed.
func MendCall(file *source.File, release int, at source.Pos) *source.File {
	var endings []string
	for _, closing := range []string{"", ")", ");", "));", ")));"} {
		endings = append(endings, closing, " "+probe+closing)
	}
	return mend(file.Path, release, file.Text[:at], endings, file.Text[at:])
}

func mend(path string, release int, before string, endings []string, after string) (best *source.File) {
	fewest := 0
	for _, ending := range endings {
		file := source.New(path, before+ending+after)
		if count := errorsAround(syntax.Parse(file, release), source.Pos(len(before))); best == nil || count < fewest {
			best, fewest = file, count
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

// errorsAround counts the syntax errors in a file's outline, and in the body that holds a position.
func errorsAround(tree *syntax.File, at source.Pos) int {
	bodies := syntax.NewBodyParser(tree)
	syntax.Inspect(tree, func(n syntax.Node) bool {
		if b, ok := n.(*syntax.Block); ok && b.Span().Contains(at) {
			bodies.Parse(b)
		}
		return n.Span().Contains(at)
	})
	return len(tree.Errors) + len(bodies.Errors())
}
