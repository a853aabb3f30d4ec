package lombok

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// addHelpers declares the private members that generated code works with, which written code can use too.
func (c *class) addHelpers() {
	u := c.Universe()
	for _, f := range c.members.Fields {
		if on(&f.Entity, "Builder$Default") != nil && len(c.builders()) > 0 {
			generify(c.method(f.Entity, types.Private|types.Static, f.Type, "$default$"+f.Name.String()), c.TypeParams)
		}
		if IsLazy(f) {
			f.Type = classType(u, "java.util.concurrent.atomic.AtomicReference", u.Object())
		}
	}
	for _, m := range slices.Clone(c.members.Methods) {
		a := on(&m.Entity, "Synchronized", "Locked", "Locked$Read", "Locked$Write")
		if a == nil || m.Is(types.Implicit) || a.text("value", "") != "" {
			continue
		}
		name, t := "$lock", classType(u, "java.util.concurrent.locks.ReadWriteLock")
		if m.Is(types.Static) {
			name = "$LOCK"
		}
		if on(&m.Entity, "Synchronized") != nil {
			t = u.Object()
		} else if on(&m.Entity, "Locked") != nil {
			t = classType(u, "java.util.concurrent.locks.Lock")
		}
		c.field(a.origin(), types.Private|types.Final|m.Flags&types.Static, t, name)
	}
}

// IsLazy reports whether a field only holds the cache of its getter, and so has another type than is written.
func IsLazy(field *types.Var) bool { return on(&field.Entity, "Getter").flag("lazy", false) }

// AssignsNothing reports whether a constructor is a generated one that leaves final fields without a value.
func AssignsNothing(constructor *types.Method) bool {
	a := (&class{Class: constructor.Owner, decl: constructor.Owner.Decl()}).annotation("NoArgsConstructor")
	return a != nil && constructor.Node == a.Annotation && !a.flag("force", false)
}
