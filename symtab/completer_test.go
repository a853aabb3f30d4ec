package symtab_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/ambit/ambit/symtab"
)

type lazyNode struct {
	symtab.Lazy
	needs []*lazyNode
	fills int
}

func lazyState(n *lazyNode) *symtab.Lazy { return &n.Lazy }

func TestCompleterOnRandomGraphs(t *testing.T) {
	for seed := range uint64(50) {
		random, acyclic := rand.New(rand.NewPCG(seed, 0)), seed%2 == 0
		nodes := make([]lazyNode, 30)
		for i := range nodes {
			if !acyclic { // with a way on from every node, there is a cycle
				nodes[i].needs = []*lazyNode{&nodes[random.IntN(len(nodes))], &nodes[random.IntN(len(nodes))]}
			} else if i > 0 {
				nodes[i].needs = []*lazyNode{&nodes[random.IntN(i)], &nodes[random.IntN(i)]}
			}
		}
		cycles := 0
		completer := symtab.NewCompleter(lazyState, func(in *symtab.Completion[*lazyNode], n *lazyNode) {
			n.fills++
			if cause, ok := in.Cause(); ok != (in.Depth() > 1) || ok && !slices.Contains(cause.needs, n) {
				t.Errorf("seed %d: the cause does not need the node", seed)
			}
			for _, needed := range n.needs {
				cycle := in.Need(needed)
				if (cycle == nil) != needed.Done() {
					t.Errorf("seed %d: a node must be either complete or in a cycle", seed)
				}
				for i, member := range cycle {
					cycles++
					if cycle[0] != needed || !slices.Contains(member.needs, cycle[(i+1)%len(cycle)]) {
						t.Errorf("seed %d: the chain is broken", seed)
					}
				}
			}
		})
		var group sync.WaitGroup
		for range 4 {
			order := random.Perm(len(nodes))
			group.Go(func() {
				for _, i := range order {
					if completer.Complete(&nodes[i]); nodes[i].fills != 1 {
						t.Errorf("seed %d: filled %d times", seed, nodes[i].fills)
					}
				}
			})
		}
		if group.Wait(); (cycles == 0) != acyclic {
			t.Errorf("seed %d: %d nodes in cycles", seed, cycles)
		}
	}
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func TestCompleterSurvivesAPanic(t *testing.T) {
	inner := &lazyNode{}
	outer := &lazyNode{needs: []*lazyNode{inner}}
	completer := symtab.NewCompleter(lazyState, func(in *symtab.Completion[*lazyNode], n *lazyNode) {
		if n.fills++; n == inner && n.fills == 1 {
			panic("the first try fails")
		}
		for _, needed := range n.needs {
			if in.Need(needed) != nil {
				t.Error("a cycle is left over")
			}
		}
	})
	if !panics(func() { completer.Complete(outer) }) || outer.Done() {
		t.Fatal("the panic was lost")
	}
	if completer.Complete(outer); !outer.Done() || !inner.Done() {
		t.Error("the second try did not complete")
	}
}

func TestOnce(t *testing.T) {
	var cell symtab.Once[int]
	if !panics(func() { cell.Get(func() int { panic("failed") }) }) {
		t.Fatal("the panic was lost")
	}
	if _, ok := cell.Peek(); ok {
		t.Fatal("a panic filled the cell")
	}
	var group sync.WaitGroup
	calls := 0
	for range 8 {
		group.Go(func() {
			if got := cell.Get(func() int { calls++; return 42 }); got != 42 {
				t.Errorf("got %d", got)
			}
		})
	}
	group.Wait()
	if got, ok := cell.Peek(); calls != 1 || got != 42 || !ok {
		t.Errorf("after %d calls, Peek gives %d, %t", calls, got, ok)
	}
}
