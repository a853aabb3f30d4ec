package edit

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/ambit/ambit"
)

// journalName is the file that exists while a change is being written. It also keeps a second writer out.
const journalName = ".ambit-journal"

// A journal says what a write is about to do, so that it can be undone from any point.
type journal struct {
	root    string
	Process int
	// Token is a part of the name of each temporary file.
	Token string
	Steps []step
}

// A step replaces, moves or creates one file. Its paths are relative to the root, and From is empty for a new file.
type step struct {
	From, To       string
	OldSum, NewSum string
	before, after  []byte
	mode           fs.FileMode
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (j *journal) path(relative string) string { return filepath.Join(j.root, relative) }

func (j *journal) beside(relative string, i int, suffix string) string {
	return filepath.Join(filepath.Dir(j.path(relative)), fmt.Sprintf(".ambit-%s-%d.%s", j.Token, i, suffix))
}

func (j *journal) staged(i int) string { return j.beside(j.Steps[i].To, i, "new") }
func (j *journal) backup(i int) string { return j.beside(j.Steps[i].From, i, "old") }

func (j *journal) save() error {
	data, err := json.Marshal(j)
	if err == nil {
		err = create(j.path(journalName), data, 0o666)
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s shows that another change is being written, or was interrupted", j.path(journalName))
	}
	return err
}

// sumOf is "" for a file that cannot be read.
func (j *journal) sumOf(relative string) string {
	data, err := os.ReadFile(j.path(relative))
	if err != nil {
		return ""
	}
	return sum(data)
}

// undo puts the old files back. It leaves alone one that somebody else has changed.
func (j *journal) undo() error {
	var kept error
	for i, s := range slices.Backward(j.Steps) {
		_, err := os.Lstat(j.staged(i))
		isPlaced := err != nil && j.sumOf(s.To) == s.NewSum
		if isPlaced && s.To != s.From {
			if err := os.Remove(j.path(s.To)); err != nil {
				return err
			}
		}
		if _, absent := os.Lstat(j.backup(i)); absent != nil || s.From == "" {
			continue
		}
		switch now := j.sumOf(s.From); {
		case now == "" || isPlaced && now == s.NewSum:
			if err := os.Rename(j.backup(i), j.path(s.From)); err != nil {
				return err
			}
		case now != s.OldSum && err != nil:
			earlier := j.path(s.From) + ".before-ambit"
			kept = errors.Join(kept, os.Rename(j.backup(i), earlier), fmt.Errorf("%s has been changed since; its text before the edit is in %s", j.path(s.From), earlier))
		}
	}
	return errors.Join(kept, j.finish())
}

// finish removes the journal, which makes the files' state final, and then what else the write has left over.
func (j *journal) finish() error {
	if err := os.Remove(j.path(journalName)); err != nil {
		return err
	}
	for i, s := range j.Steps {
		// What is gone already, and a folder that is not empty, give errors that mean nothing.
		_, _ = os.Remove(j.staged(i)), os.Remove(j.backup(i))
		for _, path := range []string{s.From, s.To} {
			for dir := filepath.Dir(path); dir != "." && os.Remove(j.path(dir)) == nil; {
				dir = filepath.Dir(dir)
			}
		}
	}
	return nil
}

// Interrupted reports whether a write under a folder has begun and not ended.
func Interrupted(root string) bool {
	_, err := os.Lstat(filepath.Join(root, journalName))
	return err == nil
}

// Recover undoes the write under a folder whose process died before it was done.
func Recover(root string) error {
	j := new(journal)
	var err error
	if j.root, err = resolve(root); err != nil {
		return err
	}
	data, err := os.ReadFile(j.path(journalName))
	switch {
	case err != nil:
		return err
	case json.Unmarshal(data, j) != nil:
		// No file is touched until the journal is whole.
		return os.Remove(j.path(journalName))
	case isRunning(j.Process):
		return fmt.Errorf("process %d is writing a change under %s", j.Process, root)
	case !j.isSound():
		return fmt.Errorf("%s names files that ambit would not write; look at it, and delete it", j.path(journalName))
	}
	return j.undo()
}

// isSound keeps a journal that came with a checkout from reaching anything but the checkout's sources.
func (j *journal) isSound() bool {
	isSource := func(relative string) bool {
		resolved, err := j.within(j.path(relative))
		return err == nil && resolved == relative && ambit.LanguageOf(relative) != nil
	}
	return !strings.ContainsAny(j.Token, `/\`) &&
		!slices.ContainsFunc(j.Steps, func(s step) bool { return !isSource(s.To) || s.From != "" && !isSource(s.From) })
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && pid != os.Getpid() && (runtime.GOOS == "windows" || !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone))
}
