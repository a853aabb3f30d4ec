package projectfile

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Digest returns a hash of a file, or of the names and contents of the files in a folder. It is empty for a path
// that does not exist, so that a build file which appears later is noticed too.
func Digest(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return ""
	}
	hash := sha256.New()
	_ = filepath.WalkDir(target, func(inside string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		if inside != target {
			_, _ = fmt.Fprintf(hash, "\x00%s\x00", filepath.ToSlash(inside[len(target):]))
		}
		if file, err := os.Open(inside); err == nil {
			_, _ = io.Copy(hash, file) // What cannot be read changes the hash.
			_ = file.Close()
		}
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil))
}

// Changed returns an input that is no longer as it was, or "" if the file is up to date.
func (f *File) Changed() string {
	for _, path := range slices.Sorted(maps.Keys(f.Inputs)) {
		if Digest(path) != f.Inputs[path] {
			return path
		}
	}
	return ""
}
