package generics

import (
	"regexp"
	"slices"
	"strings"
)

// A term is a type, as far as the generator needs to understand one. It knows nothing of the checker's types, so that
// the two cannot share a mistake.
type term struct {
	// name is that of a class, a primitive or a type variable, or one of the constants below.
	name string
	args []*term
}

const (
	anyType   = "?"
	anyBelow  = "? extends"
	anyAbove  = "? super"
	arrayType = "[]"
)

func named(name string, args ...*term) *term { return &term{name, args} }

func (t *term) String() string {
	switch {
	case t.name == arrayType:
		return t.args[0].String() + arrayType
	case len(t.args) == 0:
		return t.name
	case t.wild():
		return t.name + " " + t.args[0].String()
	}
	return t.name + "<" + join(t.args, (*term).String) + ">"
}

func join[T any](list []T, show func(T) string) string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = show(item)
	}
	return strings.Join(parts, ", ")
}

func (t *term) wild() bool { return t.name[0] == '?' }

func (t *term) primitive() bool { return t.name[0] >= 'a' }

// ground returns a type that a type argument contains.
func (t *term) ground() *term {
	switch {
	case t.name == anyType:
		return named("Object")
	case t.wild():
		return t.args[0]
	}
	return t
}

// parts returns t and all the types inside it, wildcards left out.
func (t *term) parts() (all []*term) {
	if !t.wild() && !t.primitive() {
		all = append(all, t)
	}
	for _, arg := range t.args {
		all = append(all, arg.parts()...)
	}
	return all
}

// bindings replace types, by their text.
type bindings map[string]*term

func (b bindings) apply(t *term) *term {
	if to := b[t.String()]; to != nil {
		return to
	}
	applied := named(t.name, b.applyAll(t.args)...)
	if (t.wild() || t.name == arrayType) && len(t.args) > 0 {
		applied.args[0] = applied.args[0].ground()
	}
	return applied
}

func (b bindings) applyAll(list []*term) []*term {
	applied := make([]*term, len(list))
	for i, t := range list {
		applied[i] = b.apply(t)
	}
	return applied
}

// match binds the variables in pattern so that it comes out like t. It overlooks wildcards and raw types.
func (b bindings) match(vars []typeParam, pattern, t *term) bool {
	if pattern.name == anyType || t.name == anyType {
		return true
	}
	pattern, t = pattern.ground(), t.ground()
	if slices.ContainsFunc(vars, func(v typeParam) bool { return v.name == pattern.name }) {
		if b[pattern.name] == nil {
			b[pattern.name] = boxed(t)
		}
		return t.name != "void" && b[pattern.name].name == boxed(t).name
	}
	if pattern = viewAs(boxed(pattern), boxed(t).name); pattern == nil {
		return false
	}
	for i := range min(len(pattern.args), len(t.args)) {
		if !b.match(vars, pattern.args[i], t.args[i]) {
			return false
		}
	}
	return true
}

func boxed(t *term) *term {
	if box := map[string]string{"int": "Integer", "long": "Long", "boolean": "Boolean"}[t.name]; box != "" {
		return named(box)
	}
	return t
}

// A typeParam is a type parameter with its bounds.
type typeParam struct {
	name   string
	bounds []*term
}

func (p typeParam) String() string {
	if len(p.bounds) == 0 {
		return p.name
	}
	parts := make([]string, len(p.bounds))
	for i, bound := range p.bounds {
		parts[i] = bound.String()
	}
	return p.name + " extends " + strings.Join(parts, " & ")
}

func declareAll(params []typeParam) string {
	if len(params) == 0 {
		return ""
	}
	return "<" + join(params, typeParam.String) + ">"
}

// A reader reads the types and signatures in this package's tables.
type reader struct{ words []string }

var word = regexp.MustCompile(`\? extends|\? super|\[\]|\.\.\.|\w+(\.\w+)?|\S`)

func read(text string) *reader { return &reader{append(word.FindAllString(text, -1), "")} }

func (r *reader) next() string {
	first := r.words[0]
	r.words = r.words[1:]
	return first
}

func (r *reader) skip(word string) bool { return r.words[0] == word && r.next() == word }

func (r *reader) term() *term {
	t := named(r.next())
	if t.wild() && t.name != anyType {
		t.args = []*term{r.term()}
	} else if r.skip("<") {
		t.args = r.terms(",")
		r.next()
	}
	for r.skip(arrayType) {
		t = named(arrayType, t)
	}
	return t
}

func (r *reader) terms(between string) []*term {
	list := []*term{r.term()}
	for r.skip(between) {
		list = append(list, r.term())
	}
	return list
}

func (r *reader) typeParams() (params []typeParam) {
	for r.skip("<") || len(params) > 0 && r.next() == "," {
		p := typeParam{name: r.next()}
		if r.skip("extends") {
			p.bounds = r.terms("&")
		}
		params = append(params, p)
	}
	return params
}
