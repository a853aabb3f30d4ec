package refactor

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file gives copied code access to what it names (JLS 6.6). What it misses, the verifier refuses.

// reachNames widens what the code uses and could not reach from the call.
func (x *transplant) reachNames() {
	home := x.home
	receiverOf := func(qualifier syntax.Expr, member types.Symbol) *types.Class {
		switch _, isThis := qualifier.(*syntax.This); {
		case member.Base().Is(types.Static):
		case qualifier != nil && !isThis:
			c := types.ClassOf(types.Erasure(home.TypeOf(qualifier)))
			x.reachClass(c)
			return c
		case x.caller.isValue(x.receiver):
			return types.ClassOf(types.Erasure(x.caller.TypeOf(x.receiver)))
		default:
			return x.caller.implicitClass(x.site, x.inv.Method)
		}
		return nil
	}
	member := func(qualifier syntax.Expr, name *syntax.Ident) {
		if s := home.SymbolOf(name); ownerOf(s) != nil {
			x.reachMember(s, receiverOf(qualifier, s))
		}
	}
	home.Inspect(x.code, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Select:
			member(n.X, &n.Name)
		case *syntax.Call:
			member(n.X, &n.Name)
		case *syntax.MethodRef:
			member(n.X, &n.Name)
		case *syntax.New:
			if m, ok := home.SymbolOf(n).(*types.Method); ok {
				x.reachMember(m, nil)
			}
		case *syntax.Ident:
			if c, ok := home.SymbolOf(n).(*types.Class); ok {
				x.reachClass(c)
			} else if home.isSimple(n) {
				member(nil, n)
			}
		}
		return true
	})
}

func (x *transplant) reachClass(c *types.Class) {
	for ; c != nil && c.File != nil && !c.Is(types.Local); c = c.Outer {
		if here := x.to.classHere(c); new(lookup.Resolver).ClassAccessible(x.to.env, here) {
			continue
		} else if here.Package == x.to.env.File.Package {
			x.caller.work.widening.raise(c, packageAccess)
		} else {
			x.caller.work.widening.raise(c, types.Public)
		}
	}
}

// reachMember takes the class that the member is looked up in, or nil for its own.
func (x *transplant) reachMember(s types.Symbol, site *types.Class) {
	e, owner := s.Base(), x.to.classHere(ownerOf(s))
	if e.File == nil || owner.Is(types.Local) {
		return
	}
	if site == nil || !descends(site, owner) {
		site = owner
		x.reachClass(owner)
	}
	m, isMethod := s.(*types.Method)
	for _, access := range []types.Flags{e.Flags & types.Access, packageAccess, types.Protected, types.Public} {
		if access == types.Protected && isMethod && m.IsConstructor() && owner.Package != x.to.env.File.Package {
			continue // JLS 6.6.2.2
		}
		if x.to.env.Accessible(&types.Entity{Name: e.Name, Flags: e.Flags&^types.Access | access, File: e.File}, owner, x.to.classHere(site)) {
			x.caller.work.widening.raise(s, access)
			return
		}
	}
}
