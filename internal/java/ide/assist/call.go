package assist

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// Documenter returns a method's doc comment and, if its symbol lacks them, the names of its parameters.
type Documenter func(*types.Method) (doc string, parameters []string)

// Call returns the innermost call whose parentheses hold the place, or nil. The text must be that of MendCall.
func (p *Place) Call(document Documenter) *sema.Call {
	for _, n := range slices.Backward(p.path) {
		switch n := n.(type) {
		case *syntax.Block, *syntax.ClassDecl:
			return nil
		case *syntax.Call:
			if p.at > n.Lparen {
				return p.describe(p.methods(n), p.SymbolOf(&n.Name), n.Args, document)
			}
		case *syntax.New:
			if class, ok := p.Referent(n.Type).(*types.Class); ok && p.at > n.Lparen {
				site := p.TypeOf(n.Type)
				if t, ok := site.(*types.ClassType); !ok || t.Sym != class || t.IsRaw() {
					site = class.Type()
				}
				return p.describe(p.constructors(site, n.Body != nil), p.SymbolOf(n), n.Args, document)
			}
		case *syntax.ConstructorCall:
			if p.at > n.Lparen && p.env.Class != nil {
				var site types.Type = p.env.Class.Type()
				if n.Super {
					site = p.env.Class.Header().Super
				}
				return p.describe(p.constructors(site, true), p.SymbolOf(n), n.Args, document)
			}
		case *syntax.EnumConstant:
			if p.at > n.Name.End && p.env.Class != nil {
				return p.describe(p.constructors(p.env.Class.Type(), true), p.SymbolOf(n), n.Args, document)
			}
		}
	}
	return nil
}

func (p *Place) methods(call *syntax.Call) []member {
	named := func(name names.Name) bool { return name == call.Name.Name }
	if call.X == nil {
		return keep(p.inScope(named), func(m member) bool { return groupOf(m.Symbol) == "method" })
	}
	r := p.receiver(call.X)
	if r.pkg != nil {
		return nil
	}
	return keep(p.members(r, named), func(m member) bool { return groupOf(m.Symbol) == "method" && (!r.isName || isStatic(m)) })
}

// constructors includes the protected ones if the caller is a subclass (JLS 6.6.2.2).
func (p *Place) constructors(site types.Type, subclass bool) (found []member) {
	if class := types.ClassOf(site); class != nil {
		for _, m := range class.Members().Named(names.Init) {
			if subclass && m.Is(types.Protected) || p.env.Accessible(&m.Entity, class, class) {
				found = append(found, member{Symbol: m, site: site})
			}
		}
	}
	return found
}

func (p *Place) describe(overloads []member, bound types.Symbol, args []syntax.Expr, document Documenter) *sema.Call {
	if len(overloads) == 0 {
		return nil
	}
	call, best := &sema.Call{Argument: p.argument(args)}, -1
	slices.SortStableFunc(overloads, func(a, b member) int {
		return len(a.Symbol.(*types.Method).Params) - len(b.Symbol.(*types.Method).Params)
	})
	for i, overload := range overloads {
		m := overload.Symbol.(*types.Method)
		sig := types.SignatureIn(overload.site, m)
		doc, parameters := document(m)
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
		end := p.at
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
