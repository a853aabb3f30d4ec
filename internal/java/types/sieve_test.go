package types

import (
	"fmt"
	"testing"

	"github.com/ambit/ambit/internal/java/names"
)

func TestMethodSieveStopsOnlyAbsentNames(t *testing.T) {
	const all = 1000
	name := func(i int) names.Name { return names.Of(fmt.Sprint("method", i)) }
	for _, count := range []int{0, 1, 10, all} {
		declared := names.NewMap[bool](count)
		for i := range count {
			declared.Set(name(i), true)
		}
		var s methodSieve
		if s.lacks(name(0)) {
			t.Fatal("a sieve that has not been set stops a name")
		}
		s.set(absentFrom(&declared))
		stopped := 0
		for i := range all {
			if s.lacks(name(i)) {
				if stopped++; i < count {
					t.Fatalf("of %d names, %s is stopped", count, name(i))
				}
			}
		}
		if count <= 10 && stopped < all/2 {
			t.Errorf("with %d names, only %d of %d others are stopped", count, stopped, all-count)
		}
	}
}
