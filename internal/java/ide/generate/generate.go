// Package generate writes the members that follow from a class's fields.
package generate

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

type generator struct {
	*compose.Selection
	class *types.Class
	env   *lookup.Env
	// fields are the selected instance fields or, if none is selected, all of them.
	fields  []*types.Var
	actions []sema.Action
}

// For offers what the class around a selection lacks.
func For(s *compose.Selection) []sema.Action {
	decl := compose.Innermost[*syntax.ClassDecl](s.Place)
	if decl == nil {
		return nil
	}
	class, ok := s.SymbolOf(decl).(*types.Class)
	if !ok || class.Is(types.Interface|types.Implicit|types.Record|types.Anonymous) {
		return nil
	}
	g := &generator{Selection: s, class: class, env: s.Table.EnvOf(class)}
	var selected []*types.Var
	for _, field := range class.Members().Fields {
		if !field.Is(types.Static | types.Implicit | types.Duplicate) {
			if g.fields = append(g.fields, field); s.Start < s.End && s.Touches(field.NameSpan) {
				selected = append(selected, field)
			}
		}
	}
	if len(selected) > 0 {
		g.fields = selected
	}
	g.constructor(len(selected) > 0)
	g.accessors()
	if !class.Is(types.Enum) && len(g.fields) > 0 && g.mayDeclare("equals", g.Universe.Object()) && g.mayDeclare("hashCode") {
		g.offer("Generate equals and hashCode", g.equals, g.hashCode)
	}
	if g.mayDeclare("toString") {
		g.offer("Generate toString", g.toString)
	}
	return g.actions
}

// offer adds an action that puts members after the one at the selection, unless that is a field.
func (g *generator) offer(title string, members ...func(*compose.Draft) string) {
	g.actions = append(g.actions, g.Offer(sema.Generate, title, func(d *compose.Draft) {
		var texts []string
		for _, write := range members {
			texts = append(texts, write(d))
		}
		var after syntax.Member
		for _, member := range g.class.Decl().Members {
			if _, isField := member.(*syntax.VarDecls); isField && after != nil || member.Span().Start <= g.At {
				if after = member; isField {
					after = nil
				}
			}
		}
		d.AddMember(g.class.Decl(), after, strings.Join(texts, "\n\n"))
	}))
}

// mayDeclare reports whether the class has no such method of its own, and inherits no final one.
func (g *generator) mayDeclare(name string, params ...types.Type) bool {
	wanted := &types.Signature{Params: params}
	return !slices.ContainsFunc(lookup.MethodsOf(g.class, names.Of(name)), func(m *types.Method) bool {
		return m.SameErasure(wanted) && (m.Owner == g.class || m.Is(types.Final|types.Static))
	})
}

// lacks reports whether such a method would replace no code. An accessor that did would change what its callers get.
func (g *generator) lacks(name string, params ...types.Type) bool {
	wanted := &types.Signature{Params: params}
	return !slices.ContainsFunc(lookup.MethodsOf(g.class, names.Of(name)), func(m *types.Method) bool {
		inherited := types.SignatureIn(g.class.Type(), m)
		return (m.SameErasure(wanted) || inherited.SameErasure(wanted)) && (m.Owner == g.class || !m.Is(types.Abstract|types.Private))
	})
}

func (g *generator) constructor(chosen bool) {
	m := compose.Method{Name: g.class.Name.String(), Flags: g.class.Flags & types.Public}
	if g.class.Is(types.Enum) {
		m.Flags = 0
	} else if g.class.Is(types.Abstract) && m.Flags != 0 {
		m.Flags = types.Protected
	}
	super := g.class.Header().Super
	if inherited := compose.SuperConstructors(g.env, super); len(inherited) > 0 && !g.class.Is(types.Enum) {
		sig := types.SignatureIn(super, inherited[0])
		m.TypeParams, m.Params, m.ParamNames = sig.TypeParams, slices.Clone(sig.Params), compose.ParamNames(inherited[0], nil)
	}
	count, own := len(m.Params), []string(nil)
	for _, field := range compose.Assignable(g.class) {
		if field.Is(types.Final) || slices.Contains(g.fields, field) && (chosen || field.Node.(*syntax.VarDecl).Init == nil) {
			m.Params, own = append(m.Params, field.Type), append(own, field.Name.String())
		}
	}
	// The fields keep their names, and the superclass's parameters give way.
	all := compose.Distinct(slices.Concat(own, m.ParamNames))
	m.ParamNames = slices.Concat(all[len(own):], own)
	others := slices.DeleteFunc(slices.Clone(g.class.Named(names.Init)), compose.IsDefault)
	if slices.ContainsFunc(others, func(other *types.Method) bool { return other.SameErasure(&m.Signature) }) {
		return
	}
	action := g.Offer(sema.Generate, "Generate a constructor", func(d *compose.Draft) { d.AddConstructor(g.env, m, m.ParamNames[:count:count]) })
	// The new overload could take calls from another.
	action.Wide = slices.ContainsFunc(others, func(other *types.Method) bool { return len(other.Params) == len(m.Params) || other.Is(types.Varargs) })
	g.actions = append(g.actions, action)
}

func (g *generator) accessors() {
	var getters, setters, both []func(*compose.Draft) string
	for _, field := range g.fields {
		name, property := field.Name.String(), compose.Capitalized(field.Name.String())
		getter := compose.Method{Flags: types.Public, Name: "get" + property, Signature: types.Signature{Result: field.Type}}
		if words := compose.Humps(name); field.Type == types.Boolean && len(words) > 1 && words[0] == "is" {
			getter.Name, property = name, name[len("is"):]
		} else if field.Type == types.Boolean {
			getter.Name = "is" + property
		}
		if g.lacks(getter.Name) {
			write := func(d *compose.Draft) string {
				return d.Header(g.env, getter) + " " + compose.Block("return "+name+";")
			}
			getters, both = append(getters, write), append(both, write)
		}
		setter := compose.Method{Flags: types.Public, Name: "set" + property, ParamNames: []string{name}}
		if setter.Params, setter.Result = []types.Type{field.Type}, types.Void; !field.Is(types.Final) && g.lacks(setter.Name, field.Type) {
			write := func(d *compose.Draft) string {
				return d.Header(g.env, setter) + " " + compose.Block("this."+name+" = "+name+";")
			}
			setters, both = append(setters, write), append(both, write)
		}
	}
	if len(getters) > 0 && len(setters) > 0 {
		g.offer("Generate getters and setters", both...)
	}
	if len(getters) > 0 {
		g.offer("Generate getters", getters...)
	}
	if len(setters) > 0 {
		g.offer("Generate setters", setters...)
	}
}
