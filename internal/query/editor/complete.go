package editor

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func isWordPart(r rune) bool {
	return r == '_' || r == '$' || unicode.In(r, unicode.L, unicode.Nd, unicode.Nl, unicode.Mn, unicode.Mc)
}

// Complete returns the word that ends at a cursor, and what could replace it, the likeliest first.
func Complete(ctx context.Context, w *ambit.Workspace, path string, at source.Pos) (word source.Span, found sema.Completions, err error) {
	file, err := w.Source(path)
	if err != nil {
		return word, found, err
	}
	word = source.Span{Start: source.Pos(len(strings.TrimRightFunc(file.Text[:at], isWordPart))), End: at}
	typed := file.Slice(word)
	if typed != "" && '0' <= typed[0] && typed[0] <= '9' {
		return word, found, nil
	}
	if assistant, ok := assistantOf(w, path); ok {
		found, err = assistant.Complete(ctx, path, word)
		return word, found, err
	}
	found.Items, err = completeFromTrace(ctx, w, file, word)
	found.Items = slices.DeleteFunc(found.Items, func(c sema.Completion) bool { return sema.FitOf(typed, c.Name) == sema.NoFit })
	slices.SortStableFunc(found.Items, func(a, b sema.Completion) int {
		return cmp.Or(cmp.Compare(sema.FitOf(typed, b.Name), sema.FitOf(typed, a.Name)), cmp.Compare(a.Distance, b.Distance), strings.Compare(a.Name, b.Name))
	})
	if len(found.Items) > sema.MaxCompletions {
		found.Items, found.Partial = found.Items[:sema.MaxCompletions], true
	}
	return word, found, err
}

func assistantOf(w *ambit.Workspace, path string) (sema.Assistant, bool) {
	program, _ := w.Program(path) // Without one, the other way gives the error.
	assistant, ok := program.(sema.Assistant)
	return assistant, ok
}

// probeName is declared by no program, so a search for it goes through every scope that it can.
const probeName = "nameBeingTyped9Q"

// completeFromTrace puts an unknown name in the word's place, and lists the scopes in which the checker looks for it.
func completeFromTrace(ctx context.Context, w *ambit.Workspace, file *source.File, word source.Span) ([]sema.Completion, error) {
	var analysis *sema.Analysis
	// A half-typed statement may need an ending before the parser keeps it.
	for _, ending := range []string{"", ";", ");"} {
		probe := source.New(file.Path, file.Text[:word.Start]+probeName+ending+strings.TrimLeftFunc(file.Text[word.End:], isWordPart))
		probed, err := w.With(ctx, map[string]*source.File{file.Path: probe})
		if err != nil {
			return nil, err
		}
		if analysis, err = probed.Analyze(ctx, file.Path, sema.WantTrace); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(analysis.Trace, func(e sema.Event) bool { return e.Kind == sema.Lookup && e.Name == probeName }); i >= 0 {
			return visibleIn(analysis.Trace[i].Walked, analysis.Trace[i:], word.Start), nil
		}
	}
	return nil, nil
}

// visibleIn lists the symbols of some scopes, innermost first, that no later event defines and no nearer one hides.
func visibleIn(scopes []*sema.Scope, later []sema.Event, at source.Pos) []sema.Completion {
	undefined := map[sema.Symbol]bool{}
	for _, e := range later {
		if e.Kind == sema.Define {
			undefined[e.Symbol] = true
		}
	}
	type entry struct {
		name   string
		isType bool
	}
	var items []sema.Completion
	hidden := map[entry]bool{}
	for distance, scope := range scopes {
		for _, s := range slices.Backward(scope.Symbols) {
			e := entry{s.Name(), query.IsType(s)}
			if !undefined[s] && !hidden[e] && (s.Kind() != sema.Variable || s.Declaration().Start < at) {
				hidden[e] = true
				items = append(items, sema.Completion{Name: e.name, Symbol: s, Detail: s.Signature(), Distance: distance})
			}
		}
	}
	return items
}
