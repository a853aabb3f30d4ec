package sema

import (
	"context"

	"github.com/ambit/ambit/source"
)

// Inheritor is a Program in which a class can implement one method by inheriting another.
type Inheritor interface {
	// InheritedOverrides returns the pairs of methods that only this class relates.
	InheritedOverrides(class Symbol) []Override
}

// Override says that a call of Overridden can run Method.
type Override struct{ Method, Overridden Symbol }

// Polyglot is a Program whose symbols can be used from files in languages that it does not read.
type Polyglot interface {
	// ForeignMentions returns the places in such files that hold a name of s, sorted. Each may be a use.
	ForeignMentions(ctx context.Context, s Symbol) ([]source.Location, error)
}

// Searcher is a Program that can bind some of a file's names for less than Analyze costs. Its analyses hold
// the occurrences and unknown names of the parts that were looked at, and need hold nothing else.
type Searcher interface {
	// AnalyzeAt covers the name at a position.
	AnalyzeAt(ctx context.Context, path string, at source.Pos) (*Analysis, error)
	// AnalyzeMentions covers every occurrence of s, and of the other symbols that have its name and kind.
	AnalyzeMentions(ctx context.Context, path string, s Symbol) (*Analysis, error)
	// AnalyzeSubtypes gives a scope tree in their place, which has the scope of every direct subtype of s.
	AnalyzeSubtypes(ctx context.Context, path string, s Symbol) (*Analysis, error)
}
