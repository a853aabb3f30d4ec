package names

import (
	"math/rand/v2"
	"sync"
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

func TestSharedKeepsTheFirstValue(t *testing.T) {
	var table Shared[*int]
	var kept [4][500]*int
	var workers sync.WaitGroup
	for w := range kept {
		workers.Go(func() {
			for name := range Name(len(kept[w])) {
				if value, ok := table.Load(name); ok {
					kept[w][name] = value
				} else {
					kept[w][name] = table.Keep(name, new(int(name)))
				}
			}
		})
	}
	workers.Wait()
	for w := range kept {
		for name, value := range kept[w] {
			if value != kept[0][name] || *value != name {
				t.Fatalf("worker %d has another value for name %d", w, name)
			}
		}
	}
}
