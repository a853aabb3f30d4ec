package java

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// Annotations are told by their written names, since the jars that declare them are often absent.

var _ sema.Tester = (*program)(nil)

var (
	// testAnnotations are JUnit's, TestNG's, and those of the usual engines for JUnit's platform.
	testAnnotations = []string{
		"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Testable", "Nested", "Suite",
		"RunWith", "Theory", "Factory", "Property", "Example", "ArchTest",
	}
	// inertAnnotations hand nothing to a framework.
	inertAnnotations = []string{
		"Override", "Deprecated", "SuppressWarnings", "SafeVarargs", "Serial", "Nullable", "NonNull", "Nonnull", "NotNull",
		"CheckForNull", "CheckReturnValue", "CanIgnoreReturnValue", "VisibleForTesting", "GuardedBy", "Getter", "Setter",
	}
	// serializationHooks are called by ObjectOutputStream and ObjectInputStream.
	serializationHooks = []string{"writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"}
)

func (p *program) IsTest(class sema.Symbol) bool {
	c, ok := present.Unwrap(class).(*types.Class)
	if !ok || c.File == nil || class.Traits()&sema.Local != 0 || c.Is(types.Abstract|types.Interface|types.Enum|types.Private) {
		return false
	}
	if m := p.project.ModuleOf(c.File.Source.Path); m == nil || !m.Test && m.Tool != project.NoTool && !mentionsAny(c.File.Source.Text, []string{"junit", "testng"}) {
		return false
	}
	return c.Outer == nil && hasTestName(c.Name.String()) || slices.ContainsFunc(c.Ancestors(), p.declaresTests)
}

// hasTestName is the rule of Surefire's default includes.
func hasTestName(name string) bool {
	return strings.HasPrefix(name, "Test") || strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests") || strings.HasSuffix(name, "TestCase")
}

func (p *program) declaresTests(c *types.Class) bool {
	decl := c.Decl()
	if decl == nil {
		return c.BinaryName == "junit.framework.TestCase"
	}
	if decl.Extends != nil && simpleName(decl.Extends) == "TestCase" || p.marksTest(c, decl.Annotations, 0) {
		return true
	}
	return slices.ContainsFunc(decl.Members, func(member syntax.Member) bool {
		switch member := member.(type) {
		case *syntax.MethodDecl:
			isSuite := member.Flags&syntax.Static != 0 && member.Name.Name.String() == "suite" && len(member.Params) == 0
			return isSuite || p.marksTest(c, member.Annotations, 0)
		case *syntax.ClassDecl:
			return slices.ContainsFunc(member.Annotations, func(a *syntax.Annotation) bool { return simpleName(a.Type) == "Nested" })
		}
		return false
	})
}

// marksTest also looks at the annotations of the project's own annotations, as JUnit 5 does.
func (p *program) marksTest(inside *types.Class, annotations []*syntax.Annotation, depth int) bool {
	const maxDepth = 4
	return depth < maxDepth && slices.ContainsFunc(annotations, func(a *syntax.Annotation) bool {
		if slices.Contains(testAnnotations, simpleName(a.Type)) {
			return true
		}
		name, isSimple := a.Type.(*syntax.Ident)
		c, tree, err := p.open(context.Background(), inside.File.Source.Path)
		if !isSimple || err != nil {
			return false
		}
		composed, ok := c.table.File(tree).Env.FindType(name.Name).(*types.Class)
		return ok && composed.Decl() != nil && p.marksTest(composed, composed.Decl().Annotations, depth+1)
	})
}

func simpleName(name syntax.Expr) string {
	_, last := cutLast(syntax.Dotted(name))
	return last
}

func (p *program) IsManaged(member sema.Symbol) bool {
	isActive := func(a *syntax.Annotation) bool { return !slices.Contains(inertAnnotations, simpleName(a.Type)) }
	switch it := present.Unwrap(member).(type) {
	case *types.Var:
		decl, ok := it.Node.(*syntax.VarDecl)
		return ok && slices.ContainsFunc(decl.Annotations, isActive)
	case *types.Method:
		decl := it.Decl()
		if decl == nil || it.Is(types.Static) {
			return false
		}
		mayOverride := it.Owner.Incomplete() && it.Is(types.Public|types.Protected)
		return mayOverride || slices.Contains(serializationHooks, it.Name.String()) || slices.ContainsFunc(decl.Annotations, isActive)
	}
	return false
}
