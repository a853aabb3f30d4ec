package flow

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A variable is definitely unassigned at the head of a loop only if it still is at the end of the body
// (JLS 16.2.10). The walk assumes so, and puts things right when it gets there, which spares it a second pass.
type loop struct {
	// marker is set at the head. The slots below it are declared outside the loop.
	marker int
	jumps  int
	// firstAssignments are those that rest on the assumption.
	firstAssignments []loopAssignment
}

type loopAssignment struct {
	access
	inNestedLoop bool
}

// An access is a read or write of the variable in a slot.
type access struct {
	node syntax.Node
	slot int
}

func (a *analyzer) beginLoop() (jumps int) {
	a.loops = append(a.loops, loop{marker: a.slots.add(nil, &a.state), jumps: len(a.jumps)})
	return len(a.jumps)
}

func (a *analyzer) noteLoopAssignment(write access) {
	for i := len(a.loops) - 1; i >= 0 && !a.assigned.has(write.slot); i-- {
		if l := &a.loops[i]; write.slot < l.marker && a.assigned.has(l.marker) {
			l.firstAssignments = append(l.firstAssignments, loopAssignment{write, i < len(a.loops)-1})
		}
	}
}

// endLoop is called where the walk would go back to the head. It goes on after the loop.
func (a *analyzer) endLoop(s syntax.Stmt, exit state) {
	l := a.loops[len(a.loops)-1]
	a.loops = a.loops[:len(a.loops)-1]
	again := a.assigned.below(l.marker)
	for _, write := range l.firstAssignments {
		switch v := a.slots.list[write.slot].v; {
		case !again.has(write.slot):
		case !v.Is(types.Final):
			a.reassigned = append(a.reassigned, v)
		case write.inNestedLoop:
			a.alreadyAssigned(write.node, v)
		default:
			declaredAt(a.Errorf(write.node, "var.might.be.assigned.in.loop", "'%s' is final, and the loop may assign it again", v.Name), v)
		}
	}
	correct := func(s *state) {
		if s.assigned.has(l.marker) {
			s.assigned = s.assigned.union(again)
		}
	}
	for i := l.jumps; i < len(a.jumps); i++ {
		correct(&a.jumps[i].state)
	}
	correct(&exit)
	a.state = exit
	a.land(l.jumps, s, leaves)
	a.release(l.marker)
}

// loopCondition goes on where a loop's condition is true, and returns what holds where the loop ends by it.
func (a *analyzer) loopCondition(cond syntax.Expr) (exit state) {
	if cond == nil {
		return state{}
	}
	return a.branch(cond)
}

// forLoop walks a while statement, or a for statement after its initializers.
func (a *analyzer) forLoop(s syntax.Stmt, cond syntax.Expr, body syntax.Stmt, update []syntax.Stmt) {
	jumps := a.beginLoop()
	exit := a.loopCondition(cond)
	a.stmt(body)
	a.land(jumps, s, continues)
	for _, step := range update {
		a.stmt(step)
	}
	a.endLoop(s, exit)
}

func (a *analyzer) forEach(s *syntax.ForEach) {
	a.expr(s.X)
	jumps := a.beginLoop()
	exit := a.state
	a.stmt(s.Body)
	a.land(jumps, s, continues)
	a.endLoop(s, exit)
}

func (a *analyzer) doLoop(s *syntax.Do) {
	jumps := a.beginLoop()
	a.stmt(s.Body)
	a.land(jumps, s, continues)
	exit := a.loopCondition(s.Cond)
	a.endLoop(s, exit)
}
