package attr

import (
	"cmp"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

type qualifierKind uint8

const (
	anExpression qualifierKind = iota
	aType
	aPackage
	aSuper
)

// A qualifier is what stands before a dot (JLS 6.5.2).
type qualifier struct {
	kind qualifierKind
	typ  types.Type
	pkg  *types.Package
}

// use tells what a name may be, and what is done with it.
type use uint8

const (
	read use = iota
	assigned
	orType
	orTypeOrPackage
)

func fromMeaning(m lookup.Meaning) qualifier {
	if m.Package != nil {
		return qualifier{kind: aPackage, pkg: m.Package}
	}
	return qualifier{kind: aType, typ: m.Type}
}

func (c *expressions) qualifier(e syntax.Expr) qualifier { return c.name(e, orType) }

func (c *expressions) name(e syntax.Expr, how use) qualifier {
	var q qualifier
	switch e := e.(type) {
	case *syntax.Ident:
		q = c.simpleName(e, how)
	case *syntax.Select:
		q = c.qualifiedName(e, how)
	case *syntax.Super:
		q = qualifier{kind: aSuper, typ: c.super(e)}
	case *syntax.GenericType, *syntax.ArrayType, *syntax.PrimitiveType, *syntax.AnnotatedType:
		return qualifier{kind: aType, typ: c.resolver.Type(c.env, e)}
	default:
		return qualifier{typ: c.expr(e)}
	}
	c.in.SetType(e.ID(), q.typ)
	return q
}

func (c *expressions) simpleName(e *syntax.Ident, how use) qualifier {
	if e.Name == 0 {
		return qualifier{typ: types.Invalid}
	}
	c.in.SetScope(e.Span(), c.env)
	found := c.env.FindVar(e.Name)
	if !found.Exists() && how >= orType {
		if q, ok := c.typeOrPackage(e, how, &found); ok {
			return q
		}
	}
	v, _ := found.Symbol.(*types.Var)
	if found.Problem == lookup.TooEarly && how == assigned && c.mayInitializeEarly(v) {
		found.Problem = lookup.None
	}
	if found.Problem == lookup.None {
		c.in.SetSymbol(e.Number, v)
	} else if c.resolver.Record(c.env, found, lookup.Use{At: e, Name: e, What: "variable", Qualifies: how >= orType}); v == nil || found.Problem == lookup.Ambiguous {
		return qualifier{typ: types.Invalid}
	}
	if v == c.declaring {
		c.in.Meet(info.TracksValues)
	}
	t := v.Type
	if t == nil {
		c.in.Errorf(e, "cant.infer.local.var.type", "the type of %s cannot be inferred from an initializer that uses it", v.Name)
		return qualifier{typ: types.Invalid}
	}
	if v.Kind == types.Field {
		if found.Site != nil {
			t = types.TypeIn(found.Site.Type(), v)
		}
		c.checkFieldUse(e, v, how != assigned)
	}
	return c.variable(e, v, t, how, true)
}

// typeOrPackage resolves a qualifier for which no variable was found, and reports whether it is either (JLS 6.5.2).
// If it may be a class that is missing, it makes the variable unknown.
func (c *expressions) typeOrPackage(e *syntax.Ident, how use, variable *lookup.Found) (qualifier, bool) {
	obscured := types.No
	if variable.Problem == lookup.Unknown {
		if variable.Rival != nil {
			return qualifier{}, false
		}
		obscured = lookup.MayNameVariable(e.Name)
	}
	switch class := c.resolver.SimpleType(c.env, e.Name); {
	case class.Symbol != nil && obscured.Yes():
		return qualifier{}, false
	case class.Symbol != nil && variable.Symbol == nil || class.Exists():
		if obscured.Possible() {
			c.in.Assume(e.Span())
		}
	case class.Missing == nil && how != orTypeOrPackage:
		if class.Problem == lookup.Unknown && (variable.Problem == lookup.Unknown || !lookup.MayNameVariable(e.Name).Yes()) {
			*variable = class
		}
		return qualifier{}, false
	}
	return fromMeaning(c.resolver.Simple(c.env, e, how == orTypeOrPackage)), true
}

// variable finishes a use of v, which has type t there.
func (c *expressions) variable(e syntax.Expr, v *types.Var, t types.Type, how use, mayBeConstant bool) qualifier {
	if how == assigned {
		return qualifier{typ: t}
	}
	if v.Is(types.Final) {
		if value := c.constantOf(v); mayBeConstant {
			c.in.SetValue(e.ID(), value)
		}
	}
	return qualifier{typ: types.Capture(t)}
}

// mayInitializeEarly reports whether a constructor can assign a field before it calls another (JLS 6.5.6.1).
func (c *expressions) mayInitializeEarly(v *types.Var) bool {
	decl, _ := v.Node.(*syntax.VarDecl)
	return c.in.File.Has(syntax.FlexibleConstructors) && c.env.Prologue && v.Owner == c.env.Class && c.lambda == nil && decl != nil && decl.Init == nil
}

// checkFieldUse applies the rules about using a field before it is set (JLS 8.3.3, 8.9.2).
func (c *expressions) checkFieldUse(at syntax.Node, v *types.Var, bySimpleName bool) {
	env := c.env
	if bySimpleName && env.Initializer && v.Owner == env.Class && v.Is(types.Static) == env.Static {
		if v == env.Field {
			c.in.Errorf(at, "illegal.self.ref", "%s is used in its own initializer", v.Name)
		} else if at.Span().Start < v.NameSpan.Start {
			c.in.Errorf(at, "illegal.forward.ref", "%s is used before it is declared", v.Name).Note(v.Location(), "declared here")
		}
	}
	if !bySimpleName && v.Is(types.Enum) && env.Field != nil && env.Static && v.Owner == env.Class && v.NameSpan.Start >= env.Field.NameSpan.Start {
		c.in.Errorf(at, "illegal.forward.ref", "%s is used before it is made", v.Name)
	}
}

var arrayLength = &types.Var{Entity: types.Entity{Name: names.Length, Flags: types.Public | types.Final | types.Implicit}, Type: types.Int}

func (c *expressions) qualifiedName(e *syntax.Select, how use) qualifier {
	if this, ok := syntax.Unparen(e.X).(*syntax.This); ok && how == assigned && c.env.Prologue && (this.Qualifier == nil || c.namesOwnClass(this.Qualifier)) {
		if v := c.env.Class.Field(e.Name.Name); v != nil && !v.Is(types.Static) && c.mayInitializeEarly(v) {
			c.in.SetSymbol(this.Number, c.env.Class)
			c.setType(e.X, c.env.Class.Type())
			c.in.SetSymbol(e.Name.Number, v)
			return qualifier{typ: v.Type}
		}
	}
	ownerUse := orType
	if how >= orType {
		ownerUse = orTypeOrPackage
	}
	owner := c.name(e.X, ownerUse)
	if owner.kind == aPackage {
		if how == orType && owner.pkg.Class(e.Name.Name) == nil && c.mayBeVariable(e.X) {
			if first := c.resolver.UnbindPackage(e); first != nil {
				c.resolver.Suspect(c.env, lookup.Use{At: first, Name: first, What: "variable", Qualifies: true})
			}
			return qualifier{typ: types.Invalid}
		}
		return fromMeaning(c.resolver.Qualified(c.env, lookup.Meaning{Package: owner.pkg}, e, how == orTypeOrPackage))
	}
	if owner.kind == aSuper && types.IsInterface(owner.typ) {
		c.in.Errorf(e.X, "not.encl.class", "%s.super can be used only to name a method", types.ClassOf(owner.typ))
	}
	if e.Name.Name == 0 {
		return qualifier{typ: types.Invalid}
	}
	site := c.siteOf(owner, e)
	if _, isArray := site.(*types.Array); isArray && e.Name.Name == names.Length && owner.kind == anExpression {
		c.in.SetSymbol(e.Name.Number, arrayLength)
		return qualifier{typ: types.Int}
	}
	found := c.fieldIn(site, owner, e.Name.Name)
	if class := types.ClassOf(site); !found.Exists() && how >= orType && class != nil {
		if c.resolver.MemberType(c.env, class, e.Name.Name).Symbol != nil {
			if owner.kind != aType {
				c.in.Errorf(e.X, "unexpected.type", "a member class is named through a class, not through a value")
			}
			return fromMeaning(c.resolver.Qualified(c.env, lookup.Meaning{Type: owner.typ}, e, false))
		}
	}
	v, _ := found.Symbol.(*types.Var)
	if found.Problem == lookup.None && owner.kind == aType && !v.Is(types.Static) {
		found.Problem = lookup.NotStatic
	}
	if types.IsUnknown(site) {
		c.in.Unbound(e.Name.Span())
		return qualifier{typ: types.Invalid}
	}
	c.resolver.Record(c.env, found, lookup.Use{
		At: dotted(&e.Name, e.Dot), Name: &e.Name, What: "variable", Within: cmp.Or(types.ClassOf(site), types.ClassOf(c.object)), Access: e,
		Assigned: how == assigned, Qualifies: how >= orType && owner.kind == aType,
	})
	if v == nil || found.Problem == lookup.Ambiguous {
		return qualifier{typ: types.Invalid}
	}
	if owner.kind == anExpression {
		c.checkSiteAccess(site, v, e)
	}
	c.checkFieldUse(e, v, false)
	return c.variable(e, v, c.bounded(e, types.TypeIn(site, v)), how, owner.kind == aType)
}

func (c *expressions) namesOwnClass(e syntax.Expr) bool {
	return types.ClassOf(c.resolver.Type(c.env, e)) == c.env.Class
}

// mayBeVariable reports whether the first part of what was taken for a package could be a field that is not known.
func (c *expressions) mayBeVariable(e syntax.Expr) bool {
	for {
		switch name := e.(type) {
		case *syntax.Select:
			e = name.X
		case *syntax.Ident:
			return c.env.FindVar(name.Name).Problem == lookup.Unknown
		default:
			return false
		}
	}
}

// siteOf returns the type whose members a qualifier gives access to.
func (c *expressions) siteOf(q qualifier, at syntax.Node) types.Type {
	if types.IsPrimitive(q.typ) || q.typ == types.Null {
		c.in.Errorf(at, "cant.deref", "%s has no members", q.typ)
		return types.Invalid
	}
	return memberSite(q.typ)
}

func (c *expressions) fieldIn(site types.Type, owner qualifier, name names.Name) lookup.Found {
	found := c.env.FieldIn(site, owner.kind == aSuper, name)
	if _, isVar := owner.typ.(*types.TypeVar); isVar && found.Problem == lookup.None && found.Symbol.Base().Is(types.Private) {
		found.Problem = lookup.Inaccessible
	}
	return found
}
