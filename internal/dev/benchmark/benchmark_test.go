package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTableGivesRatiosToAmbit(t *testing.T) {
	got := table([]result{{
		job:   job{name: "Check", commands: []command{{name: "ambit"}, {name: "javac"}, {name: "grep"}}},
		costs: []cost{{0.5, 100}, {10, 1600}, {0.25, 0}},
		names: map[int]int{0: 1_000_000},
	}})
	const want = "| Check | ambit | 500 ms (500 ns a name) | 100 MiB |  |  |\n|  | javac | 10.00 s | 1600 MiB | 20.0 | 16.0 |\n|  | grep | 250 ms |  | 0.50 |  |\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("the table is\n%s", got)
	}
}

func TestMeasureLeavesOutAbsentPeersAndRefusesFailures(t *testing.T) {
	works, fails := command{name: "works", words: []string{"go", "version"}}, command{name: "fails", words: []string{"go", "no-such-command"}}
	r, err := job{commands: []command{works, {words: []string{"no-such-peer"}}, works}}.measure(1)
	if err != nil || len(r.commands) != 2 || len(r.costs) != 2 || r.costs[1].seconds <= 0 {
		t.Errorf("got %v, %v", r, err)
	}
	runs := 0
	slow := command{words: works.words, once: true, timed: func() (cost, error) { runs++; return cost{}, nil }}
	if _, err := (job{commands: []command{works, slow}}).measure(3); err != nil || runs != 1 {
		t.Errorf("a slow peer ran %d times: %v", runs, err)
	}
	if _, err := (job{commands: []command{works, fails}}).measure(1); err == nil || !strings.Contains(err.Error(), "unknown command") {
		t.Errorf("a failing peer gives %v", err)
	}
}

func TestUpdateReplacesOnlyTheFigures(t *testing.T) {
	original, err := os.ReadFile("../../../docs/performance.md")
	page := filepath.Join(t.TempDir(), "page.md")
	if err != nil || os.WriteFile(page, original, 0o600) != nil {
		t.Fatal("cannot copy the page:", err)
	}
	for _, figures := range []string{"| first |\n", "| second |\n"} {
		if err := update(page, figures); err != nil {
			t.Fatal(err)
		}
	}
	before, _, _ := strings.Cut(string(original), figuresStart)
	_, after, _ := strings.Cut(string(original), figuresEnd)
	if got, _ := os.ReadFile(page); string(got) != before+figuresStart+"| second |\n\n"+figuresEnd+after {
		t.Errorf("the page is now\n%s", got)
	}
}
