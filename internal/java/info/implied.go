package info

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// An ImpliedCall is a call that no name spells. By its node, it is:
//
//	*ForEach                          iterator(), then that iterator's hasNext() and next() (JLS 14.14.2)
//	*VarDecl or another resource      close() (JLS 14.20.3.1), or what Lombok's @Cleanup calls
//	*MethodDecl of a constructor      super(), unless the superclass is Object (JLS 8.8.7)
//	*ClassDecl                        likewise, in the default constructor (JLS 8.8.9)
//	a pattern in a record pattern     the component's accessor (JLS 14.30.2)
//	an operand of a concatenation     toString() (JLS 5.1.11)
type ImpliedCall struct {
	Node   syntax.Node
	Method *types.Method
	// Receiver is the type in which the method was found.
	Receiver types.Type
}

// Imply records a call that no name spells.
func (in *Info) Imply(at syntax.Node, m *types.Method, receiver types.Type) {
	in.Implied = append(in.Implied, ImpliedCall{at, m, receiver})
}
