package ambit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// discover lists the source files among and under the workspace's paths, sorted, those of the overlay included.
func (w *Workspace) discover(ctx context.Context, overlay map[string]*source.File) (files []string, err error) {
	var folders, extensions []string
	for _, path := range w.paths {
		if overlay[path] == nil {
			info, err := os.Stat(path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
			}
			if info.IsDir() {
				folders = append(folders, path)
				continue
			}
		}
		if w.Language(path) == nil {
			return nil, fmt.Errorf("%s: its extension names no language; choose one with --lang", path)
		}
		files = append(files, path)
	}
	for path := range overlay {
		if w.Language(path) != nil && slices.ContainsFunc(folders, func(folder string) bool { return Holds(folder, path) }) {
			files = append(files, path)
		}
	}
	for _, language := range w.languages() {
		extensions = append(extensions, language.Extension())
	}
	found, problems, err := project.Walk(ctx, folders, extensions...)
	for _, p := range problems {
		// A link that closes a cycle hides no file, unlike a folder that cannot be read.
		w.problems = append(w.problems, sema.Problem{Path: p.Path, Message: p.Message, Broken: !isLink(p.Path)})
	}
	files = append(files, found...)
	slices.Sort(files)
	return slices.Compact(files), err
}

// Holds reports whether path is root, or lies under it.
func Holds(root, path string) bool {
	relative, err := filepath.Rel(absolute(root), absolute(path))
	return err == nil && filepath.IsLocal(relative)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&os.ModeSymlink != 0
}
