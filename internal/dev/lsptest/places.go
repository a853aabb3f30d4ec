package lsptest

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A Place is a use of a name in real code.
type Place struct {
	File *source.File
	source.Span
}

// Name returns the name's text.
func (p Place) Name() string { return p.File.Slice(p.Span) }

// Cut returns the file's text with the name cut to so many letters, and the cursor after those. Without keepsLine, the
// rest of the line is gone too, as if it had yet to be typed.
func (p Place) Cut(letters int, keepsLine bool) (text string, cursor int) {
	name, end := []rune(p.Name()), p.End
	if !keepsLine {
		end = p.File.LineSpan(p.File.Line(end)).End
	}
	typed := p.File.Text[:p.Start] + string(name[:min(letters, len(name))])
	return typed + p.File.Text[end:], len(typed)
}

// Places draws uses of names from a workspace, each with the same chance, and returns them in order. It leaves out
// packages, and the names in imports and comments.
func Places(ctx context.Context, w *ambit.Workspace, seed uint64, count int) ([]Place, error) {
	var all []Place
	for a, err := range w.Analyses(ctx, sema.WantOccurrences) {
		if err != nil {
			return nil, err
		}
		for _, o := range a.Occurrences {
			isName := o.Usage&(sema.InDoc|sema.InImport|sema.Keyword|sema.Secondary) == 0 && o.Symbol.Kind() != sema.Package && o.Symbol.Kind() != sema.Module
			if o.Role == sema.Ref && isName {
				all = append(all, Place{a.File, o.Span})
			}
		}
	}
	chosen := rand.New(rand.NewPCG(seed, 0)).Perm(len(all))[:min(count, len(all))]
	slices.Sort(chosen)
	places := make([]Place, len(chosen))
	for i, index := range chosen {
		places[i] = all[index]
	}
	return places, nil
}
