package project

import (
	"os"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/ambit/ambit/source"
)

// ignoreFile is one .gitignore, linked to those of the folders above. The nil ignoreFile ignores nothing.
type ignoreFile struct {
	dir      string
	patterns []gitignore.Pattern
	outer    *ignoreFile
}

// with returns the rules extended by those in a file, which apply under dir.
func (f *ignoreFile) with(dir, path string) *ignoreFile {
	file, err := source.Read(path, nil)
	if err != nil {
		return f
	}
	inner := &ignoreFile{dir: dir, outer: f}
	for line := range strings.FieldsFuncSeq(file.Text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if !strings.HasPrefix(line, "#") && strings.TrimSpace(line) != "" {
			// The library knows only Go's spelling of a negated class.
			inner.patterns = append(inner.patterns, gitignore.ParsePattern(strings.ReplaceAll(line, "[!", "[^"), nil))
		}
	}
	return inner
}

// ignores applies the last matching pattern of the innermost file that has one. Rules that ignore kept, a
// folder above path, do not count.
func (f *ignoreFile) ignores(path string, isDir bool, kept string) bool {
	for ; f != nil; f = f.outer {
		names := segments(path, f.dir)
		for _, pattern := range slices.Backward(f.patterns) {
			result := pattern.Match(names, isDir)
			if result == gitignore.NoMatch {
				continue
			}
			if len(kept) <= len(f.dir) || pattern.Match(segments(kept, f.dir), true) != gitignore.Exclude {
				return result == gitignore.Exclude
			}
		}
	}
	return false
}

// inheritedIgnores returns the rules that the Git repository around dir has for it. If they ignore dir itself,
// there are none: it was asked for by name.
func inheritedIgnores(dir string) *ignoreFile {
	above := slices.Collect(ancestors(dir))
	top := slices.IndexFunc(above, func(at string) bool { return exists(child(at, ".git")) })
	if top < 0 {
		return nil
	}
	var rules *ignoreFile
	rules = rules.with(above[top], child(above[top], strings.Join([]string{".git", "info", "exclude"}, separator)))
	for i := top; i > 0; i-- {
		rules = rules.with(above[i], child(above[i], ".gitignore"))
		if rules.ignores(above[i-1], true, "") {
			return nil
		}
	}
	return rules
}

// isPackageFolder reports whether an ignored folder with the name of a build's output is a Java package after
// all, as com/example/build is. It looks at the first source on the way down.
func isPackageFolder(dir, name string) bool {
	if !slices.Contains([]string{"build", "target", "out", "bin", "dist", "debug", "release", "log", "logs"}, name) {
		return false
	}
	for at, depth := dir, 0; at != "" && depth < 8; depth++ {
		entries, _ := os.ReadDir(at)
		next := ""
		for _, entry := range entries {
			path := child(at, entry.Name())
			if entry.Type().IsRegular() && strings.HasSuffix(path, ".java") {
				root, exact := rootOf(File{Path: path, Package: readPackage(path, nil, make([]byte, headSize))})
				return exact && len(root) < len(dir)
			}
			if entry.IsDir() && next == "" {
				next = path
			}
		}
		at = next
	}
	return false
}
