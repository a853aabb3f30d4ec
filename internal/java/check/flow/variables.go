package flow

import (
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// declare walks the declaration of a local variable. In a switch block, a later case can skip the initializer.
func (a *analyzer) declare(decl *syntax.VarDecl, inSwitch bool) {
	v, _ := a.SymbolOf(decl).(*types.Var)
	if v == nil {
		a.optional(decl.Init)
		return
	}
	n := a.slots.add(v, &a.state)
	if _, inferred := decl.Type.(*syntax.VarType); inferred {
		a.unassigned = a.unassigned.without(n) // Attribution refuses one that lacks an initializer, or is used in it.
	}
	if decl.Init == nil {
		return
	}
	a.expr(decl.Init)
	if a.assigned.has(n) {
		a.reassigned = append(a.reassigned, v)
	}
	if a.live() && !inSwitch && a.slots.mark() == n+1 {
		a.release(n) // it is assigned wherever it is in scope
	} else {
		a.markAssigned(n)
	}
}

func (a *analyzer) markAssigned(n int) {
	a.state = state{a.unassigned.without(n), a.assigned.with(n)}
	if a.live() {
		a.assignedInTry = a.assignedInTry.with(n)
	}
}

// variable returns the variable that e names, and whether JLS 16 speaks of that form: "x" or "this.x".
func (a *analyzer) variable(e syntax.Expr) (v *types.Var, direct bool) {
	v, _ = a.Referent(e).(*types.Var)
	if s, ok := e.(*syntax.Select); ok {
		this, ok := syntax.Unparen(s.X).(*syntax.This)
		return v, ok && this.Qualifier == nil
	}
	return v, true
}

// read checks the use of a variable's value, through a direct form.
func (a *analyzer) read(use syntax.Expr, v *types.Var) {
	if v.Kind != types.Field {
		a.noteCapture(use, v)
	} else if !v.Is(types.Final) {
		return
	}
	if a.unassigned.empty() {
		return
	}
	n := a.slots.find(v)
	if n == noSlot || !a.unassigned.has(n) {
		return
	}
	if list := a.slots.list[n].initializers; list != nil {
		list.reads = append(list.reads, access{use, n})
	} else {
		a.notAssigned(use, v)
	}
	a.unassigned = a.unassigned.without(n)
}

func (a *analyzer) notAssigned(use syntax.Node, v *types.Var) {
	declaredAt(a.Errorf(use, "var.might.not.have.been.initialized", "'%s' may not have been given a value yet", v.Name), v)
}

func declaredAt(d *diag.Diagnostic, v *types.Var) {
	if v.File != nil {
		d.Note(v.Location(), "'"+v.Name.String()+"' is declared here")
	}
}

// write checks an assignment to target, which is not in parentheses.
func (a *analyzer) write(target syntax.Expr) {
	v, direct := a.variable(target)
	if v == nil {
		switch target.(type) {
		case *syntax.Ident, *syntax.Select:
			a.unassigned = bitSet{} // a misspelling of any variable
		}
		return
	}
	if a.guardStart > a.lambdaStart && direct && (v.Kind == types.Field || a.declaredOutside(v, a.guardStart)) {
		a.Errorf(target, "cannot.assign.not.declared.guard", "a guard cannot assign to '%s', which is declared outside it", v.Name)
		a.unassigned = bitSet{}
		return
	}
	if v.Kind == types.Field && !v.Is(types.Final) || a.construction != nil && a.initializerMoves(v) {
		return
	}
	n := a.slots.find(v)
	switch {
	case v.Is(types.Final) || v.Kind == types.Resource || isMultiCatch(v):
		if !a.mayAssignFinal(target, v, n, direct) {
			if n != noSlot {
				a.unassigned = a.unassigned.without(n)
			}
			return
		}
	case a.noteCapture(target, v), n == noSlot && a.live(), n != noSlot && a.assigned.has(n):
		a.reassigned = append(a.reassigned, v)
	}
	if n != noSlot {
		a.noteLoopAssignment(access{target, n})
		a.markAssigned(n)
	}
}

func isMultiCatch(v *types.Var) bool {
	if decl, ok := v.Node.(*syntax.VarDecl); ok && v.Kind == types.CatchParameter {
		_, isUnion := decl.Type.(*syntax.UnionType)
		return isUnion
	}
	return false
}

// mayAssignFinal reports an assignment to a final variable, unless it is a blank one's first (JLS 4.12.4, 16).
func (a *analyzer) mayAssignFinal(target syntax.Expr, v *types.Var, n int, direct bool) bool {
	decl, _ := v.Node.(*syntax.VarDecl)
	var code, format string
	switch {
	case v.Kind == types.Resource:
		code, format = "try.resource.may.not.be.assigned", "the resource '%s' cannot be assigned"
	case v.Kind == types.Field && n < a.firstSlot && a.inMisnamedConstructor(target, v.Owner):
		return false
	case a.declaredOutside(v, a.classStart), v.Kind == types.Binding, decl != nil && decl.Init != nil,
		v.Kind == types.Field && (!direct || n < a.firstSlot || a.construction != nil && a.construction.compact):
		code, format = "cant.assign.val.to.var", "'%s' is final, and cannot be assigned here"
	case isMultiCatch(v):
		code, format = "multicatch.parameter.may.not.be.assigned", "'%s' catches several types, so it is final and cannot be assigned"
	case v.Kind == types.Parameter || v.Kind == types.CatchParameter:
		code, format = "final.parameter.may.not.be.assigned", "the parameter '%s' is final, and cannot be assigned"
	case a.lambdaStart > 0 && (v.Kind == types.Field || a.declaredOutside(v, a.lambdaStart)):
		code, format = "var.might.already.be.assigned", "'%s' is final, and cannot be assigned in a lambda"
	case n == noSlot || a.assigned.has(n):
		a.alreadyAssigned(target, v)
		return false
	default:
		if list := a.slots.list[n].initializers; list != nil && a.live() {
			list.writes = append(list.writes, access{target, n})
		}
		return true
	}
	declaredAt(a.Errorf(target, code, format, v.Name), v)
	return false
}

func (a *analyzer) alreadyAssigned(at syntax.Node, v *types.Var) {
	declaredAt(a.Errorf(at, "var.might.already.be.assigned", "'%s' is final, and may have been assigned already", v.Name), v)
}
