package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file has the places where Lombok rewrites code before javac attributes it.

// firstWithVar is the release from which Lombok leaves the type of a val to javac.
const firstWithVar = 10

// infersType reports whether a local variable is declared with "var", or with Lombok's val, which makes it final.
func (c *declarations) infersType(v *types.Var, decl *syntax.VarDecl) bool {
	if !c.in.Lombok {
		return isInferred(decl)
	}
	infers, final := lombok.InfersType(c.in.File, decl.Type)
	if infers {
		c.resolver.Type(c.env, decl.Type)
	}
	if final {
		v.Flags |= types.Final
	}
	return infers || isInferred(decl)
}

// cleanup records what the call that @Cleanup adds for a local variable can throw.
func (c *declarations) cleanup(decl *syntax.VarDecl, t types.Type) {
	if name := lombok.Cleanup(c.in.File, decl); name != "" {
		c.exprs.closing(decl, t, names.Of(name))
	}
}

// forwarded attributes an argument such as "onMethod_ = @A", and reports whether arg is one.
func (c *declarations) forwarded(a *syntax.Annotation, arg *syntax.AnnotationArg) bool {
	list, element := lombok.Forwarded(c.in.File, a, arg)
	if element == 0 {
		return false
	}
	if class := types.ClassOf(c.in.TypeOf(a)); class != nil {
		for _, m := range class.Named(element) {
			c.in.SetSymbol(arg.Name.Number, m)
		}
	}
	c.annotations(c.env, list)
	return true
}

// extend turns "x.m(a)" into "Provider.m(x, a)" where @ExtensionMethod does, and reports whether it did.
func (c *expressions) extend(q *search, e *syntax.Call, receiver types.Type) bool {
	for class := c.env.Class; class != nil; class = class.Outer {
		providers, hidesOwn := lombok.Extensions(class)
		if len(providers) == 0 || !hidesOwn && c.hasApplicable(q) {
			continue
		}
		for _, written := range providers {
			provider := types.ClassOf(new(lookup.Resolver).Type(c.table.HeaderEnvOf(class), written))
			if provider == nil {
				q.candidates, q.open = nil, true
				return false
			}
			if slices.ContainsFunc(provider.Named(e.Name.Name), func(m *types.Method) bool {
				return m.Is(types.Public) && m.Is(types.Static) && len(m.Params) > 0 && c.universe.Loose(receiver, types.Erasure(m.Params[0])).Possible()
			}) {
				q.site, q.args = provider.Raw(), slices.Concat([]operand{{node: e.X, typ: receiver}}, q.args)
				q.candidates, q.open = c.overloads.methodsOf(provider, e.Name.Name), types.Doubtful(receiver)
				return true
			}
		}
	}
	return false
}

func (c *expressions) hasApplicable(q *search) bool {
	trial := *q
	trial.exhaustive = true
	var chosen choice
	c.overloads.choose(&trial, &chosen)
	return chosen.problem != lookup.Absent
}

// helperCandidates searches the local classes with @Helper that are in scope, and reports whether one has the name.
func (c *expressions) helperCandidates(q *search, name names.Name) bool {
	for at := c.env; at != nil; at = at.Parent {
		if class, ok := at.Symbol.(*types.Class); ok && !class.Encloses(c.env.Class) && lombok.IsHelper(class) && class.Named(name) != nil {
			q.site, q.candidates = class.Type(), c.overloads.methodsOf(class, name)
			return true
		}
	}
	return false
}
