package symtab_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/ambit/ambit/symtab"
)

// table is what every table can do, and so what they can be compared on.
type table[K comparable] interface {
	Open()
	Close()
	Define(K, int)
	Lookup(K) (int, bool)
}

// mapChain is the model: a stack of Go maps.
type mapChain[K comparable] []map[K]int

func (m *mapChain[K]) Open()               { *m = append(*m, map[K]int{}) }
func (m *mapChain[K]) Close()              { *m = (*m)[:len(*m)-1] }
func (m *mapChain[K]) Define(key K, v int) { (*m)[len(*m)-1][key] = v }

func (m *mapChain[K]) Lookup(key K) (int, bool) {
	for i := len(*m) - 1; i >= 0; i-- {
		if v, ok := (*m)[i][key]; ok {
			return v, true
		}
	}
	return 0, false
}

func (m *mapChain[K]) visible() map[K]int {
	all := map[K]int{}
	for _, scope := range *m {
		maps.Copy(all, scope)
	}
	return all
}

type scopeTree[K comparable] struct{ *symtab.Scope[K, int] }

func (s *scopeTree[K]) Open()               { s.Scope = s.Scope.Open(symtab.Local, "") }
func (s *scopeTree[K]) Close()              { s.Scope = s.Scope.Close() }
func (s *scopeTree[K]) Define(key K, v int) { s.Scope.Define(key, v) }

type persistent[K comparable, T any] interface {
	With(K, int) T
	Lookup(K) (int, bool)
}

type versions[K comparable, T persistent[K, T]] struct {
	now   T
	saved []T
}

func (v *versions[K, T]) Open() { v.saved = append(v.saved, v.now) }
func (v *versions[K, T]) Close() {
	v.now, v.saved = v.saved[len(v.saved)-1], v.saved[:len(v.saved)-1]
}
func (v *versions[K, T]) Define(key K, value int)  { v.now = v.now.With(key, value) }
func (v *versions[K, T]) Lookup(key K) (int, bool) { return v.now.Lookup(key) }

// hashes go from good to as bad as can be.
var hashes = map[string]func(int) uint32{
	"default":   nil,
	"identity":  func(k int) uint32 { return uint32(k) },
	"high bits": func(k int) uint32 { return uint32(k) << 27 },
	"constant":  func(int) uint32 { return 7 },
}

func TestTablesAgreeWithTheModel(t *testing.T) {
	tables := map[string]func() table[int]{
		"scope":      func() table[int] { return &scopeTree[int]{symtab.NewScope[int, int]("")} },
		"tree":       func() table[int] { return &versions[int, symtab.Tree[int, int]]{} },
		"plain tree": func() table[int] { return &versions[int, symtab.Tree[int, int]]{now: symtab.NewPlainTree[int, int]()} },
	}
	for name, hash := range hashes {
		tables["undo, "+name] = func() table[int] { return symtab.NewUndo[int, int](hash) }
		tables["hash, "+name] = func() table[int] {
			return &versions[int, symtab.Hash[int, int]]{now: symtab.NewHash[int, int](hash)}
		}
	}
	for name, newTable := range tables {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(40) {
				if err := compareWithModel(newTable(), seed); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		})
	}
}

func compareWithModel(subject table[int], seed uint64) error {
	random, model := rand.New(rand.NewPCG(seed, 0)), &mapChain[int]{{}}
	keys := 1 + random.IntN(120)
	for step := range 800 {
		key := random.IntN(keys)
		earlier, isOwn := (*model)[len(*model)-1][key]
		if owner, ok := subject.(interface{ Own(int) (int, bool) }); ok {
			if got, found := owner.Own(key); got != earlier || found != isOwn {
				return fmt.Errorf("step %d: Own(%d) = %d, %t; want %d, %t", step, key, got, found, earlier, isOwn)
			}
		}
		switch roll := random.IntN(20); {
		case roll == 0:
			subject.Open()
			model.Open()
		case roll == 1 && len(*model) > 1:
			subject.Close()
			model.Close()
		case roll < 12:
			subject.Define(key, step)
			if _, keepsFirst := subject.(*scopeTree[int]); !keepsFirst || !isOwn {
				model.Define(key, step)
			}
		}
		for _, key := range []int{key, random.IntN(keys)} {
			got, found := subject.Lookup(key)
			if want, exists := model.Lookup(key); got != want || found != exists {
				return fmt.Errorf("step %d: Lookup(%d) = %d, %t; want %d, %t", step, key, got, found, want, exists)
			}
		}
	}
	if undo, ok := subject.(*symtab.Undo[int, int]); ok && !yieldsExactly(undo.All(), model.visible()) {
		return fmt.Errorf("All yields %v, want %v", maps.Collect(undo.All()), model.visible())
	}
	return nil
}

func yieldsExactly(all func(func(int, int) bool), want map[int]int) bool {
	count := 0
	for range all {
		count++
	}
	return count == len(want) && maps.Equal(maps.Collect(all), want)
}
