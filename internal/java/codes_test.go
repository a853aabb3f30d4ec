package java_test

import (
	"flag"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

var updateCodes = flag.Bool("update", false, "rewrite docs/errors.md")

const codesHeading = "# Java's error codes\n\n" +
	"Each error of `ambit check` has a code, which is javac's key for it without `compiler.err.`. `javac -XDrawDiagnostics`\n" +
	"prints the same keys. Each example is from a test case for which javac 25 gives that key, with ambit's message.\n" +
	"[Warnings](warnings.md) have codes of their own.\n\n" +
	"This page is generated: `go test ./internal/java -run TestErrorCodesPage -update`.\n\n" +
	"| Code | Example | Message |\n| --- | --- | --- |\n"

const otherCodesHeading = "\n## Other codes\n\n" +
	"These have no example above. Most that start with `limit.` are for [ambit's own limits](java.md#limits).\n" +
	"`unmappable.character` and the warning `byte.order.mark` are ambit's own too, for [a file's encoding](commands.md#paths).\n\n"

type example struct{ line, message string }

// quote returns a line of a case. Cases break a construct over lines to pin an error's place, so it joins those.
func quote(file *source.File, line int) string {
	code := func(n int) string {
		text, _, _ := strings.Cut(file.Slice(file.LineSpan(n)), "// ERROR ")
		return strings.TrimSpace(text)
	}
	goesOn := func(n int) bool {
		text := code(n)
		return text != "" && !strings.Contains(text, "//") && !strings.ContainsAny(text[len(text)-1:], ";{}")
	}
	first := line
	for first > 1 && goesOn(first-1) {
		first--
	}
	var parts []string
	for n := first; n <= line || n <= file.LineCount() && goesOn(n-1); n++ {
		parts = append(parts, code(n))
	}
	const longest = 100
	if whole := strings.TrimSpace(strings.Join(parts, " ")); len(whole) <= longest || first == line {
		return whole
	}
	return code(first) + " ... " + code(line)
}

// examples finds, for each code, the shortest piece of the cases that has that error and stands by itself.
func examples(t *testing.T) map[string]example {
	found := map[string]example{}
	cost := func(line string) int {
		if strings.Count(line, "(") != strings.Count(line, ")") || strings.Count(line, "<") < strings.Count(line, ">") || len(line) < 9 {
			return len(line) + 100
		}
		return len(line)
	}
	for _, c := range readCases(t, "check") {
		if c.needsJDK {
			continue
		}
		for analysis, err := range open(t, c.options, writeTree(t, c.files)).Analyses(t.Context(), 0) {
			if err != nil {
				t.Fatal(explain(err))
			}
			file := analysis.File
			for _, d := range analysis.Diagnostics {
				_, keys, _ := strings.Cut(file.Slice(file.LineSpan(file.Line(d.Start))), "// ERROR ")
				line := quote(file, file.Line(d.Start))
				best, known := found[d.Code]
				if d.Severity == diag.Error && slices.Contains(strings.Fields(keys), d.Code) && (!known || cost(line) < cost(best.line)) {
					found[d.Code] = example{line, d.Message}
				}
			}
		}
	}
	return found
}

// codesInSource returns the string literals of the front end that have the form of a key.
func codesInSource(t *testing.T) map[string]bool {
	key := regexp.MustCompile(`^"[a-z][a-z0-9-]+(\.[a-z0-9-]+)+"$`)
	notKey := regexp.MustCompile(`^"((java|jdk|javax|sun|lombok)\.|this\.x|(module|package)-info)`)
	codes := map[string]bool{}
	for _, folder := range []string{"syntax", "check/lookup", "check/attr", "check/rules", "check/reach", "check/flow", "classes/modules"} {
		paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var s scanner.Scanner
			s.Init(token.NewFileSet().AddFile(path, -1, len(text)), text, nil, 0)
			for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
				if key.MatchString(literal) && !notKey.MatchString(literal) {
					codes[strings.Trim(literal, `"`)] = true
				}
			}
		}
	}
	return codes
}

func TestErrorCodesPage(t *testing.T) {
	t.Parallel()
	found := examples(t)
	code := strings.NewReplacer("|", `\|`)
	prose := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "_", `\_`, "[", `\[`, `\`, `\\`, "@", `\@`)
	var page strings.Builder
	page.WriteString(codesHeading)
	for _, key := range slices.Sorted(maps.Keys(found)) {
		fmt.Fprintf(&page, "| `%s` | `%s` | %s |\n", key, code.Replace(found[key].line), prose.Replace(found[key].message))
	}
	page.WriteString(otherCodesHeading)
	for _, key := range slices.Sorted(maps.Keys(codesInSource(t))) {
		if _, shown := found[key]; !shown {
			fmt.Fprintf(&page, "- `%s`\n", key)
		}
	}
	path := filepath.Join("..", "..", "docs", "errors.md")
	if *updateCodes {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	// Rewording a message does not fail the test; gaining or losing a code does.
	listed := func(page string) []string {
		codes := regexp.MustCompile("(?m)^[|-] `[^`]+`").FindAllString(page, -1)
		for i := range codes {
			codes[i] = codes[i][2:]
		}
		return slices.Sorted(slices.Values(codes))
	}
	if saved, _ := os.ReadFile(path); *onlyCases == "" && !slices.Equal(listed(string(saved)), listed(page.String())) {
		t.Error("docs/errors.md is out of date; run: go test ./internal/java -run TestErrorCodesPage -update")
	}
}
