package attr

import (
	"math"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func literalValue(e *syntax.Literal) constant.Value {
	switch e.Kind {
	case syntax.IntLit:
		return constant.OfInt(constant.Int, int64(e.Bits))
	case syntax.LongLit:
		return constant.OfInt(constant.Long, int64(e.Bits))
	case syntax.CharLit:
		return constant.OfInt(constant.Char, int64(e.Bits))
	case syntax.FloatLit:
		return constant.OfFloat(constant.Float, math.Float64frombits(e.Bits))
	case syntax.DoubleLit:
		return constant.OfFloat(constant.Double, math.Float64frombits(e.Bits))
	case syntax.BoolLit:
		return constant.OfBool(e.Bits != 0)
	case syntax.StringLit:
		return constant.OfString(e.StringValue())
	default:
		return constant.Value{}
	}
}

// constantAs converts a value to a variable's or a cast's type. Only primitives and String have constants.
func constantAs(value constant.Value, t types.Type) constant.Value {
	if p, ok := t.(*types.Primitive); ok && p != types.Void && value.Valid() {
		return value.Convert(constant.KindOf(p.Kind))
	}
	if value.Kind == constant.String && types.IsClass(t, types.StringClass) {
		return value
	}
	return constant.Value{}
}

// chooseConstant folds a conditional, with the promotion of JLS 15.25.2.
func chooseConstant(cond, then, otherwise constant.Value) constant.Value {
	if cond.Kind != constant.Boolean || !then.Valid() || !otherwise.Valid() {
		return constant.Value{}
	}
	kind := max(then.Kind, otherwise.Kind)
	switch narrow := min(then.Kind, otherwise.Kind); {
	case narrow == kind:
	case narrow == constant.Boolean || kind == constant.String:
		return constant.Value{}
	case kind == constant.Int && then.Fits(narrow) && otherwise.Fits(narrow):
		kind = narrow
	case kind == constant.Char:
		kind = constant.Int
	}
	if cond.IsTrue() {
		return then.Convert(kind)
	}
	return otherwise.Convert(kind)
}

// constantOf returns the value of a final variable if it is a constant variable (JLS 4.12.4), and records if it only
// may be one.
func (c *expressions) constantOf(v *types.Var) constant.Value {
	if value, known := v.Constant(); known || v.Kind != types.Field {
		return value
	}
	e := c.evaluator()
	value := e.variable(v)
	if !value.Valid() && e.unsure && !e.varies {
		c.in.SetMayBeConstant(v)
	}
	return value
}

// An evaluator works out expressions that have not been attributed, such as the initializers of another file's
// fields (JLS 15.29).
type evaluator struct {
	table  *enter.Table
	in     *info.Info
	silent lookup.Resolver
	// met holds the fields that are in progress, and those that turned out not to be known.
	met map[*types.Var]bool
	// unsure tells that a name could not be bound, and varies that some part is certainly no constant.
	unsure, varies bool
}

func (c *expressions) evaluator() *evaluator { return &evaluator{table: c.table, in: c.in} }

func (e *evaluator) variable(v *types.Var) constant.Value {
	value, known := v.Constant()
	decl, _ := v.Node.(*syntax.VarDecl)
	if known || !v.Is(types.Final) || v.Kind != types.Field {
		mayBe := e.in.IsConstantVariable(v)
		e.unsure, e.varies = e.unsure || mayBe == types.Maybe, e.varies || mayBe.No()
		return value
	}
	if e.met[v] {
		return value
	}
	if decl != nil && decl.Init != nil && !v.Is(types.Implicit) && (types.IsPrimitive(v.Type) || types.IsClass(v.Type, types.StringClass)) {
		if _, plain := decl.Init.(*syntax.Literal); !plain {
			if e.met == nil {
				e.met = map[*types.Var]bool{}
			}
			e.met[v] = true
		}
		value = constantAs(e.evaluate(e.table.EnvOf(v.Owner), decl.Init), v.Type)
	} else {
		e.varies = true
	}
	if value.Valid() || !e.unsure {
		v.SetConstant(value)
	}
	return value
}

func (e *evaluator) evaluate(env *lookup.Env, x syntax.Expr) constant.Value {
	switch x := x.(type) {
	case *syntax.Literal:
		return literalValue(x)
	case *syntax.Paren:
		return e.evaluate(env, x.X)
	case *syntax.Unary:
		return constant.Unary(x.Op, e.evaluate(env, x.X))
	case *syntax.Binary:
		return constant.Binary(x.Op, e.evaluate(env, x.X), e.evaluate(env, x.Y))
	case *syntax.Conditional:
		return chooseConstant(e.evaluate(env, x.Cond), e.evaluate(env, x.Then), e.evaluate(env, x.Else))
	case *syntax.Cast:
		return constantAs(e.evaluate(env, x.X), e.silent.Type(env, x.Type))
	case *syntax.Ident:
		return e.found(env.FindVar(x.Name))
	case *syntax.Select:
		switch t := e.typeName(env, x.X).Type.(type) {
		case *types.ClassType:
			return e.found(env.FindField(t.Sym, t.Sym, x.Name.Name))
		case *types.Unknown, nil:
			e.unsure = true
		default:
			e.varies = true
		}
	case *syntax.BadExpr:
		e.unsure = true
	default:
		e.varies = true
	}
	return constant.Value{}
}

func (e *evaluator) found(found lookup.Found) constant.Value {
	if v, ok := found.Symbol.(*types.Var); ok {
		return e.variable(v)
	}
	e.unsure = true
	return constant.Value{}
}

// typeName resolves a qualifier. One that is an expression gives void.
func (e *evaluator) typeName(env *lookup.Env, x syntax.Expr) lookup.Meaning {
	switch x := x.(type) {
	case *syntax.Ident:
		if found := env.FindVar(x.Name); !found.Exists() {
			return e.silent.Simple(env, x, true)
		}
	case *syntax.Select:
		owner := e.typeName(env, x.X)
		if class := types.ClassOf(owner.Type); owner.Type != types.Void && (class == nil || env.FindField(class, class, x.Name.Name).Symbol == nil) {
			return e.silent.Qualified(env, owner, x, true)
		}
	}
	return lookup.Meaning{Type: types.Void}
}
