package explore

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/browsertest"
	"github.com/ambit/ambit/sema"
)

// A program is a source file, with the options to read it by.
type program struct {
	name, text string
	options    sema.Options
}

func (p program) page(t testing.TB) ([]byte, *sema.Analysis) {
	t.Helper()
	path := filepath.Join(t.TempDir(), p.name)
	must(t, os.WriteFile(path, []byte(p.text), 0o666))
	return pageOf(t, path, p.options)
}

func pageOf(t testing.TB, path string, options sema.Options) ([]byte, *sema.Analysis) {
	t.Helper()
	options.JDK = cmp.Or(options.JDK, "none")
	workspace, err := ambit.Open(t.Context(), []string{path}, ambit.Options{Options: options})
	must(t, err)
	analysis, err := workspace.Analyze(t.Context(), path, sema.WantTrace|sema.WantScopes|sema.WantOccurrences)
	must(t, err)
	language := workspace.Language(path)
	tokens, _ := language.Tokens(analysis.File, options)
	return Page(language.Name(), analysis, tokens), analysis
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type tab struct{ browsertest.Tab }

func openTab(t testing.TB, browser context.Context, page []byte) tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	must(t, os.WriteFile(path, page, 0o666))
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	return tab{browsertest.Open(t, browser, address, address)}
}

func evaluate[T any](p tab, format string, args ...any) T {
	p.T.Helper()
	return browsertest.Evaluate[T](p.Tab, format, args...)
}

// clickName clicks the last name on a line that has a spelling.
func (p tab) clickName(line int, name string) {
	p.T.Helper()
	element := chromedp.JSPath(fmt.Sprintf(`[...document.querySelectorAll('[data-line="%d"] .name')].findLast(e => e.textContent === %q)`, line, name))
	// Lines out of sight take no clicks until they have been drawn.
	p.Do(chromedp.ScrollIntoView(element))
	p.NextFrame()
	p.NextFrame()
	p.Do(chromedp.Click(element))
}

// expectLines compares the lines of the source that have a match.
func (p tab) expectLines(selector, want string) {
	p.T.Helper()
	if got := evaluate[string](p, `[...document.querySelectorAll(".line:has(%s)")].map(e => e.dataset.line).join()`, selector); got != want {
		p.T.Errorf("%s is on lines %q, want %q", selector, got, want)
	}
}
