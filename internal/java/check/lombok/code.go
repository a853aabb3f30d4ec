package lombok

import (
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file tells the checks of bodies and annotations where Lombok changes the rules.

// InfersType reports whether the type of a local variable is Lombok's val or var, and whether it is the final one.
func InfersType(file *syntax.File, written syntax.Expr) (infers, final bool) {
	switch written.(type) {
	case *syntax.Ident, *syntax.Select:
		name := meaning(file, written)
		return name == "val" || name == "var", name == "val"
	}
	return false, false
}

// SneakyThrows returns the types that a method may throw without declaring them, or reports that it may throw any.
func SneakyThrows(file *syntax.File, method *syntax.MethodDecl) (listed []syntax.Expr, all bool) {
	a := find(file, &method.Modifiers, "SneakyThrows")
	listed = a.classes("value")
	return listed, a != nil && listed == nil
}

// Cleanup returns the name of the method that @Cleanup calls on a local variable, or "".
func Cleanup(file *syntax.File, local *syntax.VarDecl) string {
	if a := find(file, &local.Modifiers, "Cleanup"); a != nil {
		return a.text("value", "close")
	}
	return ""
}

// MovesInitializer reports whether a field's initializer runs in a builder or a getter instead.
func MovesInitializer(field *types.Var) bool {
	return on(&field.Entity, "Builder$Default") != nil || IsLazy(field)
}

// Forwarded returns the annotations that an argument such as "onMethod_ = @A" or "onParam = @__(@A)" puts on
// generated code. It also returns the element's name, which is zero for any other
// argument. Lombok removes these before javac checks them.
func Forwarded(file *syntax.File, a *syntax.Annotation, arg *syntax.AnnotationArg) ([]*syntax.Annotation, names.Name) {
	if arg.Name == nil {
		return nil, 0
	}
	name := strings.TrimSuffix(arg.Name.Name.String(), "_")
	if name != "onMethod" && name != "onParam" && name != "onConstructor" || meaning(file, a.Type) == "" {
		return nil, 0
	}
	return unwrap(arg.Value), names.Of(name)
}

func unwrap(value syntax.Expr) (found []*syntax.Annotation) {
	switch value := value.(type) {
	case *syntax.ArrayInit:
		for _, item := range value.Elems {
			found = append(found, unwrap(item)...)
		}
	case *syntax.Annotation:
		if strings.Trim(syntax.Dotted(value.Type), "_Xx") != "" {
			return []*syntax.Annotation{value}
		}
		for _, arg := range value.Args {
			found = append(found, unwrap(arg.Value)...)
		}
	}
	return found
}

// Extensions returns the classes whose static methods code in c can call as if they were the receiver's own, and
// whether those win over the methods that the receiver has.
func Extensions(c *types.Class) (providers []syntax.Expr, hidesOwn bool) {
	a := (&class{Class: c, decl: c.Decl()}).annotation("ExtensionMethod")
	return a.classes("value"), a.flag("suppressBaseMethods", true)
}

// IsHelper reports whether the code after a local class can call its methods by their simple names.
func IsHelper(c *types.Class) bool {
	return (&class{Class: c, decl: c.Decl()}).annotation("Helper") != nil
}
