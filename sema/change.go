package sema

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// Change is an edit of a program, as a value. Making one writes nothing.
type Change struct {
	// Files has one entry for each file that is edited, moved or created.
	Files []FileChange
	// Doubts are what may make the change wrong, and could not be ruled out.
	Doubts []diag.Note
	// Notes tell the user of its other effects.
	Notes []diag.Note
}

// FileChange is what happens to one file.
type FileChange struct {
	// File is nil if the file is created. The edits then apply to an empty text.
	File *source.File
	// Edits are sorted, and do not overlap.
	Edits []diag.Edit
	// NewPath is set if the file is moved or created.
	NewPath string
	// Copies tell which parts of the new text stand for old text, and so must mean what that meant.
	Copies []Copy
}

// Copy says that some old text, of any file, is repeated at a position of an edited file's new text. If it is one
// name, that may be spelled differently.
type Copy struct {
	From source.Location
	To   source.Pos
}

// Before returns the file as it is, which is empty if it has yet to be created.
func (f FileChange) Before() *source.File {
	if f.File == nil {
		return source.New(f.NewPath, "")
	}
	return f.File
}

// After returns the file as the change leaves it.
func (f FileChange) After() *source.File {
	var text strings.Builder
	var done source.Pos
	before := f.Before()
	for _, e := range f.Edits {
		text.WriteString(before.Text[done:e.Start])
		text.WriteString(e.Text)
		done = e.End
	}
	return source.New(cmp.Or(f.NewPath, before.Path), text.String()+before.Text[done:])
}

// Refusal is the error that says why a change is not made.
type Refusal struct {
	// Reasons has at least one. Its location may be zero.
	Reasons []diag.Note
	// Forced is the change all the same, if only its doubts stand in the way. Otherwise it is nil.
	Forced *Change
}

// Refuse returns a Refusal with one reason.
func Refuse(at source.Location, format string, args ...any) error {
	return &Refusal{Reasons: []diag.Note{{Location: at, Message: fmt.Sprintf(format, args...)}}}
}

func (r *Refusal) Error() string {
	first := r.Reasons[0]
	text := first.Message
	if first.File != nil {
		at := first.File.Position(first.Start)
		text = fmt.Sprintf("%s:%d:%d: %s", filepath.Base(first.File.Path), at.Line, at.Column, text)
	}
	if len(r.Reasons) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(r.Reasons)-1)
	}
	return text
}

// Guard is a Program that knows what else depends on its names, besides the code that can be bound.
type Guard interface {
	// Dependents returns the Doubts and Notes of changing some symbols' names, or the package of some classes.
	Dependents(ctx context.Context, symbols []Symbol) (Change, error)
	// Generated reports whether a tool wrote a file, so that an edit of it would be lost.
	Generated(path string) bool
}

// Mover is a Program whose files belong to packages. The changes that it returns are not yet verified.
type Mover interface {
	// Move puts some files into other packages. Where a file's NewPath is empty, it goes to its package's folder.
	Move(ctx context.Context, moves []Move) (Change, error)
	// RenamePackage gives a package a new name, and so those under it.
	RenamePackage(ctx context.Context, pkg Symbol, name string) (Change, error)
	// PackageAt returns the package that a file would belong to if it had another path. It reports false if no package
	// has that folder.
	PackageAt(ctx context.Context, path, newPath string) (string, bool)
}

// Move is the new home of one file.
type Move struct{ Path, Package, NewPath string }

// Importer is a Program whose files import the names that they use.
type Importer interface {
	// ImportChoices lists, for each unknown name of a file that an import could bind, all such imports.
	ImportChoices(ctx context.Context, analysis *Analysis) ([]ImportChoice, error)
	// Customs returns, for each simple name, the import of all the files that import it, if several do and agree.
	Customs(ctx context.Context) (map[string]Import, error)
	// AddImports returns the edits that give a file some imports.
	AddImports(ctx context.Context, path string, imports []Import) ([]diag.Edit, error)
}

// Import is the import of one qualified name.
type Import struct {
	Name   string
	Static bool
}

// ImportChoice is the imports that one spelling could have.
type ImportChoice struct {
	// Uses are the unknown names with that spelling, in order.
	Uses []source.Span
	// Imports has first those that are meant to be used. The last Internal ones are of a library's own workings.
	Imports  []Import
	Internal int
	// Open tells that the right one may be none of these, because classes are missing.
	Open bool
}
