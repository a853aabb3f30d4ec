package textscan

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestIndexAgreesWithStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(longest int) string {
		letters := make([]byte, random.IntN(longest+1))
		for i := range letters {
			letters[i] = "ekZ"[random.IntN(3)]
		}
		return string(letters)
	}
	for range 5000 {
		text, sought := word(20), word(4)
		if got, want := Index(text, sought), strings.Index(text, sought); got != want {
			t.Fatalf("Index(%q, %q) = %d, want %d", text, sought, got, want)
		}
	}
}
