package attr

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (c *declarations) annotations(env *lookup.Env, list []*syntax.Annotation) {
	outside := c.env
	c.env = env
	for _, a := range list {
		// Variables that are declared together share their annotations.
		if c.in.TypeOf(a) == types.Invalid {
			c.annotation(a)
		}
	}
	c.env = outside
}

// annotation binds the elements of an annotation, and returns its type (JLS 9.7.1).
func (c *declarations) annotation(a *syntax.Annotation) types.Type {
	t := c.resolver.Type(c.env, a.Type)
	class, ok := t.(*types.ClassType)
	if !types.IsUnknown(t) && (!ok || !class.Sym.Is(types.Annotation)) {
		c.in.Errorf(a.Type, "prob.found.req", "%s is not an annotation interface", t)
		t, ok = types.Invalid, false
	}
	c.in.SetType(a.Number, t)
	for _, arg := range a.Args {
		if c.in.Lombok && c.forwarded(a, arg) {
			continue
		}
		var target types.Type = types.Invalid
		if ok {
			target = c.element(class.Sym, arg, len(a.Args) == 1)
		} else if arg.Name != nil {
			c.in.Unbound(arg.Name.Span())
		}
		c.elementValue(arg.Value, target)
	}
	return t
}

func (c *declarations) element(class *types.Class, arg *syntax.AnnotationArg, alone bool) types.Type {
	name := names.Value
	if arg.Name != nil {
		name = arg.Name.Name
	}
	if found := class.Named(name); len(found) > 0 {
		if arg.Name != nil {
			c.in.SetSymbol(arg.Name.Number, found[0])
		}
		c.in.Uses |= found[0].Flags
		return found[0].Result
	}
	switch {
	case arg.Name != nil && class.Is(types.Partial):
		c.in.Unbound(arg.Name.Span())
	case arg.Name != nil:
		c.resolver.Record(c.env, lookup.Found{Problem: lookup.Absent}, lookup.Use{At: arg.Name, Name: arg.Name, What: "method", Within: class})
	case alone && !class.Is(types.Partial):
		c.in.Errorf(arg.Value, "cant.resolve.location.args", "%s has no element called value", class)
	}
	return types.Invalid
}

// elementValue requires a value to be commensurate with its element's type (JLS 9.7.1).
func (c *declarations) elementValue(e syntax.Expr, target types.Type) {
	array, isArray := target.(*types.Array)
	if isArray {
		target = array.Elem
	}
	switch e := e.(type) {
	case *syntax.ArrayInit:
		if isArray {
			c.in.SetType(e.Number, array)
		} else if !types.IsUnknown(target) {
			c.in.Errorf(e, "annotation.value.not.allowable.type", "an array is given where %s is needed", target)
			target = types.Invalid
		}
		for _, elem := range e.Elems {
			c.elementValue(elem, target)
		}
	case *syntax.Annotation:
		t := c.annotation(e)
		if class := types.ClassOf(target); !types.IsUnknown(target) && (class == nil || !class.Is(types.Annotation)) {
			c.in.Errorf(e, "annotation.not.valid.for.type", "an annotation is given where %s is needed", target)
		} else if types.Same(t, target).No() {
			c.in.Errorf(e.Type, "prob.found.req", "%s cannot be converted to %s", t, target)
		}
	case *syntax.NewArray:
		if c.exprs.expr(e); isArray {
			c.in.Errorf(e.Type.Elem, "new.not.allowed.in.annotation", "an annotation's array is written without new")
		}
	default:
		if class := types.ClassOf(target); class != nil && class.Is(types.Annotation) {
			c.in.Errorf(e, "annotation.value.must.be.annotation", "an annotation of type %s is needed here", target)
			target = types.Invalid
		}
		c.inference.assign(e, target)
	}
}
