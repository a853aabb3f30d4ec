package assist

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// A member is a symbol as seen from a place.
type member lookup.Member

// members lists the fields, methods and classes of a receiver that the place may use and whose names pass a test.
func (p *Place) members(r receiver, wanted func(names.Name) bool) (found []member) {
	for _, m := range p.Env.Members(r.typ, r.isSuper, wanted) {
		// An interface's static method is called only through the interface's name (JLS 15.12.3).
		if method, ok := m.Symbol.(*types.Method); r.isName || !ok || !method.Is(types.Static) || !method.Owner.Is(types.Interface) {
			found = append(found, member(m))
		}
	}
	return found
}

// inScope lists what a simple name can mean, apart from the classes of packages.
func (p *Place) inScope(wanted func(names.Name) bool) (found []member) {
	for _, m := range p.Env.InScope(wanted) {
		if m.Problem == lookup.None {
			found = append(found, member(m))
		}
	}
	return found
}

func keep(list []member, test func(member) bool) []member {
	return slices.DeleteFunc(list, func(m member) bool { return !test(m) })
}

func (m member) isType() bool   { return lookup.NamespaceOf(m.Symbol) == lookup.Types }
func (m member) isMethod() bool { return lookup.NamespaceOf(m.Symbol) == lookup.Methods }
func (m member) isStatic() bool { return m.isType() || m.Base().Is(types.Static) }

// signature returns that of a method, with its site's type arguments put in.
func (m member) signature() types.Signature {
	method := m.Symbol.(*types.Method)
	if m.Site == nil {
		return method.Signature
	}
	return types.SignatureIn(m.Site, method)
}

// typeOf returns the type of a variable or of a method's result, or nil.
func (m member) typeOf() types.Type {
	switch s := m.Symbol.(type) {
	case *types.Var:
		if m.Site != nil {
			return types.TypeIn(m.Site, s)
		}
		return s.Type
	case *types.Method:
		return m.signature().Result
	}
	return nil
}
