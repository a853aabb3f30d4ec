package flow

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// class walks a class of any kind. A local one sees the state of the variables around it, and leaves it unchanged.
func (a *analyzer) class(decl *syntax.ClassDecl) {
	class, _ := a.SymbolOf(decl).(*types.Class)
	if class == nil {
		return
	}
	around := a.enterBody()
	a.body = body{classStart: decl.Start, firstSlot: a.slots.mark()}
	anonymous := class.Is(types.Anonymous)
	if !anonymous {
		a.trustOuterFields()
	}
	a.staticInitializers(decl)
	a.instances(decl, class)
	a.trustOuterFields()
	for _, member := range decl.Members {
		switch member := member.(type) {
		case *syntax.MethodDecl:
			if member.Result != nil && member.Body != nil {
				a.method(member)
			}
		case *syntax.ClassDecl:
			a.class(member)
		}
	}
	a.leaveBody(around)
}

// trustOuterFields is for code that need not run before the enclosing classes' fields are assigned.
func (a *analyzer) trustOuterFields() {
	for n, s := range a.slots.list {
		if s.v != nil && s.v.Kind == types.Field {
			a.unassigned = a.unassigned.without(n)
		}
	}
}

func (a *analyzer) method(decl *syntax.MethodDecl) {
	m, _ := a.SymbolOf(decl).(*types.Method)
	if m != nil && (!a.Lacks(decl, info.Nests|info.TracksValues) || m.Owner.InLocal()) {
		around := a.enterBody()
		a.bodyBlock(a.Body(decl.Body))
		a.leaveBody(around)
	}
}

// addBlankFinals gives slots to the class's final fields that have no initializer, static or not.
func (a *analyzer) addBlankFinals(decl *syntax.ClassDecl, static bool) {
	add := func(field *syntax.VarDecl) {
		v, _ := a.SymbolOf(field).(*types.Var)
		if field.Init == nil && v != nil && v.Is(types.Final) && v.Is(types.Static) == static {
			// The member that would have assigned it may be lost or illegal.
			if n := a.slots.add(v, &a.state); decl.Damaged || v.Is(types.Duplicate) || v.Is(types.Volatile) {
				a.unassigned = a.unassigned.without(n)
			}
		}
	}
	for _, component := range decl.Components {
		add(component)
	}
	for _, member := range decl.Members {
		if fields, ok := member.(*syntax.VarDecls); ok {
			for _, field := range fields.Vars {
				add(field)
			}
		}
	}
}

// eachUnassignedField calls report for the fields of the innermost class that are not definitely assigned in s.
func (a *analyzer) eachUnassignedField(s state, report func(*types.Var)) {
	for n := a.firstSlot; n < a.slots.mark(); n++ {
		if v := a.slots.list[n].v; s.unassigned.has(n) && v != nil && v.Kind == types.Field {
			report(v)
		}
	}
}

// staticInitializers walks the initialization of the class (JLS 16.8).
func (a *analyzer) staticInitializers(decl *syntax.ClassDecl) {
	around := a.enterBody()
	a.addBlankFinals(decl, true)
	a.runInitializers(decl, true)
	a.eachUnassignedField(a.state, func(v *types.Var) {
		a.ErrorAt(v.NameSpan, "var.might.not.have.been.initialized", "'%s' is final, but no static initializer is certain to assign it", v.Name)
	})
	a.leaveBody(around)
}

// runInitializers walks the static or the instance initializers and field initializers, in order.
func (a *analyzer) runInitializers(decl *syntax.ClassDecl, static bool) {
	for _, member := range decl.Members {
		switch member := member.(type) {
		case *syntax.EnumConstant:
			if static {
				a.instantiation(member.Args, member.Body)
			}
		case *syntax.VarDecls:
			for _, field := range member.Vars {
				if v, _ := a.SymbolOf(field).(*types.Var); field.Init != nil && v != nil && v.Is(types.Static) == static {
					a.fieldInitializer(v, field.Init)
				}
			}
		case *syntax.Initializer:
			if member.Static == static {
				a.initializer(member)
			}
		}
	}
}

func (a *analyzer) initializer(decl *syntax.Initializer) {
	a.bodyBlock(a.Body(decl.Body))
	a.assigned = a.assigned.with(liveMarker)
}
