package sema

// IsVirtual reports whether s is a method that can override, or be overridden.
func IsVirtual(s Symbol) bool { return s.Kind() == Method && s.Traits()&(Static|Private) == 0 }

// IsDispatched reports whether an occurrence is a call that runs whichever method overrides the one that it names.
func (o Occurrence) IsDispatched() bool {
	return o.Usage&(Called|Direct) == Called && IsVirtual(o.Symbol)
}

// MayDispatchTo reports whether an occurrence is a call that can run a method which overrides the one that it names.
// It cannot if no object is both a receiver of the call and an instance of the overrider's class.
func (o Occurrence) MayDispatchTo(overrider Symbol) bool {
	if !o.IsDispatched() {
		return false
	}
	class := overrider.Owner()
	if o.Receiver == nil || class == nil || Same(o.Receiver, o.Symbol.Owner()) {
		return true
	}
	if inherits(class, o.Receiver, map[Symbol]bool{}) || inherits(o.Receiver, class, map[Symbol]bool{}) {
		return true
	}
	// A subclass of one may implement the other, unless there can be none.
	isOpen := func(s Symbol) bool { return s.Name() != "" && s.Kind() != Record && s.Kind() != Enum }
	return isOpen(class) && o.Receiver.Kind() == Interface || class.Kind() == Interface && isOpen(o.Receiver)
}

func inherits(class, super Symbol, seen map[Symbol]bool) bool {
	if Same(class, super) {
		return true
	}
	seen[class] = true
	for _, above := range class.Supers() {
		if !seen[above] && inherits(above, super, seen) {
			return true
		}
	}
	return false
}
