package java_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A workbench analyses texts as the one file of a folder.
type workbench struct {
	workspace *ambit.Workspace
	path      string
}

func newWorkbench(t testing.TB) workbench {
	root := writeTree(t, map[string]string{"T.java": ""})
	return workbench{open(t, builtIn, root), filepath.Join(root, "T.java")}
}

func (w workbench) analyze(t testing.TB, text string, want sema.Want) *sema.Analysis {
	t.Helper()
	changed, err := w.workspace.With(t.Context(), map[string]*source.File{w.path: source.New(w.path, text)})
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := changed.Analyze(t.Context(), w.path, want)
	if err != nil {
		t.Fatalf("%s\nin\n%.3000s", explain(err), text)
	}
	return analysis
}

// codes returns the distinct codes of a text's errors.
func (w workbench) codes(t testing.TB, text string) string {
	var codes []string
	for _, d := range w.analyze(t, text, sema.WantOccurrences).Diagnostics {
		codes = append(codes, d.Code)
	}
	slices.Sort(codes)
	return strings.Join(slices.Compact(codes), " ")
}

// survives takes any text through every stage. None may panic, hang or point outside the file.
func (w workbench) survives(t testing.TB, text string) {
	if _, err := source.Decode("", []byte(text), nil); err != nil {
		return // no language is given bytes that are not text
	}
	defer func() {
		if value := recover(); value != nil {
			t.Log(text)
			panic(value)
		}
	}()
	analysis := w.analyze(t, text, sema.WantOccurrences|sema.WantScopes|sema.WantTrace)
	inFile := func(at source.Span) {
		if at.Start < 0 || at.End < at.Start || int(at.End) > len(text) {
			t.Fatalf("the span %v is not in\n%s", at, text)
		}
	}
	for _, d := range analysis.Diagnostics {
		inFile(d.Span)
	}
	for _, o := range analysis.Occurrences {
		inFile(o.Span)
		if s := o.Symbol; o.Role == sema.Def { // each of these is worked out on demand
			_, _, _, _, _, _, _, _ = s.ID(), s.Signature(), s.Type(), s.ErasedType(), s.TypeSymbol(), s.Doc(), s.Members(), s.Supers()
		} else {
			_ = s.ID()
		}
	}
}

// seeds returns the files of all the cases, in a stable order.
func seeds(t testing.TB) (texts []string) {
	for _, c := range slices.Concat(readCases(t, "check"), readCases(t, "bind")) {
		for _, text := range c.files {
			texts = append(texts, text)
		}
	}
	slices.Sort(texts)
	return texts
}

func FuzzCheck(f *testing.F) {
	for _, text := range seeds(f) {
		f.Add(text)
	}
	bench := newWorkbench(f)
	f.Fuzz(func(t *testing.T, text string) { bench.survives(t, text) })
}

// shuffleTokens drops, repeats or replaces a few tokens, or runs of them. Unlike a change to bytes, that often
// leaves a program that parses.
func shuffleTokens(text string, random *rand.Rand) string {
	file := source.New("", text)
	tokens, _ := java.Language{}.Tokens(file, builtIn)
	if len(tokens) == 0 {
		return text
	}
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = file.Slice(token.Span)
	}
	for range 1 + random.IntN(4) {
		i, j := random.IntN(len(words)), random.IntN(len(words))
		switch random.IntN(6) {
		case 0:
			words[i] = ""
		case 1:
			words[i] = words[j]
		case 2:
			words[i] += " " + strings.Join(words[j:min(j+1+random.IntN(8), len(words))], " ")
		default:
			for try := 0; try < 50 && tokens[i].Kind != tokens[j].Kind; try++ {
				i, j = random.IntN(len(words)), random.IntN(len(words))
			}
			words[i] = words[j]
		}
	}
	return strings.Join(words, " ")
}

func FuzzTokens(f *testing.F) {
	texts, bench := seeds(f), newWorkbench(f)
	for seed := range uint64(500) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		bench.survives(t, shuffleTokens(texts[random.IntN(len(texts))], random))
	})
}
