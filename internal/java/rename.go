package java

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/attr"
	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var _ sema.Renamer = (*program)(nil)

// tyingLocalClass matches the bodies that may declare a record, or a class with two supertypes.
var tyingLocalClass = lazy.Regexp(`\b(record|implements|interface)\s`)

func (p *program) Ties(ctx context.Context, s sema.Symbol) ([][2]sema.Symbol, error) {
	var paths []string
	switch it := present.Unwrap(s).(type) {
	case *types.Method:
		if !it.IsConstructor() && !it.Is(types.Static|types.Private) {
			paths = p.Files()
		}
	case *types.Var:
		if it.Is(types.Record) || it.Kind == types.Parameter && it.Method != nil && it.Method.Is(types.Canonical) {
			paths = p.Files()
		}
	}
	return inEachFile(p, paths, func(path string) ([][2]sema.Symbol, error) { return p.tiesIn(ctx, path, names.Of(s.Name())) })
}

// inEachFile joins what some work finds in each file, in order.
func inEachFile[T any](p *program, paths []string, work func(path string) ([]T, error)) ([]T, error) {
	found, faults := make([][]T, len(paths)), make([]error, len(paths))
	p.inParallel(len(paths), func(i int) {
		// This goroutine has no caller that would confine a panic.
		defer func() {
			if value := recover(); value != nil {
				faults[i] = fmt.Errorf("%s: internal error: %v", paths[i], value)
			}
		}()
		found[i], faults[i] = work(paths[i])
	})
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	return slices.Concat(found...), nil
}

// tyingClasses returns the classes of a file, leaving out only local ones that cannot link two declarations.
func (p *program) tyingClasses(ctx context.Context, path string) ([]*types.Class, error) {
	c, tree, err := p.open(ctx, path)
	if err != nil {
		return nil, err
	}
	u := info.New(c.universe, tree)
	c.attribute(u, func(body source.Span) bool {
		text := tree.Text().Slice(body)
		return tree.MentionsLombok && strings.Contains(text, "@") ||
			(strings.Contains(text, "record") || strings.Contains(text, "implements") || strings.Contains(text, "interface")) && tyingLocalClass().MatchString(text)
	})
	return u.Classes, nil
}

func (p *program) tiesIn(ctx context.Context, path string, name names.Name) (ties [][2]sema.Symbol, err error) {
	classes, err := p.tyingClasses(ctx, path)
	if err != nil {
		return nil, err
	}
	tie := func(a, b types.Symbol) { ties = append(ties, [2]sema.Symbol{present.Symbol(a), present.Symbol(b)}) }
	for _, class := range classes {
		tieInherited(class, name, tie)
		// No occurrence leads to a generated method.
		for _, m := range class.Named(name) {
			if m.Is(types.Implicit) {
				for _, other := range append(m.Overridden(), lombok.Delegated(m)...) {
					tie(m, other)
				}
			}
		}
		component := class.Field(name)
		if component == nil || !component.Is(types.Record) {
			continue
		}
		// A component has an accessor, and a parameter of the canonical constructor (JLS 8.10.3, 8.10.4).
		for _, accessor := range class.Named(name) {
			if len(accessor.Params) == 0 {
				tie(component, accessor)
			}
		}
		whole, err := p.analyzePart(ctx, path, sema.WantOccurrences, attr.Options{}, func(_ *source.File, part source.Span) bool {
			return part.Encloses(class.NameSpan) || class.Node.Span().Encloses(part)
		})
		if err != nil {
			return nil, err
		}
		for _, o := range whole.Occurrences {
			v, ok := present.Unwrap(o.Symbol).(*types.Var)
			if ok && v.Name == name && v.Kind == types.Parameter && v.Method != nil && v.Method.Is(types.Canonical) && v.Method.Owner.NameSpan == class.NameSpan {
				tie(component, v)
			}
		}
	}
	return ties, nil
}

// tieInherited ties the methods that a class inherits from different supertypes as one (JLS 8.4.8.1, 8.4.8.4, 9.4.1.3).
func tieInherited(c *types.Class, name names.Name, tie func(a, b types.Symbol)) {
	if len(c.Supers().Classes) < 2 {
		return
	}
	var methods []*types.Method
	for _, super := range c.Ancestors()[1:] {
		for _, m := range super.Named(name) {
			if m.Is(types.Static) || !types.InheritedIn(m.Flags, super, c) {
				continue
			}
			mine := types.SignatureIn(c.Type(), m)
			for _, other := range methods {
				if theirs := types.SignatureIn(c.Type(), other); other.Owner != super && mine.OverrideEquivalent(&theirs) {
					tie(m, other)
				}
			}
			methods = append(methods, m)
		}
	}
}

func (p *program) CheckRename(s sema.Symbol) error {
	it := present.Unwrap(s)
	if it == nil || !it.Base().Is(types.Implicit) || s.Kind() == sema.Parameter {
		return nil
	}
	if m, ok := it.(*types.Method); ok && (m.Is(types.Record) || len(lombok.Delegated(m)) > 0) {
		return nil
	}
	name := s.Name()
	if owner := s.Owner(); owner != nil {
		name = owner.Name() + "." + name
	}
	if lender, ok := it.Base().Node.(*syntax.VarDecl); ok {
		return fmt.Errorf("%s is generated, and takes its name from %s; rename that instead", name, lender.Name.Name)
	}
	return fmt.Errorf("%s is declared implicitly, so its name is not free to choose", name)
}

func (p *program) RenamedFile(s sema.Symbol, name string) string {
	c, ok := present.Unwrap(s).(*types.Class)
	if !ok || c.Outer != nil || filepath.Base(c.File.Source.Path) != s.Name()+".java" {
		return ""
	}
	return filepath.Join(filepath.Dir(c.File.Source.Path), name+".java")
}

func (p *program) CopyImport(ctx context.Context, path string, at source.Span, name string) (diag.Edit, error) {
	_, tree, err := p.open(ctx, path)
	if err != nil {
		return diag.Edit{}, err
	}
	text, newline := tree.Text().Text, "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	for _, imp := range tree.Imports {
		if imp.Span().Encloses(at) {
			return diag.Edit{Span: source.Span{Start: imp.End, End: imp.End}, Text: newline + text[imp.Start:at.Start] + name + text[at.End:imp.End]}, nil
		}
	}
	return diag.Edit{}, fmt.Errorf("%s: no import is at offset %d", path, at.Start)
}
