package attr

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// polymorphicResult gives a call of a signature polymorphic method the type that its context says: the erasure of
// the cast around it, or void in a statement (JLS 15.12.3).
func (c *expressions) polymorphicResult(e syntax.Expr, t types.Type) {
	if call, ok := syntax.Unparen(e).(*syntax.Call); ok {
		if m, ok := c.in.SymbolOf(&call.Name).(*types.Method); ok && m.SignaturePolymorphic() && types.IsClass(m.Result, types.ObjectClass) {
			c.setType(e, types.Erasure(t))
		}
	}
}
