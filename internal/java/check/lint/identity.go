package lint

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file checks where an instance of a value-based class is used for its identity.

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

// weakHolders are the classes whose first type argument is held weakly, and so needs an identity.
var weakHolders = []string{
	"java.lang.ref.Reference", "java.lang.ref.WeakReference", "java.lang.ref.SoftReference", "java.lang.ref.PhantomReference",
	"java.lang.ref.ReferenceQueue", "java.util.WeakHashMap",
}

// The releases whose API began to mark them.
const (
	firstWithValueBased  = 16
	firstWithWeakHolders = 25
)

func isValueBased(t types.Type) bool {
	class := types.ClassOf(t)
	return class != nil && slices.Contains(valueBased, class.BinaryName)
}

func (l *linter) lock(s *syntax.SynchronizedStmt) {
	if t := l.TypeOf(s.Lock); isValueBased(t) && l.API >= firstWithValueBased {
		l.warn(Identity, s, "attempt.to.synchronize.on.instance.of.value.based.class", "%s is a value-based class, whose instances should not be used as locks", t)
	}
}

func (l *linter) identityTypeArgument(e *syntax.GenericType) {
	if class, ok := l.Referent(e).(*types.Class); ok && len(e.Args) > 0 && slices.Contains(weakHolders, class.BinaryName) {
		l.needsIdentity(e.Args[0])
	}
}

func (l *linter) identityArgument(m *types.Method, first syntax.Expr) {
	if !isValueBased(l.TypeOf(first)) || m.Owner == nil {
		return
	}
	switch owner, name := m.Owner.BinaryName, m.Name.String(); {
	case m.IsConstructor() && slices.Contains(weakHolders, owner) && isTypeVariable(m.Params[0]),
		owner == "java.util.WeakHashMap" && name == "put", owner == "java.lang.ref.Cleaner" && name == "register":
		l.needsIdentity(first)
	}
}

func (l *linter) needsIdentity(e syntax.Expr) {
	if t := l.TypeOf(e); isValueBased(t) && l.API >= firstWithWeakHolders {
		l.warn(Identity, e, "attempt.to.use.value.based.where.identity.expected", "%s is a value-based class, whose instances should not be held weakly", t)
	}
}
