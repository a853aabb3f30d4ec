package java

import (
	"context"

	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/ide/library"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var (
	_ sema.Assistant = (*program)(nil)
	_ sema.Librarian = (*program)(nil)
)

// attributed binds and types the names in the parts of a file that are covered, which for nil are all.
func (c *compilation) attributed(tree *syntax.File, covers func(source.Span) bool) *info.Info {
	in := info.New(c.universe, tree)
	in.WantTypes()
	in.Unadvised = true
	c.attribute(in, covers)
	return in
}

// mendedPlace attributes the member at a position, in a snapshot in which the file has been mended.
func (p *program) mendedPlace(ctx context.Context, path string, at source.Pos, mend func(*syntax.File) *source.File) (*assist.Place, error) {
	_, file, err := p.locate(path)
	if err != nil {
		return nil, err
	}
	typed, err := file.outline()
	if err != nil {
		return nil, err
	}
	mended, err := p.With(ctx, map[string]*source.File{path: mend(typed)})
	if err != nil {
		return nil, err
	}
	c, tree, err := mended.(*program).open(ctx, path)
	if err != nil {
		return nil, err
	}
	in := c.attributed(tree, func(part source.Span) bool { return part.Contains(at) })
	return &assist.Place{Place: compose.NewPlace(in, c.table, at), Project: mended.(*program).surroundings(c, path)}, nil
}

func (p *program) Complete(ctx context.Context, path string, word source.Span) (sema.Completions, error) {
	place, err := p.mendedPlace(ctx, path, word.Start, func(typed *syntax.File) *source.File { return assist.MendWord(typed, word) })
	if err != nil {
		return sema.Completions{}, err
	}
	text, err := p.Source(path)
	return place.Complete(text, word), err
}

func (p *program) CallAt(ctx context.Context, path string, at source.Pos) (*sema.Call, error) {
	place, err := p.mendedPlace(ctx, path, at, func(typed *syntax.File) *source.File { return assist.MendCall(typed, at) })
	if err != nil {
		return nil, err
	}
	return place.Call(), nil
}

func (p *program) Library(_ context.Context, s sema.Symbol) (*sema.LibraryText, error) {
	return library.Text(present.Unwrap(s), p.jdk), nil
}
