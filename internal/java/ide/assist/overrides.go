package assist

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// overrides proposes the inherited methods, written out, where the word starts a member of a class.
func (c *suggester) overrides() {
	declaration, decl := c.Member()
	if declaration == nil || c.rest != "" && c.rest != "}" || !c.startsMember(declaration) {
		return
	}
	class, ok := c.SymbolOf(decl).(*types.Class)
	if !ok || class.Is(types.Implicit|types.Annotation) {
		return
	}
	env := c.Table.EnvOf(class)
	for _, m := range c.members(receiver{typ: class.Type(), isSuper: true}, c.fits) {
		method, ok := m.Symbol.(*types.Method)
		if !ok || method.Owner == class || method.Is(types.Static|types.Final) || !method.Overridable(class) ||
			class.Is(types.Interface) && method.Owner.Known == types.ObjectClass {
			continue
		}
		p := c.offer(m)
		if p.origin, p.marks[isOverride] = method.Owner, 1; method.Is(types.Abstract) {
			p.marks[isCertain] = 1
		}
		p.template = func(d *compose.Draft) string {
			// The modifiers that were typed before the word are written again.
			if typed := (source.Span{Start: declaration.Span().Start, End: c.At}); typed.Start < typed.End {
				d.Splice(typed, "")
			}
			_, known := c.Project.Document(method)
			head, body, _ := strings.Cut(d.Override(env, method, compose.ParamNames(method, known)), "{\n\t")
			return head + "{\n\t" + hole(strings.TrimSuffix(body, "\n}")) + "\n}"
		}
	}
}

// startsMember reports whether the word is the first after a member's modifiers, and those allow an override.
func (c *suggester) startsMember(declaration syntax.Member) bool {
	var modifiers syntax.Modifiers
	switch n := c.Around(1).(type) {
	case *syntax.VarDecl:
		if modifiers = n.Modifiers; c.Around(0) != n.Type || c.Around(2) != declaration {
			return false
		}
	case *syntax.MethodDecl:
		if modifiers = n.Modifiers; n != declaration || c.Around(0) != n.Result && c.Around(0) != &n.Name {
			return false
		}
	default:
		return false
	}
	return modifiers.Flags&^(syntax.Public|syntax.Protected) == 0 &&
		!slices.ContainsFunc(modifiers.Annotations, func(a *syntax.Annotation) bool { return lastName(a.Type) != "Override" })
}
