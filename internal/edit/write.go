package edit

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Write applies a change to files under a folder: to all of them, or to none. It refuses if one has changed since it
// was read.
//
// It first saves a journal in that folder, and each file's old and new contents beside the file. Only then does it put
// the new files in place, which needs no more room. If it fails or the context ends, it puts the old ones back. If the
// process dies, [Recover] does.
func Write(ctx context.Context, root string, change sema.Change) error {
	j, err := plan(root, change)
	if err != nil || len(j.Steps) == 0 {
		return err
	}
	if err := j.save(); err != nil {
		return err
	}
	if err := j.run(ctx); err != nil {
		return errors.Join(err, j.undo())
	}
	return j.finish()
}

// contents returns the bytes of a file before and after a change.
func contents(f sema.FileChange) (before, after []byte, err error) {
	if before, err = f.Before().Encode(f.Before().Text); err == nil {
		after, err = f.Before().Encode(f.After().Text)
	}
	return before, after, err
}

func plan(root string, change sema.Change) (j *journal, err error) {
	if err := CheckFiles(change); err != nil {
		return nil, err
	}
	j = &journal{Process: os.Getpid(), Token: rand.Text()}
	if j.root, err = resolve(root); err != nil {
		return nil, err
	}
	for _, f := range change.Files {
		s := step{mode: 0o666}
		if s.before, s.after, err = contents(f); err != nil {
			return nil, err
		}
		s.OldSum, s.NewSum = sum(s.before), sum(s.after)
		if s.To, err = j.within(cmp.Or(f.NewPath, f.Before().Path)); err != nil {
			return nil, err
		}
		if f.File != nil {
			if s.From, err = j.within(f.File.Path); err != nil {
				return nil, err
			}
			if s.mode, err = modeOf(f); err != nil {
				return nil, err
			}
		}
		if err := j.checkUnchanged(s); err != nil {
			return nil, err
		}
		j.Steps = append(j.Steps, s)
	}
	return j, nil
}

// modeOf returns the permissions of a file that may be changed.
func modeOf(f sema.FileChange) (fs.FileMode, error) {
	if link, err := os.Lstat(f.File.Path); err == nil && link.Mode()&fs.ModeSymlink != 0 && f.NewPath != "" {
		return 0, sema.Refuse(source.Location{}, "%s would have to move, but it is a symbolic link", f.File.Path)
	}
	info, err := os.Stat(f.File.Path)
	switch {
	case err != nil:
		return 0, err
	case info.Mode()&0o222 == 0:
		return 0, sema.Refuse(source.Location{}, "%s is read-only", f.File.Path)
	}
	return info.Mode().Perm(), nil
}

// resolve follows the symbolic links in as much of a path as exists.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) != path {
		resolved, err = resolve(filepath.Dir(path))
		resolved = filepath.Join(resolved, filepath.Base(path))
	}
	return resolved, err
}

// within returns where a file really is, relative to the root.
func (j *journal) within(path string) (string, error) {
	resolved, err := resolve(path)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(j.root, resolved)
	if err != nil || !filepath.IsLocal(relative) {
		return "", sema.Refuse(source.Location{}, "%s would have to change, but it lies outside %s", resolved, j.root)
	}
	return relative, nil
}

func (j *journal) checkUnchanged(s step) error {
	if s.From == "" {
		return nil
	}
	data, err := os.ReadFile(j.path(s.From))
	if err == nil && !bytes.Equal(data, s.before) {
		return sema.Refuse(source.Location{}, "%s has changed since it was read, or cannot be saved again byte for byte", j.path(s.From))
	}
	return err
}

func (j *journal) run(ctx context.Context) error {
	for i, s := range j.Steps {
		if err := cmp.Or(ctx.Err(), j.stage(i, s)); err != nil {
			return fmt.Errorf("cannot write %s: %w", j.path(s.To), cmp.Or(errors.Unwrap(err), err))
		}
	}
	for i, s := range j.Steps {
		if err := cmp.Or(ctx.Err(), j.checkUnchanged(s)); err != nil {
			return err
		}
		if s.From != "" && s.From != s.To {
			if err := os.Remove(j.path(s.From)); err != nil {
				return err
			}
		}
		if _, err := os.Lstat(j.path(s.To)); err == nil && s.From != s.To {
			return sema.Refuse(source.Location{}, "%s exists already", j.path(s.To))
		}
		if err := os.Rename(j.staged(i), j.path(s.To)); err != nil {
			return err
		}
	}
	return nil
}

func (j *journal) stage(i int, s step) error {
	if err := os.MkdirAll(filepath.Dir(j.path(s.To)), 0o777); err != nil {
		return err
	}
	if err := create(j.staged(i), s.after, s.mode); err != nil || s.From == "" {
		return err
	}
	if err := create(j.backup(i), s.before, s.mode); err != nil {
		return err
	}
	// The umask has taken its share.
	return errors.Join(os.Chmod(j.staged(i), s.mode), os.Chmod(j.backup(i), s.mode))
}

// create makes a new file, and waits until it is on the disk. It leaves no part of one behind.
func create(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path) // The first error is the one to tell.
	}
	return err
}
