package explore

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/testenv"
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

// startChromium starts a browser that lasts as long as the test.
func startChromium(t testing.TB) context.Context {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(2*time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it does not start as root otherwise
	}
	limited, stopClock := context.WithTimeout(context.Background(), 8*time.Minute)
	allocator, stopAllocator := chromedp.NewExecAllocator(limited, options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	t.Cleanup(func() { stopBrowser(); stopAllocator(); stopClock() })
	must(t, chromedp.Do(browser))
	return browser
}

// A tab has a page open. Its test fails if the page writes to the console, throws, or requests anything.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func openTab(t testing.TB, browser context.Context, page []byte) tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	must(t, os.WriteFile(path, page, 0o666))
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()

	var mutex sync.Mutex
	var faults []string
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(func(event any) {
		if fault := faultIn(event, address); fault != "" {
			mutex.Lock()
			defer mutex.Unlock()
			faults = append(faults, fault)
		}
	}))
	t.Cleanup(func() {
		closeTab()
		mutex.Lock()
		defer mutex.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	opened := tab{t, ctx}
	opened.do(chromedp.EmulateViewport(1400, 900), chromedp.Navigate(address))
	return opened
}

func faultIn(event any, page string) string {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		return "exception: " + event.ExceptionDetails.Exception.Description
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprint("console.", event.Type)
	case *log.EventEntryAdded:
		return "log: " + event.Entry.Text
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; address != page && !strings.HasPrefix(address, "data:") {
			return "request: " + address
		}
	}
	return ""
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, actions...))
}

func (p tab) press(keys string) { p.t.Helper(); p.do(chromedp.KeyEvent(keys)) }

func (p tab) click(selector string) { p.t.Helper(); p.do(chromedp.Click(chromedp.CSS(selector))) }

// clickName clicks the last name on a line that has a spelling.
func (p tab) clickName(line int, name string) {
	p.t.Helper()
	element := chromedp.JSPath(fmt.Sprintf(`[...document.querySelectorAll('[data-line="%d"] .name')].findLast(e => e.textContent === %q)`, line, name))
	// Lines out of sight take no clicks until they have been drawn.
	p.do(chromedp.ScrollIntoView(element))
	p.nextFrame()
	p.nextFrame()
	p.do(chromedp.Click(element))
}

func (p tab) nextFrame() {
	evaluate[bool](p, `new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
}

func evaluate[T any](p tab, format string, args ...any) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	must(p.t, err)
	return value
}

// texts returns what the reader sees of each match, with its white space evened out.
func (p tab) texts(selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p, `[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())
		.map(e => (e.innerText ?? e.textContent).replace(/\s+/g, " ").trim())`, selector)
}

// expect compares the texts of the matches, joined by " | ".
func (p tab) expect(selector, want string) {
	p.t.Helper()
	if got := strings.Join(p.texts(selector), " | "); got != want {
		p.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// expectLines compares the lines of the source that have a match.
func (p tab) expectLines(selector, want string) {
	p.t.Helper()
	if got := evaluate[string](p, `[...document.querySelectorAll(".line:has(%s)")].map(e => e.dataset.line).join()`, selector); got != want {
		p.t.Errorf("%s is on lines %q, want %q", selector, got, want)
	}
}
