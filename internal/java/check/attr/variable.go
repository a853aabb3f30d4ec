package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (c *declarations) variableType(decl *syntax.VarDecl) types.Type {
	t := c.resolver.Type(c.env, decl.Type)
	if t == types.Void {
		c.in.Errorf(decl.Type, "void.not.allowed.here", "a variable cannot be void")
		return types.Invalid
	}
	return t
}

// newVariable makes the symbol of a variable that is not a field. Its type is nil until that is inferred.
func (c *declarations) newVariable(decl *syntax.VarDecl, kind types.VarKind, t types.Type) *types.Var {
	v := c.in.NewVar()
	v.Name, v.Flags, v.File, v.Node, v.NameSpan = decl.Name.Name, types.Flags(decl.Flags), c.in.File, decl, decl.Name.Span()
	v.Kind, v.Type, v.Owner, v.Method = kind, t, c.env.Class, c.env.Method
	c.define(decl, &decl.Name, v)
	if decl.Type == nil || len(decl.Annotations) > 0 {
		c.in.Notable = append(c.in.Notable, decl)
	}
	return v
}

// declare brings a variable into scope.
func (c *declarations) declare(v *types.Var) {
	if c.checkUnique(v) {
		c.env = c.env.Declare(v)
	}
}

// checkUnique keeps a variable from shadowing another of the same member (JLS 6.4). It reports whether v has a name.
func (c *declarations) checkUnique(v *types.Var) bool {
	const firstWithUnnamed = 9
	if v.Name == 0 || v.Name == names.Underscore && c.universe.Release >= firstWithUnnamed {
		return false
	}
	if earlier := c.env.Local(lookup.Variable, v.Name); earlier != nil {
		c.redeclared(v, earlier)
	}
	return true
}

func (c *declarations) redeclared(v *types.Var, earlier types.Symbol) {
	code := "already.defined"
	if c.env.Method == nil {
		code = "already.defined.in.clinit"
	}
	if other, _ := earlier.(*types.Var); v.Kind == types.Binding && other.Kind == types.Binding {
		code = "match.binding.exists"
	}
	c.in.Errorf(v.Node, code, "variable %s is already declared here", v.Name).Note(earlier.Base().Location(), "declared first here")
}

func isInferred(decl *syntax.VarDecl) bool {
	_, ok := decl.Type.(*syntax.VarType)
	return ok
}

// local attributes the declaration of a local variable or a resource (JLS 14.4).
func (c *declarations) local(decl *syntax.VarDecl, kind types.VarKind) *types.Var {
	c.annotations(c.env, decl.Annotations)
	v := c.newVariable(decl, kind, nil)
	if !c.infersType(v, decl) {
		v.Type = c.variableType(decl)
	}
	if c.declare(v); decl.Init == nil {
		c.in.Meet(info.TracksValues)
	}
	c.declaring = v
	switch {
	case v.Type == nil:
		c.inferred(v, c.initializerType(decl))
	case decl.Init != nil && (v.Is(types.Final) && info.HoldsConstants(v.Type) || !c.leavesOut(decl)):
		c.inference.assign(decl.Init, v.Type)
	}
	if c.declaring = nil; v.Is(types.Final) && decl.Init != nil && kind == types.LocalVar {
		v.SetConstant(constantAs(c.in.ValueOf(decl.Init), v.Type))
		if info.HoldsConstants(v.Type) && c.in.IsConstant(decl.Init) == types.Maybe {
			c.in.SetMayBeConstant(v)
		}
	}
	if c.in.Lombok {
		c.cleanup(decl, v.Type)
	}
	return v
}

// inferred gives a variable that is declared with "var" its type.
func (c *declarations) inferred(v *types.Var, t types.Type) {
	if v.Type = types.Project(t); v.Type == nil {
		v.Type = c.object
	}
	c.in.SetType(v.Node.(*syntax.VarDecl).Type.ID(), v.Type)
}

func (c *declarations) initializerType(decl *syntax.VarDecl) types.Type {
	var why string
	switch syntax.Unparen(decl.Init).(type) {
	case nil:
		why = "it has no initializer"
	case *syntax.ArrayInit, *syntax.Lambda, *syntax.MethodRef:
		why = "its initializer needs a target type"
		c.inference.assign(decl.Init, types.Invalid)
	default:
		op := c.exprs.operand(decl.Init)
		if hasFunction(op) {
			why = "its initializer needs a target type"
			c.inference.abandon(op)
			break
		}
		t := c.exprs.bounded(decl.Init, c.inference.standalone(op))
		if t != types.Null && t != types.Void {
			return t
		}
		if t == types.Null && !isInferred(decl) && c.in.File.Release < firstWithVar {
			return c.object // Lombok's val
		}
		why = "its initializer is " + t.String()
	}
	c.in.Errorf(decl, "cant.infer.local.var.type", "the type of %s cannot be inferred: %s", decl.Name.Name, why)
	return types.Invalid
}

// hasFunction reports whether an operand is a lambda or a method reference, or has one as an arm.
func hasFunction(op operand) bool {
	b, ok := op.poly.(*branches)
	return needsTarget(op) || ok && slices.ContainsFunc(b.arms, hasFunction)
}
