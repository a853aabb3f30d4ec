package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/javacargs"
)

// javacFlag is the hidden option that carries one word of javac's command line to the Java front end.
const javacFlag = "javac"

// ownOptions gives ambit's name for each option that it shares with javac.
var ownOptions = map[string]string{
	"--class-path": "--classpath", "-encoding": "--encoding", "--system": "--jdk",
	"--release": "--release", "--add-exports": "--add-exports", "--add-modules": "--add-modules",
}

// translateJavac spells javac's options so that the parser of ambit's own takes them.
func translateJavac(words []string) ([]string, error) {
	arguments := javacargs.Split(words)
	// "-h" asks for help, except on javac's command line, which names the folder for classes too.
	compiles := slices.ContainsFunc(arguments, func(a javacargs.Argument) bool { return a.Name == "-d" })
	translated := []string{}
	for _, a := range arguments {
		name, value, joined := strings.Cut(a.Words[0], "=")
		switch own := ownOptions[a.Name]; {
		case joined && (name == "-cp" || name == "-classpath" || name == "-encoding"):
			translated = append(translated, ownOptions[javacargs.First([]string{name}).Name], value)
		case !a.Documented, a.Name == "-h" && !compiles:
			translated = append(translated, a.Words...)
		case a.Lacking:
			return nil, fmt.Errorf("%s needs a value", a.Words[0])
		case a.Name == "--system" && a.Value == "none":
		case own != "":
			translated = append(translated, own+"="+a.Value)
		default:
			for _, word := range a.Words {
				translated = append(translated, "--"+javacFlag+"="+word)
			}
		}
	}
	return translated, nil
}
