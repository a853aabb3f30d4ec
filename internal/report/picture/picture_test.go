package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// field is a symbol with any name and type, which no language would accept.
type field struct {
	sema.Symbol
	name, typ string
}

func (f field) Name() string  { return f.name }
func (f field) Type() string  { return f.typ }
func (field) Kind() sema.Kind { return sema.Field }

func analysisOf(root *sema.Scope) *sema.Analysis {
	return &sema.Analysis{File: source.New("<a> & b.java", "\n"), Scope: root}
}

// textsIn returns the texts of an SVG, which must be well formed.
func textsIn(t *testing.T, svg []byte) (texts []string) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, svg)
		}
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			texts = append(texts, strings.TrimSpace(string(text)))
		}
	}
}

// render has Graphviz draw a graph, without a warning.
func render(t *testing.T, dot []byte) []byte {
	t.Helper()
	var warnings bytes.Buffer
	command := exec.CommandContext(t.Context(), testenv.Program(t, "dot"), "-Tsvg")
	command.Stdin, command.Stderr = bytes.NewReader(dot), &warnings
	svg, err := command.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("dot: %v %s in\n%s", err, &warnings, dot)
	}
	return svg
}

var formats = map[string]func(*testing.T, *sema.Analysis) []byte{
	"svg": func(_ *testing.T, a *sema.Analysis) []byte { return SVG(nil, a) },
	"dot": func(t *testing.T, a *sema.Analysis) []byte { return render(t, DOT(nil, a)) },
}

func TestTextStaysText(t *testing.T) {
	shown := map[string]string{"a\x1bb\n": `a\u001bb\u000a`, "\uffff": `\uffff`}
	for _, text := range []string{"</script>", "Map<K,V>", `"it's"`, "&amp;", `\N\G\`, "变量", "]]>", "{a|b}"} {
		shown[text] = text
	}
	for name, draw := range formats {
		t.Run(name, func(t *testing.T) {
			for text, want := range shown {
				root := &sema.Scope{Kind: "class", Name: text, Symbols: []sema.Symbol{field{name: text}, field{name: "x", typ: text}}}
				texts := textsIn(t, draw(t, analysisOf(root)))
				others := slices.DeleteFunc(slices.Clone(texts), func(got string) bool { return got == want || got == "class "+want })
				if len(texts)-len(others) != 3 {
					t.Errorf("%q is not a title, a name and a type in %q", want, texts)
				}
			}
		})
	}
}

func TestExamples(t *testing.T) {
	workspace, err := ambit.Open(t.Context(), []string{"../../../examples"}, ambit.Options{Options: sema.Options{JDK: "none"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range workspace.Files() {
		analysis, err := workspace.Analyze(t.Context(), path, sema.WantScopes)
		if err != nil {
			t.Fatal(err)
		}
		for name, draw := range formats {
			t.Run(filepath.Base(path)+" as "+name, func(t *testing.T) {
				texts := textsIn(t, draw(t, analysis))
				for scopes := []*sema.Scope{analysis.Scope}; len(scopes) > 0; scopes = append(scopes[1:], scopes[0].Children...) {
					for _, s := range scopes[0].Symbols {
						if !slices.Contains(texts, s.Name()) {
							t.Errorf("%s is missing from %q", s.Name(), texts)
						}
					}
				}
			})
		}
	}
}

// randomTree has scopes that inherit from deeper, shallower and outside ones.
func randomTree(seed uint64) *sema.Scope {
	random := rand.New(rand.NewPCG(seed, 0))
	all := []*sema.Scope{{Kind: "file"}}
	for i := range 1 + random.IntN(25) {
		parent := all[random.IntN(len(all))]
		scope := &sema.Scope{Kind: "class", Name: fmt.Sprint("C", i), Parent: parent}
		for range random.IntN(5) {
			scope.Symbols = append(scope.Symbols, field{name: strings.Repeat("n", 1+random.IntN(20)), typ: "int"})
		}
		switch random.IntN(4) {
		case 0:
			scope.Supers = []*sema.Scope{{Kind: "class", Name: "Outside"}}
		case 1, 2:
			if len(all) > 1 {
				scope.Supers = []*sema.Scope{all[1+random.IntN(len(all)-1)]}
			}
		}
		parent.Children, all = append(parent.Children, scope), append(all, scope)
	}
	return all[0]
}

func TestNothingCrossesATable(t *testing.T) {
	for seed := range uint64(300) {
		l := arrange(tablesOf(analysisOf(randomTree(seed))))
		var taken []image.Rectangle
		check := func(r image.Rectangle) {
			if !r.In(image.Rect(0, 0, l.width, l.height)) || slices.ContainsFunc(taken, func(b image.Rectangle) bool { return r.Overlaps(b.Inset(1)) }) {
				t.Fatalf("seed %d: %v is outside the picture or on a table", seed, r)
			}
		}
		for _, b := range l.boxes {
			r := image.Rect(b.x, b.y, b.x+b.width, b.y+b.height)
			check(r)
			taken = append(taken, r)
		}
		for _, route := range slices.Concat(l.parents, l.inherits) {
			for i, to := range route[1:] {
				check(image.Rect(route[i].x, route[i].y, to.x, to.y).Inset(-1))
			}
		}
	}
}

func TestGraphvizAcceptsAnyInheritance(t *testing.T) {
	var graphs []byte
	for seed := range uint64(60) {
		graphs = DOT(graphs, analysisOf(randomTree(seed)))
	}
	render(t, graphs)
}
