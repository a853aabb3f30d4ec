package symtab_test

import (
	"iter"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/ambit/ambit/symtab"
)

type node = symtab.Node[int, int]

type inspectable[T any] interface {
	persistent[int, T]
	All() iter.Seq2[int, int]
	Root() node
	Observed(symtab.Observer[int, int]) T
}

func TestOldVersionsNeverChange(t *testing.T) {
	t.Run("tree", func(t *testing.T) { growFamily(t, symtab.Tree[int, int]{}) })
	for name, hash := range hashes {
		t.Run("hash, "+name, func(t *testing.T) { growFamily(t, symtab.NewHash[int, int](hash)) })
	}
}

// growFamily extends versions picked at random, and only then looks at them all.
func growFamily[T inspectable[T]](t *testing.T, empty T) {
	random := rand.New(rand.NewPCG(1, 2))
	family, models := []T{empty}, []map[int]int{{}}
	for step := range 600 {
		parent, key := max(len(family)-1-random.IntN(4), 0), random.IntN(80)
		model := maps.Clone(models[parent])
		model[key] = step
		family, models = append(family, family[parent].With(key, step)), append(models, model)
	}
	for i, version := range family {
		if !yieldsExactly(version.All(), models[i]) {
			t.Fatalf("version %d holds %v, want %v", i, maps.Collect(version.All()), models[i])
		}
		for key := range 80 {
			got, found := version.Lookup(key)
			if want, exists := models[i][key]; got != want || found != exists {
				t.Fatalf("version %d: Lookup(%d) = %d, %t", i, key, got, found)
			}
		}
	}
}

func TestVersionsShareAllButOnePath(t *testing.T) {
	// An AVL tree of 4,096 keys is at most 16 high.
	t.Run("tree", func(t *testing.T) { checkSharing(t, symtab.Tree[int, int]{}, 16) })
	// A lookup passes four arrays and a chain of four at most. An addition may also spread that chain.
	t.Run("hash", func(t *testing.T) { checkSharing(t, symtab.NewHash[int, int](hashes["identity"]), 10) })
}

func checkSharing[T inspectable[T]](t *testing.T, empty T, limit int) {
	const keys = 4096
	for _, stride := range []int{1, keys - 1, 1237} {
		seen := map[node]bool{nil: true}
		var countNew func(node) int
		countNew = func(n node) (count int) {
			if seen[n] {
				return 0
			}
			seen[n] = true
			for _, link := range n.Links() {
				count += countNew(link)
			}
			return count + 1
		}
		table := empty.Observed(func(e symtab.Event[int, int]) {
			if work := countNew(e.Root) + len(e.Visited); work == 0 || work > limit {
				t.Fatalf("stride %d: key %d was %v with %d nodes", stride, e.Key, e.Op, work)
			}
		})
		for i := range keys {
			table = table.With(i*stride%keys, i)
		}
		for key := range keys {
			table.Lookup(key)
		}
	}
}

func TestPlainTreeCopiesOneNodeForEachLevel(t *testing.T) {
	var all func(n node, into map[node]bool) map[node]bool
	all = func(n node, into map[node]bool) map[node]bool {
		if n != nil {
			into[n] = true
			all(n.Links()[1], all(n.Links()[0], into))
		}
		return into
	}
	for seed := range uint64(20) {
		random, tree := rand.New(rand.NewPCG(seed, 0)), symtab.NewPlainTree[int, int]()
		for step := range 100 {
			key, old := random.IntN(60), all(tree.Root(), map[node]bool{})
			tree = tree.With(key, step)
			depth, copies := 0, 0
			tree.Observed(func(e symtab.Event[int, int]) { depth = len(e.Visited) - 1 }).Lookup(key)
			for n := range all(tree.Root(), map[node]bool{}) {
				if other, _, _ := n.Binding(); !old[n] && other != key {
					copies++
				}
			}
			if copies != depth {
				t.Fatalf("seed %d: %d went to depth %d, and %d nodes were copied", seed, key, depth, copies)
			}
		}
	}
}
