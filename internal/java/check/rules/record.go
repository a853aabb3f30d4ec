package rules

import (
	"fmt"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

const invalidCanonical = "invalid.canonical.constructor.in.record"

// component checks a record component (JLS 8.10.1, 8.10.3).
func (c *checker) component(v *syntax.VarDecl) {
	c.variable(v, onRecordComponent|onField|onMethod|onParameter)
	if object := c.Universe.Class(types.ObjectClass); object != nil && parameterless(object, v.Name.Name) != nil {
		c.Errorf(v, "illegal.record.component.name", "a record component cannot be named %s, like a method of Object", v.Name.Name)
		return
	}
	if accessor := parameterless(c.class, v.Name.Name); accessor != nil && accessor.Is(types.Implicit) {
		c.overriding(accessor, c.class.Node)
		if c.find(v.Annotations, "java.lang.SafeVarargs") != nil {
			c.Errorf(v, invalidSafeVarargs, "@SafeVarargs would pass to the accessor, which has no variable arity")
		}
	}
}

// componentOf returns the component for which a method is the accessor, or nil.
func componentOf(m *types.Method) *types.Var {
	if m.Owner.Is(types.Record) && len(m.Params) == 0 {
		for _, component := range m.Owner.Members().Components {
			if component.Name == m.Name {
				return component
			}
		}
	}
	return nil
}

// accessor checks a method that may be the accessor of a record component (JLS 8.10.3).
func (c *checker) accessor(decl *syntax.MethodDecl, m *types.Method) {
	component := componentOf(m)
	var problem string
	switch {
	case component == nil:
		return
	case !m.Is(types.Public):
		problem = "must be public"
	case types.Same(m.Result, component.Type).No():
		problem = "must return exactly " + component.Type.String()
	case len(decl.Throws) > 0:
		problem = "cannot have 'throws'"
	case len(decl.TypeParams) > 0:
		problem = "cannot have type parameters"
	case m.Is(types.Static):
		problem = "cannot be static"
	default:
		return
	}
	c.Errorf(decl, "invalid.accessor.method.in.record", "the accessor of the component %s %s", m.Name, problem)
}

// recordConstructor checks JLS 8.10.4.
func (c *checker) recordConstructor(decl *syntax.MethodDecl, m *types.Method, call *syntax.ConstructorCall) {
	components := c.class.Members().Components
	canonical := types.Yes
	if !decl.Compact {
		var written []types.Type
		for _, component := range components {
			written = append(written, component.Type)
		}
		canonical = types.SameAll(types.EraseAll(m.Params), types.EraseAll(written))
	}
	switch {
	case canonical.No():
		if (call == nil || call.Super) && decl.Body != nil && !c.Body(decl.Body).Damaged && !c.class.Decl().Damaged {
			c.Errorf(decl, "non.canonical.constructor.invoke.another.constructor", "a record's constructor must call 'this(...)', unless it is the canonical one")
		}
	case canonical.Yes():
		if problem := c.canonicalProblem(decl, m, call); problem != "" {
			c.Errorf(decl, invalidCanonical, "the canonical constructor %s", problem)
		}
	}
}

func (c *checker) canonicalProblem(decl *syntax.MethodDecl, m *types.Method, call *syntax.ConstructorCall) string {
	switch {
	case openness(m.Flags) < openness(c.class.Flags):
		return "must be at least as accessible as its record, which is " + accessName(c.class.Flags)
	case call != nil:
		return "cannot call 'this(...)' or 'super(...)'"
	case len(decl.TypeParams) > 0:
		return "cannot have type parameters"
	case decl.Compact:
		return ""
	case len(decl.Throws) > 0:
		return "cannot have 'throws'"
	}
	for i, component := range c.class.Members().Components {
		written, _ := component.Node.(*syntax.VarDecl)
		switch p := decl.Params[i]; {
		case p.Name.Name != component.Name:
			return fmt.Sprintf("must name its parameters after the components: %s, not %s", component.Name, p.Name.Name)
		case types.Same(m.Params[i], component.Type).No() || written != nil && p.Varargs != written.Varargs:
			return fmt.Sprintf("must declare %s with the same type as the component", component.Name)
		}
	}
	return ""
}
