package java

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/ide/refactor"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var _ refactor.Program = (*program)(nil)

// Scoped implements refactor.Program.
func (p *program) Scoped(ctx context.Context, path string) (*present.View, *enter.Table, error) {
	c, _, err := p.open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	// The view must be of this same compilation, which nothing else is sure to keep.
	defer runtime.KeepAlive(c)
	view, err := p.Typed(ctx, path)
	return view, c.table, err
}

// Overridden implements refactor.Program. It takes any method of that name in a subclass for an overrider.
func (p *program) Overridden(ctx context.Context, method sema.Symbol) (bool, error) {
	m := present.Unwrap(method).(*types.Method)
	paths, err := p.filesWhere(ctx, p.Files(), func(_ int, text string) bool {
		return declares(text, method.Name()) || strings.Contains(text, "lombok")
	})
	if err != nil {
		return true, err
	}
	found, err := inEachFile(p, paths, func(path string) ([]*types.Class, error) {
		c, tree, err := p.open(ctx, path)
		if err != nil {
			return nil, err
		}
		classes := c.attributed(tree, func(body source.Span) bool { return declares(tree.Source.Slice(body), method.Name()) }).Classes
		return slices.DeleteFunc(classes, func(c *types.Class) bool {
			return len(c.Members().Named(m.Name)) == 0 || !slices.ContainsFunc(c.Ancestors()[1:], func(super *types.Class) bool { return sameDeclaration(super, m.Owner) })
		}), nil
	})
	return len(found) > 0, err
}

// Implementers implements refactor.Program.
func (p *program) Implementers(ctx context.Context, methods []sema.Symbol) ([]string, error) {
	paths, err := p.filesWhere(ctx, p.Files(), func(_ int, text string) bool { return strings.Contains(text, "->") || strings.Contains(text, "::") })
	if err != nil {
		return nil, err
	}
	return inEachFile(p, paths, func(path string) ([]string, error) {
		analysis, err := p.Analyze(ctx, path, sema.WantOccurrences)
		if err != nil || !slices.ContainsFunc(analysis.Closures, func(c sema.Closure) bool {
			return c.Method != nil && slices.ContainsFunc(methods, func(m sema.Symbol) bool { return sema.Same(m, c.Method) })
		}) {
			return nil, err
		}
		return []string{path}, nil
	})
}
