package trace

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// walk returns the scopes that are searched for a name, in order, up to the one that holds what was found (JLS 6.5).
func (t *tree) walk(n *name, found types.Symbol) []*sema.Scope {
	w := walker{tree: t, found: found}
	switch s := found.(type) {
	case *types.Label:
		return nil
	case *types.Method:
		// A constructor is not inherited, and an annotation's element is not named in a call.
		if s.Owner != nil && (s.IsConstructor() || n.within == nil) {
			return []*sema.Scope{t.ofClass(s.Owner)}
		}
	}
	if _, isName := n.node.(*syntax.Ident); !isName {
		return nil
	}
	if qualifier := n.qualifier(); qualifier != nil {
		w.qualified(qualifier)
	} else {
		w.simple(n)
	}
	// Some names are looked up in a class that the text does not give, such as an enum constant after "case".
	if owner := ownerOf(found); !w.done && owner != nil {
		return []*sema.Scope{t.ofClass(owner)}
	}
	return w.walked
}

// ownerOf returns the class of which s is a member, or nil.
func ownerOf(s types.Symbol) *types.Class {
	switch s := s.(type) {
	case *types.Method:
		return s.Owner
	case *types.Var:
		if s.Kind == types.Field {
			return s.Owner
		}
	case *types.Class:
		if !s.Is(types.Local) {
			return s.Outer
		}
	}
	return nil
}

type walker struct {
	*tree
	found  types.Symbol
	walked []*sema.Scope
	done   bool
}

func (w *walker) try(scope *sema.Scope, holds bool) {
	if !w.done {
		w.walked, w.done = append(w.walked, scope), holds
	}
}

func (w *walker) declares(scope *sema.Scope) bool {
	return w.found != nil && slices.Contains(w.named[scopedName{scope, w.found.Base().Name}], w.found)
}

func (w *walker) members(class *types.Class) {
	for _, c := range class.Ancestors() {
		// Object has only methods.
		if _, isMethod := w.found.(*types.Method); isMethod || w.found == nil || c.Known != types.ObjectClass {
			w.try(w.ofClass(c), c == ownerOf(w.found) || c == class && w.declares(w.ofClass(c)))
		}
	}
}

func (w *walker) qualified(qualifier syntax.Expr) {
	switch owner := w.Referent(qualifier).(type) {
	case *types.Package:
		w.try(w.ofPackage(owner), true)
	case *types.Class:
		w.members(owner)
	default:
		for _, part := range types.Components(types.UpperBound(w.TypeOf(qualifier))) {
			if class := types.ClassOf(part); class != nil {
				w.members(class)
			}
		}
	}
}

func (w *walker) simple(n *name) {
	_, isCall := n.within.(*syntax.Call)
	for scope := w.innermost(n.Start); scope != w.root && !w.done; scope = scope.Parent {
		switch class := classOf(scope); {
		case class != nil && n.Start >= class.Decl().Lbrace:
			w.members(class)
		case class != nil && w.declares(scope), class == nil && !isCall:
			// A class's header sees its type parameters, but not its members. Only a class has methods.
			w.try(scope, w.declares(scope))
		}
	}
	// Only what an import could have brought in is looked for there.
	if w.done || w.found != nil && ownerOf(w.found) != nil && !isType(w.found) && !w.mayImportStatic() {
		return
	}
	if len(w.imported) > 0 {
		w.try(w.single, w.found != nil && w.imported[w.found.Base().Name])
	}
	if class, ok := w.found.(*types.Class); ok || w.found == nil && !isCall {
		w.try(w.root, ok && class.Outer == nil && class.Package.Path == w.File.PackageName)
	}
	w.try(w.onDemand, w.found != nil)
}

func (w *walker) mayImportStatic() bool {
	return slices.ContainsFunc(w.File.Imports, func(decl *syntax.Import) bool {
		if !decl.Static || !decl.OnDemand {
			return decl.Static && w.imported[w.found.Base().Name]
		}
		class, ok := w.Referent(decl.Name).(*types.Class)
		return ok && class.Inherits(ownerOf(w.found))
	})
}
