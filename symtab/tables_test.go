package symtab_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/symtab"
)

func TestLookupsDoNotAllocate(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector allocates")
	}
	for _, subject := range subjects {
		table := subject.new()
		nest(table, 100)
		if allocations := testing.AllocsPerRun(20, func() { table.Lookup("global0"); table.Lookup("absent") }); allocations > 0 {
			t.Errorf("%s: %v allocations", subject.name, allocations)
		}
	}
}

func TestUndoPushesAndPopsHeads(t *testing.T) {
	for name, hash := range hashes {
		for seed := range uint64(20) {
			random, table := rand.New(rand.NewPCG(seed, 0)), symtab.NewUndo[int, int](hash)
			var chains [][]int // as they were after the last event
			pops := 0
			table.Observe(func(e symtab.Event[int, int]) {
				now := make([][]int, table.Buckets())
				for bucket := range now {
					now[bucket] = table.Chain(bucket)
				}
				longer, shorter := now, chains
				if e.Op == symtab.Undone {
					longer, shorter, pops = chains, now, pops+1
				}
				if e.Op == symtab.Defined || e.Op == symtab.Undone {
					chain := longer[e.Bucket]
					if chain[0] != e.Slot || len(now) == len(chains) && !slices.Equal(chain[1:], shorter[e.Bucket]) {
						t.Fatalf("%s, seed %d: slot %d was %v, and the chains went from %v to %v", name, seed, e.Slot, e.Op, chains, now)
					}
				}
				chains = now
			})
			for step := range 300 {
				switch roll := random.IntN(10); {
				case roll == 0 || table.Depth() == 0:
					table.Open()
				case roll == 1:
					table.Close()
				default:
					table.Define(random.IntN(25), step)
				}
			}
			if pops == 0 {
				t.Fatalf("%s, seed %d: nothing was popped", name, seed)
			}
		}
	}
}

func TestUndoEvents(t *testing.T) {
	var log []string
	table := symtab.NewUndo[int, string](hashes["identity"])
	table.Observe(func(e symtab.Event[int, string]) {
		log = append(log, fmt.Sprintf("%v %s %d/%d", e.Op, e.Value, e.Bucket, e.Slot))
	})
	table.Define(3, "outer")
	table.Open()
	table.Define(3, "inner")
	table.Lookup(3)
	table.Close()
	table.Lookup(12)
	want := "defined outer 3/0, opened  0/1, defined inner 3/1, found inner 3/1, undone inner 3/1, closed  0/1, missed  4/-1"
	if got := strings.Join(log, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestUndoCloseNeedsAnOpen(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	symtab.NewUndo[int, int](nil).Close()
}

func TestScopeSearchOrder(t *testing.T) {
	global := symtab.NewScope[string, string]("global")
	base, derived := global.Open(symtab.Named, "base"), global.Open(symtab.Named, "derived")
	derived.Inherit(base)
	global.Define("x", "global x")
	global.Define("y", "global y")
	base.Define("x", "base x")

	method := derived.Open(symtab.Function, "method")
	if x, _ := method.Lookup("x"); x != "base x" {
		t.Errorf("x is %s", x)
	}
	if x, _ := method.LookupFunc("x", func(v string) bool { return v != "base x" }); x != "global x" {
		t.Errorf("past the inherited one, x is %s", x)
	}
	if y, ok := derived.Member("y"); ok {
		t.Errorf("the member y is %s", y)
	}
	if members, all := maps.Collect(derived.Members()), maps.Collect(method.Reachable()); len(members) != 1 || len(all) != 2 {
		t.Errorf("the members are %v, of %v", members, all)
	}
	if children := slices.Collect(global.Children()); len(children) != 2 || children[1].Super() != children[0] {
		t.Errorf("the children are %v", children)
	}
}

func TestScopeRefusesInheritanceCycles(t *testing.T) {
	global := symtab.NewScope[string, int]("")
	a, b, c := global.Open(symtab.Named, "a"), global.Open(symtab.Named, "b"), global.Open(symtab.Named, "c")
	got := []bool{a.Inherit(a), a.Inherit(b), b.Inherit(c), c.Inherit(a), c.Inherit(b)}
	if !slices.Equal(got, []bool{false, true, true, false, false}) || c.Super() != nil {
		t.Errorf("Inherit reports %v", got)
	}
}

func TestScopeKeepsDefinitionOrder(t *testing.T) {
	scope, want := symtab.NewScope[int, int](""), []int{9, 3, 7, 1, 12, 5, 0, 11, 4, 8, 2}
	for _, key := range append(want, want...) {
		scope.Define(key, 0)
	}
	var got []int
	for key := range scope.All() {
		got = append(got, key)
	}
	if !slices.Equal(got, want) || scope.Len() != len(want) {
		t.Errorf("the order is %v", got)
	}
}

func TestScopeSearchesAllItsSupersInOrder(t *testing.T) {
	global := symtab.NewScope[string, string]("global")
	open := func(name string, keys ...string) *symtab.Scope[string, string] {
		scope := global.Open(symtab.Named, name)
		for _, key := range keys {
			scope.Define(key, name+"."+key)
		}
		return scope
	}
	top, left, right, both := open("top", "t"), open("left", "l", "x"), open("right", "r", "x"), open("both")
	left.Inherit(top)
	right.Inherit(top)
	both.Inherit(left)
	both.Inherit(right)
	both.Inherit(left)
	for key, want := range map[string]string{"l": "left.l", "r": "right.r", "t": "top.t", "x": "left.x"} {
		if got, _ := both.Member(key); got != want {
			t.Errorf("the member %s is %q", key, got)
		}
		if got, _ := both.Open(symtab.Function, "").Lookup(key); got != want {
			t.Errorf("the name %s is %q", key, got)
		}
	}
	var members []string
	for _, member := range both.Members() {
		members = append(members, member)
	}
	if got := strings.Join(members, " "); got != "left.l left.x top.t right.r right.x" {
		t.Errorf("the members are %s", got)
	}
	if right.Inherit(both) || both.Super() != left {
		t.Error("a cycle through the second super is accepted, or the first super is lost")
	}
}

func TestScopeSearchesAStackOfDiamondsOnce(t *testing.T) {
	global := symtab.NewScope[string, int]("")
	walked := 0
	global.Observe(func(e symtab.Event[string, int]) { walked = len(e.Walked) })
	bottom := global.Open(symtab.Named, "")
	for range 100 {
		next := global.Open(symtab.Named, "")
		for range 2 {
			side := global.Open(symtab.Named, "")
			side.Inherit(bottom)
			next.Inherit(side)
		}
		bottom = next
	}
	if bottom.Member("absent"); walked != 301 {
		t.Errorf("the lookup searched %d scopes of 301", walked)
	}
}
