package java

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/sema"
)

// Users keeps the files in which the symbol's name is a word, or that may call it without its name. A constructor has
// its class's name, which every file that calls it must mention, if only after "extends".
func (p *program) Users(ctx context.Context, s sema.Symbol) ([]string, error) {
	words, implies := searchWords(s), impliedBy(s)
	if last := p.lastSearch.Load(); last != nil && implies == nil && slices.Equal(words, []string{last.word}) {
		return slices.Clone(last.paths), nil
	}
	paths := p.Files()
	if known := p.sightings; known != nil && implies == nil && slices.Equal(words, []string{known.last}) {
		paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			seen, ok := known.of(path)
			return ok && !seen.mentioned
		})
	}
	return p.filesWhere(ctx, paths, func(_ int, text string) bool {
		return mentionsAny(text, words) || implies != nil && implies(text)
	})
}

// searchWords are those of which a use of a symbol must have one: its name, or the last part of a module's.
func searchWords(s sema.Symbol) []string {
	_, last := cutLast(s.Name())
	if s.Kind() == sema.Method && last == "value" && s.Owner() != nil && s.Owner().Kind() == sema.Annotation {
		return []string{last, s.Owner().Name()} // as in @Tag(1)
	}
	return []string{last}
}

// inParallel calls work for each number below n.
func (p *program) inParallel(n int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(cmp.Or(p.request.Workers, runtime.GOMAXPROCS(0)), n) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}

// A wordSearch is the result of looking for a word in all of Files.
type wordSearch struct {
	word  string
	paths []string
}

// filesWhere returns the files whose text passes a test, and those that cannot be read. It keeps no text.
func (p *program) filesWhere(ctx context.Context, paths []string, test func(i int, text string) bool) ([]string, error) {
	kept := slices.Clone(paths)
	p.inParallel(len(paths), func(i int) {
		if _, file, err := p.locate(paths[i]); err == nil && ctx.Err() == nil {
			file.glance(func(text string) {
				if !test(i, text) {
					kept[i] = ""
				}
			})
		}
	})
	return slices.DeleteFunc(kept, func(path string) bool { return path == "" }), ctx.Err()
}

// declarers returns the files among sorted paths that may declare what a query means.
func (p *program) declarers(ctx context.Context, paths []string, q *query) ([]string, error) {
	var known *sightings
	if p.sightings != nil && p.sightings.written == q.written {
		known = p.sightings
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		seen, ok := known.of(path)
		return ok && !seen.declared
	})
	unrelated := make([]bool, len(paths))
	found, err := p.filesWhere(ctx, paths, func(i int, text string) bool {
		seen := q.sight(text)
		unrelated[i] = !seen.mentioned
		return seen.declared
	})
	if err == nil && known == nil {
		p.lastSearch.Store(&wordSearch{q.last, slices.DeleteFunc(slices.Clone(p.Files()), func(path string) bool {
			i, searched := slices.BinarySearch(paths, path)
			return searched && unrelated[i]
		})})
	}
	return found, err
}
