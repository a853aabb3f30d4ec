package ambit

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java"
	"github.com/ambit/ambit/internal/teaching/cymbol"
	"github.com/ambit/ambit/internal/teaching/decaf"
	"github.com/ambit/ambit/internal/teaching/tiger"
	"github.com/ambit/ambit/sema"
)

// languages is the one list of ambit's own front ends.
var languages = []sema.Language{
	java.Language{},
	cymbol.Language{},
	decaf.Language{},
	tiger.Language{},
}

// Languages returns ambit's own languages: Java, Cymbol, Decaf and Tiger.
func Languages() []sema.Language { return slices.Clone(languages) }

// LanguageNamed returns the one of ambit's own languages that has the given name, such as "java".
func LanguageNamed(name string) (sema.Language, error) { return Options{}.LanguageNamed(name) }

// LanguageOf returns the one of ambit's own languages that a file's extension stands for, or nil.
func LanguageOf(path string) sema.Language { return Options{}.LanguageOf(path) }

// Known returns the languages that a workspace with these options can read. The caller must not change the list.
func (o Options) Known() []sema.Language {
	if len(o.Languages) > 0 {
		return o.Languages
	}
	return languages
}

// LanguageNamed returns the known language with the given name.
func (o Options) LanguageNamed(name string) (sema.Language, error) {
	var names []string
	for _, language := range o.Known() {
		if strings.EqualFold(language.Name(), name) {
			return language, nil
		}
		names = append(names, language.Name())
	}
	return nil, fmt.Errorf("unknown language %q: choose from %s", name, strings.Join(names, ", "))
}

// LanguageOf returns the first known language that a file's extension stands for, or nil.
func (o Options) LanguageOf(path string) sema.Language {
	extension := filepath.Ext(path)
	for _, language := range o.Known() {
		if strings.EqualFold(language.Extension(), extension) {
			return language
		}
	}
	return nil
}

// checkLanguages refuses a list in which a language could never be chosen.
func checkLanguages(list []sema.Language) error {
	for i, language := range list {
		name, extension := language.Name(), language.Extension()
		switch {
		case name == "":
			return errors.New("a language needs a name")
		case len(extension) < 2 || filepath.Ext(extension) != extension:
			return fmt.Errorf("the extension of the language %s is %q, but must be a dot and a word", name, extension)
		case slices.ContainsFunc(list[:i], func(other sema.Language) bool { return strings.EqualFold(other.Name(), name) }):
			return fmt.Errorf("two languages have the name %s", name)
		}
	}
	return nil
}
