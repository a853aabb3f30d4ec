package assist_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var (
	libraries = flag.String("libraries", "", "the source roots to fit the weights to, as a list of paths")
	places    = flag.Int("places", 500, "how many places each library gives")
)

// A lesson is a choice, with the name that the code has there.
type lesson struct {
	assist.Choice
	right string
}

// lessonsOf cuts names and a few keywords to zero, one or three letters. A third of the time it drops the rest of the line.
func lessonsOf(t *testing.T, root string) (lessons []lesson) {
	w, err := ambit.Open(t.Context(), []string{root}, ambit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	drawn, err := lsptest.Places(t.Context(), w, 1, *places)
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 0))
	for range len(drawn) / 8 {
		place := drawn[r.IntN(len(drawn))]
		tokens, _ := w.Language(place.File.Path).Tokens(place.File, sema.Options{})
		tokens = slices.DeleteFunc(tokens, func(token sema.Token) bool {
			return token.Start < place.Start || token.Kind != "keyword" && token.Kind != "null" && token.Kind != "boolean"
		})
		if len(tokens) > 0 {
			drawn = append(drawn, lsptest.Place{File: place.File, Span: tokens[0].Span})
		}
	}
	for _, place := range drawn {
		assist.Observe(func(choice assist.Choice) {
			if slices.Contains(choice.Names, place.Name()) {
				lessons = append(lessons, lesson{choice, place.Name()})
			}
		})
		text, cursor := place.Cut([]int{0, 0, 1, 3}[r.IntN(4)], r.IntN(3) > 0)
		typing, err := w.With(t.Context(), map[string]*source.File{place.File.Path: source.New(place.File.Path, text)})
		if err == nil {
			_, _, err = editor.Complete(t.Context(), typing, place.File.Path, source.Pos(cursor))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%s: the right name is offered at %d of %d places", root, len(lessons), len(drawn))
	return lessons
}

// gradient adds that of the logarithm of the right name's probability, and reports whether that name comes first.
func (l lesson) gradient(weights, sum []float64) (first bool) {
	odds, all, right, best := make([]float64, len(l.Names)), 0.0, 0.0, 0
	for i, marks := range l.Marks {
		score := 0.0
		for j, amount := range marks {
			score += float64(amount) * weights[j]
		}
		if odds[i] = math.Exp(score); odds[i] > odds[best] {
			best = i
		}
		if all += odds[i]; l.Names[i] == l.right {
			right += odds[i]
		}
	}
	for i, marks := range l.Marks {
		share := -odds[i] / all
		if l.Names[i] == l.right {
			share += odds[i] / right
		}
		for j, amount := range marks {
			sum[j] += share * float64(amount)
		}
	}
	return l.Names[best] == l.right
}

// TestFitWeights prints the weights under which the names of some libraries are likeliest, by gradient ascent with
// AdaGrad's steps. It is a tool, and runs only on request.
func TestFitWeights(t *testing.T) {
	if *libraries == "" {
		t.Skip("needs -libraries")
	}
	var lessons []lesson
	for _, root := range filepath.SplitList(*libraries) {
		lessons = append(lessons, lessonsOf(t, root)...)
	}
	const rounds, batch, rate, shrinkage = 25, 32, 0.4, 0.002
	weights, squares := make([]float64, assist.FittedMarks), make([]float64, assist.FittedMarks)
	r, firsts := rand.New(rand.NewPCG(1, 0)), 0
	for range rounds {
		r.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		firsts = 0
		for some := range slices.Chunk(lessons, batch) {
			sum := make([]float64, len(weights))
			for _, l := range some {
				if l.gradient(weights, sum) {
					firsts++
				}
			}
			for j := range weights {
				step := sum[j] - shrinkage*weights[j]
				squares[j] += step * step
				weights[j] += rate * step / math.Sqrt(squares[j]+1e-3)
			}
		}
	}
	t.Logf("first at %d of %d places with %.2f", firsts, len(lessons), weights)
}
