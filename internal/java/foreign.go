package java

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var _ sema.Polyglot = (*program)(nil)

var (
	// foreignExtensions are those of the other languages and scripts that can name Java's classes.
	foreignExtensions = append(project.OtherExtensions(), ".kts", ".gradle", ".sc", ".cljc", ".jsp")
	// buildLogic are the folders whose classes Gradle's scripts can see.
	buildLogic = []string{"buildSrc", "build-logic"}
)

func (p *program) ForeignMentions(ctx context.Context, s sema.Symbol) ([]source.Location, error) {
	if s.Traits()&sema.Local != 0 {
		return nil, nil
	}
	paths, _, err := p.project.Walk(ctx, slices.DeleteFunc(slices.Clone(p.request.Paths), func(path string) bool { return !plan.IsDir(path) }), foreignExtensions...)
	paths = slices.DeleteFunc(paths, func(path string) bool { return !canSee(path, s) })
	words := foreignNames(s)
	found, faults := make([][]source.Location, len(paths)), make([]error, len(paths))
	p.inParallel(len(paths), func(i int) {
		var file *source.File
		if file, faults[i] = source.Read(paths[i], nil); faults[i] == nil {
			found[i] = placesOf(file, words)
		}
	})
	return slices.Concat(found...), errors.Join(append(faults, err)...)
}

// canSee rules out the files that cannot name a symbol.
func canSee(path string, s sema.Symbol) bool {
	if strings.HasSuffix(path, ".gradle") || strings.HasSuffix(path, ".gradle.kts") {
		home := s.Declaration().File
		return home != nil && slices.ContainsFunc(strings.Split(filepath.ToSlash(home.Path), "/"), func(folder string) bool {
			return slices.Contains(buildLogic, folder)
		})
	}
	// Groovy and AspectJ can pass over access.
	return s.Traits()&sema.Private == 0 || strings.HasSuffix(path, ".groovy") || strings.HasSuffix(path, ".aj")
}

// foreignNames adds the property's name, by which Kotlin and Groovy call a getter or a setter.
func foreignNames(s sema.Symbol) []string {
	words := []string{s.Name()}
	for _, prefix := range []string{"get", "set", "is"} {
		property, ok := strings.CutPrefix(s.Name(), prefix)
		if first, size := utf8.DecodeRuneInString(property); ok && s.Kind() == sema.Method && unicode.IsUpper(first) {
			// Groovy reads getURL as URL, and Kotlin as url. Kotlin sets isOpen with setOpen.
			words = append(words, string(unicode.ToLower(first))+property[size:])
			if second, _ := utf8.DecodeRuneInString(property[size:]); unicode.IsUpper(second) {
				words = append(words, property, lowerAcronym(property))
			}
			if prefix == "set" {
				words = append(words, "is"+property)
			}
		}
	}
	return words
}

// lowerAcronym turns "URL" into "url", and "URLPath" into "urlPath".
func lowerAcronym(name string) string {
	end := strings.IndexFunc(name, unicode.IsLower)
	if end < 0 {
		return strings.ToLower(name)
	}
	_, size := utf8.DecodeLastRuneInString(name[:end])
	return strings.ToLower(name[:end-size]) + name[end-size:]
}

// placesOf returns where any of the words stands in a file, in order.
func placesOf(file *source.File, words []string) (places []source.Location) {
	for _, word := range words {
		hasWord(file.Text, word, func(before, after string) bool {
			if !strings.HasSuffix(before, "_") && !strings.HasPrefix(after, "_") {
				span := source.Span{Start: source.Pos(len(before)), End: source.Pos(len(before) + len(word))}
				places = append(places, source.Location{File: file, Span: span})
			}
			return false
		})
	}
	slices.SortFunc(places, func(a, b source.Location) int { return int(a.Start - b.Start) })
	return slices.Compact(places)
}
