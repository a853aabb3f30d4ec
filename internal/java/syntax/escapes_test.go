package syntax

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ambit/ambit/source"
)

func TestOffsetsSurviveRunsOfEscapes(t *testing.T) {
	pieces := [][2]string{ // translated, raw
		{"a", "a"}, {"A", `\u0041`}, {"A", `\uu0041`}, {"é", `\u00e9`}, {"中", `\u4e2d`}, {"😀", `\ud83d\ude00`},
		{"A", `\` + strings.Repeat("u", 300) + "0041"},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var texts [2]strings.Builder
		places := []offsetPair{{}}
		add := func(piece [2]string, times int) {
			for range times {
				texts[translatedSide].WriteString(piece[translatedSide])
				texts[rawSide].WriteString(piece[rawSide])
				places = append(places, offsetPair{source.Pos(texts[0].Len()), source.Pos(texts[1].Len())})
			}
		}
		if round == 0 {
			add(pieces[4], math.MaxUint16+10)
		}
		for range 12 {
			add(pieces[random.IntN(len(pieces))], random.IntN(5))
		}
		got := translate(texts[rawSide].String())
		if got.text != texts[translatedSide].String() {
			t.Fatalf("round %d: got %q", round, got.text)
		}
		for _, i := range random.Perm(len(places)) {
			at := places[i]
			if raw, translated := got.toRaw(at[translatedSide]), got.fromRaw(at[rawSide]); raw != at[rawSide] || translated != int(at[translatedSide]) {
				t.Fatalf("round %d: got [%d %d] for %v", round, translated, raw, at)
			}
		}
	}
}
