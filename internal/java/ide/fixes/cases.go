package fixes

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// moreCases offers the missing cases of a switch that need not have them, where its head is selected.
func (f *fixer) moreCases() {
	if s := compose.Innermost[*syntax.Switch](f.Place); s != nil && f.At <= s.Selector.Span().End {
		f.addCases(f.at(f.At), s, false)
	}
}

func (f *fixer) addCases(p *assist.Place, s *syntax.Switch, required bool) {
	if s == nil {
		return
	}
	selector := p.TypeOf(syntax.Unparen(s.Selector))
	var constants []*types.Var
	var classes []types.Type
	if class := types.ClassOf(selector); class != nil && class.Is(types.Enum) {
		constants = p.UncoveredConstants(s, class)
	} else if class != nil && required {
		classes = uncoveredClasses(p, s, selector, class)
	}
	if len(constants)+len(classes) > 0 {
		f.offer("Add the missing cases", func(d *compose.Draft) {
			var labels []string
			for _, constant := range constants {
				labels = append(labels, "case "+constant.Name.String())
			}
			for _, t := range classes {
				name := compose.FreshName(compose.NameForType(t), func(name string) bool { return p.Env.Local(lookup.Variable, names.Of(name)) != nil })
				labels = append(labels, "case "+d.Type(p.Env, t)+" "+name)
			}
			insertCases(p, d, s, labels)
		})
		f.actions[len(f.actions)-1].Preferred = required
	}
	if required {
		f.offer("Add a default case", func(d *compose.Draft) { insertCases(p, d, s, []string{"default"}) })
	}
}

// uncoveredClasses lists the permitted subclasses of a sealed class that no pattern without a guard matches in full.
func uncoveredClasses(p *assist.Place, s *syntax.Switch, selector types.Type, class *types.Class) (found []types.Type) {
	partly, isNamed := false, false
	for _, c := range s.Cases {
		for _, label := range c.Labels {
			matched := types.ClassOf(p.TypeOf(label))
			_, isTotal := label.(*syntax.TypePattern)
			if record, ok := label.(*syntax.RecordPattern); ok {
				isTotal = coversRecord(p, record)
			}
			if matched != nil && isTotal && c.Guard == nil && class.Inherits(matched) {
				return nil
			}
			partly, isNamed = partly || matched != nil && matched.Inherits(class), isNamed || matched == class && !isTotal && class.Is(types.Enum)
		}
	}
	if isTop := types.ClassOf(selector) == class; class.Is(types.Sealed) && class.Is(types.Abstract|types.Interface) && !class.Is(types.Enum) && (partly || isTop) {
		for _, sub := range class.Header().Permitted {
			if sub == nil || !sub.Inherits(class) || sub == class {
				continue
			}
			for _, t := range uncoveredClasses(p, s, selector, sub) {
				if !slices.ContainsFunc(found, func(other types.Type) bool { return types.ClassOf(other) == types.ClassOf(t) }) {
					found = append(found, t)
				}
			}
		}
		return found
	} else if isTop || isNamed && len(p.UncoveredConstants(s, class)) == 0 {
		return nil
	}
	narrowed := types.ImpliedSubtype(selector, class)
	if !compose.CanName(p.Env, class) || p.Universe.Castable(selector, narrowed).No() {
		return nil
	}
	writable, _ := compose.Writable(p.Env, narrowed)
	return []types.Type{writable}
}

// coversRecord reports whether a record pattern takes each component as it is.
func coversRecord(p *assist.Place, pattern *syntax.RecordPattern) bool {
	record := types.ClassOf(p.TypeOf(pattern))
	return record != nil && slices.EqualFunc(pattern.Components, record.Members().Components, func(part syntax.Pattern, component *types.Var) bool {
		_, isAny := part.(*syntax.AnyPattern)
		_, isType := part.(*syntax.TypePattern)
		return isAny || isType && types.Subtype(types.Erasure(types.TypeIn(types.Capture(p.TypeOf(pattern)), component)), types.Erasure(p.TypeOf(part))).Possible()
	})
}

// insertCases puts new cases last, but before any default, and where no other case can fall into them.
func insertCases(p *assist.Place, d *compose.Draft, s *syntax.Switch, labels []string) {
	const firstWithArrows = 14
	arrows, margin := p.File.Release >= firstWithArrows, d.Margin(s.Start)+d.Level
	if len(s.Cases) > 0 {
		if arrows = s.Cases[0].Arrow; p.File.Source.Line(s.Cases[0].Start) > p.File.Source.Line(s.Start) {
			margin = d.Margin(s.Cases[0].Start)
		}
	}
	for i, label := range labels {
		if stub := d.Stub(p.Env, label); arrows {
			labels[i] = label + " -> " + stub
		} else {
			labels[i] = label + ":\n\t" + stub
		}
	}
	code := strings.Join(labels, "\n")
	at := slices.IndexFunc(s.Cases, func(c *syntax.Case) bool { return slices.ContainsFunc(c.Labels, syntax.IsDefault) })
	fallsThrough := func(c *syntax.Case) bool { return !arrows && reach.Completes(p.Info, c.Body...).Possible() }
	if at < 0 {
		if n := len(s.Cases); n > 0 && fallsThrough(s.Cases[n-1]) && !s.IsExpr {
			code = "\tbreak;\n" + code
		}
		d.Append(s.End-1, margin, code)
		return
	}
	for at > 0 && fallsThrough(s.Cases[at-1]) {
		at--
	}
	d.Insert(s.Cases[at].Start, code+"\n")
}
