package cli

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// writeOutput writes the file that the user asked for. Where that is a link, a device or a pipe, the user must have
// named it: a checkout could have one in place of the default, to have something else overwritten.
func writeOutput(path string, named bool, write func(io.Writer) error) (err error) {
	if info, absent := os.Stat(path); absent != nil || !named {
		err = replaceFile(path, write)
	} else if target, broken := filepath.EvalSymlinks(path); broken == nil && info.Mode().IsRegular() {
		err = replaceFile(target, write)
	} else {
		err = writeFile(path, 0, write)
	}
	if err == nil {
		return nil
	}
	// The user knows nothing of the temporary file that such an error names.
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// replaceFile gives a file new contents. Readers see all of the old or all of the new, and a failure keeps the old.
func replaceFile(path string, write func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), ".ambit-"+rand.Text())
	defer os.Remove(temporary)
	if err := writeFile(temporary, os.O_CREATE|os.O_EXCL, write); err != nil {
		return err
	}
	if old, err := os.Lstat(path); err == nil && old.Mode().IsRegular() {
		if err := os.Chmod(temporary, old.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(temporary, path)
}

func writeFile(path string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(file, 256<<10)
	return cmp.Or(write(buffer), buffer.Flush(), file.Close())
}
