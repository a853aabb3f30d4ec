package lombok

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// addDelegates adds the public methods of the types that @Delegate names, or else of what it is on.
func (c *class) addDelegates(resolve func(syntax.Expr) types.Type) {
	delegate := func(member *types.Entity, t types.Type) {
		a := on(member, "Delegate")
		if a == nil || member.Is(types.Implicit) {
			return
		}
		methodsOf := func(element string) (all []*types.Method) {
			for _, named := range a.classes(element) {
				all = append(all, c.publicMethods(resolve(named))...)
			}
			return all
		}
		wanted, excluded := methodsOf("types"), methodsOf("excludes")
		if a.values("types") == nil {
			wanted = c.publicMethods(t)
		}
		if object := c.Universe().Class(types.ObjectClass); object != nil {
			excluded = append(excluded, object.Members().Methods...)
		}
		for _, m := range wanted {
			same := func(other *types.Method) bool { return other.Name == m.Name && other.SameErasure(&m.Signature) }
			if !slices.ContainsFunc(excluded, same) && !slices.ContainsFunc(c.members.Methods, same) {
				c.method(*member, types.Public|m.Flags&(types.Varargs|types.Deprecated), nil, m.Name.String()).Signature = m.Signature
			}
		}
	}
	for _, f := range c.members.Fields {
		delegate(&f.Entity, f.Type)
	}
	for _, m := range c.members.Methods {
		delegate(&m.Entity, m.Result)
	}
}

// publicMethods returns copies of the public instance methods of t, typed as its members.
func (c *class) publicMethods(t types.Type) []*types.Method {
	var found []*types.Method
	for _, ancestor := range types.SuperClasses(t) {
		// Lombok refuses a delegate that delegates in turn, and its members could depend on those of c.
		if mayWaitOnDelegates(ancestor) {
			continue
		}
		for _, m := range ancestor.Members().Methods {
			if m.Is(types.Public) && !m.Is(types.Static) && !m.IsConstructor() {
				found = append(found, &types.Method{Entity: m.Entity, Signature: types.SignatureIn(t, m)})
			}
		}
	}
	return found
}

// mayWaitOnDelegates reports whether a class, or the one whose builder it is, uses @Delegate.
func mayWaitOnDelegates(c *types.Class) bool {
	if delegates(c) {
		return true
	}
	return delegates(c.Outer) && (c.Is(types.Implicit) || (&class{Class: c.Outer, decl: c.Outer.Decl()}).makesClasses())
}

// delegates reports whether a field or method of a class has @Delegate.
func delegates(c *types.Class) bool {
	return c != nil && c.Decl() != nil && slices.ContainsFunc(c.Decl().Members, func(member syntax.Member) bool {
		switch member := member.(type) {
		case *syntax.MethodDecl:
			return find(c.File, &member.Modifiers, "Delegate") != nil
		case *syntax.VarDecls:
			return len(member.Vars) > 0 && find(c.File, &member.Vars[0].Modifiers, "Delegate") != nil
		}
		return false
	})
}
