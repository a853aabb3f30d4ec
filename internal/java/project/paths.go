package project

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const separator = string(filepath.Separator)

// parent is filepath.Dir for a path that is already clean, which is several times faster.
func parent(path string) string {
	if i := strings.LastIndexByte(path, filepath.Separator); i > len(filepath.VolumeName(path)) {
		return path[:i]
	}
	return filepath.Dir(path)
}

// ancestors yields path and then each folder above it.
func ancestors(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := path; yield(at) && parent(at) != at; {
			at = parent(at)
		}
	}
}

// within reports whether path is dir or lies under it.
func within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == filepath.Separator || strings.HasSuffix(dir, separator))
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(path, dir) })
}

// child is filepath.Join for a clean folder and a plain name.
func child(dir, name string) string { return strings.TrimSuffix(dir, separator) + separator + name }

// segments splits the part of path that lies under dir.
func segments(path, dir string) []string { return appendSegments(nil, path, dir) }

// usualDepth is room enough for the segments of nearly every path.
const usualDepth = 24

func appendSegments(names []string, path, dir string) []string {
	for rest := strings.TrimPrefix(path[len(dir):], separator); rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, separator)
		names = append(names, name)
	}
	return names
}

func isModuleInfo(path string) bool { return strings.HasSuffix(path, separator+"module-info.java") }

// isShared reports whether dir holds unrelated things, so that it is never taken for a project's folder.
func isShared(dir string) bool {
	home, _ := os.UserHomeDir()
	return dir == home || dir == filepath.Clean(os.TempDir()) || parent(dir) == dir
}
