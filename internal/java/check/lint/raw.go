package lint

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// rawTypesIn checks the types that a node itself has, where type arguments could be written (JLS 4.8).
func (l *linter) rawTypesIn(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.VarDecl:
		l.rawTypes(n.Type)
	case *syntax.MethodDecl:
		l.rawTypes(n.Result)
	case *syntax.ClassDecl:
		l.rawTypes(n.Extends)
		l.rawTypes(n.Implements...)
	case *syntax.TypeParam:
		l.rawTypes(n.Bounds...)
	case *syntax.New:
		l.rawTypes(n.Type)
		l.rawTypes(n.TypeArgs...)
	case *syntax.ConstructorCall:
		l.rawTypes(n.TypeArgs...)
	case *syntax.NewArray:
		l.rawTypes(n.Type)
	case *syntax.GenericType:
		// A cast and an instanceof may have a raw type, but not as a type argument.
		for _, arg := range n.Args {
			// Class<List> is the type of a class literal, so it passes, unless it is itself an argument.
			if _, isWildcard := arg.(*syntax.WildcardType); isWildcard || !types.IsClass(l.TypeOf(n), types.ClassClass) {
				l.rawTypes(arg)
			}
			if nested, ok := arg.(*syntax.GenericType); ok {
				l.rawTypes(nested.Args...)
			}
		}
	}
}

func (l *linter) rawTypes(list ...syntax.Expr) {
	if !l.wants(RawTypes) {
		return
	}
	for _, e := range list {
		switch e := e.(type) {
		case *syntax.ArrayType:
			l.rawTypes(e.Elem)
		case *syntax.WildcardType:
			l.rawTypes(e.Bound)
		case *syntax.AnnotatedType:
			l.rawTypes(e.Type)
		case *syntax.Ident, *syntax.Select:
			l.raw(e, l.TypeOf(e))
		}
	}
}

func (l *linter) raw(at syntax.Expr, t types.Type) {
	if class, ok := t.(*types.ClassType); ok && class.IsRaw() && l.Referent(at) == types.Symbol(class.Sym) {
		l.warn(RawTypes, at, "raw.class.use", "%s is used without the type arguments of %s", class.Sym, class.Sym.Type())
	}
}

// rawQualifier checks "List::add", where the function's receiver does not give the type arguments either.
func (l *linter) rawQualifier(e *syntax.MethodRef) {
	if inv := l.InvocationOf(e); inv != nil && inv.Reference == info.UnboundReference && l.wants(RawTypes) && types.ClassOf(l.TypeOf(e.X)) != nil {
		if view := types.AsSuper(l.receiverOf(e, inv), types.ClassOf(l.TypeOf(e.X))); view != nil {
			l.raw(e.X, view)
		}
	}
}
