package lsp

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var seed = flag.Uint64("seed", 1, "the seed of the random edits and renames")

func init() { quietTime = time.Millisecond }

func zoo(t *testing.T) files {
	archive, err := txtar.ParseFile("testdata/zoo.txtar")
	must(t, err)
	all := files{}
	for _, f := range archive.Files {
		all[f.Name] = string(f.Data)
	}
	return all
}

// A verdict is all that is known about a file, without its positions in other files.
type verdict struct{ Shown, Messages, Bindings []string }

func verdicts(u *user, w *ambit.Workspace) map[string]verdict {
	all := map[string]verdict{}
	for a, err := range w.Analyses(u.t.Context(), sema.WantOccurrences) {
		must(u.t, err)
		var v verdict
		for _, d := range a.Diagnostics {
			v.Shown, v.Messages = append(v.Shown, fmt.Sprintf("%d %s", a.File.Line(d.Start), d.Code)), append(v.Messages, d.Message)
		}
		for _, o := range a.Occurrences {
			v.Bindings = append(v.Bindings, fmt.Sprint(o.Span, o.Symbol.ID(), o.Symbol.ErasedType()))
		}
		all[u.name(lsptest.URI(a.File.Path))] = v
	}
	return all
}

var token = regexp.MustCompile(`\w+|\S`)

// mutation returns a random change to a text, which takes its new parts from another.
func mutation(r *rand.Rand, text, other string) (start, end int, with string) {
	pick := func(text string, pattern *regexp.Regexp) (int, int) {
		all := append(pattern.FindAllStringIndex(text, -1), []int{len(text), len(text)})
		at := all[r.IntN(len(all))]
		return at[0], at[1]
	}
	pattern := []*regexp.Regexp{
		token, regexp.MustCompile(`\w+`), regexp.MustCompile(`\b[A-Z]\w+`), regexp.MustCompile(`\d+`), regexp.MustCompile(`.*\n`),
		regexp.MustCompile(`(public|protected|private|static|final|abstract) `),
	}[r.IntN(6)]
	start, end = pick(text, pattern)
	from, to := pick(other, pattern)
	switch r.IntN(4) {
	case 0:
		return start, end, ""
	case 1:
		return start, start, other[from:to]
	}
	return start, end, other[from:to]
}

// After each edit, a cold run must agree with the server, and with a chain of snapshots that redoes only the
// affected files.
func TestRandomEditsMatchAColdRun(t *testing.T) {
	original, r := zoo(t), rand.New(rand.NewPCG(*seed, 0))
	original["a.decaf"], original["b.tig"] = shapes, "let type p = {x: int} var a := p{x = 1} in a.x end"
	u, names := start(t, original), slices.Sorted(maps.Keys(original))
	warm, err := ambit.Open(t.Context(), []string{u.dir}, u.config.Options)
	must(t, err)
	known, edits, spared := verdicts(u, warm), 400, 0
	for name, v := range known {
		if len(v.Shown) > 0 {
			t.Fatalf("%s is not valid: %q", name, v.Messages)
		}
	}
	if testing.Short() {
		edits = 60
	}
	var damaged []string
	for step := range edits {
		name, restore := names[r.IntN(len(names))], len(damaged) > r.IntN(4)
		if restore {
			name, damaged = damaged[0], damaged[1:]
		} else {
			damaged = append(damaged, name)
		}
		_, exists := known[name]
		changes := map[string]*source.File{u.path(name): nil}
		if !exists || r.IntN(12) == 0 {
			if u.close(name); exists && !restore {
				must(t, os.Remove(u.path(name)))
			} else {
				write(t, u.path(name), original[name])
			}
			must(t, u.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": lsptest.URI(u.path(name)), "type": 2}}}))
		} else {
			start, end, with := mutation(r, u.text(name), original[names[r.IntN(len(names))]])
			if restore {
				start, end, with = 0, len(u.text(name)), original[name]
			}
			u.splice(name, start, end, with)
			changes[u.path(name)] = source.New(u.path(name), u.text(name))
		}

		before := warm
		warm, err = before.With(t.Context(), changes)
		must(t, err)
		impact, err := warm.Affected(t.Context(), before, []string{u.path(name)})
		must(t, err)
		redone := verdicts(u, warm)
		for name := range known {
			if !slices.Contains(impact.Files, u.path(name)) {
				redone[name], spared = known[name], spared+1
			}
		}
		options := u.config.Options
		options.Overlay = files{}
		for name, text := range u.texts {
			options.Overlay[u.path(name)] = text
		}
		cold, err := ambit.Open(t.Context(), []string{u.dir}, options)
		must(t, err)
		known = verdicts(u, cold)
		if same(t, redone, known); t.Failed() {
			t.Fatalf("edit %d, to %s:\n%s", step, name, u.texts[name])
		}
		for _, name := range names {
			u.awaits(name, known[name].Shown...)
		}
		if other := names[r.IntN(len(names))]; len(known[other].Bindings) > 0 {
			checkADefinition(u, r, cold, other)
		}
	}
	if spared < edits {
		t.Errorf("%d edits spared only %d files", edits, spared)
	}
}

func checkADefinition(u *user, r *rand.Rand, cold *ambit.Workspace, name string) {
	a, err := cold.Analyze(u.t.Context(), u.path(name), sema.WantOccurrences)
	must(u.t, err)
	written := slices.DeleteFunc(slices.Clone(a.Occurrences), func(o sema.Occurrence) bool { return o.Usage&sema.Implied != 0 })
	at := written[r.IntN(len(written))].Start
	if d := a.At(at).Symbol.Declaration(); d.File != nil {
		found := ask[[]lsptest.Location](u, "textDocument/definition", u.at(name, a.File.Text[:at]+"‸"))
		same(u.t, lsptest.Path(found[0].URI), d.File.Path)
		same(u.t, found[0].Range.Start, lsptest.PositionOf(d.File.Text, int(d.Start)))
	}
}

func TestTheReachOfAnEdit(t *testing.T) {
	u := start(t, zoo(t))
	before, err := ambit.Open(t.Context(), []string{u.dir}, u.config.Options)
	must(t, err)
	for _, c := range []struct{ file, old, with, want string }{
		{"core/Animal.java", "Food.HAY", "Food.FISH", "Animal"},
		{"core/Animal.java", "return Food.HAY;", "return Food.", "Animal"},
		{"core/Animal.java", "protected int age;", "/** In years. */ protected\nint age;", "Animal"},
		{"core/Pen.java", "new ArrayList<>()", "new LinkedList<>()", "Pen"},
		{"core/Pen.java", "void call(", "int call(", "Farm Visit Pen"},
		{"kinds/Pony.java", "extends Horse", "", "Farm Log Visit Pony"},
	} {
		path := u.path(c.file)
		after, err := before.With(t.Context(), map[string]*source.File{path: source.New(path, strings.Replace(u.text(c.file), c.old, c.with, 1))})
		must(t, err)
		impact, err := after.Affected(t.Context(), before, []string{path})
		must(t, err)
		same(t, regexp.MustCompile(`(?m)^.*[/\\]|\.java$`).ReplaceAllString(strings.Join(impact.Files, "\n"), ""), strings.ReplaceAll(c.want, " ", "\n"))
	}
}
