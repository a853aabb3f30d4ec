package enter

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (s *completer) Header(c *types.Class) *types.Header {
	var r lookup.Resolver
	supers := c.Supers()
	h := &types.Header{Bounds: bounds(&r, s.header, c.TypeParams)}
	super, interfaces := s.supertypes(c, func(e syntax.Expr) types.Type { return supertype(&r, s.header, e) })
	// The header names no class that Supers has dropped.
	agreed := func(t types.Type, asInterface bool) types.Type {
		if types.IsUnknown(t) || !supers.Cyclic && slices.Contains(supers.Classes, usable(t, asInterface)) {
			return t
		}
		return types.Invalid
	}
	if super != nil {
		h.Super = agreed(super, false)
	}
	for _, t := range interfaces {
		h.Interfaces = append(h.Interfaces, agreed(t, true))
	}
	h.Assumed = r.Assumptions > 0
	for _, e := range s.decl.Permits {
		var permitted *types.Class
		if t, ok := r.Type(s.header, e).(*types.ClassType); ok {
			permitted = t.Sym
		}
		h.Permitted = append(h.Permitted, permitted)
	}
	if c.Is(types.Sealed) && !c.Is(types.Enum) && len(s.decl.Permits) == 0 {
		h.Permitted = appendSubclasses(nil, c, s.body.File.Classes)
	}
	return h
}

// supertype resolves a supertype. One whose type arguments are wrong is still inherited from, as a raw type.
func supertype(r *lookup.Resolver, env *lookup.Env, e syntax.Expr) types.Type {
	t := r.Type(env, e)
	if generic, ok := e.(*syntax.GenericType); ok && t == types.Invalid {
		return r.Type(env, generic.Type)
	}
	return t
}

// appendSubclasses finds the classes that a sealed class permits by being in its file (JLS 8.1.6).
func appendSubclasses(found []*types.Class, sealed *types.Class, among []*types.Class) []*types.Class {
	for _, c := range among {
		if slices.Contains(c.Supers().Classes, sealed) {
			found = append(found, c)
		}
		found = appendSubclasses(found, sealed, c.MemberClasses())
	}
	return found
}

// bounds resolves the bounds of type parameters. One that leads back to its own parameter is unknown (JLS 4.4).
func bounds(r *lookup.Resolver, env *lookup.Env, params []*types.TypeVar) []types.Type {
	if len(params) == 0 {
		return nil
	}
	all := make([]types.Type, len(params))
	for i, p := range params {
		written := r.Types(env, p.Node.(*syntax.TypeParam).Bounds)
		if len(written) == 0 {
			all[i] = env.File.Package.Universe.Object()
		} else if _, isVar := written[0].(*types.TypeVar); isVar {
			all[i] = written[0]
		} else {
			all[i] = lookup.Intersection(written)
		}
	}
	for i, p := range params {
		next := all[i]
		for range params {
			v, ok := next.(*types.TypeVar)
			if !ok || v.Index >= len(params) || params[v.Index] != v {
				break
			}
			if next = all[v.Index]; v == p {
				all[i] = types.Invalid
			}
		}
	}
	return all
}

func (s *completer) Meta(*types.Class) *types.AnnotationMeta {
	var r lookup.Resolver
	meta := &types.AnnotationMeta{Retention: "CLASS"}
	for _, a := range s.decl.Annotations {
		class := types.ClassOf(r.Type(s.header, a.Type))
		if class == nil || class.Package.Path != "java.lang.annotation" {
			continue
		}
		values := valueElements(a)
		switch class.Name.String() {
		case "Target":
			meta.HasTarget = true
			for _, e := range values {
				meta.Targets = append(meta.Targets, lastName(e).String())
			}
		case "Retention":
			for _, e := range values {
				meta.Retention = lastName(e).String()
			}
		case "Repeatable":
			for _, e := range values {
				if literal, ok := e.(*syntax.ClassLit); ok {
					meta.Container = types.ClassOf(r.Type(s.header, literal.Type))
				}
			}
		case "Inherited":
			meta.Inherited = true
		case "Documented":
			meta.Documented = true
		}
	}
	return meta
}

// valueElements returns what an annotation gives its element "value", as a list.
func valueElements(a *syntax.Annotation) []syntax.Expr {
	for _, arg := range a.Args {
		if arg.Name != nil && arg.Name.Name != names.Value {
			continue
		}
		if array, ok := arg.Value.(*syntax.ArrayInit); ok {
			return array.Elems
		}
		return []syntax.Expr{syntax.Unparen(arg.Value)}
	}
	return nil
}
