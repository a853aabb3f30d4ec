package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A start is what it costs to get the first answers.
type start struct {
	definition, references, mebibytes float64
	uses                              int
}

// firstAnswers asks for the definition and then the uses of a method that many files call.
func (b *benchmark) firstAnswers(command func(dir string) []string, leastUses int) (s start, err error) {
	const file, owner, call = "src/org/apache/commons/lang3/ClassUtils.java", "StringUtils.", "isEmpty("
	dir, err := b.copyOf(os.DirFS(b.library))
	if err != nil {
		return s, err
	}
	running, err := launch(command(dir), b.jdk, dir, filepath.Join(dir, file))
	if err != nil {
		return s, err
	}
	defer running.stop()
	at := strings.Index(running.text, owner+call)
	if at < 0 {
		return s, fmt.Errorf("%s does not call %s%s)", file, owner, call)
	}
	if s.definition, _, err = running.locate("textDocument/definition", at+len(owner), 1); err != nil {
		return s, err
	}
	if s.references, s.uses, err = running.locate("textDocument/references", at+len(owner), leastUses); err != nil {
		return s, err
	}
	if err := running.settle(); err != nil {
		return s, err
	}
	s.mebibytes, err = running.peakMebibytes()
	return s, err
}

func (b *benchmark) compareStarts() error {
	commands := []func(string) []string{func(string) []string { return []string{b.ambit, "lsp"} }}
	if _, err := exec.LookPath(b.jdtls); err == nil {
		commands = append(commands, func(dir string) []string { return []string{b.jdtls, "-data", dir + "-data"} })
	} else {
		log.Print("leaving out jdtls, which is not installed")
	}
	var figures [4][2][]float64
	for range b.runs {
		// jdtls may answer before it has read the project, so it must find at least half of what ambit does.
		leastUses := 1
		for i, command := range commands {
			s, err := b.firstAnswers(command, leastUses)
			if err != nil {
				return err
			}
			leastUses = s.uses / 2
			for row, figure := range []float64{1000 * s.definition, 1000 * s.references, s.mebibytes, float64(s.uses)} {
				figures[row][i] = append(figures[row][i], figure)
			}
		}
	}
	b.printf("| On commons-lang, from the start | ambit | jdtls | Ratio |\n| --- | ---: | ---: | ---: |\n")
	for row, title := range []string{"First definition, ms", "First reference search, ms", "Peak memory until it is idle, MiB", "References found"} {
		if own := median(figures[row][0]); len(commands) == 1 {
			b.printf("| %s | %.0f | | |\n", title, own)
		} else {
			b.printf("| %s | %.0f | %.0f | %.0f |\n", title, own, median(figures[row][1]), median(figures[row][1])/own)
		}
	}
	return nil
}

// typing is the median time from an edit to its diagnostics, and the peak memory after a tenth of the edits and after all.
type typing struct{ milliseconds, early, late float64 }

// typeInABody makes edits that are in turn valid and not, each with a name that has not been seen before.
func (b *benchmark) typeInABody(dir, file string, edits int) (t typing, err error) {
	running, err := launch([]string{b.ambit, "lsp"}, b.jdk, dir, filepath.Join(dir, file))
	if err != nil {
		return t, err
	}
	defer running.stop()
	if err := running.settle(); err != nil {
		return t, err
	}
	const method = "public String toString() {"
	at, typed, last := strings.Index(running.text, method)+len(method), "", 0
	var times []float64
	for i := range edits {
		text := fmt.Sprintf("int typed%d = %s;", i, []string{"1", "true"}[i%2])
		took, count, err := running.edit(at, at+len(typed), text)
		if err != nil {
			return t, err
		} else if i%2 == 1 && count != last+1 {
			return t, fmt.Errorf("an error took the number of diagnostics from %d to %d", last, count)
		}
		if times, typed, last = append(times, took), text, count; i == edits/10 {
			if t.early, err = running.peakMebibytes(); err != nil {
				return t, err
			}
		}
	}
	t.milliseconds = median(times)
	t.late, err = running.peakMebibytes()
	return t, err
}

func (b *benchmark) compareEdits() error {
	large, err := b.copyOfJavaBase()
	if err != nil {
		return err
	}
	b.printf("\n| Typing in | Workspace | Edit to diagnostics, ms | Peak MiB by edit %d | By edit %d |\n| --- | --- | ---: | ---: | ---: |\n", b.edits/10, b.edits)
	for _, file := range []string{"src/java/util/StringJoiner.java", "src/java/util/concurrent/CompletableFuture.java"} {
		if err := b.compareWorkspaces(large, file); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchmark) compareWorkspaces(large, file string) error {
	text, err := os.ReadFile(filepath.Join(large, file))
	if err != nil {
		return err
	}
	small := filepath.Join(b.scratch, filepath.Base(file))
	if err := os.MkdirAll(filepath.Dir(filepath.Join(small, file)), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(small, file), text, 0o644); err != nil {
		return err
	}
	for _, project := range [][2]string{{"that file alone", small}, {"java.base", large}} {
		t, err := b.typeInABody(project[1], file, b.edits)
		if err != nil {
			return err
		}
		b.printf("| `%s` | %s | %.1f | %.0f | %.0f |\n", filepath.Base(file), project[0], t.milliseconds, t.early, t.late)
	}
	return nil
}
