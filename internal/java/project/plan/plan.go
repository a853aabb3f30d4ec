// Package plan is what the readers of build files answer in: the javac runs that a build would make.
package plan

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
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
	// Generated are the roots that the build writes, wherever they lie.
	Generated []string
	// Gaps tell what is in doubt about the unit itself.
	Gaps []Gap
	// Resolve works out the class path. It is safe for concurrent use.
	Resolve func() ClassPath
}

// ClassPath is what a Unit is compiled against.
type ClassPath struct {
	Siblings []*Unit
	Jars     []Jar
	Missing  []Coordinates
	// Gaps tell what else is in doubt about the class path.
	Gaps []Gap
}

// Compiler holds the options of a javac run. Zero means that the build does not say.
type Compiler struct {
	// Release is --release: the language level and the API.
	Release int
	// Source is -source: the language level alone, with the API of whichever JDK runs the build.
	Source int
	// Toolchain is the version of the JDK that the build asks for. Without Release, it gives the API.
	Toolchain int
	// UnknownAPI tells that the API may be newer than that of the JDK at hand. Release and Toolchain override it.
	UnknownAPI bool
	// EncodingName is as the build or the user spelled it.
	EncodingName string
	// AddExports holds values such as "java.base/sun.nio.ch=ALL-UNNAMED", and AddReads such as "a=b".
	AddExports, AddReads []string
	AddModules           []string
	Preview              bool
	// Arguments are all that the build passes to javac in so many words, such as -Xlint:all and -Werror.
	Arguments []string
}

// ReadArguments takes the options that matter to a front end from javac's command line.
func (c *Compiler) ReadArguments(arguments []string) {
	c.Arguments = slices.Concat(c.Arguments, arguments)
	for i, argument := range arguments {
		option, value, joined := strings.Cut(argument, "=")
		if !joined && i+1 < len(arguments) {
			value = arguments[i+1]
		}
		switch option {
		case "--release":
			c.Release = Level(value)
		case "-source", "--source":
			c.Source = Level(value)
		case "-encoding":
			c.EncodingName = value
		case "--add-exports":
			c.AddExports = append(slices.Clip(c.AddExports), value)
		case "--add-reads":
			c.AddReads = append(slices.Clip(c.AddReads), value)
		case "--add-modules":
			c.AddModules = slices.Concat(c.AddModules, strings.Split(value, ","))
		case "--enable-preview":
			c.Preview = true
		}
	}
}

// Level reads a Java version such as "1.8" or "17.0". It is zero for anything else, and at least 8, the oldest
// that current compilers know.
func Level(version string) int {
	feature, _, _ := strings.Cut(strings.TrimPrefix(version, "1."), ".")
	if level, err := strconv.Atoi(feature); err == nil && level > 0 {
		return max(level, 8)
	}
	return 0
}

// Jar is an entry of a class path.
type Jar struct {
	Path string
	// Coordinates are empty for a jar from outside a repository.
	Coordinates Coordinates
}

// Coordinates name a Maven artifact. The version is empty if it could not be worked out.
type Coordinates struct{ Group, Artifact, Version string }

func (c Coordinates) String() string {
	if c.Version == "" {
		return c.Group + ":" + c.Artifact
	}
	return c.Group + ":" + c.Artifact + ":" + c.Version
}

// Resolve makes a path from a build file absolute. Either kind of slash may separate its names.
func Resolve(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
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
