package java

import (
	"context"
	"iter"
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/library"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var (
	_ sema.Assistant = (*program)(nil)
	_ sema.Librarian = (*program)(nil)
)

// place attributes the body at a position.
func (p *program) place(ctx context.Context, path string, at source.Pos) (*assist.Place, error) {
	c, tree, err := p.open(ctx, path)
	if err != nil {
		return nil, err
	}
	u := info.New(c.universe, tree)
	c.attribute(u, func(body source.Span) bool { return body.Contains(at) })
	return assist.NewPlace(u, c.table, at), nil
}

// mendedPlace is place in a snapshot in which the file has been mended.
func (p *program) mendedPlace(ctx context.Context, path string, at source.Pos, mend func(*source.File, int) *source.File) (*assist.Place, error) {
	m, file, err := p.locate(path)
	if err != nil {
		return nil, err
	}
	text, err := file.source()
	if err != nil {
		return nil, err
	}
	mended, err := p.With(ctx, map[string]*source.File{path: mend(text, m.level)})
	if err != nil {
		return nil, err
	}
	return mended.(*program).place(ctx, path, at)
}

func (p *program) Complete(ctx context.Context, path string, word source.Span) (sema.Completions, error) {
	place, err := p.mendedPlace(ctx, path, word.Start, func(text *source.File, level int) *source.File { return assist.MendWord(text, level, word) })
	if err != nil {
		return sema.Completions{}, err
	}
	c, tree, err := p.open(ctx, path)
	if err != nil {
		return sema.Completions{}, err
	}
	own := p.project.ModuleOf(path)
	all := completable{compilation: c, modules: []*module{p.module(own)}}
	for _, sibling := range own.Dependencies().Siblings {
		all.modules = append(all.modules, p.module(sibling))
	}
	return place.Complete(tree.Source.Slice(word), all), nil
}

func (p *program) CallAt(ctx context.Context, path string, at source.Pos) (*sema.Call, error) {
	place, err := p.mendedPlace(ctx, path, at, func(text *source.File, level int) *source.File { return assist.MendCall(text, level, at) })
	if err != nil {
		return nil, err
	}
	return place.Call(func(m *types.Method) (string, []string) {
		if m.File == nil {
			if text := library.Text(m, p.jdk); text != nil {
				return text.Doc, text.Parameters
			}
		}
		return present.Symbol(m).Doc(), nil
	}), nil
}

func (p *program) Imports(ctx context.Context, path string, name source.Span) ([]diag.Fix, error) {
	place, err := p.place(ctx, path, name.Start)
	if err != nil {
		return nil, err
	}
	return place.Imports(), nil
}

func (p *program) Library(_ context.Context, s sema.Symbol) (*sema.LibraryText, error) {
	return library.Text(present.Unwrap(s), p.jdk), nil
}

// completable is an assist.Catalog. It takes the names of source files for those of their classes, and so reads none.
type completable struct {
	*compilation
	modules []*module
}

func (c completable) Packages() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for _, m := range c.modules {
			for pkg := range m.packages() {
				if !yield(pkg, true) {
					return
				}
			}
		}
		for pkg := range c.binaries.PackageNames() {
			if !yield(pkg, false) {
				return
			}
		}
	}
}

func (c completable) Classes(pkg string) []string {
	all := c.binaries.ClassNames(pkg)
	for _, m := range c.modules {
		for _, group := range m.packages()[pkg] {
			for _, path := range group.paths {
				all = append(all, strings.TrimSuffix(filepath.Base(path), ".java"))
			}
		}
	}
	return all
}
