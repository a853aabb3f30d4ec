package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Change is what an impact starts from.
type Change struct {
	// Changed are the declarations that may behave otherwise. Shrunk are the types that have lost a member.
	Changed, Shrunk []sema.Symbol
	// Everything tells that something changed which any code may depend on.
	Everything bool
}

// Reached is a declaration whose behaviour a change can alter.
type Reached struct {
	sema.Symbol
	// Cause is what leads to it, and Depth counts the steps. A changed declaration has neither.
	Cause sema.Symbol
	Depth int
}

// Impact is what a change can reach.
type Impact struct {
	// Reached are the workspace's declarations, the nearest first.
	Reached []Reached
	// Tests are the test classes that can notice, sorted by ID. AllTests counts those of the workspace.
	Tests    []sema.Symbol
	AllTests int
	// Doubts has the unknown names that were followed as if they were uses.
	Doubts
}

// A spread follows a change from each declaration to those that can run its code, and errs towards more:
//
//   - A function or a field leads to the code that uses it, and a method to the calls of what it overrides.
//     Along the calls that an object makes on itself, it remembers the class whose method it came from. So one
//     subclass's override does not reach the other heirs of a template method.
//   - Code outside the workspace can call a method on any object that it is given, as a map calls hashCode. Such a
//     method leads to the making of its class's objects, as do the initializers of instance fields.
//   - The making of objects leads to the constructors, and to the code that hands the class to reflection.
//   - A static initializer leads to that too, and to all the static members and the subclasses.
type spread struct {
	*graph
	seen    map[step]bool
	pending []reachedStep
	unknown []source.Location
}

type step struct {
	*node
	// making narrows a type to the making of its objects.
	making bool
	// self, if set, narrows a method to its runs on the objects of one subclass.
	self *node
}

type reachedStep struct {
	step
	cause sema.Symbol
	depth int
}

// Impact follows a change as far as it goes.
func (x *Index) Impact(ctx context.Context, change Change) (impact Impact, err error) {
	for _, s := range change.Changed {
		if s.Kind() == sema.Package || s.Kind() == sema.Module {
			return impact, wrongKind(s, "holds no code; name a type or a member")
		}
	}
	g, err := x.graph(ctx)
	if err != nil {
		return impact, err
	}
	s := &spread{graph: g, seen: map[step]bool{}}
	s.start(change)
	listed := map[*node]bool{}
	var code []sema.Symbol
	for i := 0; i < len(s.pending) && ctx.Err() == nil; i++ {
		r := s.pending[i]
		if s.follow(r); r.program != nil && !listed[r.node] {
			listed[r.node], impact.Reached = true, append(impact.Reached, Reached{r.Symbol, r.cause, r.depth})
		}
		if r.program != nil {
			code = append(code, cmp.Or(r.self, r.node).Symbol)
		}
	}
	slices.SortStableFunc(impact.Reached, func(a, b Reached) int {
		return cmp.Or(cmp.Compare(a.Depth, b.Depth), byPlace(a.Declaration().Location, b.Declaration().Location))
	})
	impact.Tests, impact.AllTests = g.testsOf(code, change.Everything)
	impact.Unknown = sortedPlaces(s.unknown)
	impact.Foreign, err = x.foreignUses(ctx, change.Changed)
	return impact, cmp.Or(ctx.Err(), g.err, err)
}

func (x *Index) foreignUses(ctx context.Context, changed []sema.Symbol) (places []source.Location, err error) {
	for _, s := range changed[:min(len(changed), maxSearches)] {
		for _, program := range x.workspace.Programs() {
			found, fault := foreignMentions(ctx, ambit.Target{Symbol: s, Program: program})
			places, err = append(places, found...), cmp.Or(err, fault)
		}
	}
	return sortedPlaces(places), err
}

func (s *spread) reach(to step, from reachedStep) {
	if !s.seen[to] {
		s.seen[to], s.pending = true, append(s.pending, reachedStep{to, from.Symbol, from.depth + 1})
	}
}

func (s *spread) start(change Change) {
	origin := reachedStep{step: step{node: &node{}}, depth: -1}
	for _, symbol := range change.Changed {
		for !isNode(symbol) && symbol.Owner() != nil && symbol.Kind() != sema.Package {
			symbol = symbol.Owner()
		}
		s.reach(step{node: s.node(symbol)}, origin)
	}
	for _, class := range change.Shrunk {
		s.reach(step{node: s.node(class), making: true}, origin)
	}
	// A change to a declaration also concerns its parts, what is derived from it, and whatever names a type.
	for i := 0; i < len(s.pending); i++ { //nolint:intrange // The list grows meanwhile.
		if r := s.pending[i]; !r.making {
			for _, part := range slices.Concat(r.members, s.derivedFrom(r.node)) {
				s.reach(step{node: part}, origin)
			}
		}
	}
	for _, r := range slices.Clone(s.pending) {
		if IsType(r) && !r.making {
			s.reachUsers(r.uses, r)
		} else if r.Traits()&sema.Abstract != 0 && !r.making {
			for _, overrider := range r.below {
				s.reach(step{node: overrider}, r)
			}
		}
	}
}

// derivedFrom returns the implicit members that a field gives rise to, such as its accessor.
func (s *spread) derivedFrom(n *node) []*node {
	if n.Kind().Group() != sema.Field.Group() || n.Owner() == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.node(n.Owner()).members), func(member *node) bool {
		return member.Traits()&sema.Implicit == 0 || member.Declaration().Span != n.Declaration().Span
	})
}

func (s *spread) reachUsers(uses []*use, from reachedStep) {
	for _, u := range uses {
		// The call that an implicit constructor makes is placed at its class.
		s.reach(step{node: u.from, making: u.Usage&sema.Implied != 0 && u.to.Kind() == sema.Constructor && IsType(u.from)}, from)
	}
}

// reachCallers takes those of some calls that may be made on an object of a class.
func (s *spread) reachCallers(calls []*use, class *node, from reachedStep) {
	for _, u := range calls {
		if !u.MayBeOn(class.Symbol) {
			continue
		}
		to := step{node: u.from}
		if u.Usage&sema.OnSelf != 0 && u.from.Kind() == sema.Method {
			if owner := u.from.Owner(); !sema.Same(class.Symbol, owner) && sema.Inherits(class.Symbol, owner) {
				to.self = class
			}
		}
		s.reach(to, from)
	}
}

func (s *spread) follow(r reachedStep) {
	for _, u := range s.graph.unknown[r.Name()] {
		s.unknown = append(s.unknown, u.location())
		s.reach(step{node: u.from}, r)
	}
	if r.holder != nil {
		// Only the code that holds an anonymous class can make its objects.
		s.reach(step{node: r.holder}, r)
	}
	if IsType(r) {
		s.followType(r)
		return
	}
	class := r.self
	if owner := r.Owner(); class == nil && owner != nil && IsType(owner) {
		class = s.node(owner)
	}
	if r.Kind() == sema.Method && class != nil {
		s.reachCallers(r.uses, class, r)
	} else {
		s.reachUsers(r.uses, r)
	}
	if r.holder == nil && class != nil {
		s.followMember(r, class)
	}
}

func (s *spread) followMember(r reachedStep, class *node) {
	switch tester, _ := r.program.(sema.Tester); {
	case r.Kind() == sema.Constructor:
		s.reachReflection(class, r)
	case r.Kind() != sema.Method:
		s.reach(step{node: class, making: r.Traits()&sema.Static == 0}, r)
	case tester != nil && tester.IsManaged(r.Symbol):
		s.reach(step{node: class, making: true}, r)
	}
	for _, overridden := range r.above {
		if overridden.program == nil {
			s.reach(step{node: class, making: true}, r)
		}
		// If nothing names the class, a framework makes its objects.
		if overridden.program != nil || len(class.uses) == 0 {
			s.reachCallers(overridden.dispatchedTo(r.node), class, r)
		}
	}
}

func (s *spread) followType(r reachedStep) {
	s.reachReflection(r.node, r)
	for _, member := range r.members {
		if member.Kind() == sema.Constructor || !r.making && member.Traits()&sema.Static != 0 && !IsType(member) {
			s.reach(step{node: member}, r)
		}
	}
	for _, subtype := range r.below {
		s.reach(step{node: subtype, making: r.making}, r)
	}
	if r.Kind() != sema.Interface {
		return
	}
	// A lambda inherits the default methods too.
	for _, c := range s.closures {
		if c.Interface != nil && sema.Same(c.Interface, r.Symbol) {
			s.reach(step{node: s.node(c.Enclosing)}, r)
		}
	}
}

// reachReflection takes the class literals, and the fields that a framework may fill with an object of the class.
func (s *spread) reachReflection(class *node, from reachedStep) {
	for _, u := range class.uses {
		if u.Usage&sema.Reflected != 0 || u.from.Kind() == sema.Field && isInjected(u.from) {
			s.reach(step{node: u.from}, from)
		}
	}
}

func isInjected(field *node) bool {
	tester, ok := field.program.(sema.Tester)
	return ok && tester.IsManaged(field.Symbol)
}
