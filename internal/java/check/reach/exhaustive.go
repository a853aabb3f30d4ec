package reach

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// requireExhaustive checks a switch that has no default, and returns false if it reports an error (JLS 14.11.1.1).
func (w *walker) requireExhaustive(s *syntax.Switch) bool {
	var rows []row
	for _, c := range s.Cases {
		if c.Guard == nil || w.ValueOf(syntax.Unparen(c.Guard)).IsTrue() {
			for _, label := range c.Labels {
				rows = append(rows, row{label})
			}
		}
	}
	search := coverage{walker: w, steps: maxCoverageSteps}
	missing := search.missing(rows, []types.Type{w.TypeOf(s.Selector)})
	if missing == nil && search.steps > 0 || w.troubled(s.Selector.Span()) ||
		s.HasLabel(func(label syntax.Node) bool { return w.troubled(label.Span()) }) {
		return true
	}
	head := s.Span()
	head.End = s.Selector.Span().End
	if missing == nil {
		w.errorAt(head, "limit.exhaustiveness", "it takes more than the limit of %d steps to tell whether this switch is exhaustive", maxCoverageSteps)
		return false
	}
	code, examples := "not.exhaustive.statement", make([]string, len(missing))
	if s.IsExpr {
		code = "not.exhaustive"
	}
	for i, values := range missing {
		examples[i] = values[0]
	}
	if len(examples) > maxExamples {
		examples = append(examples[:maxExamples], "and more")
	}
	w.errorAt(head, code, "this switch must cover every value, but has no 'default' and no case for %s", strings.Join(examples, ", "))
	return false
}

const (
	maxCoverageSteps = 1_000_000
	maxExamples      = 5
)

// A coverage searches for values that no row matches. A row has one label or pattern for each of a list of types;
// the first type is split into its enum constants, permitted subclasses or record components until the rows agree.
type coverage struct {
	*walker
	steps int
}

// A row has nil where it matches anything.
type row []syntax.Node

// An example spells one value for each type.
type example []string

// missing returns some lists of values, of the given types, that no row matches.
func (c *coverage) missing(rows []row, columns []types.Type) []example {
	switch c.steps -= 1 + len(rows); {
	case c.steps <= 0, len(columns) == 0 && len(rows) > 0:
		return nil
	case len(columns) == 0:
		return []example{nil}
	}
	t := columns[0]
	var total []row
	for _, r := range rows {
		if c.matchesAll(r[0], t) {
			if slices.EqualFunc(r[1:], columns[1:], c.matchesAll) {
				return nil
			}
			total = append(total, r[1:])
		}
	}
	if len(total) < len(rows) {
		var first []example
		for _, part := range types.Components(types.UpperBound(t)) {
			found, splits := c.missingInParts(rows, part, columns)
			if splits && found == nil {
				return nil
			} else if first == nil {
				first = found
			}
		}
		if first != nil {
			return first
		}
	}
	return prepend(types.Erasure(t).String(), c.missing(total, columns[1:]))
}

// matchesAll reports whether a label is unconditional for t (JLS 14.30.3), or could be.
func (c *coverage) matchesAll(label syntax.Node, t types.Type) bool {
	switch label := label.(type) {
	case nil, *syntax.AnyPattern:
		return true
	case *syntax.TypePattern:
		matched := c.TypeOf(label)
		if unboxed := types.Unbox(t); unboxed != nil && types.IsPrimitive(matched) {
			t = unboxed
		}
		return slices.ContainsFunc(types.Components(types.UpperBound(t)), func(part types.Type) bool {
			return c.Universe.Unconditional(matched, part).Possible()
		})
	}
	return types.IsUnknown(t)
}

// missingInParts is missing with the first column narrowed to t. It reports whether t can be taken apart.
func (c *coverage) missingInParts(rows []row, t types.Type, columns []types.Type) (found []example, splits bool) {
	classType, ok := t.(*types.ClassType)
	switch {
	case types.Unbox(t) == types.Boolean && len(columns) == 1:
		return c.missingBooleans(rows), true
	case !ok:
	case classType.Sym.Is(types.Enum):
		return c.missingConstants(rows, classType.Sym, columns)
	case classType.Sym.Is(types.Record):
		return c.missingComponents(rows, classType, columns)
	case classType.Sym.Is(types.Sealed):
		return c.missingSubclasses(rows, classType, columns)
	}
	return nil, false
}

// missingConstants is only of use for a whole label, since a pattern cannot hold a constant.
func (c *coverage) missingConstants(rows []row, enum *types.Class, columns []types.Type) (found []example, splits bool) {
	listed := map[types.Symbol]bool{}
	for _, r := range rows {
		if v, ok := c.Referent(syntax.AsExpr(r[0])).(*types.Var); ok && v.Owner == enum {
			listed[v] = true
		}
	}
	if len(listed) == 0 || len(columns) > 1 {
		return nil, false
	}
	for _, field := range enum.Members().Fields {
		if field.Is(types.Enum) && !field.Is(types.Duplicate) && !listed[field] {
			found = append(found, example{field.Name.String()})
		}
	}
	return found, true
}

func (c *coverage) missingBooleans(rows []row) (found []example) {
	for _, value := range []string{"true", "false"} {
		lists := func(r row) bool {
			label := syntax.AsExpr(r[0])
			return label != nil && c.ValueOf(label).Valid() && c.ValueOf(label).String() == value
		}
		if !slices.ContainsFunc(rows, lists) {
			found = append(found, example{value})
		}
	}
	return found
}

func (c *coverage) missingComponents(rows []row, record *types.ClassType, columns []types.Type) (found []example, splits bool) {
	components := record.Sym.Members().Components
	var expanded []row
	for _, r := range rows {
		if p, ok := r[0].(*syntax.RecordPattern); ok && types.ClassOf(c.TypeOf(p)) == record.Sym && len(p.Components) == len(components) {
			expanded, splits = append(expanded, slices.Concat(p.Components, r[1:])), true
		} else if c.matchesAll(r[0], record) {
			expanded = append(expanded, slices.Concat(make(row, len(components)), r[1:]))
		}
	}
	if !splits {
		return nil, false
	}
	captured, inner := types.Capture(record), make([]types.Type, len(components))
	for i, component := range components {
		inner[i] = types.Project(types.TypeIn(captured, component))
	}
	for _, values := range c.missing(expanded, append(inner, columns[1:]...)) {
		whole := record.Sym.String() + "(" + strings.Join(values[:len(components)], ", ") + ")"
		found = append(found, slices.Concat(example{whole}, values[len(components):]))
	}
	return found, true
}

func (c *coverage) missingSubclasses(rows []row, sealed *types.ClassType, columns []types.Type) (found []example, splits bool) {
	if !sealed.Sym.Is(types.Abstract | types.Interface) {
		return nil, false
	}
	// The other parts of an intersection rule subclasses out too.
	var whole types.Type = sealed
	if both, ok := types.UpperBound(columns[0]).(*types.Intersection); ok {
		whole = both
	}
	index := c.indexRows(rows)
	for _, sub := range sealed.Sym.Header().Permitted {
		if sub == nil || sub == sealed.Sym || !sub.Inherits(sealed.Sym) {
			return nil, true // reported elsewhere
		}
		// A subclass that the type arguments rule out needs no case.
		if narrowed := types.ImpliedSubtype(sealed, sub); c.Universe.Castable(whole, narrowed).Possible() && len(found) <= maxExamples {
			splits = true
			found = append(found, c.missing(index.mayMatch(sub), slices.Concat([]types.Type{narrowed}, columns[1:]))...)
		}
	}
	return found, splits
}

func prepend(value string, examples []example) []example {
	for i, values := range examples {
		examples[i] = slices.Concat(example{value}, values)
	}
	return examples
}
