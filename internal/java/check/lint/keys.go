package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
)

// Keys is a set of the kinds of warning that -Xlint names.
type Keys uint64

// The keys that are checked, in the order of checkedNames.
const (
	Cast Keys = 1 << iota
	Deprecation
	DepAnn
	DivZero
	Empty
	Fallthrough
	Finally
	Identity
	LossyConversions
	Overrides
	Preview
	RawTypes
	Removal
	Serial
	Static
	Strictfp
	Try
	Unchecked
	Varargs
	// Unused is ambit's own. It is not among "all", or a build with -Werror would fail here and not in javac.
	Unused
	// Unnamed stands for the warnings that have no key. Only -nowarn turns them off.
	Unnamed
	// Mandatory stands for those that nothing turns off.
	Mandatory
)

var checkedNames = []string{
	"cast", "deprecation", "dep-ann", "divzero", "empty", "fallthrough", "finally", "identity", "lossy-conversions",
	"overrides", "preview", "rawtypes", "removal", "serial", "static", "strictfp", "try", "unchecked", "varargs", "unused",
}

// uncheckedNames are javac's other keys.
var uncheckedNames = []string{
	"auxiliaryclass", "classfile", "dangling-doc-comments", "exports", "incubating", "missing-explicit-ctor", "module",
	"opens", "options", "output-file-clash", "overloads", "path", "processing", "requires-automatic",
	"requires-transitive-automatic", "restricted", "text-blocks", "this-escape",
}

const (
	all      = Unused - 1
	defaults = DepAnn | Identity | Removal | Strictfp | Unnamed
)

// keyNamed returns the key that -Xlint and @SuppressWarnings mean by a name, or none.
func keyNamed(name string) Keys {
	if name == "synchronization" {
		return Identity
	}
	if i := slices.Index(checkedNames, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Settings tell which warnings to give.
type Settings struct {
	Keys Keys
	// Hints are further keys, whose findings are mere information.
	Hints Keys
	// Werror makes a file with a warning an error.
	Werror bool
	// named holds the keys that are on by an option, and not just by default.
	named Keys
	// API is the release of the standard classes.
	API int
	// Compiler is the version of javac to follow where an older one lacks a warning. Zero is the newest.
	Compiler int
	// InSameRun tells the files that javac would read as source, from those that it would see as class files.
	InSameRun func(*syntax.File) bool
	// Ignored lists the keys that were asked for and that ambit does not check.
	Ignored []string
}

// NeedsTypes reports whether the Info must want types.
func (s Settings) NeedsTypes() bool { return (s.Keys|s.Hints)&(Unchecked|Varargs|RawTypes) != 0 }

// An Option is one of javac's, such as "-Xlint" with the value "all,-serial".
type Option struct{ Name, Value string }

// Parse reads the options that concern warnings, and passes over the others. As in javac, their order does not
// matter: "-key" beats "key", and both beat "all" and "none". The error is for the first key that javac does not know;
// the settings hold the rest.
func Parse(options []Option) (s Settings, err error) {
	var named []string
	silent := false
	for _, option := range options {
		switch {
		case option.Name == "-Werror":
			s.Werror = true
		case option.Name == "-nowarn":
			silent = true
		case option.Name == "-deprecation":
			named = append(named, "deprecation")
		case option.Name == "-Xlint" && option.Value == "":
			named = append(named, "all")
		case option.Name == "-Xlint":
			named = append(named, strings.Split(option.Value, ",")...)
		}
	}
	switch s.Keys = defaults; {
	case slices.Contains(named, "all"):
		s.Keys, s.named, s.Ignored = all|Unnamed, all, slices.Clone(uncheckedNames)
	case slices.Contains(named, "none"):
		s.Keys = 0
	case silent:
		s.Keys = Removal
	}
	var off Keys
	for _, name := range named {
		bare, negated := strings.CutPrefix(name, "-")
		switch key := keyNamed(bare); {
		case key != 0 && negated:
			off |= key
		case key != 0:
			s.Keys, s.named = s.Keys|key, s.named|key
		case slices.Contains(uncheckedNames, bare):
			s.Ignored = append(s.Ignored, bare)
		case name != "all" && name != "none" && err == nil:
			err = fmt.Errorf("-Xlint:%s: there is no such key; choose from all, none, %s", name, strings.Join(checkedNames, ", "))
		}
	}
	s.Keys = s.Keys&^off | Mandatory
	slices.Sort(s.Ignored)
	s.Ignored = slices.DeleteFunc(slices.Compact(s.Ignored), func(name string) bool { return slices.Contains(named, "-"+name) })
	return s, err
}
