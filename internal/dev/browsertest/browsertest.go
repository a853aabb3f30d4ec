// Package browsertest drives Chromium for the tests of ambit's pages.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/ambit/ambit/internal/dev/testenv"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Start starts a browser that lasts as long as the test.
func Start(t testing.TB) context.Context {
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

// A Tab has a page open. Its test fails if the page writes to the console, throws, or requests what is not its own.
type Tab struct {
	T   testing.TB
	Ctx context.Context
}

// Open opens an address. The page may request only addresses that start with home.
func Open(t testing.TB, browser context.Context, home, address string) Tab {
	t.Helper()
	var mutex sync.Mutex
	var faults []string
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(func(event any) {
		if fault := faultIn(event, home); fault != "" {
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
	opened := Tab{t, ctx}
	opened.Do(chromedp.EmulateViewport(1400, 900), chromedp.Navigate(address))
	return opened
}

func faultIn(event any, home string) string {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		return "exception: " + event.ExceptionDetails.Exception.Description
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprint("console.", event.Type)
	case *log.EventEntryAdded:
		return "log: " + event.Entry.Text
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; !strings.HasPrefix(address, home) && !strings.HasPrefix(address, "data:") {
			return "request: " + address
		}
	}
	return ""
}

// Do runs actions, and fails the test if one fails.
func (p Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.T.Helper()
	must(p.T, chromedp.Do(p.Ctx, actions...))
}

// Press types keys.
func (p Tab) Press(keys string) { p.T.Helper(); p.Do(chromedp.KeyEvent(keys)) }

// Click clicks the first match, once it is visible.
func (p Tab) Click(selector string) { p.T.Helper(); p.Do(chromedp.Click(chromedp.CSS(selector))) }

// NextFrame waits until the page has been drawn.
func (p Tab) NextFrame() {
	Evaluate[bool](p, `new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
}

// Evaluate returns the value of a JavaScript expression, which is written as for fmt.Sprintf.
func Evaluate[T any](p Tab, format string, args ...any) T {
	p.T.Helper()
	value, err := chromedp.Run(p.Ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	must(p.T, err)
	return value
}

// Texts returns what the reader sees of each match, with its white space evened out.
func (p Tab) Texts(selector string) []string {
	p.T.Helper()
	return Evaluate[[]string](p, `[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())
		.map(e => (e.innerText ?? e.textContent).replace(/\s+/g, " ").trim())`, selector)
}

// Expect compares the texts of the matches, joined by " | ".
func (p Tab) Expect(selector, want string) {
	p.T.Helper()
	if got := strings.Join(p.Texts(selector), " | "); got != want {
		p.T.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// Await waits until a JavaScript expression is true.
func (p Tab) Await(format string, args ...any) {
	p.T.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !Evaluate[bool](p, "Boolean("+format+")", args...); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.T.Fatalf("still not true: %s\nThe page shows: %.1000s", fmt.Sprintf(format, args...), p.Texts("body"))
		}
	}
}
