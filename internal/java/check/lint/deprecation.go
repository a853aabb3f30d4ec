package lint

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

const (
	deprecatedName = "java.lang.Deprecated"
	noEffect       = "deprecated.annotation.has.no.effect"
)

// importDecl checks an import, whose names get fewer warnings from release 9 on (JLS 9.6.4.6).
func (l *linter) importDecl(imp *syntax.Import) {
	if l.File.Release <= 8 {
		l.importInRelease8(imp)
		return
	}
	for s, ok := imp.Name.(*syntax.Select); ok; s, ok = s.X.(*syntax.Select) {
		if l.internalAPI(l.Underline(s), l.Referent(s)); s != imp.Name && !imp.Static {
			l.deprecated(l.Underline(s), l.Referent(s)) // a class around the one that is imported
		}
	}
}

func (l *linter) importInRelease8(imp *syntax.Import) {
	name := imp.Name
	if member, ok := name.(*syntax.Select); ok && imp.Static && !imp.OnDemand {
		name = member.X // javac says nothing of the member.
	}
	for s, ok := name.(*syntax.Select); ok; s, ok = s.X.(*syntax.Select) {
		// Whether javac has yet read the annotations of a class in the same run depends on the order of the files.
		if class, _ := l.Referent(s).(*types.Class); class == nil || class.File == nil || class.Decl() == nil ||
			class.Decl().DocDeprecated || l.InSameRun != nil && !l.InSameRun(class.File) {
			l.member(s.X, &s.Name, s.Dot)
		}
	}
}

// caseParts passes over a label that is the simple name of an enum constant, as javac does.
func (l *linter) caseParts(c *syntax.Case) {
	syntax.Children(c, func(part syntax.Node) {
		name, isName := part.(*syntax.Ident)
		if !isName || l.SymbolOf(name) == nil || !l.SymbolOf(name).Base().Is(types.Enum) {
			l.Inspect(part, l.visitor)
		}
	})
}

// use checks a name that means s, which may be nil. A warning goes on the node at.
func (l *linter) use(at syntax.Node, name *syntax.Ident, s types.Symbol) {
	if s == nil || s.Base().File == l.File && s.Base().NameSpan == name.Span() {
		return
	}
	if s.Base().Is(types.Deprecated) {
		l.deprecated(l.Underline(at), s)
	}
	if class, ok := s.(*types.Class); ok && class.Caution == types.Internal {
		l.internalAPI(l.Underline(at), s)
	}
	if s.Base().Is(types.Preview) && s.Base().File == nil && l.File.Preview {
		l.warn(Preview, at, "is.preview", "%s is a preview API, and may be removed", s.Base().Name)
	}
}

// deprecated checks a use of s (JLS 9.6.4.6).
func (l *linter) deprecated(at source.Span, s types.Symbol) {
	if s == nil || !s.Base().Is(types.Deprecated) {
		return
	}
	var owner *types.Class
	switch s := s.(type) {
	case *types.Class:
		owner = s
	case *types.Method:
		owner = s.Owner
	case *types.Var:
		if s.Kind == types.Field {
			owner = s.Owner
		}
	}
	if owner == nil || owner.File == l.File && owner.Outermost().Node.Span().Encloses(at) {
		return
	}
	if s.Base().Is(types.ForRemoval) {
		l.warnAt(Removal, at, "has.been.deprecated.for.removal", "%s is deprecated, and marked for removal", lookup.Describe(s))
	} else {
		l.warnAt(Deprecation, at, "has.been.deprecated", "%s is deprecated", lookup.Describe(s))
	}
}

// firstWithElementWarnings is the oldest javac that is known to warn of a deprecated element in an annotation.
const firstWithElementWarnings = 21

// loneElement checks the use of "value" that a single-element annotation implies.
func (l *linter) loneElement(a *syntax.Annotation) {
	if class, ok := l.Referent(a.Type).(*types.Class); ok && len(a.Args) == 1 && a.Args[0].Name == nil && !l.before(firstWithElementWarnings) {
		for _, element := range class.Named(names.Value) {
			l.deprecated(l.Underline(a.Args[0].Value), element)
		}
	}
}

// implicitSupers checks each "super()" that a constructor, or a class without one, does not write.
func (l *linter) implicitSupers() {
	for _, call := range l.Implied {
		if !call.Method.IsConstructor() || !call.Method.Is(types.Deprecated) {
			continue
		}
		if ctor, ok := call.Node.(*syntax.MethodDecl); ok {
			l.deprecated(source.Span{Start: ctor.Body.Start, End: ctor.Body.Start + 1}, call.Method)
		} else {
			l.deprecated(l.Underline(call.Node), call.Method)
		}
	}
}

// deprecatedInDocOnly checks the declaration of a class or a member.
func (l *linter) deprecatedInDocOnly(decl syntax.Node, s types.Symbol, modifiers *syntax.Modifiers) {
	if modifiers.DocDeprecated && l.annotation(modifiers.Annotations, deprecatedName) == nil &&
		!slices.ContainsFunc(modifiers.Annotations, func(a *syntax.Annotation) bool { return l.Referent(a.Type) == nil }) {
		l.warn(DepAnn, decl, "missing.deprecated.annotation", "%s is deprecated in its comment, but lacks @Deprecated", lookup.Describe(s))
	}
}

func (l *linter) mayUseDeprecated() bool {
	return l.Uses&types.ForRemoval != 0 || l.wants(Deprecation) && l.Uses&types.Deprecated != 0
}

func (l *linter) mayUseInternalAPI() bool {
	return l.wants(Mandatory) && !strings.HasPrefix(l.Universe.Module, "java.") && l.UsesInternal
}

// internalAPI checks a use of the classes that the JDK exports though they are no part of its API.
func (l *linter) internalAPI(at source.Span, s types.Symbol) {
	if class, ok := s.(*types.Class); ok && class.Caution == types.Internal {
		l.warnAt(Mandatory, at, "sun.proprietary", "%s is internal to the JDK, and may be removed", class.QualifiedName())
	}
}
