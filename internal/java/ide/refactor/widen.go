package refactor

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A widening gathers declarations with the access that they will need (JLS 6.6). What it misses, the verifier refuses.
type widening map[declared]wider

type wider struct {
	symbol types.Symbol
	access types.Flags
}

const packageAccess types.Flags = 0

func breadth(flags types.Flags) int {
	return slices.Index([]types.Flags{types.Private, packageAccess, types.Protected, types.Public}, flags&types.Access)
}

// A parting finds what is needed by the users of declarations that will be in another package.
type parting struct {
	*Relocation
	widening
}

// want notes that code in a file needs some access to a symbol.
func (w parting) want(from *syntax.File, s types.Symbol, access types.Flags) {
	e := s.Base()
	if e.File != nil && !e.Is(types.Private) && e.File.PackageName == from.PackageName && w.packageOf(e.File) != w.packageOf(from) {
		w.raise(s, access)
	}
}

func (w widening) raise(s types.Symbol, access types.Flags) {
	e := s.Base()
	if m, ok := s.(*types.Method); ok && m.IsConstructor() && m.Is(types.Implicit) && breadth(access) > breadth(e.Flags) {
		if s, e = m.Owner, &m.Owner.Entity; access == types.Protected {
			access = types.Public // JLS 8.8.9
		}
	}
	if earlier, ok := w[declarationOf(s)]; !e.Is(types.Implicit|types.Local) && breadth(access) > breadth(e.Flags) && (!ok || breadth(access) > breadth(earlier.access)) {
		w[declarationOf(s)] = wider{s, access}
	}
}

func (w parting) wantClass(from *syntax.File, c *types.Class) {
	for ; c != nil; c = c.Outer {
		w.want(from, c, types.Public)
	}
}

func (w parting) inspect(view *present.View, occurrences []sema.Occurrence) {
	file := view.File
	// A subclass reaches a protected member by its simple name, or through this or super (JLS 6.6.2).
	through := map[source.Pos]bool{}
	receiver := func(x syntax.Expr, name *syntax.Ident) {
		switch x.(type) {
		case nil, *syntax.This, *syntax.Super:
		default:
			through[name.Start] = true
			if _, isType := view.Referent(x).(*types.Class); !isType {
				w.wantClass(file, types.ClassOf(types.Erasure(view.TypeOf(x))))
			}
		}
	}
	view.Inspect(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Select:
			receiver(n.X, &n.Name)
		case *syntax.Call:
			receiver(n.X, &n.Name)
		case *syntax.MethodRef:
			receiver(n.X, &n.Name)
			w.wantClass(file, types.ClassOf(view.TypeOf(n)))
		case *syntax.Lambda:
			_, signature := view.ImplementedBy(n)
			for _, t := range append([]types.Type{view.TypeOf(n), signature.Result}, signature.Params...) {
				w.wantClass(file, types.ClassOf(t))
			}
		case *syntax.New:
			through[n.Keyword.Start] = n.Body == nil
		}
		return true
	})
	for _, o := range occurrences {
		s := present.Unwrap(o.Symbol)
		owner := ownerOf(s)
		if c, isClass := s.(*types.Class); o.Usage&sema.InDoc != 0 || owner == nil && !isClass {
			continue
		} else if isClass {
			w.wantClass(file, c)
		} else if m, isMethod := s.(*types.Method); isMethod && o.Role == sema.Def {
			for _, overridden := range m.Overridden() {
				w.want(file, overridden, types.Protected)
			}
		} else if slices.ContainsFunc(view.Classes, func(c *types.Class) bool { return c.Node.Span().Contains(o.Start) && c.Inherits(owner) }) &&
			(!through[o.Start] || s.Base().Is(types.Static)) {
			w.want(file, s, types.Protected)
		} else {
			w.want(file, s, types.Public)
		}
	}
}

// ownerOf returns the class that declares a field or a method, and nil for any other symbol.
func ownerOf(s types.Symbol) *types.Class {
	switch s := s.(type) {
	case *types.Method:
		return s.Owner
	case *types.Var:
		if s.Kind == types.Field {
			return s.Owner
		}
	}
	return nil
}

// apply writes the modifiers, and returns a note for each.
func (w widening) apply(ctx context.Context, p Program, why string, draftOf func(*types.Entity) (*compose.Draft, error)) (notes []diag.Note, err error) {
	sorted := func() []declared {
		return slices.SortedFunc(maps.Keys(w), func(a, b declared) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.at, b.at)) })
	}
	for _, key := range sorted() {
		// No method may have less access than one that it overrides (JLS 8.4.8.3).
		if m, ok := w[key].symbol.(*types.Method); ok && !m.IsConstructor() && !m.Is(types.Static|types.Final|types.Private) {
			overriders, err := overridersOf(ctx, p, m)
			if err != nil {
				return nil, err
			}
			for _, overrider := range overriders {
				w.raise(overrider, w[key].access)
			}
		}
	}
	written := map[declared]bool{}
	for _, key := range sorted() {
		e, word := w[key].symbol.Base(), syntax.Modifier(w[key].access).String()
		draft, err := draftOf(e)
		if err != nil {
			return nil, err
		}
		// The fields of one declaration share its modifiers.
		if span := accessSpan(e); !written[declared{key.path, span.Start}] {
			written[declared{key.path, span.Start}] = true
			if rest := e.File.Source.Text[span.End:]; word == "" {
				draft.Splice(source.Span{Start: span.Start, End: span.End + source.Pos(len(rest)-len(strings.TrimLeft(rest, " \t")))}, "")
			} else if span.Start == span.End {
				draft.Splice(span, word+" ")
			} else {
				draft.Splice(span, word)
			}
		}
		notes = append(notes, diag.Note{Location: e.Location(), Message: present.Symbol(w[key].symbol).Name() + " becomes " + cmp.Or(word, "package-private") + ", " + why})
	}
	return notes, nil
}

// accessSpan returns a declaration's "protected" or "private", or else the empty span after the annotations that it starts with.
func accessSpan(e *types.Entity) source.Span {
	var annotations []*syntax.Annotation
	switch decl := e.Node.(type) {
	case *syntax.ClassDecl:
		annotations = decl.Annotations
	case *syntax.MethodDecl:
		annotations = decl.Annotations
	case *syntax.VarDecl:
		annotations = decl.Annotations
	}
	first := e.NameSpan.Start
	for _, token := range tokensIn(e.File, source.Span{Start: e.Node.Span().Start, End: e.NameSpan.Start}) {
		if word := e.File.Source.Slice(token); word == "protected" || word == "private" {
			return token
		} else if !slices.ContainsFunc(annotations, func(a *syntax.Annotation) bool { return a.Span().Encloses(token) }) {
			first = min(first, token.Start)
		}
	}
	return source.Span{Start: first, End: first}
}
