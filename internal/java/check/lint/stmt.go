package lint

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

func (l *linter) variable(decl *syntax.VarDecl) {
	v, ok := l.SymbolOf(decl).(*types.Var)
	if !ok || v.Kind == types.Field {
		return
	}
	if l.annotation(decl.Annotations, deprecatedName) != nil {
		l.warn(Deprecation, decl, noEffect, "@Deprecated has no effect on a local variable or a parameter")
	}
	// javac treats the type of a lambda's parameter as if it were written.
	if decl.Type == nil {
		types.Mentions(v.Type, func(part types.Type) bool {
			if class, ok := part.(*types.ClassType); ok {
				for named := class.Sym; named != nil; named = named.Outer {
					l.deprecated(l.Underline(decl), named)
				}
			}
			return false
		})
	}
}

func (l *linter) emptyIf(s *syntax.If) {
	if _, empty := s.Then.(*syntax.Empty); empty && s.Else == nil {
		l.warn(Empty, s.Then, "empty.if", "this ';' is the whole body of the 'if'")
	}
}

func (l *linter) fallsThrough(s *syntax.Switch) {
	if !l.wants(Fallthrough) {
		return
	}
	for i := 1; i < len(s.Cases); i++ {
		if before := s.Cases[i-1]; !before.Arrow && len(before.Body) > 0 && reach.Completes(l.Info, before.Body...).Yes() {
			c := s.Cases[i]
			l.warnAt(Fallthrough, source.Span{Start: c.Start, End: c.Labels[0].Span().End}, "possible.fall-through.into.case", "the case before can fall through to this one")
		}
	}
}

func (l *linter) try(s *syntax.Try) {
	if s.Finally != nil && l.wants(Finally) && reach.Completes(l.Info, s.Finally).No() {
		l.warnAt(Finally, syntax.LastCharacter(s.Finally), "finally.cannot.complete", "this finally block cannot get to its end, so it discards any exception or result")
	}
	if !l.wants(Try) {
		return
	}
	for _, r := range s.Resources {
		t := l.TypeOf(r)
		if decl, ok := r.(*syntax.VarDecl); ok {
			t = l.TypeOf(decl.Type)
			l.resource(s, decl)
		}
		if !types.IsClass(t, types.AutoCloseableClass) {
			l.interruptibleClose(r, t)
		}
	}
}

var closeName = names.Of("close")

// resource checks how a try statement uses a resource that it declares.
func (l *linter) resource(s *syntax.Try, decl *syntax.VarDecl) {
	used := decl.Name.Name == names.Underscore || s.Body.Damaged
	l.Inspect(s, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Ident:
			used = used || n != &decl.Name && n.Name == decl.Name.Name && (l.SymbolOf(n) == nil || l.SymbolOf(n) == l.SymbolOf(decl))
		case *syntax.Call:
			if name, ok := n.X.(*syntax.Ident); ok && n.Name.Name == closeName && len(n.Args) == 0 && l.SymbolOf(name) == l.SymbolOf(decl) {
				l.warnAt(Try, source.Span{Start: n.Dot, End: n.Name.End}, "try.explicit.close.call", "%s is a resource, so it is closed again at the end of the try", name.Name)
			}
		}
		return true
	})
	if !used {
		l.warn(Try, decl, "try.resource.not.referenced", "the resource %s is never used in the body of the try", decl.Name.Name)
	}
}

// closeableBound checks an intersection of bounds, which is like a class that implements them all (JLS 4.9).
func (l *linter) closeableBound(p *syntax.TypeParam) {
	for _, bound := range p.Bounds {
		if class := types.ClassOf(l.TypeOf(bound)); class != nil && class.Extends(types.AutoCloseableClass) {
			l.interruptibleClose(p, l.TypeOf(bound))
		}
	}
}

// interruptibleClose checks a class or a resource. An InterruptedException that is suppressed loses the interrupt.
func (l *linter) interruptibleClose(at syntax.Node, t types.Type) {
	class, interrupted := types.ClassOf(t), l.Universe.TopLevel("java.lang.InterruptedException")
	if class == nil || interrupted == nil || class.MayHideMembers() {
		return
	}
	throws := false
	for _, m := range lookup.MethodsOf(class, closeName) {
		if len(m.Params) == 0 {
			if throws = types.Handles(types.SignatureIn(t, m).Throws, interrupted.Raw()).Yes(); !throws {
				return
			}
		}
	}
	if throws {
		l.warn(Try, at, "try.resource.throws.interrupted.exc", "close() of %s can throw InterruptedException, which a try statement may suppress", class)
	}
}
