package lint

import (
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// suppressedAt returns the keys that the declarations around a place turn off: by @SuppressWarnings (JLS 9.6.4.5), or
// by being deprecated themselves (JLS 9.6.4.6).
func (l *linter) suppressedAt(p source.Pos) (keys Keys) {
	l.Inspect(l.File, func(n syntax.Node) bool {
		if span := n.Span(); p < span.Start || p >= span.End {
			return false
		}
		var declared types.Symbol
		switch n := n.(type) {
		case *syntax.ClassDecl:
			keys, declared = keys|l.suppressedBy(n.Annotations), l.SymbolOf(n)
		case *syntax.MethodDecl:
			keys, declared = keys|l.suppressedBy(n.Annotations), l.SymbolOf(n)
		case *syntax.EnumConstant:
			keys, declared = keys|l.suppressedBy(n.Annotations), l.SymbolOf(&n.Name)
		case *syntax.VarDecl:
			keys, declared = keys|l.suppressedBy(n.Annotations), l.SymbolOf(n)
		case *syntax.ModuleDecl:
			if keys |= l.suppressedBy(n.Annotations); l.annotation(n.Annotations, deprecatedName) != nil {
				keys |= Deprecation
			}
		}
		if declared != nil && declared.Base().Is(types.Deprecated) {
			keys |= Deprecation
		}
		return true
	})
	return keys
}

func (l *linter) suppressedBy(annotations []*syntax.Annotation) (keys Keys) {
	a := l.annotation(annotations, "java.lang.SuppressWarnings")
	if a == nil || len(a.Args) != 1 {
		return 0
	}
	values := []syntax.Expr{a.Args[0].Value}
	if list, ok := a.Args[0].Value.(*syntax.ArrayInit); ok {
		values = list.Elems
	}
	for _, e := range values {
		switch value := l.ValueOf(e); {
		case value.Kind != constant.String:
			return all | Unused // It could be any.
		case value.String() == "all" || value.String() == "UnusedDeclaration" || value.String() == "UnusedVariable" || value.String() == "UnusedMethod":
			keys |= Unused // other tools' words for it, which mean nothing to javac
		default:
			keys |= keyNamed(value.String())
		}
	}
	return keys
}

// annotation returns the one of the interface with the given binary name, or nil.
func (l *linter) annotation(list []*syntax.Annotation, name string) *syntax.Annotation {
	for _, a := range list {
		if class, ok := l.Referent(a.Type).(*types.Class); ok && class.BinaryName == name {
			return a
		}
	}
	return nil
}
