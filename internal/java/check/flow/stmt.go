package flow

import "github.com/ambit/ambit/internal/java/syntax"

// surroundings are what the walk goes back to after a method, a lambda or a class.
type surroundings struct {
	state
	body
	reach                 reach
	assignedInTry         bitSet
	slots, jumps, pending int
	loops                 []loop
}

func (a *analyzer) enterBody() surroundings {
	around := surroundings{a.state, a.body, a.reach, a.assignedInTry, a.slots.mark(), len(a.jumps), len(a.pending), a.loops}
	a.reach, a.loops, a.lostJump, a.assigned = reachable, a.loops[len(a.loops):], false, a.assigned.with(liveMarker)
	return around
}

func (a *analyzer) leaveBody(around surroundings) {
	a.release(around.slots)
	a.state, a.body, a.reach, a.assignedInTry, a.loops = around.state, around.body, around.reach, around.assignedInTry, around.loops
	a.jumps, a.pending = a.jumps[:around.jumps], a.pending[:around.pending]
}

// context returns the statement or declaration around n.
func (s *surroundings) context(n syntax.Node) syntax.Node {
	if s.statement != nil {
		return s.statement
	}
	return n
}

// bodyBlock walks the block of a method, initializer or lambda. After a syntax error it could do anything.
func (a *analyzer) bodyBlock(b *syntax.Block) {
	if b.Damaged {
		a.reach, a.unassigned = unsure, bitSet{}
		a.throwsUnknown()
		return
	}
	a.block(b)
}

func (a *analyzer) block(b *syntax.Block) {
	mark := a.slots.mark()
	for _, s := range b.Stmts {
		a.stmt(s)
	}
	a.release(mark)
}

// stop is the effect of a statement that cannot complete normally.
func (a *analyzer) stop() { a.state, a.reach = state{}, unreachable }

// arrive checks that a statement can be reached.
func (a *analyzer) arrive(s syntax.Stmt) {
	if a.statement = s; a.reach == unreachable {
		if !a.lostJump {
			a.errorf(s, "unreachable.stmt", "this statement can never be reached")
		}
		a.reach = unsure
	}
}

// stmt walks a statement (JLS 14.22, 16.2).
func (a *analyzer) stmt(s syntax.Stmt) {
	a.arrive(s)
	switch s := s.(type) {
	case *syntax.ExprStmt:
		a.expr(s.X)
	case *syntax.VarDecls:
		for _, decl := range s.Vars {
			a.declare(decl, false)
		}
	case *syntax.Block:
		a.block(s)
	case *syntax.If:
		a.ifStmt(s)
	case *syntax.Return:
		a.optional(s.X)
		if a.construction != nil {
			a.jumps = append(a.jumps, jump{from: s, state: a.state})
		}
		a.stop()
	case *syntax.Throw:
		a.expr(s.X)
		a.throwStmt(s)
		a.stop()
	case *syntax.Break:
		a.jump(s, leaves, a.state)
	case *syntax.Continue:
		a.jump(s, continues, a.state)
	case *syntax.Yield:
		whenTrue, whenFalse := a.condition(s.X)
		a.jump(s, leaves, whenTrue)
		a.jump(s, yieldsFalse, whenFalse)
	case *syntax.Labeled:
		mark := len(a.jumps)
		a.stmt(s.Body)
		a.land(mark, s, leaves)
	case *syntax.While:
		a.forLoop(s, s.Cond, s.Body, nil)
	case *syntax.For:
		mark := a.slots.mark()
		for _, init := range s.Init {
			a.stmt(init)
		}
		a.forLoop(s, s.Cond, s.Body, s.Update)
		a.release(mark)
	case *syntax.ForEach:
		a.forEach(s)
	case *syntax.Do:
		a.doLoop(s)
	case *syntax.Switch:
		a.switchStmt(s)
	case *syntax.Try:
		a.try(s)
	case *syntax.SynchronizedStmt:
		a.expr(s.Lock)
		a.block(s.Body)
	case *syntax.Assert:
		a.assert(s)
	case *syntax.ClassDecl:
		if !a.silent {
			a.class(s)
		}
	}
}

// ifStmt takes both branches to be reachable even if the condition is constant (JLS 14.22).
func (a *analyzer) ifStmt(s *syntax.If) {
	before, whenFalse := a.reach, a.branch(s.Cond)
	a.stmt(s.Then)
	afterThen, thenReach := a.state, a.reach
	if a.state, a.reach = whenFalse, before; s.Else != nil {
		a.stmt(s.Else)
	}
	a.merge(afterThen, thenReach)
}

// merge adds another path to the current point.
func (a *analyzer) merge(s state, r reach) { a.state, a.reach = a.join(s), max(a.reach, r) }

// assert may be disabled, so it assigns nothing for certain (JLS 16.2.11).
func (a *analyzer) assert(s *syntax.Assert) {
	before := a.state
	whenTrue, whenFalse := a.condition(s.Cond)
	a.state = whenFalse
	a.optional(s.Message)
	a.state = state{before.unassigned, before.assigned.union(whenTrue.assigned)}
}

// A jump is a break, continue or yield on the way to its target. A return in a constructor is one with no target.
type jump struct {
	from, target syntax.Node
	kind         jumpKind
	reach        reach
	state
}

type jumpKind uint8

const (
	leaves jumpKind = iota // a break, or a yield where its value is true
	continues
	yieldsFalse
)

func (a *analyzer) jump(from syntax.Stmt, kind jumpKind, s state) {
	if target := a.TargetOf(from); target != nil {
		a.jumps = append(a.jumps, jump{from, target, kind, a.reach, s})
	} else {
		a.lostJump = true
	}
	a.stop()
}

// land merges into the current point the jumps, from mark on, that go to it.
func (a *analyzer) land(mark int, target syntax.Node, kind jumpKind) {
	kept := a.jumps[:mark]
	for _, j := range a.jumps[mark:] {
		if j.target == target && j.kind == kind {
			a.merge(j.state, j.reach)
		} else {
			kept = append(kept, j)
		}
	}
	a.jumps = kept
}
