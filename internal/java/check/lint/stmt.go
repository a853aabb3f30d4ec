package lint

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

func (l *linter) variable(decl *syntax.VarDecl) {
	if v, ok := l.SymbolOf(decl).(*types.Var); ok && v.Kind != types.Field && l.annotation(decl.Annotations, deprecatedName) != nil {
		l.warn(Deprecation, decl, noEffect, "@Deprecated has no effect on a local variable or a parameter")
	}
}

func (l *linter) emptyIf(s *syntax.If) {
	if _, empty := s.Then.(*syntax.Empty); empty && s.Else == nil {
		l.warn(Empty, s.Then, "empty.if", "this ';' is the whole body of the 'if'")
	}
}

func (l *linter) fallsThrough(s *syntax.Switch) {
	if !l.wants(Fallthrough) {
		return
	}
	for i := 1; i < len(s.Cases); i++ {
		if before := s.Cases[i-1]; !before.Arrow && len(before.Body) > 0 && reach.Completes(l.Info, before.Body...).Yes() {
			c := s.Cases[i]
			l.warnAt(Fallthrough, source.Span{Start: c.Start, End: c.Labels[0].Span().End}, "possible.fall-through.into.case", "the case before can fall through to this one")
		}
	}
}

func (l *linter) try(s *syntax.Try) {
	if s.Finally != nil && l.wants(Finally) && reach.Completes(l.Info, s.Finally).No() {
		l.warnAt(Finally, syntax.LastCharacter(s.Finally), "finally.cannot.complete", "this finally block cannot get to its end, so it discards any exception or result")
	}
	if !l.wants(Try) {
		return
	}
	for _, r := range s.Resources {
		t := l.TypeOf(r)
		if decl, ok := r.(*syntax.VarDecl); ok {
			t = l.TypeOf(decl.Type)
			l.resource(s, decl)
		}
		l.interruptibleClose(r, t)
	}
}

var closeName = names.Of("close")

// resource checks how a try statement uses a resource that it declares.
func (l *linter) resource(s *syntax.Try, decl *syntax.VarDecl) {
	used := decl.Name.Name == names.Underscore || s.Body.Damaged
	l.Inspect(s, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Ident:
			used = used || n != &decl.Name && n.Name == decl.Name.Name && (l.SymbolOf(n) == nil || l.SymbolOf(n) == l.SymbolOf(decl))
		case *syntax.Call:
			if name, ok := n.X.(*syntax.Ident); ok && n.Name.Name == closeName && len(n.Args) == 0 && l.SymbolOf(name) == l.SymbolOf(decl) {
				l.warnAt(Try, source.Span{Start: n.Dot, End: n.Name.End}, "try.explicit.close.call", "%s is a resource, so it is closed again at the end of the try", name.Name)
			}
		}
		return true
	})
	if !used {
		l.warn(Try, decl, "try.resource.not.referenced", "the resource %s is never used in the body of the try", decl.Name.Name)
	}
}

// interruptibleClose checks a class or a resource. An InterruptedException that is suppressed loses the interrupt.
func (l *linter) interruptibleClose(at syntax.Node, t types.Type) {
	class, interrupted := types.ClassOf(t), l.Universe.TopLevel("java.lang.InterruptedException")
	if class == nil || interrupted == nil || class.Known == types.AutoCloseableClass || class.MayHideMembers() {
		return
	}
	throws := false
	for _, m := range lookup.MethodsOf(class, closeName) {
		if len(m.Params) == 0 {
			if throws = types.Handles(types.SignatureIn(t, m).Throws, interrupted.Raw()).Yes(); !throws {
				return
			}
		}
	}
	if throws {
		l.warn(Try, at, "try.resource.throws.interrupted.exc", "close() of %s can throw InterruptedException, which a try statement may suppress", class)
	}
}

// lock checks a synchronized statement.
func (l *linter) lock(s *syntax.SynchronizedStmt) {
	if class := types.ClassOf(l.TypeOf(s.Lock)); class != nil && slices.Contains(valueBased, class.BinaryName) {
		l.warn(Identity, s, "attempt.to.synchronize.on.instance.of.value.based.class", "%s is a value-based class, whose instances should not be used as locks", class)
	}
}

// valueBased lists the public classes whose documentation calls them value-based, and that javac treats so.
var valueBased = []string{
	"java.lang.Boolean", "java.lang.Byte", "java.lang.Character", "java.lang.Double", "java.lang.Float", "java.lang.Integer",
	"java.lang.Long", "java.lang.Short", "java.lang.ProcessHandle", "java.lang.Runtime$Version",
	"java.time.Duration", "java.time.Instant", "java.time.LocalDate", "java.time.LocalDateTime", "java.time.LocalTime",
	"java.time.MonthDay", "java.time.OffsetDateTime", "java.time.OffsetTime", "java.time.Period", "java.time.Year",
	"java.time.YearMonth", "java.time.ZoneId", "java.time.ZoneOffset", "java.time.ZonedDateTime",
	"java.time.chrono.HijrahDate", "java.time.chrono.JapaneseDate", "java.time.chrono.MinguoDate", "java.time.chrono.ThaiBuddhistDate",
	"java.util.Optional", "java.util.OptionalDouble", "java.util.OptionalInt", "java.util.OptionalLong",
}
