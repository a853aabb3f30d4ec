package flow

import "github.com/ambit/ambit/internal/java/syntax"

// surroundings are what the walk goes back to after a method, a lambda or a class.
type surroundings struct {
	state
	body
	assignedInTry bitSet
	slots, jumps  int
	loops         []loop
}

func (a *analyzer) enterBody() surroundings {
	around := surroundings{a.state, a.body, a.assignedInTry, a.slots.mark(), len(a.jumps), a.loops}
	a.loops, a.assigned = a.loops[len(a.loops):], a.assigned.with(liveMarker)
	return around
}

func (a *analyzer) leaveBody(around surroundings) {
	a.release(around.slots)
	a.state, a.body, a.assignedInTry, a.loops, a.jumps = around.state, around.body, around.assignedInTry, around.loops, a.jumps[:around.jumps]
}

// bodyBlock walks the block of a method, initializer or lambda. After a syntax error it could assign anything.
func (a *analyzer) bodyBlock(b *syntax.Block) {
	if b.Damaged {
		a.unassigned = bitSet{}
	} else {
		a.block(b)
	}
}

func (a *analyzer) block(b *syntax.Block) {
	mark := a.slots.mark()
	for _, s := range b.Stmts {
		a.stmt(s)
	}
	a.release(mark)
}

// stop is the effect of a statement that cannot complete normally.
func (a *analyzer) stop() { a.state = state{} }

// stmt walks a statement (JLS 16.2).
func (a *analyzer) stmt(s syntax.Stmt) {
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
		a.class(s)
	}
}

func (a *analyzer) ifStmt(s *syntax.If) {
	whenFalse := a.branch(s.Cond)
	a.stmt(s.Then)
	afterThen := a.state
	if a.state = whenFalse; s.Else != nil {
		a.stmt(s.Else)
	}
	a.merge(afterThen)
}

// merge adds another path to the current point.
func (a *analyzer) merge(s state) { a.state = a.join(s) }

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
		a.jumps = append(a.jumps, jump{from, target, kind, s})
	}
	a.stop()
}

// land merges into the current point the jumps, from mark on, that go to it.
func (a *analyzer) land(mark int, target syntax.Node, kind jumpKind) {
	kept := a.jumps[:mark]
	for _, j := range a.jumps[mark:] {
		if j.target == target && j.kind == kind {
			a.merge(j.state)
		} else {
			kept = append(kept, j)
		}
	}
	a.jumps = kept
}
