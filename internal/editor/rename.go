package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// FileEdit is what changes in one file.
type FileEdit struct {
	File *source.File
	// Edits are sorted, and do not overlap.
	Edits []diag.Edit
	// NewPath is set if the file gets a new name.
	NewPath string
}

// Result returns the file as it is after the edits.
func (f FileEdit) Result() *source.File {
	var text strings.Builder
	var done source.Pos
	for _, e := range f.Edits {
		text.WriteString(f.File.Text[done:e.Start] + e.Text)
		done = e.End
	}
	return source.New(cmp.Or(f.NewPath, f.File.Path), text.String()+f.File.Text[done:])
}

// CanRename returns the reason, if it is plain without a search, why a name cannot be changed.
func CanRename(name Name) error {
	t := name.Target
	switch {
	case name.Usage&sema.Keyword != 0:
		return errors.New("this is a keyword, not a name")
	case t.Kind() == sema.Package || t.Kind() == sema.Module:
		return fmt.Errorf("a %s cannot be renamed", t.Kind())
	case t.Declaration().File == nil:
		return fmt.Errorf("%s is not declared in this workspace", QualifiedName(t.Symbol))
	}
	return nil
}

// Rename returns the edits that give the symbol at a position a new name, together with all that must be spelled like
// it. It tries them on a copy of the workspace, and gives the reason instead if the program would change its meaning.
func Rename(ctx context.Context, w *ambit.Workspace, path string, at source.Pos, newName string) ([]FileEdit, error) {
	name, err := NameAt(ctx, w, path, at)
	if errors.Is(err, ambit.ErrNoMatch) {
		return nil, errors.New("there is no name here whose meaning is known")
	} else if err != nil {
		return nil, err
	}
	if err := CanRename(name); err != nil || newName == name.Target.Name() {
		return nil, err
	}
	tokens, faults := w.Language(path).Tokens(source.New(path, newName), sema.Options{})
	if len(faults) > 0 || len(tokens) != 1 || tokens[0].Kind != "identifier" || int(tokens[0].End-tokens[0].Start) != len(newName) ||
		strings.Contains(newName, `\`) {
		return nil, fmt.Errorf("%q is not a valid name", newName)
	}
	f, err := findFamily(ctx, w, name.Target)
	if err == nil {
		err = f.check(w)
	}
	if err != nil {
		return nil, err
	}
	edits, err := f.edits(ctx, newName)
	if err == nil {
		err = verify(ctx, w, f, edits, newName)
	}
	if err != nil {
		return nil, err
	}
	return edits, nil
}

func (f *family) edits(ctx context.Context, newName string) ([]FileEdit, error) {
	var all []FileEdit
	for _, file := range f.files {
		edit := FileEdit{File: file.File}
		for rest := file.named; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Span == rest[0].Span {
				n++
			}
			change, err := f.editOf(ctx, file.File, rest[:n], newName)
			if err != nil {
				return nil, err
			}
			edit.Edits, rest = append(edit.Edits, change...), rest[n:]
		}
		if len(edit.Edits) == 0 {
			continue
		}
		slices.SortStableFunc(edit.Edits, func(a, b diag.Edit) int { return cmp.Compare(a.Start, b.Start) })
		for _, s := range f.symbols {
			if f.renamer != nil && s.Declaration().File.Path == file.Path {
				edit.NewPath = cmp.Or(f.renamer.RenamedFile(s, newName), edit.NewPath)
			}
		}
		if edit.NewPath != "" && isOtherFile(edit.NewPath, file.Path) {
			return nil, fmt.Errorf("%s exists already", filepath.Base(edit.NewPath))
		}
		all = append(all, edit)
	}
	return all, nil
}

// editOf returns the change, if any, for all the meanings of one name.
func (f *family) editOf(ctx context.Context, file *source.File, meanings []sema.Occurrence, newName string) ([]diag.Edit, error) {
	first := meanings[0]
	stays := func(o sema.Occurrence) bool { return !f.has(o.Symbol) }
	moves := func(o sema.Occurrence) bool { return f.has(o.Symbol) }
	switch {
	case first.Usage&sema.InImport != 0 && f.renamer != nil && slices.ContainsFunc(meanings, stays) && slices.ContainsFunc(meanings, moves):
		edit, err := f.renamer.CopyImport(ctx, file.Path, first.Span, newName)
		return []diag.Edit{edit}, err
	case moves(first):
		return []diag.Edit{{Span: first.Span, Text: newName}}, nil
	}
	return nil, nil
}

// isOtherFile reports whether a path is taken. On some file systems two spellings are one file.
func isOtherFile(path, own string) bool {
	there, err := os.Stat(path)
	if err != nil {
		return false
	}
	here, err := os.Stat(own)
	return err != nil || !os.SameFile(here, there)
}

func place(file *source.File, at source.Pos) string {
	p := file.Position(at)
	return fmt.Sprintf("%s:%d:%d", filepath.Base(file.Path), p.Line, p.Column)
}
