// Package since compares a workspace with a Git revision. It makes a second snapshot, with the revision's texts.
package since

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/disk"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Request names a revision, and the paths and options that a workspace is opened with.
type Request struct {
	Revision string
	Paths    []string
	Options  ambit.Options
	// Others asks for the changed files that are neither sources nor a part of the build too.
	Others bool
}

// Changes are how a workspace differs from a revision, uncommitted and untracked files included.
type Changes struct {
	Before, After *ambit.Workspace
	// Sources are the changed files that the workspace has or sees. Build are the changed build files and jars, for
	// which Before has no earlier version. All three lists are sorted.
	Sources, Build, Others []string

	// added are the sources that Before has as empty files, and deleted are those that After lacks.
	added, deleted []string
}

// Reading is a look at the repository, which goes on while the caller opens the workspace.
type Reading struct {
	Request
	history
	// present are the files on disk that Git does not ignore.
	present []string
	done    chan error
}

// Read starts to find out which files have changed.
func Read(ctx context.Context, request Request) *Reading {
	r := &Reading{Request: request, history: history{map[string]bool{}, map[string][]byte{}}, done: make(chan error, 1)}
	go func() {
		defer func() {
			if value := recover(); value != nil {
				r.done <- &ambit.InternalError{Path: request.Revision, Value: value}
			}
		}()
		r.done <- r.read(ctx)
	}()
	return r
}

func (r *Reading) read(ctx context.Context) (err error) {
	if r.Paths = slices.Clone(r.Paths); len(r.Paths) == 0 {
		r.Paths = []string{"."}
	}
	var tops []string
	for i := range r.Paths {
		if r.Paths[i], err = filepath.Abs(r.Paths[i]); err != nil {
			return err
		}
		top, err := topOf(r.Paths[i])
		if err != nil {
			return err
		}
		tops = append(tops, top)
	}
	slices.Sort(tops)
	suffixes := append(disk.Suffixes(r.Options), ".jar")
	if r.Others {
		suffixes = []string{""}
	}
	wanted := func(path string) bool {
		return slices.Contains(r.Paths, path) || slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
	}
	for _, top := range slices.Compact(slices.Clone(tops)) {
		if err := r.compare(ctx, top, r.Revision, wanted); err != nil {
			return err
		}
	}
	r.present, _, err = project.Walk(ctx, slices.Compact(tops), suffixes...)
	return err
}

// Compare waits for the reading, and returns how a workspace differs. It may be called once.
func (r *Reading) Compare(ctx context.Context, w *ambit.Workspace) (*Changes, error) {
	if err := <-r.done; err != nil {
		return nil, err
	}
	changed := slices.Collect(maps.Keys(r.old))
	for _, path := range slices.Concat(r.present, w.Files()) {
		if !r.tracked[path] {
			changed = append(changed, path)
		}
	}
	slices.Sort(changed)
	c, texts := &Changes{After: w}, map[string]*source.File{}
	for _, path := range slices.Compact(changed) {
		switch {
		case disk.IsBuildFile(path) || filepath.Ext(path) == ".jar":
			c.Build = append(c.Build, path)
		case w.Language(path) == nil:
			c.Others = append(c.Others, path)
		case r.isSeen(w, path):
			c.Sources, texts[path] = append(c.Sources, path), r.oldText(w, path)
			if !r.tracked[path] {
				c.added = append(c.added, path)
			} else if _, err := os.Stat(path); err != nil {
				c.deleted = append(c.deleted, path)
			}
		}
	}
	var err error
	c.Before, err = w.With(ctx, texts)
	return c, err
}

// isSeen leaves out the sources of the repository that belong to other programs.
func (r *Reading) isSeen(w *ambit.Workspace, path string) bool {
	if slices.ContainsFunc(r.Paths, func(root string) bool { return ambit.Holds(root, path) }) {
		return true
	}
	program, err := w.Program(path)
	if _, shares := program.(sema.Interdependent); err != nil || !shares {
		return false
	}
	_, err = os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) {
		_, err = program.Source(path)
	}
	// A file that is gone may have taken its source root with it.
	return err == nil || errors.Is(err, fs.ErrNotExist)
}

// oldText is empty for a file that did not exist, or could not have been read.
func (r *Reading) oldText(w *ambit.Workspace, path string) *source.File {
	var file *source.File
	program, _ := w.Program(path)
	if decoder, ok := program.(sema.Decoder); ok {
		file, _ = decoder.Decode(path, r.old[path])
	} else if encoding, err := source.EncodingNamed(r.Options.Encoding); err == nil {
		file, _ = source.Decode(path, r.old[path], encoding)
	}
	if file == nil {
		return source.New(path, "")
	}
	return file
}

// Want returns what to ask of the analyses of the affected files.
func Want(affected []string) sema.Want {
	const few = 32
	if len(affected) <= few {
		return sema.WantAlone
	}
	return 0
}

// Affected returns the workspace's files whose diagnostics may differ from the revision's.
func (c *Changes) Affected(ctx context.Context) ([]string, error) {
	if len(c.Build) > 0 {
		return c.After.Files(), nil
	}
	impact, err := c.After.Affected(ctx, c.Before, c.Sources)
	return slices.DeleteFunc(impact.Files, func(path string) bool {
		_, listed := slices.BinarySearch(c.After.Files(), path)
		return !listed
	}), err
}
