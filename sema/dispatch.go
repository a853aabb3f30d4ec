package sema

// IsVirtual reports whether s is a method that can override, or be overridden.
func IsVirtual(s Symbol) bool { return s.Kind() == Method && s.Traits()&(Static|Private) == 0 }

// IsDispatched reports whether an occurrence is a call that runs whichever method overrides the one that it names.
func (o Occurrence) IsDispatched() bool {
	return o.Usage&(Called|Direct) == Called && IsVirtual(o.Symbol)
}

// MayDispatchTo reports whether an occurrence is a call that can run a method which overrides the one that it names.
func (o Occurrence) MayDispatchTo(overrider Symbol) bool {
	return o.IsDispatched() && (overrider.Owner() == nil || o.MayBeOn(overrider.Owner()))
}

// MayBeOn reports whether the receiver of a call may be an instance of a class that has the method.
func (o Occurrence) MayBeOn(class Symbol) bool {
	if o.Receiver == nil || o.Symbol.Owner() == nil || Same(o.Receiver, o.Symbol.Owner()) || Inherits(class, o.Receiver) || Inherits(o.Receiver, class) {
		return true
	}
	// A subclass of one may implement the other, unless there can be none.
	isOpen := func(s Symbol) bool { return s.Name() != "" && s.Kind() != Record && s.Kind() != Enum }
	return isOpen(class) && o.Receiver.Kind() == Interface || class.Kind() == Interface && isOpen(o.Receiver)
}

// Inherits reports whether a type is another, or has it among its supertypes at any depth.
func Inherits(class, super Symbol) bool { return inherits(class, super, map[Symbol]bool{}) }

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
