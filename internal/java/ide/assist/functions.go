package assist

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// seldomFunctions are interfaces that are functional by their form alone.
var seldomFunctions = []string{"java.lang.Comparable", "java.lang.Iterable", "java.lang.AutoCloseable", "java.io.Closeable", "java.lang.Readable"}

// functionTypes returns those of the functional interfaces that are expected.
func (c *suggester) functionTypes() (found []types.Signature) {
	for _, t := range c.expected.Types {
		if types.IsInterface(t) && !slices.Contains(seldomFunctions, types.ClassOf(t).BinaryName) {
			if sig, problem := types.FunctionType(types.WithoutWildcards(t)); problem == "" && len(sig.TypeParams) == 0 {
				found = append(found, sig)
			}
		}
	}
	return found
}

// functions proposes a lambda, and the method references that fit, where a functional interface is expected.
func (c *suggester) functions() {
	if c.rest != "" && strings.IndexAny(c.rest, "),;") != 0 {
		return
	}
	for _, sig := range c.functionTypes() {
		if c.word == "" {
			c.lambda(sig)
		}
		if len(sig.Params) > 0 {
			if class := types.ClassOf(sig.Params[0]); compose.CanName(c.Env, class) {
				c.references(sig, receiver{typ: sig.Params[0], isName: true}, class)
			}
		}
		if class := c.Env.Class; class != nil && !c.Env.Static {
			c.references(sig, receiver{typ: class.Type()}, class)
		}
		if class := c.Env.Class; compose.CanName(c.Env, class) {
			c.references(sig, receiver{typ: class.Type(), isName: true}, class)
		}
	}
}

func (c *suggester) lambda(sig types.Signature) {
	params := make([]string, len(sig.Params))
	for i, t := range sig.Params {
		params[i] = compose.FreshName(compose.NameForType(t), func(name string) bool {
			return slices.Contains(params, name) || c.Env.Local(lookup.Variable, names.Of(name)) != nil
		})
	}
	for i, name := range params {
		params[i] = hole(name)
	}
	code := strings.Join(params, ", ")
	if len(params) != 1 {
		code = "(" + code + ")"
	}
	p := &proposal{name: withoutMarks.Replace(code) + " ->", template: func(*compose.Draft) string { return code + " -> " + hole("") }}
	if p.marks[isLambda] = 1; !slices.ContainsFunc(c.proposals, func(other *proposal) bool { return other.name == p.name }) {
		c.proposals = append(c.proposals, p)
	}
}

// references proposes the methods of a class that a function can refer to, through the class's name or "this".
func (c *suggester) references(sig types.Signature, r receiver, class *types.Class) {
	qualifier := "this"
	if r.isName {
		qualifier = class.String()
	}
	for _, m := range c.members(r, c.fits) {
		label := qualifier + "::" + m.Base().Name.String()
		if !c.implements(m, r, sig) || lookup.OwnerOf(m.Symbol).Known == types.ObjectClass && !r.isName ||
			slices.ContainsFunc(c.proposals, func(other *proposal) bool { return other.label == label }) {
			continue
		}
		p := &proposal{member: m, name: m.Base().Name.String(), label: label}
		p.template = func(d *compose.Draft) string {
			if r.isName {
				return d.Class(c.Env, class) + "::" + p.name
			}
			return label
		}
		p.marks[isReference] = 1
		c.proposals = append(c.proposals, p)
	}
}

// implements reports whether a reference to a member has the arguments and the result of a function (JLS 15.13.2).
func (c *suggester) implements(m member, r receiver, function types.Signature) bool {
	method, ok := m.Symbol.(*types.Method)
	if !ok || method.Is(types.Static) && !r.isName {
		return false
	}
	converts := func(from, to types.Type) bool {
		return from != types.Void && c.Universe.Loose(c.Loosened(from), c.Loosened(to)).Possible()
	}
	sig, args := m.signature(), function.Params
	if r.isName && !method.Is(types.Static) {
		if len(args) == 0 || !converts(args[0], types.Erasure(r.typ)) {
			return false
		}
		args = args[1:]
	}
	return slices.EqualFunc(args, sig.Params, converts) && (function.Result == types.Void || converts(sig.Result, function.Result))
}

// methodReference completes the name after "::".
func (c *suggester) methodReference(ref *syntax.MethodRef) {
	c.bare, c.expected = true, c.Expected(ref)
	r, functions := c.receiver(ref.X), c.functionTypes()
	c.expected.Types = nil
	if name, ok := ref.X.(*syntax.Ident); ok && r.pkg != nil {
		c.unimported(name.Name, member.isMethod)
	} else if r.pkg == nil {
		for _, m := range keep(c.members(r, c.fits), member.isMethod) {
			c.offer(m).marks.set(fitsFunction, slices.ContainsFunc(functions, func(sig types.Signature) bool { return c.implements(m, r, sig) }))
		}
	}
	if r.isName {
		c.keywords("new")
	}
}
