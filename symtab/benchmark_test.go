package symtab_test

import (
	"fmt"
	"go/types"
	"testing"

	"github.com/ambit/ambit/symtab"
)

type goScope struct{ *types.Scope }

func (s *goScope) Open()                     { s.Scope = types.NewScope(s.Scope, 0, 0, "") }
func (s *goScope) Close()                    { s.Scope = s.Parent() }
func (s *goScope) Define(name string, _ int) { s.Insert(types.NewLabel(0, nil, name)) }

func (s *goScope) Lookup(name string) (int, bool) {
	_, object := s.LookupParent(name, 0)
	return 0, object != nil
}

var subjects = []struct {
	name string
	new  func() table[string]
}{
	{"undo", func() table[string] { return symtab.NewUndo[string, int](symtab.HashString) }},
	{"hash", func() table[string] {
		return &versions[string, symtab.Hash[string, int]]{now: symtab.NewHash[string, int](symtab.HashString)}
	}},
	{"tree", func() table[string] { return &versions[string, symtab.Tree[string, int]]{} }},
	{"scope", func() table[string] { return &scopeTree[string]{symtab.NewScope[string, int]("")} }},
	{"maps", func() table[string] { return &mapChain[string]{{}} }},
	{"go-types", func() table[string] { return &goScope{types.NewScope(nil, 0, 0, "")} }},
}

// nest defines 16 globals and returns them. It goes on to the given depth, with four names in each further scope:
// two of its own, and two that every scope reuses.
func nest(t table[string], depth int) (globals [16]string) {
	for i := range globals {
		globals[i] = fmt.Sprint("global", i)
		t.Define(globals[i], i)
	}
	for level := 1; level < depth; level++ {
		t.Open()
		for _, name := range []string{"i", "result", fmt.Sprint("left", level), fmt.Sprint("right", level)} {
			t.Define(name, level)
		}
	}
	return globals
}

func atEachDepth(b *testing.B, run func(b *testing.B, t table[string], globals [16]string)) {
	for _, subject := range subjects {
		for _, depth := range []int{1, 10, 100, 1000} {
			b.Run(fmt.Sprintf("table=%s/depth=%d", subject.name, depth), func(b *testing.B) {
				b.ReportAllocs()
				t := subject.new()
				run(b, t, nest(t, depth))
			})
		}
	}
}

// BenchmarkLookup finds a global from the innermost scope.
func BenchmarkLookup(b *testing.B) {
	atEachDepth(b, func(b *testing.B, t table[string], globals [16]string) {
		for i := 0; b.Loop(); i++ {
			if _, ok := t.Lookup(globals[i%len(globals)]); !ok {
				b.Fatal("not found")
			}
		}
	})
}

// BenchmarkBlock opens a scope, defines four names, finds each and a global, and closes it.
func BenchmarkBlock(b *testing.B) {
	atEachDepth(b, func(b *testing.B, t table[string], globals [16]string) {
		for b.Loop() {
			t.Open()
			for i, name := range []string{"i", "j", "sum", "count"} {
				t.Define(name, i)
				t.Lookup(name)
			}
			t.Lookup(globals[0])
			t.Close()
		}
	})
}
