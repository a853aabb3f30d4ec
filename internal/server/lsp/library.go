package lsp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// isLibrary reports whether a file is one that a server has put in the cache folder.
func (s *server) isLibrary(path string) bool {
	return s.Cache != "" && path != "" && ambit.Holds(s.Cache, path)
}

// declaration returns where a symbol is declared, as a file that the client can open. Its File is nil if there is none.
func (v *snapshot) declaration(ctx context.Context, t ambit.Target) (sema.Declaration, error) {
	librarian, ok := t.Program.(sema.Librarian)
	if d := t.Declaration(); d.File != nil || !ok {
		return d, nil
	}
	text, err := librarian.Library(ctx, t.Symbol)
	if err != nil || text == nil {
		return sema.Declaration{}, err
	}
	if v.Cache == "" || !filepath.IsLocal(text.File.Path) {
		return sema.Declaration{}, errors.New("there is no place in the user's cache folder for " + text.File.Path)
	}
	d := text.Declaration
	d.File = source.New(filepath.Join(v.Cache, text.File.Path), text.File.Text)
	return d, store(d.File)
}

// store writes a read-only file in one step, since other servers may be writing or reading it.
func store(file *source.File) error {
	if isSaved(file) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file.Path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(file.Path), ".draft")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(file.Text)
	if err = errors.Join(err, draft.Chmod(0o444), draft.Close()); err != nil {
		return err
	}
	// On Windows the loser of a race cannot replace the winner's file.
	if err := os.Rename(draft.Name(), file.Path); err != nil && !isSaved(file) {
		return err
	}
	return nil
}

// libraryWorkspace reads a library's file as a program of its own, against the jars of the user's project.
func (v *snapshot) libraryWorkspace(ctx context.Context, path string) (*ambit.Workspace, error) {
	options := ambit.Options{Options: sema.Options{JDK: v.Options.JDK, Workers: v.Options.Workers}}
	if d, open := v.documents[path]; open {
		options.Overlay = map[string]string{path: d.file.Text}
	}
	for _, project := range v.projects(ctx) {
		for _, m := range project.Modules {
			for _, jar := range m.ClassPath {
				if !slices.Contains(options.ClassPath, jar) {
					options.ClassPath = append(options.ClassPath, jar)
				}
			}
		}
	}
	return ambit.Open(ctx, []string{path}, options)
}

func (v *snapshot) projects(ctx context.Context) []*sema.Project {
	if v.workspace == nil {
		return nil
	}
	projects, err := v.workspace.Projects(ctx)
	v.log(err)
	return projects
}

func isSaved(file *source.File) bool {
	info, err := os.Stat(file.Path)
	return err == nil && info.Size() == int64(len(file.Text))
}
