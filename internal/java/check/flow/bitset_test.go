package flow

import (
	"math/rand/v2"
	"testing"
)

func TestBitSetAgreesWithAnArray(t *testing.T) {
	const size = 600
	random := rand.New(rand.NewPCG(1, 2))
	var sets [4]bitSet
	var models [len(sets)][size]bool
	for range 5000 {
		to, from, n, op := random.IntN(len(sets)), random.IntN(len(sets)), random.IntN(size), random.IntN(10)
		set, other := sets[to], models[from]
		for i, member := range models[to] {
			switch op {
			case 0:
				sets[to], member = set.intersection(sets[from]), member && other[i]
			case 1:
				sets[to], member = set.below(n), member && i < n
			case 2:
				sets[to], member = set.without(n), member && i != n
			case 3, 4:
				sets[to], member = set.union(sets[from]), member || other[i]
			default:
				sets[to], member = set.with(n), member || i == n
			}
			models[to][i] = member
		}
		for j, set := range sets {
			if set.empty() != (models[j] == [size]bool{}) || set.has(n) != models[j][n] || set.has(size-1-n) != models[j][size-1-n] {
				t.Fatalf("set %d is wrong after operation %d with %d", j, op, n)
			}
		}
	}
}
