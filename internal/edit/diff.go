package edit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

// Diff returns a change as a unified diff that "git apply" takes in a folder. Its lines have the files' own bytes,
// whatever their encoding. Within a Git repository, paths start at its top, as Git reads them.
func Diff(dir string, change sema.Change) (string, error) {
	base := diffBase(dir, change)
	label := func(prefix, path string) string {
		if relative, err := filepath.Rel(base, path); err == nil {
			path = relative
		}
		return quote(prefix + filepath.ToSlash(path))
	}
	var out strings.Builder
	for _, f := range change.Files {
		before, after, err := contents(f)
		if err != nil {
			return "", err
		}
		from, to := f.Before().Path, f.After().Path
		oldLabel, newLabel := label("a/", from), label("b/", to)
		fmt.Fprintf(&out, "diff --git %s %s\n", oldLabel, newLabel)
		if f.File == nil {
			oldLabel = "/dev/null"
			out.WriteString("new file mode 100644\n")
		} else if from != to {
			fmt.Fprintf(&out, "rename from %s\nrename to %s\n", label("", from), label("", to))
		}
		out.WriteString(udiff.Unified(oldLabel, newLabel, string(before), string(after)))
	}
	return out.String(), nil
}

// diffBase returns the top of the repository around a folder or, without one, the nearest folder that holds it and
// all the files.
func diffBase(dir string, change sema.Change) string {
	for above := dir; ; above = filepath.Dir(above) {
		if _, err := os.Stat(filepath.Join(above, ".git")); err == nil {
			dir = above
			break
		} else if filepath.Dir(above) == above {
			break
		}
	}
	for _, f := range change.Files {
		dir = holding(dir, f.Before().Path, f.NewPath)
	}
	return dir
}

// holding returns the nearest folder at or above dir that holds some paths.
func holding(dir string, paths ...string) string {
	for _, path := range paths {
		for path != "" && !ambit.Holds(dir, path) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
	return dir
}

// quote writes a path as Git does where it has unusual characters (see core.quotePath).
func quote(path string) string {
	if !strings.ContainsFunc(path, func(r rune) bool { return r <= ' ' || r == '"' || r == '\\' || r == 0x7f }) {
		return path
	}
	var out strings.Builder
	for _, b := range []byte(path) {
		if b < ' ' || b == '"' || b == '\\' || b == 0x7f {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}
