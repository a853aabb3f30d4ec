package present

import (
	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// lombokUses adds the members that the annotations of a declaration use: those that their strings name, and those
// that the generated code reads.
func (c *collector) lombokUses(n syntax.Node) {
	var uses []lombok.Use
	switch n := n.(type) {
	case *syntax.ClassDecl:
		if class, ok := c.SymbolOf(n).(*types.Class); ok {
			uses = enter.LombokUses(class)
		}
	case *syntax.VarDecl:
		if local, ok := c.SymbolOf(n).(*types.Var); ok {
			uses = lombok.CleanupUse(c.File, n, local.Type)
		}
	}
	for _, use := range uses {
		var usage sema.Usage
		if !use.Spelled {
			usage = sema.Keyword | sema.Secondary
		}
		if _, isMethod := use.Symbol.(*types.Method); isMethod {
			usage |= sema.Called
		}
		c.add(use.Span, sema.Ref, usage, Symbol(use.Symbol))
	}
}
