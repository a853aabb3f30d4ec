package lint

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// class checks the declarations of a class and of its fields and methods, but not their code.
func (l *linter) class(class *types.Class) {
	decl := class.Decl()
	l.deprecatedInDocOnly(decl, class, &decl.Modifiers)
	l.strictfp(decl, decl.Flags)
	l.restrictedName(decl)
	for _, field := range class.Members().Fields {
		switch n := field.Node.(type) {
		case *syntax.VarDecl:
			l.deprecatedInDocOnly(n, field, &n.Modifiers)
		case *syntax.EnumConstant:
			l.deprecatedInDocOnly(n, field, &n.Modifiers)
		}
	}
	for _, m := range class.Members().Methods {
		if n := m.Decl(); n != nil {
			l.method(n, m)
		}
	}
	if class.MayHideMembers() {
		return
	}
	if l.wants(Deprecation) && !class.Is(types.Interface) {
		l.inheritedImplementations(class)
	}
	if l.wants(Overrides) {
		l.equalsWithoutHashCode(class)
	}
	if l.wants(Try) && class.Extends(types.AutoCloseableClass) && class.Known != types.AutoCloseableClass {
		l.interruptibleClose(decl, class.Type())
	}
	if l.wants(Serial) && class.Extends(types.SerializableClass) && !class.Is(types.Anonymous|types.Annotation) {
		l.serializable(class)
	}
}

func (l *linter) method(decl *syntax.MethodDecl, m *types.Method) {
	l.deprecatedInDocOnly(decl, m, &decl.Modifiers)
	l.strictfp(decl, decl.Flags)
	if m.Is(types.Varargs) && len(decl.Params) > 0 {
		l.variableArity(decl, m)
	}
	if m.IsConstructor() || m.Is(types.Private|types.Duplicate) {
		return
	}
	thorough := l.wants(Deprecation | Overrides | Unchecked)
	for _, super := range m.Owner.Ancestors()[1:] {
		for _, other := range super.Like(m) {
			if (thorough || other.Is(types.ForRemoval)) && redeclares(m, other) {
				l.overriding(decl, m, other)
			}
		}
	}
}

// inheritedImplementations checks the methods of a superclass that come to implement a deprecated one in this class.
func (l *linter) inheritedImplementations(class *types.Class) {
	super := class.Superclass()
	for _, owner := range class.Ancestors()[1:] {
		if !owner.Is(types.Interface) || super.Inherits(owner) {
			continue
		}
		for _, m := range owner.Members().Methods {
			implements := func(other *types.Method) bool {
				return other.Owner != class && !other.Is(types.Abstract|types.Deprecated) && !other.Owner.Is(types.Interface) && other.Overrides(m, class)
			}
			if m.Is(types.Deprecated) && m.Is(types.Abstract) && slices.ContainsFunc(lookup.MethodsOf(class, m.Name), implements) {
				l.deprecated(l.Underline(class.Node), m)
			}
		}
	}
}

// redeclares reports whether m surely overrides or hides a method of a supertype.
func redeclares(m, other *types.Method) bool {
	if types.MentionsAny(m.Params, types.IsUnknown) || other.Is(types.Static) && other.Owner.Is(types.Interface) || !other.Overridable(m.Owner) {
		return false
	}
	inherited := types.SignatureIn(m.Owner.Type(), other)
	return !types.MentionsAny(inherited.Params, types.IsUnknown) && m.SubsignatureOf(&inherited)
}

// overriding checks a method against one that it overrides or hides (JLS 8.4.8.3).
func (l *linter) overriding(decl *syntax.MethodDecl, m, other *types.Method) {
	if other.Is(types.Deprecated) && !m.Is(types.Static) && !mustOverride(m.Owner, other) {
		l.deprecated(l.Underline(decl), other)
	}
	if m.Is(types.Varargs) && !other.Is(types.Varargs) {
		l.warn(Overrides, decl, "override.varargs.missing", "%s has '...', and the %s that it overrides has not", m, lookup.Describe(other))
	} else if !m.Is(types.Varargs) && other.Is(types.Varargs) {
		l.warn(Overrides, decl, "override.varargs.extra", "%s lacks the '...' of the %s that it overrides", m, lookup.Describe(other))
	}
	if l.wants(Unchecked) {
		l.uncheckedOverride(decl, m, other)
	}
}

// mustOverride reports whether a class inherits a deprecated method through its superclass, so that javac lets its own
// version pass: an interface's method that it does not take on itself, and that the superclass implements.
func mustOverride(class *types.Class, m *types.Method) bool {
	super := class.Superclass()
	if super == nil || !super.Inherits(m.Owner) {
		return false
	}
	implemented := !m.Is(types.Abstract) || slices.ContainsFunc(lookup.MethodsOf(super, m.Name), func(other *types.Method) bool {
		return other != m && !other.Owner.Is(types.Interface) && other.Overrides(m, super)
	})
	if m.Owner.Is(types.Interface) {
		return implemented && !slices.Contains(class.Supers().Classes, m.Owner)
	}
	return !slices.Contains(lookup.MethodsOf(super, m.Name), m)
}

var (
	equalsName   = names.Of("equals")
	hashCodeName = names.Of("hashCode")
)

func (l *linter) equalsWithoutHashCode(class *types.Class) {
	declaresEquals := slices.ContainsFunc(class.Named(equalsName), func(m *types.Method) bool {
		return len(m.Params) == 1 && types.IsClass(m.Params[0], types.ObjectClass) && !m.Is(types.Abstract)
	})
	if !declaresEquals || class.Is(types.Interface|types.Abstract) || class.Known == types.ObjectClass {
		return
	}
	// An anonymous Comparator's equals is only the one that the interface declares again.
	if class.Is(types.Anonymous) && slices.ContainsFunc(class.Supers().Classes, func(c *types.Class) bool { return c.BinaryName == "java.util.Comparator" }) {
		return
	}
	if m := parameterless(class, hashCodeName); m != nil && m.Owner.Known == types.ObjectClass {
		l.warn(Overrides, class.Node, "override.equals.but.not.hashcode", "%s overrides equals, but neither it nor a superclass overrides hashCode", class)
	}
}

// parameterless returns the nearest method of that name and no parameters that a class declares or inherits, or nil.
func parameterless(class *types.Class, name names.Name) *types.Method {
	for _, m := range lookup.MethodsOf(class, name) {
		if len(m.Params) == 0 {
			return m
		}
	}
	return nil
}

func (l *linter) strictfp(decl syntax.Node, modifiers syntax.Modifier) {
	const firstAlwaysStrict = 17
	if modifiers&syntax.Strictfp != 0 && l.File.Release >= firstAlwaysStrict {
		l.warn(Strictfp, decl, "strictfp", "strictfp has no effect: from release 17, all floating-point arithmetic is strict")
	}
}
