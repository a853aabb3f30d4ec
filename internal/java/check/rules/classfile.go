package rules

// This file has the errors that javac finds only as it writes a class file (JVMS 4.11), as far as they can be told
// without generating code.

import (
	"unicode/utf16"

	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

const (
	maxDimensions     = 255
	maxParameterSlots = 255
	maxMembers        = 65535
	maxPoolText       = 65535
	maxBytesPerUnit   = 3
)

// arrayType checks an array type as written. A type argument is erased, so it can have any number of dimensions.
func (c *checker) arrayType(e *syntax.ArrayType) {
	var elem syntax.Expr = e
	count := 0
	for array, ok := e, true; ok; array, ok = elem.(*syntax.ArrayType) {
		c.typeAnnotations(array.Annotations)
		elem, count = array.Elem, count+1
	}
	if count > maxDimensions && !c.inArguments {
		c.Errorf(&syntax.Base{Start: e.Start, End: e.End}, "limit.dimensions", "an array type can have at most %d dimensions, and this has %d", maxDimensions, count)
	}
	c.typ(elem)
}

// memberLimits checks the number, the names and the parameters of the current class's members.
func (c *checker) memberLimits(decl *syntax.ClassDecl) {
	members := c.class.Members()
	if max(len(members.Fields), len(members.Methods)) > maxMembers {
		c.Errorf(decl, "limit.pool", "a class can have at most %d fields, and as many methods", maxMembers)
	}
	for _, f := range members.Fields {
		c.nameLimit(decl, &f.Entity)
	}
	for _, m := range members.Methods {
		c.nameLimit(decl, &m.Entity)
		slots := len(m.Params)
		for _, param := range m.Params {
			if param == types.Long || param == types.Double {
				slots++
			}
		}
		if !m.Is(types.Static) {
			slots++
		}
		if m.IsConstructor() && c.class.Is(types.Inner) {
			slots++
		}
		if slots > maxParameterSlots && m.Node != nil {
			c.Errorf(m.Node, "limit.parameters", "these parameters take %d slots, with two for a long or double and one for 'this', and the limit is %d", slots, maxParameterSlots)
		}
	}
}

func (c *checker) nameLimit(decl *syntax.ClassDecl, member *types.Entity) {
	if member.NameSpan.End-member.NameSpan.Start > maxPoolText && len(member.Name.String()) > maxPoolText {
		c.Errorf(decl, "limit.string.overflow", "a member's name is longer than the limit of %d bytes", maxPoolText)
	}
}

// constantText checks an expression that may be a constant string.
func (c *checker) constantText(e syntax.Expr) {
	value := c.ValueOf(e)
	if value.Kind != constant.String || c.mayBeLeftOut || value.Len() < maxPoolText {
		return
	}
	text := value.String()
	if units := len(utf16.Encode([]rune(text))); units >= maxPoolText {
		c.Errorf(e, "limit.string", "a constant string must have fewer than %d characters, and this has %d", maxPoolText, units)
	} else if decl := c.class.Decl(); decl != nil && len(text) > maxPoolText {
		c.Errorf(decl, "limit.string.overflow", "a constant string of this class takes more than the limit of %d bytes", maxPoolText).
			Note(c.Location(c.Underline(e)), "it is this one")
	}
}

// capturedName checks a use of a variable that the current class captures. javac keeps it in a field "val$name".
func (c *checker) capturedName(v *types.Var) {
	if value, _ := v.Constant(); value.Valid() || c.class == nil || !c.class.Is(types.Local) {
		return
	}
	for _, f := range c.class.Members().Fields {
		if f.Name.String() == "val$"+v.Name.String() && types.Identical(types.Erasure(f.Type), types.Erasure(v.Type)) {
			c.Errorf(c.class.Node, "cannot.generate.class", "%s has the name of the field that javac makes for the captured variable %s", f.Name, v.Name)
		}
	}
}

func (c *checker) argumentCasts(e *syntax.Call) {
	if m, ok := c.SymbolOf(&e.Name).(*types.Method); ok && !m.OrdinaryParams && len(m.Params) == len(e.Args) {
		for i, arg := range e.Args {
			c.insertedCast(arg, m.Params[i])
		}
	}
}

// insertedCast checks the cast that erasure needs where a member whose type is a variable is used as a target type.
func (c *checker) insertedCast(e syntax.Expr, target types.Type) {
	to, ok := target.(*types.ClassType)
	if !ok || !to.Sym.Is(types.Private) || c.class == nil || to.Sym.Outermost() == c.class.Outermost() {
		return
	}
	var declared types.Type
	if call, ok := syntax.Unparen(e).(*syntax.Call); ok {
		if m, ok := c.SymbolOf(&call.Name).(*types.Method); ok {
			declared = m.Result
		}
	} else if v, ok := c.Referent(e).(*types.Var); ok && v.Kind == types.Field {
		declared = v.Type
	}
	if isTypeVariable(declared) && types.Subtype(types.Erasure(declared), to.Sym.Raw()).No() && !c.troubled(e) {
		c.Errorf(e, "report.access", "this needs a cast to %s, which is private", to.Sym)
	}
}
