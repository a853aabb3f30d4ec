package playground

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ambit/ambit/internal/dev/browsertest"
	"github.com/ambit/ambit/internal/dev/testenv"
)

const checkout = "../../.."

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteKeepsOtherFiles(t *testing.T) {
	folder, site := t.TempDir(), Site{"index.html": []byte("<title>ambit playground</title>")}
	must(t, site.Write(folder))
	must(t, site.Write(folder))
	must(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte("my course"), 0o666))
	if site.Write(folder) == nil {
		t.Error("another page was replaced")
	}
}

// A visitor has the playground open.
type visitor struct {
	browsertest.Tab
	open func(address string) visitor
}

func TestPlayground(t *testing.T) {
	browser := browsertest.Start(t)
	if !Installed(checkout) {
		testenv.Missing(t, `"npm ci" in `+home+"/web")
	}
	site, err := Build(t.Context(), checkout)
	must(t, err)
	checkSize(t, site)

	// The site is in a folder of a plain file server, which holds back half of the engine at first.
	root, rest := t.TempDir(), make(chan struct{})
	must(t, site.Write(filepath.Join(root, "course")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if engine := site["engine.bin"]; strings.HasSuffix(r.URL.Path, "/engine.bin") {
			_, _ = w.Write(engine[:len(engine)/2])
			select {
			case <-rest:
				_, _ = w.Write(engine[len(engine)/2:])
			case <-r.Context().Done():
			}
		} else {
			http.FileServer(http.Dir(root)).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	var v visitor
	v.open = func(address string) visitor {
		return visitor{browsertest.Open(t, browser, server.URL+"/course/", address), v.open}
	}
	v = v.open(server.URL + "/course/")
	v.Await(`progress.value > 0 && progress.value < progress.max && /of [\d.]+ MB/.test(document.body.innerText)`)
	close(rest)
	v.settle()

	for _, check := range []func(visitor){checkEditing, checkStages, checkRunning, checkMarkup, checkBadLinks, checkHastyLink, checkSharing} {
		check(v)
	}
}

func checkSize(t *testing.T, site Site) {
	var download bytes.Buffer
	for _, content := range site {
		writer := gzip.NewWriter(&download)
		_, _ = writer.Write(content)
		must(t, writer.Close())
	}
	if t.Logf("the download is %d bytes", download.Len()); download.Len() > 9e6 {
		t.Error("that is more than 9 MB")
	}
}

func (v visitor) settle() { v.T.Helper(); v.Await(`document.body.ariaBusy === "false"`) }

// change does something that makes the page analyse its program again, and waits for that.
func (v visitor) change(script string, args ...any) {
	v.T.Helper()
	browsertest.Evaluate[bool](v.Tab, `document.body.ariaBusy = "true", `+script+", true", args...)
	v.settle()
}

func (v visitor) choose(menu, value string) {
	v.T.Helper()
	v.change(`(menu => { menu.value = %q; menu.dispatchEvent(new Event("change")) })(document.querySelector(%q))`, value, menu)
}

func (v visitor) follow(language, text string) { v.T.Helper(); v.change("%s", goTo(language, text)) }

// goTo returns a script that follows a link to a program.
func goTo(language, text string) string {
	var deflated bytes.Buffer
	writer, _ := flate.NewWriter(&deflated, flate.BestSpeed)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return fmt.Sprintf(`location.hash = "lang=%s&src=%s"`, language, base64.RawURLEncoding.EncodeToString(deflated.Bytes()))
}

func (v visitor) typeAtEnd(keys string) {
	v.T.Helper()
	v.Click(".cm-content")
	v.Do(chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(kb.ModifierCtrl)))
	v.Press(keys)
	v.settle()
}

func checkEditing(v visitor) {
	for _, edit := range []struct{ language, text, typed string }{
		{"tiger", "let var n := 1 in ", "nn end"},
		{"cymbol", "int n = 1; int m = ", "nn + 1;"},
		{"decaf", "class Main { static void main() { int n; Print(", "nn);}}"},
		{"java", "public class Sum { String n; int m = ", "nn.length();}"},
	} {
		v.choose("#lang", edit.language)
		v.Expect("#problems", "")
		v.follow(edit.language, edit.text)
		v.typeAtEnd(edit.typed)
		v.Expect("#problems", "1 error")
		v.Expect(".cm-content .error:not(.framed)", "nn")
		v.Press(strings.Repeat(kb.ArrowLeft, len(edit.typed)-len("nn")) + kb.Backspace)
		v.settle()
		v.Expect("#problems, .cm-content .error, .error-mark, #status", "")
		v.Expect(".cm-content .declaration", "n")
	}
	v.Expect("#file", "Sum.java")
}

func checkStages(v visitor) {
	v.follow("decaf", "class Main { static void main() { var n = 1 + 2; } }")
	for tab, want := range map[string]string{"tokens": "7 → 57", "tree": "Binary ADD : int", "layout": "slot 0  n", "code": "1 + 2"} {
		v.Click("#tabs [value=" + tab + "]")
		v.Await("stage.textContent.includes(%q)", want)
	}
}

func checkRunning(v visitor) {
	v.follow("tiger", "while 1 do ()")
	v.Click("#run")
	v.Expect("#run", "Stop")
	v.typeAtEnd(" x") // The page still answers.
	v.Expect("#problems", "1 error")
	v.Expect("#outcome", "Running…")
	v.Click("#run")
	v.Await(`outcome.textContent === "Stopped."`)

	v.follow("decaf", `class Main { static void main() { Print("<b>", ReadInteger() * 2, " é\n"); Print(1 / 0); } }`)
	v.Click("#tabs [value=run]")
	v.Click("#input")
	v.Press("21")
	v.Click("#run")
	v.Await(`outcome.textContent.includes("division by zero")`)
	v.Expect("#output", "<b>42 é Decaf runtime error: Division by zero error")

	v.follow("tiger", `while 1 do print("more ")`)
	v.Click("#run")
	v.Await(`outcome.textContent.includes("printed more than")`)
}

func checkMarkup(v visitor) {
	const markup = `</script><img src=x onerror=alert(1)> &amp; 变量 😀`
	text := `(print("` + markup + `"); totl) /* ` + markup + ` */`
	v.follow("tiger", text)
	v.Expect(".cm-line", text)
	v.Expect(".cm-content .error", "totl")
	for _, tab := range []string{"tokens", "tree"} {
		v.Click("#tabs [value=" + tab + "]")
		v.Await("stage.dataset.stage === %q && stage.textContent.includes(%q)", tab, markup)
		v.Await(`!document.querySelector("img[src]")`)
	}
}

func checkBadLinks(v visitor) {
	v.change(`location.hash = "lang=<b>&table=x&step=z&src=%%%%"`)
	v.Await(`document.getElementById("status").innerText.includes("damaged")`)
	v.follow("tiger", strings.Repeat(" ", 1<<20))
	v.Await(`document.getElementById("status").innerText.includes("too large") && example.value !== ""`)
	v.follow("tiger", "1"+strings.Repeat("+1", 45_000))
	v.Await(`document.getElementById("status").innerText.includes("too deeply nested") && counter.textContent === "0 / 0"`)
}

// A link wins over a change of the address that is due when the link is followed.
func checkHastyLink(v visitor) {
	v.follow("tiger", "let var old := 1 in old end")
	browsertest.Evaluate[bool](v.Tab, `new Promise(done => setTimeout(done, 1000, true))`) // Earlier changes are written by then.
	v.change(`(() => {
		const delay = setTimeout, due = [];
		setTimeout = (task, ...rest) => (due.push(task), delay(task, ...rest));
		for (const key of ["End", "Home", "End"]) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
		setTimeout = delay;
		%s;
		for (const task of due) task();
	})()`, goTo("tiger", "42"))
	v.Expect(".cm-line", "42")
}

func checkSharing(v visitor) {
	v.choose("#example", "shadow.tig")
	v.choose("#table-kind", "hash")
	v.typeAtEnd("/* mine */")
	v.Press(kb.Escape + kb.End + strings.Repeat(kb.ArrowLeft, 8))
	const view = "#counter, #story, #details, #table, .cm-content"
	want := v.Texts(view)
	v.Await(`location.hash.includes("step=" + slider.value)`)
	link := browsertest.Evaluate[string](v.Tab, "location.href")

	// An example does not cost the reader the program.
	v.choose("#example", "counter.tig")
	v.change("history.back()")
	if got := v.Texts(view); !slices.Equal(got, want) {
		v.T.Errorf("going back shows\n%q\nwant\n%q", got, want)
	}

	other := v.open(link)
	other.settle()
	if got := other.Texts(view); !slices.Equal(got, want) || !strings.Contains(strings.Join(got, ""), "/* mine */") {
		v.T.Errorf("the link shows\n%q\nwant\n%q", got, want)
	}
	other.Do(chromedp.EmulateViewport(360, 740))
	other.Await(`document.documentElement.scrollWidth <= 360`)
}
