package java

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
)

// A query is a symbol's ID or the end of one. ".", "$" and "#" may stand for each other, though "#" is only for
// members. Parameter types may be left out or shortened: "List.add", "List#add(int, Object)", "add(int,E)".
type query struct {
	// written is the part before any parameters, and path the same with dots only.
	written, path string
	// owner is the path without its last name.
	owner, last string
	memberOnly  bool
	hasParams   bool
	params      []string
}

var separators = strings.NewReplacer("$", ".", "#", ".", "::", ".")

func parseQuery(text string) query {
	written, params, hasParams := strings.Cut(text, "(")
	q := query{written: strings.TrimSpace(written), hasParams: hasParams}
	q.path = strings.TrimPrefix(separators.Replace(q.written), ".")
	q.owner, q.last = cutLast(q.path)
	q.memberOnly = hasParams || strings.ContainsAny(written, "#:")
	if params = withoutTypeArguments(strings.TrimSuffix(strings.TrimSpace(params), ")")); strings.TrimSpace(params) != "" {
		for param := range strings.SplitSeq(params, ",") {
			q.params = append(q.params, separators.Replace(strings.ReplaceAll(strings.TrimSpace(param), "...", "[]")))
		}
	}
	return q
}

func cutLast(path string) (before, last string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

func withoutTypeArguments(text string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == '<':
			depth++
		case r == '>':
			depth--
		case depth == 0:
			return r
		}
		return -1
	}, text)
}

// endsWith reports whether the last names of a symbol's full name are the given ones.
func endsWith(full, end string) bool {
	rest, ok := strings.CutSuffix(strings.ReplaceAll(full, "$", "."), end)
	return ok && (rest == "" || strings.HasSuffix(rest, "."))
}

// matches collects the symbols that fit a query.
type matches struct {
	query
	declared []types.Symbol
	// inherited are the members that fit only through a subclass. They count if no declared one does.
	inherited []types.Symbol
}

// search looks at a class, at its members, and into its member classes.
func (m *matches) search(c *types.Class) {
	if !m.memberOnly && endsWith(c.BinaryName, m.path) {
		m.declared = append(m.declared, c)
	}
	switch {
	case m.hasParams && endsWith(c.BinaryName, m.path):
		m.declared = append(m.declared, m.methods(c, names.Init)...)
	case m.owner == "":
		m.declared = append(m.declared, m.members(c)...)
	case endsWith(c.BinaryName, m.owner):
		own := m.members(c)
		if m.last == c.Name.String() {
			own = append(own, m.methods(c, names.Init)...)
		}
		if m.declared = append(m.declared, own...); len(own) == 0 && m.last != names.Init.String() {
			m.inherit(c)
		}
	}
	// A name can have a "$" of its own.
	if i := strings.LastIndexByte(m.written, '#'); strings.Contains(m.written[i+1:], "$") && i > 0 && c.BinaryName == m.written[:i] {
		m.declared = append(m.declared, (&matches{query: query{last: m.written[i+1:], hasParams: m.hasParams, params: m.params}}).members(c)...)
	}
	for _, member := range c.MemberClasses() {
		m.search(member)
	}
}

func (m *matches) inherit(c *types.Class) {
	var found []types.Symbol
	for _, super := range c.Ancestors()[1:] {
		for _, member := range m.members(super) {
			hides := func(nearer types.Symbol) bool {
				a, aIsMethod := nearer.(*types.Method)
				b, bIsMethod := member.(*types.Method)
				return aIsMethod == bIsMethod && (!aIsMethod || a.Overrides(b, c))
			}
			if !member.Base().Is(types.Private) && !slices.ContainsFunc(found, hides) {
				found = append(found, member)
			}
		}
	}
	m.inherited = append(m.inherited, found...)
}

func (m *matches) members(c *types.Class) []types.Symbol {
	name := names.Of(m.last)
	found := m.methods(c, name)
	if field := c.Field(name); field != nil && !m.hasParams {
		// A component stands for its implicit accessor.
		found = slices.DeleteFunc(found, func(s types.Symbol) bool { return field.Is(types.Record) && s.Base().Is(types.Implicit) })
		found = append(found, field)
	}
	return found
}

func (m *matches) methods(c *types.Class, name names.Name) []types.Symbol {
	var found []types.Symbol
	for _, method := range c.Named(name) {
		if !m.hasParams || m.fitsParams(method) {
			found = append(found, method)
		}
	}
	return found
}

func (q *query) fitsParams(method *types.Method) bool {
	if len(q.params) != len(method.Params) {
		return false
	}
	for i, param := range q.params {
		if !endsWith(present.ParamID(method, i), param) && method.Params[i].String() != param {
			return false
		}
	}
	return true
}
