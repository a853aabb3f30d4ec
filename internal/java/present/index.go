package present

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// IndexOccurrences lists the names as an index has them. Unlike in Occurrences:
//   - "new T()" refers to the constructor at T, and not to the class;
//   - a member that the text does not declare is defined at what gave rise to it;
//   - a package declaration counts only in package-info.java, so that a package has one definition;
//   - the members of arrays, which nothing declares, and the calls that no name spells are left out.
func (v *View) IndexOccurrences() []sema.Occurrence {
	var all []sema.Occurrence
	replaced := map[source.Span]bool{}
	v.inspect(v.File, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.New:
			constructor, _ := v.SymbolOf(n).(*types.Method)
			if name := typeName(n.Type); name != nil && constructor != nil && n.Body == nil {
				replaced[n.Keyword], replaced[name.Span()] = true, true
				all = append(all, sema.Occurrence{Span: name.Span(), Usage: sema.Called, Symbol: method{constructor}})
			}
		case *syntax.ClassDecl:
			if c, ok := v.SymbolOf(n).(*types.Class); ok && !n.Implicit && !c.Is(types.Anonymous) {
				all = v.appendImplicit(all, c)
			}
		}
		return true
	})
	var silent source.Span
	if p := v.File.Package; p != nil && p.Name != nil && !isPackageInfo(v.File) {
		silent = p.Name.Span()
	}
	written := slices.DeleteFunc(v.Occurrences(), func(o sema.Occurrence) bool {
		return o.Usage&sema.Implied != 0 || replaced[o.Span] || silent.Encloses(o.Span) || isArrayMember(o.Symbol) || o.Role == sema.Def && o.Usage&sema.Secondary != 0
	})
	all = append(written, all...)
	slices.SortStableFunc(all, func(a, b sema.Occurrence) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

func isPackageInfo(f *syntax.File) bool {
	return filepath.Base(f.Source.Path) == "package-info.java"
}

// typeName returns the identifier that names a class type, or nil.
func typeName(t syntax.Expr) *syntax.Ident {
	switch t := t.(type) {
	case *syntax.GenericType:
		return typeName(t.Type)
	case *syntax.AnnotatedType:
		return typeName(t.Type)
	}
	return lastName(t)
}

func isArrayMember(s sema.Symbol) bool {
	switch s := s.(type) {
	case variable:
		return s.it.Kind == types.Field && s.it.Owner == nil
	case method:
		return s.it.Owner == nil
	}
	return false
}

// appendImplicit adds a definition for each member that the language or a generator gives a class.
func (v *View) appendImplicit(all []sema.Occurrence, c *types.Class) []sema.Occurrence {
	for _, member := range (class{c}).Members() {
		e := Unwrap(member).Base()
		if !e.Is(types.Implicit) || e.File != v.File {
			continue
		}
		all = append(all, sema.Occurrence{Span: e.NameSpan, Role: sema.Def, Symbol: member})
		if generated, ok := member.(class); ok {
			all = v.appendImplicit(all, generated.it)
		}
	}
	return all
}

// Exported reports whether an index gives a symbol a global name. Unlike an ID, it does so for the type parameters
// of what has one, and for the members of a compact source file.
func Exported(s types.Symbol) bool {
	switch s := s.(type) {
	case *types.Package:
		return true
	case *types.Class:
		return s != nil && !s.Is(types.Local|types.Anonymous|types.Duplicate) && (s.Outer == nil || Exported(s.Outer))
	case *types.Method:
		return !s.Is(types.Duplicate) && Exported(s.Owner)
	case *types.Var:
		return s.Kind == types.Field && !s.Is(types.Duplicate) && Exported(s.Owner)
	case *types.TypeVar:
		return Exported(s.Owner)
	}
	return false
}
