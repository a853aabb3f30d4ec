package plan

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/project/javacargs"
)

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
	// Patched is the Java module that --patch-module makes the sources a part of.
	Patched string
	// Proc is the value of -proc: "none", "only" or "full". Processors are the classes that -processor names.
	Proc       string
	Processors []string
	// ProcessorPath is where annotation processors are found. If it is nil, that is the class path.
	ProcessorPath []string
	// Arguments are all that the build passes to javac in so many words, such as -Xlint:all and -Werror.
	Arguments []string
}

// ReadArguments takes the options that matter to a front end from javac's command line.
func (c *Compiler) ReadArguments(words []string) {
	c.Arguments = slices.Concat(c.Arguments, words)
	for _, argument := range javacargs.Split(words) {
		switch value := argument.Value; argument.Name {
		case "--release":
			c.Release = Level(value)
		case "--source":
			c.Source = Level(value)
		case "-encoding":
			c.EncodingName = value
		case "--add-exports":
			c.AddExports = append(slices.Clip(c.AddExports), value)
		case "--add-reads":
			c.AddReads = append(slices.Clip(c.AddReads), value)
		case "--add-modules":
			c.AddModules = slices.Concat(c.AddModules, strings.Split(value, ","))
		case "--patch-module":
			c.Patched, _, _ = strings.Cut(value, "=")
		case "--enable-preview":
			c.Preview = true
		case "-proc":
			c.Proc = value
		case "-processor":
			c.Processors = strings.Split(value, ",")
		case "--processor-path", "--processor-module-path":
			c.ProcessorPath = append([]string{}, filepath.SplitList(value)...)
		}
	}
}

// ArgumentGaps tells what a build file's arguments for javac put in doubt. Those that name files do, since the
// readers of build files take sources and jars from the build's model alone.
func ArgumentGaps(words []string, path string, line int) []Gap {
	var gaps []Gap
	for _, argument := range javacargs.Split(words) {
		var affects Aspect
		switch argument.Name {
		case "--class-path", "--module-path", "--processor-path", "--processor-module-path":
			affects = Sources | Resolution | Options
		case "--source-path", "--module-source-path", "--patch-module", "-s":
			affects = Sources | Options
		case "--system":
			affects = Release | Libraries
		case "-Xplugin":
			if argument.Effect == javacargs.Unknown {
				affects = Sources | Verdict
			}
		case "-XD":
			if argument.Effect == javacargs.Unknown {
				affects = Options
			}
		case "":
			if strings.HasPrefix(argument.Value, "@") || strings.HasSuffix(argument.Value, ".java") {
				affects = Anything
			}
		default:
			// Error Prone's own flags follow its name, in one argument that some builds split.
			if argument.Effect == javacargs.Unknown && !strings.HasPrefix(argument.Name, "-Xep") {
				affects = Anything
			}
		}
		if affects != 0 {
			gaps = append(gaps, Gap{Affects: affects, Reason: "javac's argument " + argument.Words[0] + " is not followed", Path: path, Line: line})
		}
	}
	return gaps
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
