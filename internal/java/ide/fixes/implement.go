package fixes

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/rules"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A missingMethod stands for some abstract methods that are override-equivalent, with a signature that serves all.
type missingMethod struct {
	types.Signature
	method *types.Method
}

// missingMethods lists the abstract methods of a class, as members of one of its types.
func missingMethods(class *types.Class, site types.Type) (found []missingMethod) {
	abstract := slices.DeleteFunc(slices.Collect(rules.Unimplemented(class)), func(m *types.Method) bool {
		// An interface may repeat a method of Object, which each class inherits (JLS 9.2).
		return m.Owner.Is(types.Interface) && slices.ContainsFunc(class.Universe().Class(types.ObjectClass).Named(m.Name), func(o *types.Method) bool {
			return o.Is(types.Public) && o.SameErasure(&m.Signature)
		})
	})
	for len(abstract) > 0 {
		var group []*types.Method
		var sigs []types.Signature
		name, lead := abstract[0].Name, types.SignatureIn(site, abstract[0])
		abstract = slices.DeleteFunc(abstract, func(m *types.Method) bool {
			sig := types.SignatureIn(site, m)
			same := len(group) == 0 || m.Name == name && sig.SameErasure(&lead)
			if same {
				group, sigs = append(group, m), append(sigs, sig)
			}
			return same
		})
		best, sig := types.MergeAbstract(sigs)
		if best < 0 {
			best, sig = 0, lead
		}
		// The widest access among them counts.
		if i := slices.IndexFunc(group, func(m *types.Method) bool { return m.Is(types.Public) }); i >= 0 && !group[best].Is(types.Public) {
			best = i
		}
		found = append(found, missingMethod{sig, group[best]})
	}
	return found
}

func paramNames(p *assist.Place, m *types.Method) []string {
	_, known := p.Project.Document(m)
	return compose.ParamNames(m, known)
}

func (f *fixer) implement(p *assist.Place) {
	var decl *syntax.ClassDecl
	for _, n := range p.Path {
		switch n := n.(type) {
		case *syntax.ClassDecl:
			decl = n
		case *syntax.New:
			if n.Body != nil && p.At <= n.Body.Lbrace && p.Underline(n) == f.cures.Span {
				decl = n.Body
			}
		case *syntax.EnumConstant:
			if p.At <= n.Name.End {
				decl = n.Body
			}
		}
	}
	constant, _ := p.Around(1).(*syntax.EnumConstant)
	class := p.Env.Class
	if decl != nil {
		class, _ = p.SymbolOf(decl).(*types.Class)
	}
	if class == nil || decl == nil && constant == nil {
		return
	}
	missing := slices.DeleteFunc(missingMethods(class, class.Type()), func(m missingMethod) bool { return decl != nil && m.method.Owner == class })
	if len(missing) == 0 {
		return
	}
	f.offer("Implement the missing methods", func(d *compose.Draft) {
		var methods []string
		for _, m := range missing {
			methods = append(methods, d.Implementation(f.Table.EnvOf(class), m.Signature, m.method, paramNames(p, m.method)))
		}
		if code := strings.Join(methods, "\n\n"); decl == nil {
			d.Insert(constant.End, " "+compose.Block(code))
		} else {
			d.AddMember(decl, nil, code)
		}
	})
	f.prefer()
}
