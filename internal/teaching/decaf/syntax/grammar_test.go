package syntax

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestGeneratedParserIsCurrentAndHasNoConflicts(t *testing.T) {
	if testing.Short() {
		t.Skip("builds goyacc")
	}
	fresh := filepath.Join(t.TempDir(), "grammar.go")
	out, err := exec.CommandContext(t.Context(), "go", "tool", "goyacc", "-l", "-o", fresh, "-v", "", "grammar.y").CombinedOutput()
	if err != nil || strings.Contains(string(out), "conflicts") {
		t.Fatalf("%v\n%s", err, out)
	}
	code := func(path string) []string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		_, afterHeader, _ := strings.Cut(string(text), "package syntax")
		return strings.Fields(afterHeader)
	}
	if !slices.Equal(code(fresh), code("grammar.go")) {
		t.Error("grammar.go is out of date: run go generate")
	}
}

func TestTheOnlyLL1ConflictIsTheDanglingElse(t *testing.T) {
	var conflicts []string
	seen := map[*rule]bool{}
	var visit func(*rule)
	visit = func(r *rule) {
		if r == nil || seen[r] {
			return
		}
		seen[r] = true
		var taken terminals
		for _, alternative := range r.alternatives {
			for k := range kindCount {
				if (taken & r.lookahead(alternative)).has(k) {
					conflicts = append(conflicts, r.name+" on "+k.String())
				}
			}
			taken |= r.lookahead(alternative)
			for _, s := range alternative {
				if s.isToken() && s.token == EOF {
					t.Errorf("%s has a misspelt symbol", r.name)
				}
				visit(s.rule)
			}
		}
	}
	visit(ll1Rules()[0])
	if !slices.Equal(conflicts, []string{"Else on else"}) {
		t.Errorf("the conflicts are %v", conflicts)
	}
}
