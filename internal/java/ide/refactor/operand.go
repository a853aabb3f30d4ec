package refactor

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// A precedence tells how tightly an expression holds together (JLS 15).
type precedence int

const (
	assignment precedence = iota
	conditional
	orOr
	andAnd
	bitOr
	bitXor
	bitAnd
	equality
	relational
	shift
	additive
	multiplicative
	signed // a unary plus or minus, which cannot follow a sign or a cast to a class
	unary
	arrayCreation
	primary
)

var binaryPrecedence = map[syntax.Operator]precedence{
	syntax.OrOr: orOr, syntax.AndAnd: andAnd, syntax.Or: bitOr, syntax.Xor: bitXor, syntax.And: bitAnd, syntax.Eq: equality, syntax.Ne: equality,
	syntax.Lt: relational, syntax.Gt: relational, syntax.Le: relational, syntax.Ge: relational, syntax.Shl: shift, syntax.Shr: shift, syntax.Ushr: shift,
	syntax.Add: additive, syntax.Sub: additive, syntax.Mul: multiplicative, syntax.Div: multiplicative, syntax.Rem: multiplicative,
}

func precedenceOf(e syntax.Expr) precedence {
	switch e := e.(type) {
	case *syntax.Assign, *syntax.Lambda:
		return assignment
	case *syntax.Conditional:
		return conditional
	case *syntax.Binary:
		return binaryPrecedence[e.Op]
	case *syntax.InstanceOf:
		return relational
	case *syntax.Unary:
		if !e.Postfix && e.Op != syntax.Not && e.Op != syntax.Complement {
			return signed
		}
		return unary
	case *syntax.Cast:
		if is[*syntax.Lambda](e.X) {
			return assignment
		}
		return unary
	case *syntax.Switch:
		return unary
	case *syntax.NewArray, *syntax.ArrayInit:
		return arrayCreation
	}
	return primary
}

// precedenceAt returns the least that an expression needs to stand in the place of n without parentheses.
func (f *file) precedenceAt(n syntax.Node) precedence {
	switch parent := f.parents[n].(type) {
	case *syntax.Binary:
		if n == parent.X {
			return binaryPrecedence[parent.Op]
		} else if n.Span().Start > parent.OpPos+1 {
			return binaryPrecedence[parent.Op] + 1
		}
		return max(binaryPrecedence[parent.Op]+1, unary)
	case *syntax.Conditional:
		return orOr
	case *syntax.InstanceOf:
		return relational
	case *syntax.Unary, *syntax.Cast:
		return unary
	case *syntax.Select, *syntax.MethodRef:
		return arrayCreation
	case *syntax.Index:
		if n == parent.X {
			return primary
		}
	case *syntax.Call:
		if n == parent.X {
			return arrayCreation
		}
	case *syntax.New:
		if n == parent.Outer {
			return arrayCreation
		}
	}
	return assignment
}

// An operand is an expression as new code.
type operand struct {
	code string
	precedence
}

func (o operand) atLeast(p precedence) string {
	if o.precedence < p {
		return "(" + o.code + ")"
	}
	return o.code
}

// isPoly reports whether the type of an expression can depend on where it stands (JLS 15.2).
func (f *file) isPoly(e syntax.Expr) bool {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Lambda, *syntax.MethodRef, *syntax.ArrayInit:
		return true
	case *syntax.Conditional, *syntax.Switch:
		return !types.IsPrimitive(f.TypeOf(e)) || is[*syntax.Switch](e)
	case *syntax.New:
		return diamondOf(e) != nil
	case *syntax.Call:
		m, ok := f.SymbolOf(&e.Name).(*types.Method)
		return ok && len(e.TypeArgs) == 0 && types.MentionsVars(m.Result, m.TypeParams)
	}
	return syntax.IsNull(e)
}

func diamondOf(e syntax.Expr) *syntax.GenericType {
	if creation, ok := syntax.Unparen(e).(*syntax.New); ok {
		if generic, ok := creation.Type.(*syntax.GenericType); ok && len(generic.Args) == 0 {
			return generic
		}
	}
	return nil
}

// A destination is the place that an expression is copied to.
type destination struct {
	// file and node are where the context is, and env the scope, in a draft, that the code ends up in.
	*file
	node  syntax.Expr
	env   *lookup.Env
	draft *compose.Draft
	// loose tells that the node is itself taken out of its statement.
	loose bool
}

func (d destination) typeName(t types.Type) string {
	written, _ := compose.Writable(d.env, t)
	return d.draft.Type(d.env, written)
}

// converts reports whether the destination itself turns a value into the declared type, whatever type that has.
func (d destination) converts(actual, declared types.Type) bool {
	if target := d.TargetTypeOf(d.node); target == nil || !sameType(target, declared) || d.loose {
		return false
	}
	switch parent := d.parents[d.node].(type) {
	case *syntax.VarDecl, *syntax.Return, *syntax.ArrayInit:
		return true
	case *syntax.Assign:
		return parent.Op == syntax.NoOp
	case *syntax.Call, *syntax.New, *syntax.ConstructorCall, *syntax.Lambda:
		// Inference may have chosen the target, and would box a primitive value by its own type.
		return !d.isAmongOverloads(d.node) && (!types.IsPrimitive(actual) || types.IsPrimitive(declared))
	}
	return false
}

// moved returns e, with some rewrites, as code that takes the place of a name or a call of a given type.
func (f *file) moved(e syntax.Expr, rewrites []rewrite, declared types.Type, to destination) string {
	e = syntax.Unparen(e)
	actual := f.TypeOf(e)
	sameTarget := to.converts(actual, declared)
	if diamond := diamondOf(e); diamond != nil && !sameTarget {
		rewrites = append(slices.Clip(rewrites), spelledDiamond(diamond, actual, to)...)
	}
	o := operand{f.copy(e.Span(), rewrites), precedenceOf(e)}
	if r := slices.IndexFunc(rewrites, func(r rewrite) bool { return r.Span == e.Span() }); r >= 0 && is[*syntax.Ident](e) {
		o.precedence = assignment // It has become any expression.
		if isPrimaryText(rewrites[r].code) {
			o.precedence = primary
		}
	}
	function := is[*syntax.Lambda](e) || is[*syntax.MethodRef](e)
	switch {
	case is[*syntax.ArrayInit](e):
		o.code = "new " + to.typeName(types.Erasure(declared)) + " " + o.code
	case sameTarget:
	case function:
		o = operand{"(" + to.typeName(declared) + ") " + o.code, assignment}
	case is[*syntax.Switch](e) && types.IsPrimitive(declared):
	case !sameType(actual, declared) && (isConverted(actual, declared) || to.isAmongOverloads(to.node)):
		o = operand{"(" + to.typeName(declared) + ") " + o.atLeast(unary), unary}
	}
	return o.atLeast(to.precedenceAt(to.node))
}

// isPrimaryText reports whether code has no operator or space outside its brackets.
func isPrimaryText(code string) bool {
	depth := 0
	for i, c := range []byte(code) {
		switch {
		case c == '(' && i == 0 || c == '"' || c == '\'' || c == '/':
			return false
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth == 0 && c < 0x80 && c != '.' && c != '_' && c != '$' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z'):
			return false
		}
	}
	return true
}

func spelledDiamond(diamond *syntax.GenericType, t types.Type, to destination) []rewrite {
	class, ok := types.Follow(t).(*types.ClassType)
	if _, exact := compose.Writable(to.env, t); !ok || !exact {
		return nil
	}
	return []rewrite{{source.Span{Start: diamond.Langle, End: diamond.End}, "<" + to.draft.Types(to.env, class.Args, ", ") + ">"}}
}

// sameType also holds for the types that two modules have for one.
func sameType(a, b types.Type) bool { return types.Identical(a, b) || a.String() == b.String() }

// isConverted reports whether code can do something else with a value of one type than with one of another, though all
// its names mean the same: arithmetic, unboxing and variable arity go by the type.
func isConverted(from, to types.Type) bool {
	special := func(t types.Type) bool {
		switch t.(type) {
		case *types.Primitive, *types.Array, *types.NullType, *types.Unknown:
			return true
		}
		return isBox(t)
	}
	return special(from) || special(to)
}

// isAmongOverloads reports whether an expression is an argument whose type may choose the method.
func (f *file) isAmongOverloads(e syntax.Expr) bool {
	var m *types.Method
	switch parent := f.parents[e].(type) {
	case *syntax.Call:
		if e != parent.X {
			m, _ = f.SymbolOf(&parent.Name).(*types.Method)
		}
	case *syntax.New, *syntax.ConstructorCall, *syntax.EnumConstant:
		m, _ = f.SymbolOf(parent).(*types.Method)
	}
	return m != nil && m.Owner != nil && (m.Is(types.Varargs) || slices.ContainsFunc(m.Owner.Named(m.Name), func(other *types.Method) bool {
		return other != m && (len(other.Params) == len(m.Params) || other.Is(types.Varargs))
	}))
}

// constancyMatters reports whether code that compiles either way may do something else if e is a constant, or ceases to
// be one: that decides the type of some conditionals, and whether equal strings are one object (JLS 15.25, 15.29).
func (f *file) constancyMatters(e syntax.Expr) bool {
	isString := types.IsClass(f.TypeOf(e), types.StringClass)
	for n := syntax.Node(e); ; n = f.parents[n] {
		switch parent := f.parents[n].(type) {
		case *syntax.Paren, *syntax.Unary, *syntax.Cast:
		case *syntax.Binary:
			other := parent.X
			if n == other {
				other = parent.Y
			}
			if parent.Op == syntax.Eq || parent.Op == syntax.Ne {
				return n != e && types.IsClass(f.TypeOf(n), types.StringClass) && !syntax.IsNull(other)
			} else if !f.ValueOf(other).Valid() {
				return false
			}
		case *syntax.Conditional:
			narrow := func(arm syntax.Expr) bool {
				t := types.Unbox(f.TypeOf(arm))
				return t == types.Byte || t == types.Short || t == types.Char
			}
			return !isString && n != parent.Cond && f.TypeOf(n) == types.Int && (narrow(parent.Then) || narrow(parent.Else))
		default:
			return false
		}
	}
}
