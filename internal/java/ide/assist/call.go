package assist

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Call returns the innermost call whose parentheses hold the place, or nil. The text must be that of MendCall.
func (p *Place) Call() *sema.Call {
	for _, n := range slices.Backward(p.Path) {
		switch n.(type) {
		case *syntax.Block, *syntax.ClassDecl:
			return nil
		}
		if inv, ok := p.invocation(n); ok && p.At > inv.opening {
			return p.describe(inv)
		}
	}
	return nil
}

// An invocation is a call or an instance creation, with all that it could mean.
type invocation struct {
	overloads []member
	// bound is the one that attribution chose, or nil.
	bound   types.Symbol
	args    []syntax.Expr
	opening source.Pos
}

func (p *Place) invocation(n syntax.Node) (invocation, bool) {
	switch n := n.(type) {
	case *syntax.Call:
		return invocation{p.methods(n), p.SymbolOf(&n.Name), n.Args, n.Lparen}, true
	case *syntax.New:
		if class, ok := p.Referent(n.Type).(*types.Class); ok {
			site := p.TypeOf(n.Type)
			if t, ok := site.(*types.ClassType); !ok || t.Sym != class || t.IsRaw() {
				site = class.Type()
			}
			return invocation{p.constructors(site, n.Body != nil), p.SymbolOf(n), n.Args, n.Lparen}, true
		}
	case *syntax.ConstructorCall:
		if p.Env.Class != nil {
			var site types.Type = p.Env.Class.Type()
			if n.Super {
				site = p.Env.Class.Header().Super
			}
			return invocation{p.constructors(site, true), p.SymbolOf(n), n.Args, n.Lparen}, true
		}
	case *syntax.EnumConstant:
		if p.Env.Class != nil {
			return invocation{p.constructors(p.Env.Class.Type(), true), p.SymbolOf(n), n.Args, n.Name.End}, true
		}
	}
	return invocation{}, false
}

func (p *Place) methods(call *syntax.Call) []member {
	named := func(name names.Name) bool { return name == call.Name.Name }
	if call.X == nil {
		return keep(p.inScope(named), member.isMethod)
	}
	r := p.receiver(call.X)
	if r.pkg != nil {
		return nil
	}
	return keep(p.members(r, named), func(m member) bool { return m.isMethod() && (!r.isName || m.isStatic()) })
}

// constructors includes the protected ones if the caller is a subclass (JLS 6.6.2.2).
func (p *Place) constructors(site types.Type, subclass bool) (found []member) {
	if class := types.ClassOf(site); class != nil {
		for _, m := range class.Named(names.Init) {
			if subclass && m.Is(types.Protected) || p.Env.Accessible(&m.Entity, class, class) {
				found = append(found, member{Symbol: m, Site: site})
			}
		}
	}
	return found
}

func (p *Place) describe(inv invocation) *sema.Call {
	overloads, bound, args := inv.overloads, inv.bound, inv.args
	if len(overloads) == 0 {
		return nil
	}
	call, best := &sema.Call{Argument: p.argument(args)}, -1
	slices.SortStableFunc(overloads, func(a, b member) int {
		return len(a.Symbol.(*types.Method).Params) - len(b.Symbol.(*types.Method).Params)
	})
	for i, overload := range overloads {
		m := overload.Symbol.(*types.Method)
		sig := overload.signature()
		doc, parameters := p.Project.Document(m)
		shown := present.Call(m, sig, parameters)
		shown.Doc = doc
		call.Overloads = append(call.Overloads, shown)
		if score := p.suitability(m, &sig, args, overload.Symbol == bound); score > best {
			call.Chosen, best = i, score
		}
	}
	return call
}

// argument counts the commas between arguments before the place.
func (p *Place) argument(args []syntax.Expr) (index int) {
	for i, arg := range args {
		end := p.At
		if i+1 < len(args) {
			end = min(end, args[i+1].Span().Start)
		}
		if arg.Span().End < end && strings.Contains(p.File.Source.Text[arg.Span().End:end], ",") {
			index++
		}
	}
	return index
}

// suitability is higher for an overload that has room for the arguments so far, that takes more of them, and that
// the call is bound to, in that order.
func (p *Place) suitability(m *types.Method, sig *types.Signature, args []syntax.Expr, isBound bool) (score int) {
	if len(args) <= len(sig.Params) || m.Is(types.Varargs) {
		score = 4*len(args) + 2
	}
	for i, arg := range args[:min(len(args), len(sig.Params))] {
		if t := p.TypeOf(arg); isBound || p.Universe.Loose(t, types.Erasure(sig.Params[i])).Possible() {
			score += 2
		}
	}
	if isBound {
		score++
	}
	return score
}
