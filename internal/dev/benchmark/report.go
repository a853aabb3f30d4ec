package main

import (
	"fmt"
	"os"
	"strings"
)

func table(results []result) string {
	var text strings.Builder
	row := func(cells ...string) { text.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	row("Job", "Command", "Time", "Peak memory", "Time ÷ ambit's", "Memory ÷ ambit's")
	row("---", "---", "--:", "--:", "--:", "--:")
	for _, r := range results {
		own := r.costs[0]
		row(r.name, r.commands[0].name, r.time(0), size(own.mebibytes), "", "")
		for i, peer := range r.costs[1:] {
			row("", r.commands[i+1].name, r.time(i+1), size(peer.mebibytes),
				ratio(peer.seconds, own.seconds), ratio(peer.mebibytes, own.mebibytes))
		}
	}
	return text.String()
}

func (r result) time(command int) string {
	seconds := r.costs[command].seconds
	if names := r.names[command]; names > 0 {
		return fmt.Sprintf("%s (%.0f ns a name)", duration(seconds), seconds*1e9/float64(names))
	}
	return duration(seconds)
}

func duration(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.0f ms", seconds*1000)
	}
	return fmt.Sprintf("%.2f s", seconds)
}

func size(mebibytes float64) string {
	if mebibytes == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MiB", mebibytes)
}

func ratio(a, b float64) string {
	switch {
	case a == 0 || b == 0:
		return ""
	case a < 2*b:
		return fmt.Sprintf("%.2f", a/b)
	}
	return fmt.Sprintf("%.1f", a/b)
}

const figuresStart, figuresEnd = "<!-- figures -->\n", "<!-- end of figures -->\n"

// update replaces the part of a page that lies between the two marks.
func update(page, figures string) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(text), figuresStart)
	_, after, found := strings.Cut(rest, figuresEnd)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", page, figuresStart, figuresEnd)
	}
	return os.WriteFile(page, []byte(before+figuresStart+figures+"\n"+figuresEnd+after), 0o644)
}
