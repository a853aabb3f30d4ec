package sema

import (
	"context"

	"github.com/ambit/ambit/source"
)

// The abilities in this file make questions quicker or their answers fuller. A Program needs none of them.

// Declared is what a search by name knows of a declaration. Its strings may be valid only during the call.
type Declared struct {
	// Owner is the names of all its owners, joined by dots.
	Owner, Name string
	IsType      bool
}

// Ranking tells how well a declaration fits a search. Zero is not at all, and higher is better.
type Ranking func(Declared) int

// Finder is a Program that can search for names without making outlines.
type Finder interface {
	// BestRanks returns, for each of Files, a rank that no declaration of its outline exceeds.
	BestRanks(ctx context.Context, rank Ranking) ([]int, error)
	// LibraryTypes returns the best of the types that the files can use and that have no source, the best first.
	LibraryTypes(ctx context.Context, rank Ranking, limit int) ([]Symbol, error)
}

// Qualifier is a Program that can name a type in full although its declaration is missing, as an import names a class
// of an absent jar. Its Find returns such a type, with the kind Type. Its names are unknown, and have no occurrences.
type Qualifier interface {
	// Names reports whether an unknown name, spelled like a type without source, can mean only that type.
	Names(unknown source.Location, s Symbol) bool
}

// Decoder is a Program whose files may differ in their encodings.
type Decoder interface {
	// Decode reads some bytes as it would if a path held them.
	Decode(path string, data []byte) (*source.File, error)
}

// Tester is a Program that knows what runs its code from outside.
type Tester interface {
	// IsTest reports whether a test runner would pick a type.
	IsTest(class Symbol) bool
	// IsManaged reports whether a framework or the platform may call a method, or fill a field, of any object of its
	// class, although no overriding shows that.
	IsManaged(member Symbol) bool
}
