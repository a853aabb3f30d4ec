package sema

import (
	"context"

	"github.com/ambit/ambit/source"
)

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
