package sema

import "context"

// Publisher is a Program whose symbols other repositories can refer to. Without it, an index names a symbol by its
// file and its owners.
type Publisher interface {
	// Catalog returns what one index is made from.
	Catalog() Catalog
}

// Catalog presents a program in the conventions of its language's indexes. It is safe for concurrent use.
type Catalog interface {
	// Namespace returns the scheme of the language's symbols, and its package manager.
	Namespace() (scheme, manager string)
	// Analyze binds the names in one file, and need find no diagnostics. Unlike Program.Analyze, it may place an
	// occurrence elsewhere than a cross-reference does, and it has a Def for each Implicit member.
	Analyze(ctx context.Context, path string) (*Analysis, error)
	// Export tells how other files name a symbol, or reports false if they cannot.
	Export(s Symbol) (Export, bool)
	// IsRoot reports whether a type is above all others, so that no subtype need mention it.
	IsRoot(s Symbol) bool
}

// Export is the last part of a symbol's global name. Its owners give the parts before it.
type Export struct {
	Name string
	// Overload counts the earlier methods of that name in the same owner.
	Overload int
	// Artifact holds the symbol. It is set for a top-level type, and zero where it is not known.
	Artifact Artifact
}

// Artifact is a published library, as a package manager names it.
type Artifact struct{ Name, Version string }
