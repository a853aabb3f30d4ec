// Package plan is what the readers of build files answer in: the javac runs that a build would make.
package plan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Unit is one run of javac.
type Unit struct {
	Name, Dir, BuildFile string
	Coordinates          Coordinates
	Test                 bool
	// Main is the unit that this one tests or extends, or nil.
	Main *Unit
	// Roots are absolute, and need not exist.
	Roots []string
	// Includes and Excludes are Ant patterns for the files under a root that the build passes to javac.
	Includes, Excludes []string
	Compiler
	// BuildDir is the folder that the build writes into, such as "target". The roots in it are generated.
	BuildDir string
	// Classes is the folder that javac writes into. ForeignClasses are those of other compilers, where the layout
	// is not the usual one.
	Classes        string
	ForeignClasses []string
	// Generated are the roots that the build writes, wherever they lie.
	Generated []string
	// Succeeded tells that a project file describes the unit, and names no failure. RecordedAt is when sync saw it
	// compiled, if that is known.
	Succeeded  bool
	RecordedAt time.Time
	// Gaps tell what is in doubt about the unit itself.
	Gaps []Gap
	// Resolve works out the class path. It is safe for concurrent use.
	Resolve func(Detail) ClassPath
}

// Detail tells how a class path is to name its siblings.
type Detail uint8

// The details.
const (
	// Whole lists them all, in order.
	Whole Detail = iota
	// Abridged may leave some to Bundles, and then the order of those in bundles is not known. The rest is the same.
	Abridged
)

// ClassPath is what a Unit is compiled against.
type ClassPath struct {
	Siblings []*Unit
	Bundles  []*Bundle
	Jars     []Jar
	Missing  []Coordinates
	// Absent are those of them whose jars would be on the path, in order.
	Absent []Coordinates
	// Gaps tell what else is in doubt about the class path.
	Gaps []Gap
}

// Jar is an entry of a class path.
type Jar struct {
	Path string
	// Coordinates are empty for a jar from outside a repository.
	Coordinates Coordinates
	// Settled tells that the build uses this very jar, even if the versions of others are in doubt.
	Settled bool
	// Behind is how many of the absent jars come before it.
	Behind int
}

// Coordinates name a Maven artifact. The version is empty if it could not be worked out.
type Coordinates struct{ Group, Artifact, Version string }

func (c Coordinates) String() string {
	if c.Version == "" {
		return c.Group + ":" + c.Artifact
	}
	return c.Group + ":" + c.Artifact + ":" + c.Version
}

// InGradleCache names a file by its place in Gradle's cache, which has GROUP/ARTIFACT/VERSION/HASH/FILE.
func InGradleCache(path string) (Coordinates, bool) {
	_, cached, _ := strings.Cut(filepath.ToSlash(path), "/modules-2/files-2.1/")
	if parts := strings.Split(cached, "/"); len(parts) == 5 {
		return Coordinates{Group: parts[0], Artifact: parts[1], Version: parts[2]}, true
	}
	return Coordinates{}, false
}

// Resolve makes a path from a build file absolute. Either kind of slash may separate its names.
func Resolve(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Exists reports whether path names anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFile reports whether path names a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsDir reports whether path names a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Subfolders returns the paths of the folders in dir, sorted.
func Subfolders(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() {
			dirs = append(dirs, filepath.Join(dir, entry.Name()))
		}
	}
	return dirs
}

// FilesIn returns the paths of the files in dir whose names have an ending, sorted.
func FilesIn(dir, ending string) []string {
	entries, _ := os.ReadDir(dir)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && strings.HasSuffix(entry.Name(), ending) {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

// LooksLikeBackport guesses by its name whether a jar that is not on this machine has classes of a later JDK.
func LooksLikeBackport(c Coordinates) bool {
	return slices.ContainsFunc([]string{"jsr166", "backport", "stub"}, func(word string) bool { return strings.Contains(c.Artifact, word) })
}
