package rules

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

var nameFinalize = names.Of("finalize")

// enumConstant checks a constant. Missing are the methods that it must implement.
func (c *checker) enumConstant(e *syntax.EnumConstant, missing []*types.Method) {
	c.declarationAnnotations(e.Annotations, onField|onTypeUse, nil)
	c.exprs(e.Args)
	if e.Body != nil {
		c.classDecl(e.Body)
	} else if missing != nil {
		c.mustImplement(e, e.Name.Name.String()+" needs a body that implements", missing)
	}
}

func hasConstantBodies(decl *syntax.ClassDecl) bool {
	if decl == nil {
		return false
	}
	for _, member := range decl.Members {
		if e, ok := member.(*syntax.EnumConstant); !ok || e.Body != nil {
			return ok
		}
	}
	return false
}

// enumFinalizer checks JLS 8.9.2.
func (c *checker) enumFinalizer(decl *syntax.MethodDecl, m *types.Method) {
	if m.Name == nameFinalize && len(m.Params) == 0 && c.class.Is(types.Enum) {
		c.Errorf(decl, "enum.no.finalize", "an enum cannot declare finalize()")
	}
}

// staticInEnumInitializer checks a variable that is used while an enum's constants are being made (JLS 8.9.2).
func (c *checker) staticInEnumInitializer(at syntax.Node, v *types.Var) {
	if v.Kind != types.Field || !v.Is(types.Static) || v.Owner == nil || !v.Owner.Is(types.Enum) || !c.class.Inherits(v.Owner) {
		return
	}
	if c.IsConstantVariable(v).No() {
		c.Errorf(at, "illegal.enum.static.ref", "static field %s is not yet set while the constants of %s are being made", v.Name, v.Owner)
	}
}
