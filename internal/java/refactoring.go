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

// Redeclarations implements refactor.Program.
func (p *program) Redeclarations(ctx context.Context, method sema.Symbol) ([]sema.Symbol, error) {
	m := present.Unwrap(method).(*types.Method)
	paths, err := p.filesWhere(ctx, p.Files(), func(_ int, text string) bool {
		return declares(text, method.Name()) || strings.Contains(text, "lombok")
	})
	if err != nil {
		return nil, err
	}
	return inEachFile(p, paths, func(path string) (found []sema.Symbol, err error) {
		c, tree, err := p.open(ctx, path)
		if err != nil {
			return nil, err
		}
		// Only a body that has a class can hide a method.
		mayDeclare := func(body source.Span) bool {
			text := tree.Source.Slice(body)
			return declares(text, method.Name()) && mentionsAny(text, []string{"new", "class", "enum", "record", "interface"})
		}
		for _, class := range c.attributed(tree, mayDeclare).Classes {
			for _, other := range class.Named(m.Name) {
				if len(other.Params) == len(m.Params) && slices.ContainsFunc(class.Ancestors()[1:], func(super *types.Class) bool { return sameDeclaration(super, m.Owner) }) {
					found = append(found, present.Symbol(other))
				}
			}
		}
		return found, nil
	})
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
