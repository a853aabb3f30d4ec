package flow

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// initializers sums up a class's instance initializers, which run after each "super(...)" (JLS 12.5). They are
// walked once, as if no field were assigned yet; what a constructor's prologue has assigned is considered later.
type initializers struct {
	// reads and writes are those of the fields that the initializers themselves had not assigned by then.
	reads, writes []access
	after         state
}

// A construction is the walk of one constructor.
type construction struct {
	*initializers
	fields int // the slot after the last field's
	// compact tells that the fields are assigned implicitly, at the end (JLS 8.10.4.2).
	compact bool
}

// instances walks the instance initializers and the constructors (JLS 16.9).
func (a *analyzer) instances(decl *syntax.ClassDecl, class *types.Class) {
	around := a.enterBody()
	a.addBlankFinals(decl, false)
	c := construction{initializers: new(initializers), fields: a.slots.mark()}
	blank := a.state
	for n := a.firstSlot; n < c.fields; n++ {
		a.slots.list[n].initializers = c.initializers
	}
	a.runInitializers(decl, false)
	for n := a.firstSlot; n < c.fields; n++ {
		a.slots.list[n].initializers = nil
	}
	c.after, a.state = a.state, blank

	if class.Is(types.Anonymous) {
		a.defaultConstructor(c)
		a.leaveBody(around)
		return
	}
	for _, member := range decl.Members {
		if m, ok := member.(*syntax.MethodDecl); ok && m.Result == nil && m.Body != nil {
			a.constructor(m, c)
		}
	}
	if hasDefaultConstructor(decl, class) {
		a.defaultConstructor(c)
	} else if a.Lombok && !decl.Damaged {
		a.generatedConstructors(class, c)
	}
	a.leaveBody(around)
}

func hasDefaultConstructor(decl *syntax.ClassDecl, class *types.Class) bool {
	return !decl.Damaged && !class.Is(types.Partial|types.Record) && slices.ContainsFunc(class.Named(names.Init), func(m *types.Method) bool {
		return m.Is(types.Implicit) && m.Node == syntax.Node(decl)
	})
}

func (a *analyzer) defaultConstructor(c construction) {
	a.afterSuper(&c)
	a.eachUnassignedField(a.state, func(v *types.Var) {
		a.ErrorAt(v.NameSpan, "var.not.initialized.in.default.constructor", "'%s' is final, but has no initializer, and no constructor assigns it", v.Name)
	})
}

func (a *analyzer) constructor(decl *syntax.MethodDecl, c construction) {
	m, _ := a.SymbolOf(decl).(*types.Method)
	if m == nil {
		return
	}
	around, block := a.enterBody(), a.Body(decl.Body)
	c.compact, a.construction = decl.Compact, &c
	call, _ := syntax.ExplicitCall(block)
	if call == nil && !block.Damaged {
		a.afterSuper(&c)
	}
	a.bodyBlock(block)
	// Any other constructor of a record must leave the fields to the canonical one.
	if !c.compact && (!m.Owner.Is(types.Record) || m.Is(types.Canonical)) {
		for _, j := range a.jumps[around.jumps:] {
			// A return before the call is a mistake of its own.
			if call == nil || j.from.Span().Start > call.Start {
				a.requireFields(a.Underline(j.from), j.state)
			}
		}
		a.requireFields(syntax.LastCharacter(block), a.state)
	}
	a.leaveBody(around)
}

// requireFields checks one way out of a constructor.
func (a *analyzer) requireFields(at source.Span, s state) {
	var missing []*types.Var
	if a.eachUnassignedField(s, func(v *types.Var) { missing = append(missing, v) }); missing == nil {
		return
	}
	d := a.ErrorAt(at, "var.might.not.have.been.initialized", "the constructor can end here without assigning the final field '%s'", missing[0].Name)
	declaredAt(d, missing[0])
	for _, v := range missing[1:] {
		d.Note(v.Location(), "nor is '"+v.Name.String()+"' certain to be assigned")
	}
}

func (a *analyzer) constructorCall(call *syntax.ConstructorCall) {
	a.optional(call.Outer)
	a.exprs(call.Args)
	switch c := a.construction; {
	case c == nil:
	case call.Super:
		a.afterSuper(c)
	default:
		for n := a.firstSlot; n < c.fields; n++ {
			if a.assigned.has(n) {
				a.alreadyAssigned(call, a.slots.list[n].v)
			}
			a.markAssigned(n)
		}
	}
}

// afterSuper applies the instance initializers.
func (a *analyzer) afterSuper(c *construction) {
	// One that is reported is dropped, so that the next constructor does not report it again.
	c.reads = slices.DeleteFunc(c.reads, func(read access) bool {
		if a.unassigned.has(read.slot) {
			a.notAssigned(read.node, a.slots.list[read.slot].v)
		}
		return a.unassigned.has(read.slot)
	})
	c.writes = slices.DeleteFunc(c.writes, func(write access) bool {
		if a.assigned.has(write.slot) {
			a.alreadyAssigned(write.node, a.slots.list[write.slot].v)
		}
		return a.assigned.has(write.slot)
	})
	for n := a.firstSlot; n < c.fields; n++ {
		a.unassigned = a.unassigned.set(n, a.unassigned.has(n) && c.after.unassigned.has(n))
		a.assigned = a.assigned.set(n, a.assigned.has(n) || c.after.assigned.has(n))
	}
}

// inMisnamedConstructor reports whether n is in a method of class that lacks a result type.
func (a *analyzer) inMisnamedConstructor(n syntax.Node, class *types.Class) bool {
	if class == nil || class.File != a.File || class.Decl() == nil {
		return false
	}
	return slices.ContainsFunc(class.Decl().Members, func(member syntax.Member) bool {
		m, ok := member.(*syntax.MethodDecl)
		if ok {
			_, ok = m.Result.(*syntax.BadExpr)
		}
		return ok && m.Span().Encloses(n.Span())
	})
}
