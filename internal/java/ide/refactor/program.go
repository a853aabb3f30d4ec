// Package refactor changes the shape of Java code and keeps what it does. Each refactoring keeps the order of
// evaluation and the side effects, or refuses and says why.
//
// What it returns has yet to be verified. It relies on that: it marks the text that it copies, and leaves it to the
// verifier to find a name that would mean something else there, or an error that would be new.
package refactor

import (
	"context"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Program is the workspace around the file that a refactoring starts in.
type Program interface {
	// Scoped runs every phase on a file, and also returns the table that has its scopes.
	Scoped(ctx context.Context, path string) (*present.View, *enter.Table, error)
	// Users returns the files that could mention a symbol.
	Users(ctx context.Context, s sema.Symbol) ([]string, error)
	// Implementers returns the files in which a lambda or a method reference could implement one of some methods.
	Implementers(ctx context.Context, methods []sema.Symbol) ([]string, error)
	// Redeclarations returns the methods with the name and the arity of one, in the subtypes of its class.
	Redeclarations(ctx context.Context, method sema.Symbol) ([]sema.Symbol, error)
	// Ties and Dependents are those of sema.Renamer and sema.Guard.
	Ties(ctx context.Context, s sema.Symbol) ([][2]sema.Symbol, error)
	Dependents(ctx context.Context, symbols []sema.Symbol) (sema.Change, error)
}

// declared identifies a declaration. Its symbol does not: each module has its own, and so has each analysis of a body.
type declared struct {
	path string
	at   source.Pos
}

func declarationOf(s types.Symbol) declared {
	if s == nil || s.Base().File == nil {
		return declared{}
	}
	return declared{s.Base().File.Source.Path, s.Base().NameSpan.Start}
}

// tokensIn returns the tokens of a part of a file, without its comments.
func tokensIn(file *syntax.File, span source.Span) (spans []source.Span) {
	tokens, _ := syntax.Level{Release: file.Release}.Tokens(source.New("", file.Source.Slice(span)))
	for _, token := range tokens {
		spans = append(spans, source.Span{Start: span.Start + token.Start, End: span.Start + token.End})
	}
	return spans
}

func point(at source.Pos) source.Span { return source.Span{Start: at, End: at} }
