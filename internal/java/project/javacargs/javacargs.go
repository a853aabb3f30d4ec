// Package javacargs splits javac's command line into options and operands. It knows how each option is spelled,
// and leaves what an option means to its callers.
package javacargs

import "strings"

// Effect tells what an option can do to the verdict on a program.
type Effect uint8

// The effects.
const (
	// Unknown is that of an option that javac does not document, or whose work ambit cannot follow.
	Unknown Effect = iota
	// Checking options change what compiles, or what is warned of, and ambit follows them.
	Checking
	// None is that of an option that concerns only the output, or how javac itself runs.
	None
)

// Argument is an option with its value or, if Name is empty, an operand such as a source file.
type Argument struct {
	// Name is the option's main spelling: "--class-path" for "-cp", and "-Xlint" for "-Xlint:all".
	Name, Value string
	Effect      Effect
	// Words is the argument as it was written.
	Words []string
	// Documented tells that javac has such an option, and Lacking that its value is missing.
	Documented, Lacking bool
}

// form is how an option takes its value.
type form uint8

const (
	bare     form = iota
	separate      // "-d out", and for a name with two dashes also "--release=17"
	colon         // "-Xlint:all", or none at all
	glued         // "-Akey=value"
)

type option struct {
	// spellings has the main one first.
	spellings string
	form      form
	effect    Effect
}

var options = []option{
	{"--release", separate, Checking},
	{"--source -source", separate, Checking},
	{"--enable-preview", bare, Checking},
	{"-encoding", separate, Checking},
	{"--class-path -classpath -cp", separate, Checking},
	{"--source-path -sourcepath", separate, Checking},
	{"--module-path -p", separate, Checking},
	{"--module-source-path", separate, Checking},
	{"--module -m", separate, Checking},
	{"--patch-module", separate, Checking},
	{"--add-modules", separate, Checking},
	{"--add-exports", separate, Checking},
	{"--add-reads", separate, Checking},
	{"--system", separate, Checking},
	{"-proc", colon, Checking},
	{"-processor", separate, Checking},
	{"--processor-path -processorpath", separate, Checking},
	{"--processor-module-path", separate, Checking},
	{"-s", separate, Checking},
	{"-Xlint", colon, Checking},
	{"-deprecation", bare, Checking},
	{"-nowarn", bare, Checking},
	{"-Werror", colon, Checking},

	{"--boot-class-path -bootclasspath", separate, Unknown},
	{"-Xbootclasspath", colon, Unknown},
	{"-Xbootclasspath/a", colon, Unknown},
	{"-Xbootclasspath/p", colon, Unknown},
	{"-endorseddirs", separate, Unknown},
	{"-extdirs", separate, Unknown},
	{"-Djava.endorsed.dirs=", glued, Unknown},
	{"-Djava.ext.dirs=", glued, Unknown},
	{"--upgrade-module-path", separate, Unknown},
	{"-Xplugin", colon, Unknown},
	{"-XD", glued, Unknown},

	// The first four can only add errors, which ambit then misses; they make none of its own false.
	{"--limit-modules", separate, None},
	{"-profile", separate, None},
	{"-Xdoclint", colon, None},
	{"-Xdoclint/package", colon, None},
	{"--doclint-format", separate, None},
	{"--target -target", separate, None},
	{"-d", separate, None},
	{"-h", separate, None},
	{"-g", colon, None},
	{"-implicit", colon, None},
	{"-parameters", bare, None},
	{"-verbose", bare, None},
	{"--module-version", separate, None},
	{"--add-opens", separate, None},
	{"--default-module-for-created-files", separate, None},
	{"--disable-line-doc-comments", bare, None},
	{"--should-stop", separate, None},
	{"--diags", separate, None},
	{"-Xdiags", colon, None},
	{"-Xmaxerrs", separate, None},
	{"-Xmaxwarns", separate, None},
	{"-Xpkginfo", colon, None},
	{"-Xprefer", colon, None},
	{"-XprintProcessorInfo", bare, None},
	{"-XprintRounds", bare, None},
	{"-Xstdout", separate, None},
	// Maven passes this for <optimize>, and javac takes it without effect.
	{"-O", bare, None},
	{"-A", glued, None},
	{"-J", glued, None},
}

// harmless are the beginnings of the plugins and hidden options that builds commonly pass, and that declare nothing.
var harmless = []string{
	"-Xplugin:ErrorProne", "-Xplugin:semanticdb", "-XDcompilePolicy=", "-XDshould-stop", "-XDshouldStop",
	"-XDuseUnsharedTable", "-XDaddTypeAnnotationsToSymbol", "-XDstringConcat", "-XDrawDiagnostics", "-XDdev",
}

// Split reads a command line whose @files are already expanded.
func Split(words []string) []Argument {
	var arguments []Argument
	for len(words) > 0 {
		argument := First(words)
		arguments, words = append(arguments, argument), words[len(argument.Words):]
	}
	return arguments
}

// First reads the argument with which some words begin. There must be one.
func First(words []string) Argument {
	word := words[0]
	if !strings.HasPrefix(word, "-") {
		return Argument{Value: word, Effect: None, Words: words[:1]}
	}
	for _, o := range options {
		for spelling := range strings.FieldsSeq(o.spellings) {
			if argument, ok := o.read(spelling, words); ok {
				return argument
			}
		}
	}
	return Argument{Name: word, Words: words[:1]}
}

func (o option) read(spelling string, words []string) (Argument, bool) {
	rest, ok := strings.CutPrefix(words[0], spelling)
	if !ok {
		return Argument{}, false
	}
	name, _, _ := strings.Cut(o.spellings, " ")
	a := Argument{Name: name, Effect: o.effect, Words: words[:1], Documented: true}
	switch {
	case o.form == glued:
		a.Value = rest
	case rest == "" && o.form == separate:
		if a.Lacking = len(words) == 1; !a.Lacking {
			a.Value, a.Words = words[1], words[:2]
		}
	case rest == "":
	case o.form == colon && rest[0] == ':', o.form == separate && rest[0] == '=' && spelling[1] == '-':
		a.Value = rest[1:]
	default:
		return Argument{}, false
	}
	for _, beginning := range harmless {
		if strings.HasPrefix(words[0], beginning) {
			a.Effect = None
		}
	}
	return a, true
}
