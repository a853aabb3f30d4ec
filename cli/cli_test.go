package cli

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/ambit/ambit"
)

// run runs a command line in this process.
func run(t *testing.T, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = Run(t.Context(), args, strings.NewReader(""), &out, &errs)
	return out.String(), errs.String(), status
}

func TestInternalErrorNamesItsFileAndFails(t *testing.T) {
	t.Setenv("AMBIT_DEBUG", "")
	var stderr strings.Builder
	a := &app{stdout: newStream(io.Discard), stderr: newStream(&stderr), progress: &progress{}}
	a.report(errors.Join(&ambit.InternalError{Path: "A.java", Value: "oops\x1b"}, errors.New("B.java: unreadable")))
	a.raise(statusNegative)
	if got := stderr.String(); a.status != statusFailed ||
		!strings.Contains(got, `A.java: internal error: oops\u001b`) || !strings.Contains(got, "B.java: unreadable") {
		t.Errorf("status %d after\n%s", a.status, got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputFails(t *testing.T) {
	var stderr strings.Builder
	if status := Run(t.Context(), []string{"--help"}, nil, fullDisk{}, &stderr); status != statusFailed || !strings.Contains(stderr.String(), "no space left") {
		t.Errorf("status %d after %q", status, stderr.String())
	}
}

func TestProgressAppearsOnlyOnATerminal(t *testing.T) {
	t.Setenv("TERM", "xterm")
	for terminal, want := range map[bool]string{false: "", true: "\r3 of 9 files\x1b[K\r\x1b[K"} {
		var shown strings.Builder
		p := progress{to: &stream{raw: &shown, terminal: terminal}, next: time.Unix(1, 0)}
		p.update(3, 9)
		p.clear()
		if shown.String() != want {
			t.Errorf("on a terminal: %v; got %q", terminal, shown.String())
		}
	}
}
