package names

import (
	"math/rand/v2"
	"testing"
)

func TestMapAgreesWithTheBuiltInOne(t *testing.T) {
	const limit = 300
	random := rand.New(rand.NewPCG(1, 2))
	for room := range 40 {
		got, want := NewMap[int](room), map[Name]int{}
		for value := 1; value <= 5*room; value++ {
			name := Name(random.IntN(limit))
			got.Set(name, value)
			want[name] = value
		}
		for name := range Name(limit) {
			if got.Get(name) != want[name] {
				t.Fatalf("with room for %d, name %d has %d, want %d", room, name, got.Get(name), want[name])
			}
		}
	}
}
