package ambit

import (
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

// languages is the one list of front ends. The first answers queries in a workspace that has no files.
var languages = []sema.Language{
	java.Language{},
	cymbol.Language{},
	decaf.Language{},
	tiger.Language{},
}

// Languages returns the languages that ambit knows.
func Languages() []sema.Language { return slices.Clone(languages) }

// LanguageNamed returns the language with the given name, such as "java".
func LanguageNamed(name string) (sema.Language, error) {
	var names []string
	for _, language := range languages {
		if strings.EqualFold(language.Name(), name) {
			return language, nil
		}
		names = append(names, language.Name())
	}
	return nil, fmt.Errorf("unknown language %q: choose from %s", name, strings.Join(names, ", "))
}

// LanguageOf returns the language that a file's extension stands for, or nil.
func LanguageOf(path string) sema.Language {
	extension := filepath.Ext(path)
	for _, language := range languages {
		if strings.EqualFold(language.Extension(), extension) {
			return language
		}
	}
	return nil
}
