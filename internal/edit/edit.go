// Package edit makes, proves and writes changes to a program. It knows no language.
//
// A change is a value, a [sema.Change]. [Verify] tries one on a snapshot of the workspace, and [Write] applies it.
// The functions that make a change return it verified, or else a [*sema.Refusal].
package edit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Try returns the snapshot that a change would make of a workspace. A file that moves leaves an empty one behind.
func Try(ctx context.Context, w *ambit.Workspace, change sema.Change) (*ambit.Workspace, error) {
	return w.With(ctx, textsAfter(change))
}

func textsAfter(change sema.Change) map[string]*source.File {
	texts := map[string]*source.File{}
	for _, f := range change.Files {
		texts[f.Before().Path] = source.New(f.Before().Path, "")
	}
	for _, f := range change.Files {
		after := f.After()
		texts[after.Path] = after
	}
	return texts
}

// CheckFiles returns the reason why a change cannot be made to its files, whatever it means.
func CheckFiles(change sema.Change) error {
	taken := map[string]bool{}
	for _, f := range change.Files {
		before, after := f.Before(), f.After()
		if before.Lossy {
			// Whoever applies the edits may decode the file otherwise, and then count its columns otherwise.
			return sema.Refuse(pointAt(before, before.Undecoded[0]), "this file is not valid in its encoding, so an edit could corrupt it; name the right one with --encoding")
		}
		if _, err := before.Encode(after.Text); err != nil {
			return sema.Refuse(pointAt(before, f.Edits[0].Start), "the encoding of this file lacks a character of the new text")
		}
		if taken[after.Path] || f.NewPath != "" && isTaken(f) {
			return sema.Refuse(source.Location{}, "%s exists already", filepath.Base(after.Path))
		}
		taken[after.Path] = true
	}
	return nil
}

// isTaken reports whether another file has the new path. On some file systems two spellings are one file.
func isTaken(f sema.FileChange) bool {
	there, err := os.Lstat(f.NewPath)
	if err != nil || f.File == nil {
		return err == nil
	}
	here, err := os.Lstat(f.File.Path)
	return err != nil || !os.SameFile(here, there)
}

// settle takes the generated files out of a proven change, and refuses it if any doubt is left.
func settle(w *ambit.Workspace, change sema.Change) (sema.Change, error) {
	change.Files = slices.DeleteFunc(slices.Clone(change.Files), func(f sema.FileChange) bool {
		generated := f.File != nil && isGenerated(w, f.File.Path)
		if generated {
			at := append(slices.Clip(f.Edits), diag.Edit{})[0].Start
			change.Doubts = append(change.Doubts, note(pointAt(f.File, at), "this file would have to change too, but it is generated"))
		}
		return generated
	})
	change.Doubts = onePerPlace(change.Doubts)
	if len(change.Doubts) > 0 {
		return sema.Change{}, &sema.Refusal{Reasons: change.Doubts, Forced: &change}
	}
	return change, nil
}

func onePerPlace(notes []diag.Note) []diag.Note {
	seen := map[place]bool{}
	return slices.DeleteFunc(notes, func(n diag.Note) bool {
		if n.File == nil {
			return false
		}
		at := place{n.File.Path, n.Start}
		defer func() { seen[at] = true }()
		return seen[at]
	})
}

func isGenerated(w *ambit.Workspace, path string) bool {
	program, _ := w.Program(path)
	guard, ok := program.(sema.Guard)
	return ok && guard.Generated(path)
}

func pointAt(file *source.File, at source.Pos) source.Location {
	return source.Location{File: file, Span: source.Span{Start: at, End: at}}
}

func note(at source.Location, format string, args ...any) diag.Note {
	return diag.Note{Location: at, Message: fmt.Sprintf(format, args...)}
}

// describe is a symbol's name after those of its owners.
func describe(s sema.Symbol) string {
	name := s.Name()
	if name == "" {
		name = s.Signature()
	}
	if owner := s.Owner(); owner != nil {
		return describe(owner) + "." + name
	}
	return name
}

func isType(s sema.Symbol) bool { return s.Kind().Group() == sema.Type.Group() }
