package lazy

import (
	"sync"
	"testing"
)

func TestMapMakesEachValueOnce(t *testing.T) {
	const keys = 100
	var m Map[int, int]
	made := 0
	get := func(m *Map[int, int], key int) int { return m.Get(key, func() int { made++; return -key }) }
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for key := range keys {
				if got := get(&m, key); got != -key {
					t.Errorf("%d has %d", key, got)
				}
			}
		})
	}
	workers.Wait()
	even := m.Filter(func(key int) bool { return key%2 == 0 })
	if even.Find(2) != -2 || even.Find(3) != 0 {
		t.Errorf("found %d for a key that is there, and %d for one that is not", even.Find(2), even.Find(3))
	}
	if get(even, 2); made != keys {
		t.Errorf("%d values were made for %d keys", made, keys)
	}
	if get(even, 3); made != keys+1 {
		t.Error("a value that was filtered out is still there")
	}
}
