// Package lint gives the warnings: javac's default ones, those that -Xlint asks for, and ambit's own about what is
// unused. A warning's code is javac's key for it, and it stands on the line where javac puts it.
//
// It only reads what the earlier phases have recorded. Like an error, a warning needs certainty: where a type or a
// name is not known, nothing is said.
package lint

import (
	"fmt"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// Check adds the warnings of a file that has been through the other checks.
func Check(in *info.Info, settings Settings) {
	l := &linter{Info: in, Settings: settings}
	if l.wants(Unchecked | Varargs) {
		l.passedOn = map[syntax.Expr]bool{}
	}
	if l.before(firstWithLossyConversions) {
		l.Keys &^= LossyConversions
	}
	if in.File.Release <= 8 {
		l.Keys &^= DepAnn &^ l.named
	}
	for _, class := range in.Classes {
		l.class(class)
	}
	l.implicitSupers()
	l.walk()
	for _, use := range in.Previews {
		l.warn(Preview, use, "preview.feature.use.plural", "primitive patterns are a preview feature, and may be removed")
	}
	for _, caught := range in.Shadowed {
		l.warnAt(Unnamed, caught, "unreachable.catch", "the clauses before this one catch all that it could")
	}
	if l.wants(Unchecked | Varargs) {
		in.EachExpression(in.File, l.conversion)
	}
	if l.wants(Unused) {
		l.unused()
	}
	l.failIfWerror()
}

const firstWithLossyConversions = 20

type linter struct {
	*info.Info
	Settings
	// walking tells that the nodes are visited in turn, and not from the Notable. A selective walk passes over each body
	// that uses nothing discouraged; spared is that of the last method.
	walking, selective bool
	spared             *syntax.Block
	// visitor is visit as a value, which is made once.
	visitor func(syntax.Node) bool
	// said keeps a warning from being given twice, as for a type that several variables share.
	said map[saying]bool
	// passedOn holds the arrays that are given whole to another "..." of the same type.
	passedOn map[syntax.Expr]bool
	// failure is the place of the first warning that -Werror counts, or nil.
	failure *source.Span
}

type saying struct {
	at   source.Pos
	code string
}

func (l *linter) wants(keys Keys) bool { return (l.Keys|l.Hints)&keys != 0 }

// before reports whether the javac to follow is older than a version.
func (l *linter) before(version int) bool { return l.Compiler != 0 && l.Compiler < version }

// walk visits the nodes that a warning could be about. With the usual options those are the Notable, and the uses of
// what is discouraged.
func (l *linter) walk() {
	l.visitor = l.visit
	if l.selective = !l.wants(all&^(defaults|Deprecation|Serial|Overrides)) && !l.mayUseRestrictedName(); l.selective {
		for _, n := range l.Notable {
			l.visit(n)
		}
	}
	if l.walking = !l.selective || l.mayUseDeprecated() || l.mayUseInternalAPI(); l.walking {
		l.Inspect(l.File, l.visitor)
	}
}

func (l *linter) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.MethodDecl:
		if l.selective && n.Body != nil && l.Lacks(n, info.Discouraged) {
			l.spared = l.ParsedBody(n.Body)
		}
	case *syntax.Block:
		return n != l.spared
	case *syntax.Import:
		l.importDecl(n)
		return false
	case *syntax.Ident:
		l.use(n, n, l.SymbolOf(n))
		l.underscore(n)
	case *syntax.Select:
		l.Inspect(n.X, l.visitor)
		l.member(n.X, &n.Name, n.Dot)
		return false
	case *syntax.Call:
		l.call(n)
		return false
	case *syntax.MethodRef:
		l.reference(n)
		return false
	case *syntax.New, *syntax.ConstructorCall, *syntax.EnumConstant:
		l.creation(n.(syntax.Expr))
	case *syntax.Annotation:
		l.loneElement(n)
	case *syntax.AnnotationArg:
		if l.before(firstWithElementWarnings) {
			l.Inspect(n.Value, l.visitor)
			return false
		}
	case *syntax.VarDecl:
		l.variable(n)
	case *syntax.GenericType:
		l.identityTypeArgument(n)
	case *syntax.TypeParam:
		if len(n.Bounds) > 1 && l.wants(Try) {
			l.closeableBound(n)
		}
	case *syntax.Cast:
		l.cast(n)
	case *syntax.Binary:
		l.division(n, n.Op, n.X, n.Y)
	case *syntax.Assign:
		l.assignment(n)
	case *syntax.If:
		l.emptyIf(n)
	case *syntax.Switch:
		l.fallsThrough(n)
	case *syntax.Case:
		l.caseParts(n)
		return false
	case *syntax.Try:
		l.try(n)
	case *syntax.ForEach:
		l.forEach(n)
	case *syntax.SynchronizedStmt:
		l.lock(n)
	}
	if l.wants(RawTypes) {
		l.rawTypesIn(n)
	}
	return true
}

func (l *linter) visitAll(list []syntax.Expr) {
	for _, e := range list {
		l.Inspect(e, l.visitor)
	}
}

// warn reports a warning about a node. The result is for adding notes and fixes, and is valid until the next one.
func (l *linter) warn(key Keys, n syntax.Node, code, format string, args ...any) *diag.Diagnostic {
	if !l.wants(key) {
		return new(diag.Diagnostic)
	}
	return l.warnAt(key, l.Underline(n), code, format, args...)
}

func (l *linter) warnAt(key Keys, at source.Span, code, format string, args ...any) *diag.Diagnostic {
	if !l.wants(key) || l.said[saying{at.Start, code}] || l.suppressedAt(at.Start)&key != 0 {
		return new(diag.Diagnostic)
	}
	if l.said == nil {
		l.said = map[saying]bool{}
	}
	l.said[saying{at.Start, code}] = true
	d := diag.Diagnostic{Location: l.Location(at), Severity: diag.Warning, Code: code, Message: fmt.Sprintf(format, args...)}
	if key&(Deprecation|Removal) != 0 && code != noEffect {
		d.Tags = diag.Deprecated
	} else if key == Unused {
		d.Tags = diag.Unused
	}
	if l.Keys&key == 0 {
		d.Severity = diag.Info
	} else if l.failure == nil || at.Start < l.failure.Start {
		l.failure = &at
	}
	l.Diagnostics = append(l.Diagnostics, d)
	return &l.Diagnostics[len(l.Diagnostics)-1]
}

func (l *linter) failIfWerror() {
	if l.Werror && l.failure != nil && !diag.HasErrors(l.Findings()) {
		l.ErrorAt(*l.failure, "warnings.and.werror", "this file has warnings, and -Werror makes that an error")
	}
}
