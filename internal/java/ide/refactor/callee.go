package refactor

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file tells what a call of the project's own code may do. Whatever fails on the way leaves it free to do anything.

// One refactoring looks into at most maxCallees bodies, and searches the workspace for overriders maxSearches times.
const maxCallees, maxSearches = 400, 40

// knowledge is what a work has found out about the code that it does not change.
type knowledge struct {
	callees    map[declared]effects
	overriders map[declared][]*types.Method
	settled    map[declared]bool
}

func newKnowledge() knowledge {
	return knowledge{map[declared]effects{}, map[declared][]*types.Method{}, map[declared]bool{}}
}

func (s *survey) call(call *syntax.Call) {
	m, ok := s.SymbolOf(&call.Name).(*types.Method)
	if !ok {
		s.add(anything)
		return
	}
	s.dereference(call.X)
	var e effects
	if isOfPlatform(m) {
		e = s.callingPlatform(m, call)
	} else {
		e = s.doneTo(call.X, call, m, s.work.calling(m, s.receiverClass(call, m)))
	}
	if e.acts {
		e = s.callingByConvention(m, call)
	}
	e.creates = e.creates && !isPlainValue(m.Result)
	if inv := s.InvocationOf(call); inv != nil && inv.Spread && !isPlainValue(m.Result) {
		e.creates = true
	}
	s.add(e)
}

// receiverClass returns a class that the receiver of a call is an instance of, or nil if the call is not dispatched.
func (f *file) receiverClass(call *syntax.Call, m *types.Method) *types.Class {
	if !isOverridable(m) || is[*syntax.Super](call.X) {
		return nil
	}
	c := f.implicitClass(call, m)
	if call.X != nil {
		c = types.ClassOf(types.Erasure(f.TypeOf(call.X)))
	}
	if creation, ok := f.originOf(call.X).(*syntax.New); ok && creation.Body == nil && types.ClassOf(f.TypeOf(creation)) == c {
		return nil
	} else if c == nil || !descends(c, m.Owner) {
		return m.Owner
	}
	return c
}

// descends reports whether a class is another or inherits from it, whichever modules their symbols are of.
func descends(c, from *types.Class) bool {
	return slices.ContainsFunc(c.Ancestors(), func(a *types.Class) bool {
		return declarationOf(a) == declarationOf(from) && (a.File != nil || a.BinaryName == from.BinaryName)
	})
}

// calling returns the effects of all the bodies that a call can run. See receiverClass for receiver.
func (w *work) calling(m *types.Method, receiver *types.Class) (e effects) {
	hasBody := !m.Is(types.Abstract)
	if hasBody {
		e = w.running(m)
	}
	if e.acts || receiver == nil && hasBody {
		return e
	} else if m.File == nil || m.Owner.Is(types.Interface) {
		return anything // An interface is there for code that is not known.
	}
	overriders, ok := w.overriders[declarationOf(m)]
	if !ok {
		if len(w.overriders) == maxSearches {
			return anything
		}
		var err error
		if overriders, err = overridersOf(w.ctx, w.program, m); err != nil {
			return anything
		}
		w.overriders[declarationOf(m)] = overriders
	}
	for _, other := range overriders {
		if !e.acts && !other.Is(types.Abstract) && (receiver == nil || descends(other.Owner, receiver)) {
			e, hasBody = e.and(w.running(other)), true
		}
	}
	if !hasBody {
		return anything
	}
	return e
}

// running returns the effects of a method's or a constructor's own code.
func (w *work) running(m *types.Method) effects {
	if m.File == nil || m.Is(types.Synchronized|types.Native) {
		return anything
	} else if m.Is(types.Implicit) {
		return w.runningImplicit(m)
	}
	known, ok := w.callees[declarationOf(m)]
	if ok {
		return known
	} else if len(w.callees) == maxCallees {
		return anything
	}
	known = anything
	w.callees[declarationOf(m)] = known // in case it calls itself
	if home, decl := w.sourceOf(m); decl != nil {
		body := home.Body(decl.Body)
		known = survey{file: home, isCallee: true}.of(body)
		if known.jumps = false; m.IsConstructor() && !known.acts {
			known = known.and(home.initializing(m, collect[*syntax.ConstructorCall](home, body)))
		}
	}
	w.callees[declarationOf(m)] = known
	return known
}

// runningImplicit knows what the language declares: default constructors, a record's accessors, and an enum's values.
func (w *work) runningImplicit(m *types.Method) effects {
	home, err := w.open(m.File.Source.Path)
	key := declared{m.File.Source.Path, -1 - m.Owner.NameSpan.Start}
	known, ok := w.callees[key]
	switch {
	case err != nil || home.Lombok:
		return anything
	case m.Is(types.Record) && !m.IsConstructor():
		return effects{sees: []cell{fieldCell(m.Owner, m.Name, true)}}
	case m.Owner.Is(types.Enum) && m.Name.String() == "values":
		return effects{creates: true}
	case !m.IsConstructor():
		return anything
	case !ok:
		w.callees[key] = anything
		known = home.initializing(m, nil)
		w.callees[key] = known
	}
	return known
}

// initializing returns the effects of what a constructor with some explicit calls runs without saying so (JLS 12.5).
func (f *file) initializing(m *types.Method, calls []*syntax.ConstructorCall) (e effects) {
	class := nodeAt[*syntax.ClassDecl](f, m.Owner.Node.Span())
	switch super := m.Owner.Superclass(); {
	case class == nil || super == nil || len(calls) > 1 || m.Owner.Is(types.Local):
		return anything
	case len(calls) == 1 && !calls[0].Super:
		return e
	case len(calls) == 0:
		constructors := super.Named(names.Init)
		i := slices.IndexFunc(constructors, func(c *types.Method) bool { return len(c.Params) == 0 })
		if i < 0 {
			return anything
		} else if !isOfPlatform(constructors[i]) {
			e = f.work.running(constructors[i])
		} else if !onlyAllocates(super) {
			return anything
		}
	}
	s := survey{file: f, isCallee: true}
	for _, member := range class.Members {
		if block, ok := member.(*syntax.Initializer); ok && !block.Static {
			e = e.and(s.of(f.Body(block.Body)))
		} else if fields, ok := member.(*syntax.VarDecls); ok {
			for _, field := range fields.Vars {
				if field.Init != nil && f.isInstanceMember(&field.Name) {
					e = e.and(s.of(field.Init))
				}
			}
		}
	}
	return e
}

func (s *survey) creation(n *syntax.New) {
	e := anything
	if n.Body == nil {
		e = s.constructing(n, n.Args)
	}
	e.creates, e.fills = true, nil
	s.add(e)
	s.dereference(n.Outer)
}

// constructing returns the effects of the constructor that a node calls.
func (s *survey) constructing(n syntax.Node, args []syntax.Expr) effects {
	m, ok := s.SymbolOf(n).(*types.Method)
	if !ok {
		return anything
	} else if isOfPlatform(m) {
		return s.constructingPlatform(m, n, args)
	}
	return s.work.running(m)
}

// sourceOf returns a method's file and its declaration there, or nils if a call may do more than its body says.
func (w *work) sourceOf(m *types.Method) (*file, *syntax.MethodDecl) {
	if m.File == nil || m.Is(types.Implicit) || m.Decl() == nil || m.Decl().Body == nil {
		return nil, nil
	}
	home, err := w.open(m.File.Source.Path)
	if err != nil {
		return nil, nil
	}
	decl := nodeAt[*syntax.MethodDecl](home, m.Decl().Span())
	if decl == nil || home.Body(decl.Body).Damaged || slices.ContainsFunc(decl.Annotations, home.mayBeFramework) {
		return nil, nil
	}
	return home, decl
}

func fieldCell(owner *types.Class, name names.Name, settled bool) cell {
	return cell{owner.Name.String() + "." + name.String(), settled}
}

func (w *work) cellOf(field *types.Var) cell {
	if field.Owner == nil {
		return everything
	} else if field.Is(types.Final) || !field.Is(types.Private) || field.File == nil {
		return fieldCell(field.Owner, field.Name, field.Is(types.Final))
	}
	settled, ok := w.settled[declarationOf(field)]
	if !ok {
		home, err := w.open(field.File.Source.Path)
		settled = err == nil && home.isSettled(field)
		w.settled[declarationOf(field)] = settled
	}
	return fieldCell(field.Owner, field.Name, settled)
}

// isSettled reports whether a private field of this file is assigned only while its object is made. One that a string
// names, or a framework's annotation marks, may be set by reflection.
func (f *file) isSettled(field *types.Var) bool {
	decl, ok := field.Node.(*syntax.VarDecl)
	if !ok || f.Lombok || len(f.SyntaxErrors()) > 0 || slices.ContainsFunc(decl.Annotations, f.mayBeFramework) || strings.Contains(f.File.Source.Text, `"`+field.Name.String()+`"`) {
		return false
	}
	for _, id := range collect[*syntax.Ident](f, f.File) {
		if id.Name != field.Name || f.SymbolOf(id) != nil && declarationOf(f.SymbolOf(id)) != declarationOf(field) {
			continue
		}
		use := syntax.Expr(id)
		if !f.isSimple(id) && is[*syntax.Select](f.parents[id]) {
			use = f.parents[id].(*syntax.Select)
		}
		member, _ := f.memberAround(id)
		if !isAssignedTo(f.Info, member, use) {
			continue
		}
		method, isMethod := member.(*syntax.MethodDecl)
		if f.SymbolOf(id) == nil || isMethod && method.Result != nil || f.around(use, is[*syntax.Lambda]) != nil || !f.isOnThis(qualifierOf(use), use, f.SymbolOf(id)) {
			return false
		}
	}
	return true
}

// assume reports whether the work may rely on a convention, and then says so in a note.
func (f *file) assume(n syntax.Node, convention string) bool {
	w := f.work
	if w.metConvention = true; w.trusting && !slices.Contains(w.conventions, convention) {
		w.conventions = append(w.conventions, convention)
		f.note(n, "it is assumed that %s", convention)
	}
	return w.trusting
}

// overridersOf returns the methods of the workspace that override m in a subtype of its class.
func overridersOf(ctx context.Context, p Program, m *types.Method) (all []*types.Method, err error) {
	namesakes, err := p.Redeclarations(ctx, present.Symbol(m))
	for _, s := range namesakes {
		// A method whose signature has a missing class is not known to override.
		if other := present.Unwrap(s).(*types.Method); overrides(other, m) || slices.ContainsFunc(other.Params, types.HasUnknown) {
			all = append(all, other)
		}
	}
	return all, err
}
