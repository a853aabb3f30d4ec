package names

import (
	"math/rand/v2"
	"sync"
	"testing"
)

func TestEqualTextsAndNoOthersShareAName(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	texts := make([]string, 30_000)
	for i := range texts {
		text := make([]byte, random.IntN(2*keySize))
		for j := range text {
			text[j] = "ab\x00"[random.IntN(3)]
		}
		texts[i] = string(text)
	}
	var got [3][]Name
	var workers sync.WaitGroup
	for w := range got {
		workers.Go(func() { got[w] = OfAll(len(texts), func(i int) string { return texts[i] }) })
	}
	workers.Wait()
	for i, text := range texts {
		name := Of(text)
		if name.String() != text || got[0][i] != name || got[1][i] != name || got[2][i] != name {
			t.Fatalf("%q has the name %d, spelled %q, and for the workers %d, %d and %d", text, name, name, got[0][i], got[1][i], got[2][i])
		}
		if KeyAt("("+text+") and what follows", 1, 1+len(text)) != KeyAt(text, 0, len(text)) {
			t.Fatalf("the key of %q depends on the text around it", text)
		}
	}
}
