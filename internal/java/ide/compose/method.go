package compose

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Method is a method or constructor to be written. A constructor has no Result.
type Method struct {
	types.Signature
	// Flags are its modifiers, and perhaps Varargs.
	Flags      types.Flags
	Name       string
	ParamNames []string
}

// Header writes a method up to its body, for the body of a class.
func (d *Draft) Header(env *lookup.Env, m Method) string {
	env = env.DeclareAll(m.TypeParams)
	params := make([]string, len(m.Params))
	for i, t := range m.Params {
		text := d.Type(env, t)
		if m.Flags&types.Varargs != 0 && i == len(params)-1 && strings.HasSuffix(text, "[]") {
			text = strings.TrimSuffix(text, "[]") + "..."
		}
		params[i] = text + " " + m.ParamNames[i]
	}
	parts := []string{syntax.Modifier(m.Flags & (types.Interface - 1)).String(), d.TypeParams(env, m.TypeParams)}
	if m.Result != nil {
		parts = append(parts, d.Type(env, m.Result))
	}
	parts = append(parts, m.Name+"("+strings.Join(params, ", ")+")")
	if len(m.Throws) > 0 {
		parts = append(parts, "throws", d.Types(env, m.Throws, ", "))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// Stub is the statement that stands for code yet to be written. It fails loudly, and fits any result type.
func (d *Draft) Stub(env *lookup.Env, what string) string {
	return "throw new " + d.Named(env, "java.lang.UnsupportedOperationException") + `("` + what + `");`
}

// Override writes a method that overrides m in the class whose body env is. It calls m if that has a body.
func (d *Draft) Override(env *lookup.Env, m *types.Method, paramNames []string) string {
	sig, super := types.SignatureIn(env.Class.Type(), m), d.superFor(env, m)
	if super == "" {
		return d.Implementation(env, sig, m, paramNames)
	}
	body := super + "." + m.Name.String() + "(" + strings.Join(paramNames, ", ") + ");"
	if sig.Result != types.Void {
		body = "return " + body
	}
	return d.overriding(env, sig, m, paramNames, body)
}

// Implementation writes a stub that overrides m, which has a given signature in the class that gets it.
func (d *Draft) Implementation(env *lookup.Env, sig types.Signature, m *types.Method, paramNames []string) string {
	return d.overriding(env, sig, m, paramNames, d.Stub(env, m.Name.String()))
}

func (d *Draft) overriding(env *lookup.Env, sig types.Signature, m *types.Method, paramNames []string, body string) string {
	method := Method{Signature: withOwnTypeParams(sig), Flags: m.Flags & (types.Access | types.Varargs), Name: m.Name.String(), ParamNames: paramNames}
	if class := env.Class; class != nil && class.Is(types.Interface) && class.Inherits(m.Owner) {
		method.Flags = method.Flags&^types.Access | types.Default
	}
	return "@" + d.Named(env, "java.lang.Override") + "\n" + d.Header(env, method) + " " + Block(body)
}

// withOwnTypeParams renames the type parameters of an inherited method that would shadow a type variable in it.
func withOwnTypeParams(sig types.Signature) types.Signature {
	var taken []string
	note := func(t types.Type) bool {
		if v, ok := t.(*types.TypeVar); ok && !slices.Contains(sig.TypeParams, v) {
			taken = append(taken, v.Name.String())
		}
		return false
	}
	types.MentionsAny(slices.Concat(sig.Params, sig.Throws, []types.Type{sig.Result}), note)
	for _, p := range sig.TypeParams {
		types.Mentions(p.Bound(), note)
	}
	if !slices.ContainsFunc(sig.TypeParams, func(p *types.TypeVar) bool { return slices.Contains(taken, p.Name.String()) }) {
		return sig
	}
	fresh := make([]*types.TypeVar, len(sig.TypeParams))
	for i, p := range sig.TypeParams {
		fresh[i] = &types.TypeVar{Owner: p.Owner, Index: i}
		fresh[i].Name = names.Of(FreshName(p.Name.String(), func(name string) bool { return slices.Contains(taken, name) }))
		taken = append(taken, fresh[i].Name.String())
	}
	rename := types.Substitution{Vars: sig.TypeParams, Args: types.AsTypes(fresh)}
	for i, p := range sig.TypeParams {
		fresh[i].SetBounds(rename.Apply(p.Bound()), nil)
	}
	return types.Signature{TypeParams: fresh, Params: rename.ApplyAll(sig.Params), Result: rename.Apply(sig.Result), Throws: rename.ApplyAll(sig.Throws)}
}

// superFor returns the "super" through which a class can call an inherited method, or "" (JLS 15.12.1).
func (d *Draft) superFor(env *lookup.Env, m *types.Method) string {
	if m.Is(types.Abstract) {
		return ""
	}
	for i, super := range env.Class.Supers().Classes {
		switch {
		case !super.Inherits(m.Owner):
		case i > 0:
			return d.Class(env, super) + ".super"
		case !env.Class.Is(types.Interface):
			return "super"
		}
	}
	return ""
}
