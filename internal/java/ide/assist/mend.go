// Package assist helps with Java code that is still being typed: completion and signature help.
//
// Such code rarely parses. Mend therefore tries a few ways to finish it at the cursor, and keeps the one with the
// fewest syntax errors. That text is attributed like any other, and a Place reads the result.
package assist

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/ide/compose"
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
func MendWord(tree *syntax.File, word source.Span) *source.File {
	file := tree.Source
	rest := strings.TrimLeftFunc(file.Text[word.End:], isNamePart)
	endings := slices.Clone(wordEndings)
	if line, _, _ := strings.Cut(rest, "\n"); strings.TrimSpace(line) == "" {
		// Left alone, "a.b" and the next line's "c = 1;" would make a declaration.
		endings = append([]string{"();"}, endings...)
	} else {
		endings = append(endings, "();")
	}
	return mend(tree, source.Span{Start: word.Start, End: source.Pos(len(file.Text) - len(rest))}, probe, endings)
}

// MendCall returns a file in which the argument list at a position is closed.
func MendCall(tree *syntax.File, at source.Pos) *source.File {
	var endings []string
	for _, closing := range []string{"", ")", ");", "));", ")));"} {
		endings = append(endings, closing, " "+probe+closing)
	}
	return mend(tree, source.Span{Start: at, End: at}, "", endings)
}

// mend puts a text and the best of some endings in the place of a span.
func mend(tree *syntax.File, span source.Span, text string, endings []string) *source.File {
	before, after := sketch(tree, span)
	best, fewest := "", math.MaxInt
	for _, ending := range endings {
		tried := syntax.Parse(source.New("", before+text+ending+after), tree.Release)
		if count := errorsAround(tried, source.Pos(len(before)+len(text))); count < fewest {
			best, fewest = ending, count
		}
		if fewest == 0 {
			break
		}
	}
	whole := tree.Source
	return source.New(whole.Path, whole.Text[:span.Start]+text+best+whole.Text[span.End:])
}

// sketch returns the texts before and after a span, without the methods that are far from it. To try the endings on
// that costs the same in any file.
func sketch(tree *syntax.File, span source.Span) (before, after string) {
	var far []source.Span
	var visit func(*syntax.ClassDecl)
	visit = func(class *syntax.ClassDecl) {
		for i, member := range class.Members {
			if inner, ok := member.(*syntax.ClassDecl); ok {
				visit(inner)
			} else if method, ok := member.(*syntax.MethodDecl); ok && method.Body != nil && !method.Body.Damaged && method.Result != nil {
				if i > 0 && class.Members[i-1].Span().Start > span.End || i+1 < len(class.Members) && class.Members[i+1].Span().End < span.Start {
					far = append(far, compose.Extent(method))
				}
			}
		}
	}
	for _, class := range tree.Classes {
		visit(class)
	}
	without := func(from, to source.Pos) string {
		var text strings.Builder
		for _, cut := range far {
			if from <= cut.Start && cut.End <= to {
				text.WriteString(tree.Source.Text[from:cut.Start])
				from = cut.End
			}
		}
		return text.String() + tree.Source.Text[from:to]
	}
	return without(0, span.Start), without(span.End, source.Pos(len(tree.Source.Text)))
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
