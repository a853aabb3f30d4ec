package sema

import (
	"context"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// The abilities in this file serve editors. A Program that lacks one is served from its scopes and occurrences.

// Interdependent is a Program whose files can use each other's declarations.
type Interdependent interface {
	// Affected compares it with an earlier snapshot, given all the files that have changed since. It need not list
	// those, and it ignores that their declarations may have moved.
	Affected(ctx context.Context, before Program, changed []string) (Impact, error)
}

// Impact is the reach of some edits.
type Impact struct {
	// Files are those whose errors or bindings may differ.
	Files []string
	// Declarations tells that the edits went beyond bodies. Any file's errors may then suggest other names.
	Declarations bool
}

// Assistant is a Program that helps with code that is still being typed.
type Assistant interface {
	// Complete returns what could stand in the place of a word. The cursor is at the word's end, and the word may
	// be empty. The proposals fit the word, and the likeliest comes first.
	Complete(ctx context.Context, path string, word source.Span) (Completions, error)
	// CallAt returns the innermost call whose parentheses hold a position, or nil.
	CallAt(ctx context.Context, path string, at source.Pos) (*Call, error)
}

// MaxCompletions is the most proposals that are made at once.
const MaxCompletions = 200

// Completions are the proposals for one place.
type Completions struct {
	Items []Completion
	// Partial tells that a longer word may bring proposals that are not among these.
	Partial bool
}

// Completion is one proposal.
type Completion struct {
	// Name is what the word is compared with. Label, if set, is shown in its place.
	Name, Label string
	// Text replaces the word. Snippet, if set, does so with places to fill in, in the syntax of the Language Server Protocol.
	Text, Snippet string
	// Origin is the package or class that the name comes from, where that is worth showing.
	Origin string
	// Symbol is nil for a keyword or a template.
	Symbol Symbol
	// Detail is the symbol's signature as seen from the place.
	Detail string
	// Distance is lower for what is declared nearer. It orders the proposals of a Program that is no Assistant.
	Distance int
	// Edits are needed elsewhere in the file, as an import is.
	Edits []diag.Edit
}

// Call is a call whose arguments are being typed.
type Call struct {
	Overloads []Signature
	// Chosen indexes the overload that fits best, and Argument is the one at the cursor, from 0.
	Chosen, Argument int
}

// Signature is one thing that a call could mean.
type Signature struct {
	Label, Doc string
	// Parameters are spans of Label.
	Parameters []source.Span
	// Variadic tells that the last parameter takes any number of arguments.
	Variadic bool
}

// Renamer is a Program with rules for names that occurrences and overriding do not show.
type Renamer interface {
	// Ties returns further pairs of symbols that have the name of s and must be spelled alike.
	Ties(ctx context.Context, s Symbol) ([][2]Symbol, error)
	// CheckRename returns the reason why s must keep its name, or nil.
	CheckRename(s Symbol) error
	// RenamedFile returns the path that the file of s must have if s gets a new name, or "" if it can stay.
	RenamedFile(s Symbol, name string) string
	// CopyImport returns an insertion that repeats the import of the name at a span, for another name.
	CopyImport(ctx context.Context, path string, at source.Span, name string) (diag.Edit, error)
}

// Librarian is a Program that can show the symbols that it has no source file for.
type Librarian interface {
	// Library returns the text that declares s, or nil. The path of its File is a relative one that only this
	// text has.
	Library(ctx context.Context, s Symbol) (*LibraryText, error)
}

// LibraryText is a declaration in a library's attached source, or in an outline made from its compiled form.
type LibraryText struct {
	Declaration
	Doc string
	// Parameters are the names of a method's parameters, where the source is attached.
	Parameters []string
}
