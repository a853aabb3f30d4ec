package rules

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A construction tells where the walk is in a constructor's body (JLS 8.8.7).
type construction struct {
	decl *syntax.MethodDecl
	// call is the first "this(...)" or "super(...)" directly in the body, or nil.
	call *syntax.ConstructorCall
	// called is set once the walk has passed such a call, wherever it stood.
	called bool
}

func (c *checker) constructor(decl *syntax.MethodDecl, m *types.Method) {
	call, index := syntax.ExplicitCall(c.Body(decl.Body))
	c.construction = construction{decl: decl, call: call}
	c.initializesEnum = c.class.Is(types.Enum)
	if index > 0 {
		c.require(syntax.FlexibleConstructors, call, featureTooNew, "a statement before 'this(...)' or 'super(...)'")
	}
	if call != nil && call.Super && c.class.Is(types.Enum) {
		c.Errorf(call, "call.to.super.not.allowed.in.enum.ctor", "a constructor of an enum cannot call 'super(...)'")
	}
	if c.class.Is(types.Record) && !m.Is(types.Duplicate) {
		c.recordConstructor(decl, m, call)
	}
}

func (c *checker) constructorCall(call *syntax.ConstructorCall) {
	switch k := &c.construction; {
	case k.decl == nil:
		c.Errorf(call, "call.must.only.appear.in.ctor", "only a constructor's own body can call 'this(...)' or 'super(...)'")
	case k.called:
		c.Errorf(call, "redundant.superclass.init", "a constructor can call 'this(...)' or 'super(...)' only once")
	case call != k.call:
		c.Errorf(call, "ctor.calls.not.allowed.here", "'this(...)' and 'super(...)' cannot be nested in another statement or an expression")
	default:
		k.called = true
	}
}

func (c *checker) returnInConstructor(s *syntax.Return) {
	switch k := &c.construction; {
	case k.decl == nil:
	case k.decl.Compact:
		c.Errorf(k.decl, invalidCanonical, "a compact constructor cannot have a 'return'").Note(c.Location(s.Span()), "it is here")
	case k.call != nil && !k.called:
		c.Errorf(s, "return.before.superclass.initialized", "a constructor cannot return before it calls 'this(...)' or 'super(...)'")
	}
}
