package flow

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/syntax"
)

// try walks a try statement (JLS 16.2.15).
func (a *analyzer) try(s *syntax.Try) {
	before, outerAssigned, jumps := a.state, a.assignedInTry, len(a.jumps)
	a.assignedInTry = bitSet{}
	// An exception may come after any of the assignments, or before them all.
	interrupted := func() state { return state{before.unassigned, before.assigned.union(a.assignedInTry)} }

	mark := a.slots.mark()
	for _, r := range s.Resources {
		a.resource(r)
	}
	a.block(s.Body)
	a.release(mark)
	caught := interrupted()
	for _, clause := range s.Catches {
		end := a.state
		a.state = caught
		a.block(clause.Body)
		a.merge(end)
	}

	if s.Finally != nil {
		end, passing := a.state, len(a.jumps)
		a.state = interrupted()
		a.block(s.Finally)
		if reach.Completes(a.Info, s.Finally).No() {
			a.jumps = slices.Delete(a.jumps, jumps, passing)
		} else {
			for i := jumps; i < passing; i++ {
				a.jumps[i].state = a.afterFinally(a.jumps[i].state)
			}
			a.state = a.afterFinally(end)
		}
	}
	a.assignedInTry = a.assignedInTry.union(outerAssigned)
}

// afterFinally returns what s becomes by running the finally block that has just been walked.
func (a *analyzer) afterFinally(s state) state {
	return state{s.unassigned.intersection(a.unassigned), s.assigned.union(a.assigned)}
}

func (a *analyzer) resource(r syntax.Node) {
	switch r := r.(type) {
	case *syntax.VarDecl:
		a.declare(r, false)
	case syntax.Expr:
		a.expr(r)
		a.resourceVariable(r)
	}
}
