package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// sealing checks the current class as a sealed class, and as a subclass of such (JLS 8.1.1.2, 8.1.6, 9.1.4).
func (c *checker) sealing(decl *syntax.ClassDecl) {
	class := c.class
	if decl.Flags&syntax.Sealed != 0 && len(decl.Permits) == 0 && len(class.Header().Permitted) == 0 && len(c.File.Errors) == 0 {
		c.Errorf(decl, "sealed.class.must.have.subclasses", "sealed %s has no 'permits', and no subclass in this file", describe(class))
	}
	listed := map[*types.Class]bool{}
	for _, written := range decl.Permits {
		c.permitted(written, listed)
		listed[c.classNamed(written)] = true
	}
	var sealed *types.Class
	for _, super := range class.Supers().Classes {
		if !super.Is(types.Sealed) || super.Is(types.Enum) {
			continue
		}
		sealed = super
		switch permitted := super.Header().Permitted; {
		case c.permits(super, class):
		case insideLocal(class) && !class.Is(types.Enum):
			c.Errorf(decl, "local.classes.cant.extend.sealed", "a local or anonymous class cannot extend sealed %s", describe(super))
		case !slices.Contains(permitted, nil):
			related(c.Errorf(decl, "cant.inherit.from.sealed", "sealed %s does not permit %s", describe(super), class), super, "it is declared here")
		}
	}
	switch {
	case sealed == nil:
		if decl.Flags&syntax.NonSealed != 0 && !class.Supers().Incomplete {
			c.Errorf(decl, "non.sealed.with.no.sealed.supertype", "%s cannot be 'non-sealed': it has no sealed direct supertype", describe(class))
		}
	case class.Is(types.Final|types.Sealed|types.Enum|types.Record) || decl.Flags&syntax.NonSealed != 0:
	case class.Is(types.Interface):
		c.Errorf(decl, "non.sealed.or.sealed.expected", "%s must be 'sealed' or 'non-sealed', since %s is sealed", describe(class), sealed)
	default:
		c.Errorf(decl, "non.sealed.sealed.or.final.expected", "%s must be 'final', 'sealed' or 'non-sealed', since %s is sealed", describe(class), sealed)
	}
}

// permits reports whether a sealed class lists another.
func (c *checker) permits(sealed, sub *types.Class) bool {
	const few = 64
	list := sealed.Header().Permitted
	// A set pays only where the subclasses are in the same file.
	if len(list) <= few || sealed.File != c.File {
		return slices.Contains(list, sub)
	}
	if c.permissions == nil {
		c.permissions = map[[2]*types.Class]bool{}
	}
	if !c.permissions[[2]*types.Class{sealed, list[0]}] {
		for _, listed := range list {
			c.permissions[[2]*types.Class{sealed, listed}] = true
		}
	}
	return c.permissions[[2]*types.Class{sealed, sub}]
}

func insideLocal(class *types.Class) bool {
	for class != nil && !class.Is(types.Local) {
		class = class.Outer
	}
	return class != nil
}

// permitted checks one name of a permits clause.
func (c *checker) permitted(written syntax.Expr, listed map[*types.Class]bool) {
	const invalid = "invalid.permits.clause"
	if v, ok := c.Referent(written).(*types.TypeVar); ok {
		c.Errorf(written, "illegal.forward.ref", "%s is a type variable, not a subclass", v)
	}
	switch sub := c.classNamed(written); {
	case sub == nil:
	case listed[sub]:
		c.Errorf(written, invalid, "%s is already listed", sub)
	case c.Universe.Module == "" && sub.Package != c.class.Package && !c.Universe.MissingSources:
		c.Errorf(written, "class.in.unnamed.module.cant.extend.sealed.in.diff.package", "outside a named module, %s must be in the package of its sealed supertype", sub)
	case c.Universe.Module != "" && sub.Module != c.class.Module:
		c.Errorf(written, "class.in.module.cant.extend.sealed.in.diff.module", "%s must be in the module of its sealed supertype", sub)
	case !slices.Contains(sub.Supers().Classes, c.class) && !sub.Supers().Incomplete && !sub.Supers().Cyclic:
		related(c.Errorf(written, invalid, "%s is not a direct subtype of %s", sub, c.class), sub, "it is declared here")
	}
}
