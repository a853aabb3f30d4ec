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
