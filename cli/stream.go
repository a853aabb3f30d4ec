package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/ambit/ambit/internal/report/view"
)

// stream is standard output or standard error, with the views that suit it.
type stream struct {
	view.Printer
	raw      io.Writer
	buffer   *bufio.Writer
	terminal bool
}

func newStream(w io.Writer) *stream {
	file, isFile := w.(*os.File)
	s := &stream{raw: w, buffer: bufio.NewWriterSize(w, 64<<10), terminal: isFile && term.IsTerminal(int(file.Fd()))}
	s.Dir, _ = os.Getwd() // Without one, paths stay absolute.
	s.Color = s.takesEscapes() && os.Getenv("NO_COLOR") == ""
	return s
}

func (s *stream) takesEscapes() bool { return s.terminal && os.Getenv("TERM") != "dumb" }

// print writes results. The buffer keeps its first error, which is reported at the end of the run.
func (a *app) print(text []byte) {
	_, _ = a.stdout.buffer.Write(text)
	if a.stdout.terminal && len(text) > 0 {
		a.progress.clear()
		_ = a.stdout.buffer.Flush()
	}
}

// remark writes to standard error, after all the results so far.
func (a *app) remark(text []byte) {
	a.progress.clear()
	_ = a.stdout.buffer.Flush()
	_, _ = a.stderr.raw.Write(text)
}

// say writes a line to standard error. What it quotes must have been made safe.
func (a *app) say(format string, args ...any) {
	a.remark(fmt.Appendf([]byte(a.tool.name()+": "), format+"\n", args...))
}

// progress counts files on a terminal's last line, once a job has taken long enough to need it.
type progress struct {
	to    *stream
	next  time.Time
	shown bool
}

const progressDelay, progressInterval = 400 * time.Millisecond, 100 * time.Millisecond

func (p *progress) update(done, total int) {
	switch now := time.Now(); {
	case !p.to.takesEscapes():
	case p.next.IsZero():
		p.next = now.Add(progressDelay)
	case now.After(p.next):
		p.next, p.shown = now.Add(progressInterval), true
		_, _ = fmt.Fprintf(p.to.raw, "\r%d of %d files\x1b[K", done, total)
	}
}

// show puts a line of another program's output on the terminal's last line.
func (p *progress) show(line string) {
	width := 80
	if file, ok := p.to.raw.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			width = columns
		}
	}
	p.shown = true
	_, _ = fmt.Fprintf(p.to.raw, "\r%s\x1b[K", runewidth.Truncate(view.Safe(strings.Join(strings.Fields(line), " ")), width-1, "…"))
}

func (p *progress) clear() {
	if p.shown {
		p.shown = false
		_, _ = io.WriteString(p.to.raw, "\r\x1b[K")
	}
}
