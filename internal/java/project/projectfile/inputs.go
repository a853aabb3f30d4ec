package projectfile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// An input may hold this much, far more than any build's logic. A file could name a whole disk.
const maxInputFiles, maxInputBytes = 20_000, 256 << 20

// tooLarge is the digest of an input past those limits. It never counts as unchanged.
const tooLarge = "too large"

// Digest returns a hash of a file, or of the names and contents of the files in a folder. It is empty for a path
// that does not exist, so that a build file which appears later is noticed too.
func Digest(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return ""
	}
	hash, files, bytes := sha256.New(), 0, int64(0)
	err = filepath.WalkDir(target, func(inside string, entry fs.DirEntry, err error) error {
		if files++; files > maxInputFiles {
			return errors.New(tooLarge)
		}
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		if inside != target {
			_, _ = fmt.Fprintf(hash, "\x00%s\x00", filepath.ToSlash(inside[len(target):]))
		}
		// What cannot be read changes the hash, by being absent from it.
		info, err := entry.Info()
		if err != nil {
			return nil
		}
		if bytes += info.Size(); bytes > maxInputBytes {
			return errors.New(tooLarge)
		}
		if file, err := os.Open(inside); err == nil {
			_, _ = io.CopyN(hash, file, info.Size())
			_ = file.Close()
		}
		return nil
	})
	if err != nil {
		return tooLarge
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Changed returns an input that is no longer as it was, or "" if the file is up to date.
func (f *File) Changed() string {
	for _, path := range slices.Sorted(maps.Keys(f.Inputs)) {
		if digest := Digest(path); digest != f.Inputs[path] || digest == tooLarge {
			return path
		}
	}
	return ""
}
