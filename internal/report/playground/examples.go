package playground

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/sema"
)

// A language is what the page's menus offer for one. They are filled before the engine has arrived.
type language struct {
	Name     string    `json:"name"`
	Parsers  []string  `json:"parsers"`
	Tables   []string  `json:"tables"`
	Runs     bool      `json:"runs"`
	Examples []example `json:"examples"`
}

type example struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Table is the one that the example's comment asks for.
	Table string `json:"table"`
}

var tableOption = lazy.Regexp(`--table (\w+)`)

// withExamples lists ambit's languages, with those of the examples that are one file each.
func withExamples(examples fs.FS) ([]language, error) {
	var all []language
	for _, l := range ambit.Languages() {
		entry := language{Name: l.Name(), Parsers: []string{}, Tables: []string{}, Runs: l.Name() != "java"}
		if choice, ok := l.(sema.ParserChoice); ok {
			entry.Parsers = choice.Parsers()
		}
		if choice, ok := l.(sema.TableChoice); ok {
			entry.Tables = choice.Tables()
		}
		paths, err := fs.Glob(examples, "*/*"+l.Extension())
		if err != nil {
			return nil, err
		}
		// The first is what a language opens with, which should be a program that works.
		faulty := func(file string) int { return strings.Count(strings.ToLower(file), "mistakes") }
		slices.SortStableFunc(paths, func(a, b string) int { return faulty(a) - faulty(b) })
		for _, file := range paths {
			text, err := fs.ReadFile(examples, file)
			if err != nil {
				return nil, err
			}
			one := example{Name: path.Base(file), Text: strings.ReplaceAll(string(text), "\r\n", "\n")}
			if match := tableOption().FindStringSubmatch(one.Text); match != nil {
				one.Table = match[1]
			}
			entry.Examples = append(entry.Examples, one)
		}
		all = append(all, entry)
	}
	return all, nil
}
