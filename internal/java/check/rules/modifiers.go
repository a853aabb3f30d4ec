package rules

import (
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

const access = syntax.Public | syntax.Protected | syntax.Private

// allowOnly reports the modifiers that a declaration cannot have, and returns whether there are none.
func (c *checker) allowOnly(at syntax.Node, written, allowed syntax.Modifier, what string) bool {
	if extra := written &^ allowed; extra != 0 {
		c.Errorf(at, "mod.not.allowed.here", "%s cannot be '%s'", what, extra)
		return false
	}
	return true
}

// An exclusion says that a modifier goes with none of some others.
type exclusion struct{ one, others syntax.Modifier }

var (
	accessExclusions = []exclusion{{syntax.Public, syntax.Private | syntax.Protected}, {syntax.Private, syntax.Protected}}
	classExclusions  = append([]exclusion{
		{syntax.Final, syntax.Abstract | syntax.Sealed | syntax.NonSealed}, {syntax.Sealed, syntax.NonSealed},
	}, accessExclusions...)
	fieldExclusions  = append([]exclusion{{syntax.Final, syntax.Volatile}}, accessExclusions...)
	methodExclusions = append([]exclusion{
		{syntax.Abstract, syntax.Private | syntax.Static | syntax.Default | syntax.Final | syntax.Native | syntax.Synchronized | syntax.Strictfp},
		{syntax.Default, syntax.Static | syntax.Private}, {syntax.Native, syntax.Strictfp},
	}, accessExclusions...)
)

// combination reports two modifiers that exclude each other, and returns whether there are none.
func (c *checker) combination(at syntax.Node, flags syntax.Modifier, exclusions []exclusion) bool {
	for _, x := range exclusions {
		if clash := flags & x.others; flags&x.one != 0 && clash != 0 {
			c.Errorf(at, "illegal.combination.of.modifiers", "a declaration cannot be both '%s' and '%s'", x.one, clash&-clash)
			return false
		}
	}
	return true
}

// classModifiers checks those of a named class or interface (JLS 8.1.1, 8.9, 8.10, 9.1.1, 14.3).
func (c *checker) classModifiers(decl *syntax.ClassDecl, class *types.Class) {
	allowed, implied, where := syntax.Final|syntax.Abstract|syntax.Strictfp, syntax.Modifier(0), "a member "
	switch {
	case class.Is(types.Local):
		allowed, where = allowed|syntax.Static, "a local "
	case class.Outer == nil:
		allowed, where = allowed|syntax.Public|syntax.Sealed|syntax.NonSealed, "a top-level "
	default:
		allowed |= access | syntax.Static | syntax.Sealed | syntax.NonSealed
		if class.Outer.Is(types.Interface) {
			implied = syntax.Public
		} else if c.forbidsStatics(class.Outer) && decl.Kind == syntax.ClassForm {
			allowed, where = allowed&^syntax.Static, "before release 16, an inner class's member "
		}
	}
	switch decl.Kind {
	case syntax.EnumForm:
		allowed &^= syntax.Final | syntax.Abstract | syntax.Sealed | syntax.NonSealed
	case syntax.RecordForm:
		allowed &^= syntax.Abstract | syntax.Sealed | syntax.NonSealed
	case syntax.AnnotationForm:
		allowed &^= syntax.Sealed | syntax.NonSealed
		implied |= syntax.Abstract
	case syntax.InterfaceForm:
		implied |= syntax.Abstract
	}
	if decl.Flags&^allowed != 0 {
		c.allowOnly(decl, decl.Flags, allowed, where+class.KindName())
	} else {
		c.combination(decl, decl.Flags|implied, classExclusions)
	}
}

// fieldModifiers checks those of a field (JLS 8.3.1, 9.3).
func (c *checker) fieldModifiers(v *syntax.VarDecl) {
	if c.class.Is(types.Interface) {
		c.allowOnly(v, v.Flags, syntax.Public|syntax.Static|syntax.Final, "a field of an interface")
	} else if c.allowOnly(v, v.Flags, access|syntax.Static|syntax.Final|syntax.Transient|syntax.Volatile, "a field") {
		c.combination(v, v.Flags, fieldExclusions)
	}
}

// methodModifiers checks those of a method or constructor (JLS 8.4.3, 8.8.3, 9.4, 9.6.1).
func (c *checker) methodModifiers(decl *syntax.MethodDecl, m *types.Method) bool {
	const ofClasses = access | syntax.Abstract | syntax.Static | syntax.Final | syntax.Synchronized | syntax.Strictfp
	allowed, what := ofClasses|syntax.Native, "a method of a class"
	switch {
	case m.IsConstructor() && c.class.Is(types.Enum):
		allowed, what = syntax.Private, "a constructor of an enum"
	case m.IsConstructor():
		allowed, what = access, "a constructor"
	case c.class.Is(types.Annotation):
		allowed, what = syntax.Public|syntax.Abstract, "an annotation element"
	case c.class.Is(types.Interface) && decl.Flags&givesBody == 0:
		allowed, what = syntax.Public|syntax.Abstract, "an abstract method of an interface"
	case c.class.Is(types.Interface):
		allowed, what = syntax.Public|syntax.Abstract|syntax.Strictfp|givesBody, "a method of an interface"
	case c.class.Is(types.Record):
		allowed, what = ofClasses, "a method of a record"
	}
	return c.allowOnly(decl, decl.Flags, allowed, what) && c.combination(decl, decl.Flags, methodExclusions)
}

// givesBody holds the modifiers with which a method of an interface is not abstract.
const givesBody = syntax.Default | syntax.Static | syntax.Private

// bodyPresence checks that a method has a body just if its modifiers call for one (JLS 8.4.7, 9.4.3).
func (c *checker) bodyPresence(decl *syntax.MethodDecl) {
	abstractByDefault := c.class.Is(types.Interface) && decl.Flags&givesBody == 0
	switch {
	case decl.Body == nil:
		if !abstractByDefault && decl.Flags&(syntax.Abstract|syntax.Native) == 0 && decl.Default == nil && !c.cutShort(decl) {
			c.Errorf(decl, "missing.meth.body.or.decl.abstract", "%s needs a body, since it is neither abstract nor native", decl.Name.Name)
		}
	case abstractByDefault:
		c.ErrorAt(openingBrace(decl.Body), "intf.meth.cant.have.body", "a method of an interface can have a body only if it is 'default', 'static' or 'private'")
	case decl.Flags&syntax.Abstract != 0:
		c.Errorf(decl, "abstract.meth.cant.have.body", "an abstract method cannot have a body")
	case decl.Flags&syntax.Native != 0:
		c.Errorf(decl, "native.meth.cant.have.body", "a native method cannot have a body")
	}
}

// cutShort reports whether a syntax error may have cost a member its end.
func (c *checker) cutShort(member syntax.Member) bool {
	span := member.Span()
	return slices.ContainsFunc(c.File.Errors, func(d diag.Diagnostic) bool {
		return span.Start <= d.Start && d.File.Line(d.Start) <= d.File.Line(span.End)
	})
}

func openingBrace(b *syntax.Block) source.Span { return source.Span{Start: b.Start, End: b.Start + 1} }

// forbidsStatics reports whether a class is an inner one, at a release where those had no static members.
func (c *checker) forbidsStatics(class *types.Class) bool {
	return c.File.Release < staticInInnerRelease && class.Outer != nil && (class.Is(types.Local) || !class.Is(types.Static))
}

// staticMember checks a static member or initializer of the current class (JLS 8.1.3).
func (c *checker) staticMember(at syntax.Node, code string) {
	if c.forbidsStatics(c.class) {
		c.Errorf(at, code, "a static declaration in an inner class needs release %d or later, but this is release %d", staticInInnerRelease, c.File.Release)
	}
}
