package attr

import (
	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Options narrow what is attributed.
type Options struct {
	// Parts, if set, picks the imports, members and deferred bodies to attribute. Other bodies are not even parsed.
	Parts func(syntax.Node) bool
	// Statements has Parts pick among the statements of a method too, as far as the others can do without them.
	// The declarations of the members that it leaves out may then have no symbols.
	Statements bool
}

func (o Options) skips(n syntax.Node) bool {
	return o.Parts != nil && !o.Parts(n)
}

// defineMember is defineMembers for one declaration, and completes only its namesakes. It fails for one that a lookup by
// name does not find.
func (c *declarations) defineMember(class *types.Class, member syntax.Member) bool {
	switch decl := member.(type) {
	case *syntax.Initializer:
		return true
	case *syntax.ClassDecl:
		if inner := class.MemberClass(decl.Name.Name); inner != nil && inner.Node == decl {
			c.in.SetSymbol(decl.ID(), inner)
			return true
		}
	case *syntax.MethodDecl:
		for _, m := range class.Named(enter.MethodName(decl)) {
			if m.Decl() == decl {
				c.define(decl, &decl.Name, m)
				return true
			}
		}
	case *syntax.VarDecls:
		for _, v := range decl.Vars {
			field := class.Field(v.Name.Name)
			if field == nil || field.Node != v || field.Is(types.Implicit) {
				return false
			}
			c.define(v, &v.Name, field)
		}
		return true
	}
	return false
}

// mayThin reports whether the statements of a body can be left out singly. Where a pattern variable is in scope
// depends on how the statements around it end (JLS 6.3.2).
func (o Options) mayThin(body *syntax.Block) bool {
	may := o.Statements
	if may {
		syntax.Inspect(body, func(n syntax.Node) bool {
			test, ok := n.(*syntax.InstanceOf)
			may = may && (!ok || test.Pattern == nil)
			return may
		})
	}
	return may
}

// leavesOut reports whether a statement is not wanted, and decides no type outside it. One in a switch expression may,
// as may one in a lambda, whose place is never thin.
func (c *shared) leavesOut(s syntax.Node) bool {
	if !c.thin {
		return false
	}
	for around := c.jumps; around != nil; around = around.outer {
		if choice, ok := around.node.(*syntax.Switch); ok && choice.IsExpr {
			return false
		}
	}
	return c.options.skips(s)
}

func declaresName(s syntax.Stmt) bool {
	switch s.(type) {
	case *syntax.VarDecls, *syntax.ClassDecl:
		return true
	}
	return false
}
