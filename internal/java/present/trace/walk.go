package trace

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// walk shows the steps that lookup took for a name as scopes, up to the one that holds what was found. A search goes on
// past that only to gather overloads, or to see that the name is not ambiguous.
func (t *tree) walk(n *name, found types.Symbol, steps []lookup.Step) []*sema.Scope {
	w := walker{tree: t, name: n, found: found, next: t.innermost(n.Start)}
	for _, step := range steps {
		if w.take(step) {
			return w.walked
		}
	}
	if found == nil || len(steps) > 0 && isImport(steps[len(steps)-1]) {
		return w.walked
	}
	// A constructor, an annotation's element and an enum constant after "case" are taken from one class, with no search.
	if owner := lookup.OwnerOf(found); owner != nil {
		return []*sema.Scope{t.ofClass(owner)}
	}
	return nil
}

func isImport(step lookup.Step) bool {
	return step.Kind == lookup.SingleImports || step.Kind == lookup.OnDemandImports
}

type walker struct {
	*tree
	name   *name
	found  types.Symbol
	walked []*sema.Scope
	// next is the innermost scope of the file that no step has reached.
	next *sema.Scope
}

// take adds the scopes of a step, and reports whether the last holds what was found.
func (w *walker) take(step lookup.Step) bool {
	switch step.Kind {
	case lookup.Locals:
		return w.locals()
	case lookup.ClassMembers:
		// Object has only methods.
		if _, isMethod := w.found.(*types.Method); isMethod || w.found == nil || step.Class.Known != types.ObjectClass {
			w.walked = append(w.walked, w.ofClass(step.Class))
		}
		return step.Class == lookup.OwnerOf(w.found) || w.declares(w.ofClass(step.Class))
	case lookup.PackageMembers:
		w.walked = append(w.walked, w.ofPackage(step.Package))
		class, ok := w.found.(*types.Class)
		return ok && class.Outer == nil && class.Package == step.Package
	case lookup.SingleImports:
		if slices.ContainsFunc(w.File.Imports, func(decl *syntax.Import) bool { return !decl.OnDemand && !decl.Module }) {
			w.walked = append(w.walked, w.single)
		}
	case lookup.OnDemandImports:
		w.walked = append(w.walked, w.onDemand)
	}
	return false
}

// locals adds the blocks up to the body of the next class. Lookup has them all in one list.
func (w *walker) locals() bool {
	for w.next != w.root {
		scope := w.next
		w.next = scope.Parent
		class, holds := classOf(scope), w.declares(scope)
		if class != nil && w.name.Start >= class.Decl().Lbrace {
			break
		}
		// A class's header sees its type parameters, but not its members.
		if class == nil || holds {
			w.walked = append(w.walked, scope)
		}
		if holds {
			return true
		}
	}
	return false
}

func (w *walker) declares(scope *sema.Scope) bool {
	// A compact constructor's parameters are written nowhere in it.
	if v, ok := w.found.(*types.Var); ok && v.Kind == types.Parameter && v.Is(types.Implicit) {
		return present.Unwrap(scope.Owner) == v.Method
	}
	return w.found != nil && slices.Contains(w.named[scopedName{scope, w.found.Base().Name}], w.found)
}
