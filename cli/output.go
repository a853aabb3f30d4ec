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

// An outputKind is a sort of file that -o writes.
type outputKind struct {
	// name has its article, as in "a SCIP index".
	name string
	// starts tells a file of this kind by its first headSize bytes, or by all of a shorter one.
	starts func(head []byte) bool
}

const headSize = 16 << 10

// check refuses a file that holds anything else. A long job can ask before it starts; writeOutput asks again.
func (k outputKind) check(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err == nil && !k.starts(head) {
		err = fmt.Errorf("the file exists and is not %s; choose another name, or remove it first", k.name)
	}
	return cannotWrite(path, err)
}

// writeOutput writes the file that the user asked for, and replaces only one that is empty or of the same kind.
// A link, a device or a pipe is written through only if the user named it: a checkout could have one in place of
// the default, to have something else overwritten.
func writeOutput(path string, named bool, kind outputKind, write func(io.Writer) error) error {
	err := kind.check(path)
	if err != nil {
		return err
	}
	if info, absent := os.Stat(path); absent != nil || !named {
		err = replaceFile(path, write)
	} else if target, broken := filepath.EvalSymlinks(path); broken == nil && info.Mode().IsRegular() {
		err = replaceFile(target, write)
	} else {
		err = writeFile(path, 0, write)
	}
	return cannotWrite(path, err)
}

func cannotWrite(path string, err error) error {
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
