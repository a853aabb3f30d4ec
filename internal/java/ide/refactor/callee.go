package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file tells what a call may do.

var anything = effects{acts: true, creates: true}

// maxCallees is the most bodies that one refactoring looks into.
const maxCallees = 200

func (w *work) effectsOfCalling(m *types.Method) effects {
	switch {
	case m == nil || m.Owner == nil || m.Is(types.Synchronized|types.Native) && m.File != nil:
		return anything
	case m.File == nil || m.Owner.Package.Path == "java.lang":
		return platformEffects(m)
	}
	known, ok := w.callees[declarationOf(m)]
	if m.Is(types.Implicit) || m.Decl() == nil || m.Decl().Body == nil || !ok && len(w.callees) == maxCallees {
		return anything
	} else if !ok {
		w.callees[declarationOf(m)] = anything // in case it calls itself
		known = w.effectsOfBody(m)
		w.callees[declarationOf(m)] = known
	}
	return known
}

// effectsOfBody looks into a method that only returns an expression, as a getter does. Whatever fails on the way leaves
// the call free to do anything.
func (w *work) effectsOfBody(m *types.Method) effects {
	home, err := w.open(m.File.Source.Path)
	if err != nil {
		return anything
	}
	decl := m.Decl()
	body := home.Body(decl.Body)
	if len(body.Stmts) != 1 || !is[*syntax.Return](body.Stmts[0]) || m.Result == types.Void || slices.ContainsFunc(decl.Annotations, home.mayBeFramework) {
		return anything
	}
	own := home.effectsOf(expressionOf(body.Stmts[0]))
	if own.acts {
		return anything
	}
	if isOverridable(m) {
		if overridden, err := w.program.Overridden(w.ctx, present.Symbol(m)); overridden || err != nil || m.Owner.Is(types.Interface) {
			return anything
		}
	}
	// A constructor can still assign a final field that the method reads.
	own.looks = own.looks || slices.ContainsFunc(own.reads, func(v *types.Var) bool { return v.Kind == types.Field && !v.Is(types.Static) })
	own.reads, own.writes = nil, nil
	return own
}

// Methods of the platform, by class and name, that are specified only to look at their receiver, and those that also
// never throw.
var (
	observers = strings.Fields("CharSequence.charAt StringBuilder.charAt List.get ArrayList.get StringBuilder.toString")
	total     = strings.Fields("size isEmpty length isPresent ordinal name getClass min max abs")
)

func platformEffects(m *types.Method) effects {
	name, owner := m.Name.String(), m.Owner
	e := effects{mayFail: !slices.Contains(total, name), creates: !isPlainValue(m.Result) && name != "getClass" && name != "get"}
	switch {
	case owner.Package.Path != "java.lang" && owner.Package.Path != "java.util" || m.Result == types.Void:
		return anything
	case name == "getClass" || owner.Known == types.EnumClass && !e.mayFail:
		return e
	case isPlainValue(owner.Raw()) || owner.BinaryName == "java.lang.Math":
		// Integer.getInteger and its like read system properties, and some of String's methods the default locale.
		e.looks = name == "get"+owner.Name.String() || strings.HasSuffix(name, "Case")
		e.mayFail = e.mayFail && name != "equals"
		if name == "equals" || name != "random" && !slices.ContainsFunc(m.Params, func(t types.Type) bool { return !isPlainValue(t) }) {
			return e
		}
	case len(m.Params) == 0 && !e.mayFail || slices.Contains(observers, owner.Name.String()+"."+name):
		e.looks = true
		return e
	}
	return anything
}

// onlyAllocates reports whether a constructor is one of the platform's that makes a collection, a builder or an exception.
func onlyAllocates(s types.Symbol) bool {
	m, ok := s.(*types.Method)
	if !ok || slices.ContainsFunc(m.Params, func(t types.Type) bool { return !isPlainValue(t) }) {
		return false
	}
	name := m.Owner.BinaryName
	return (m.Owner.Package.Path == "java.util" || m.Owner.Package.Path == "java.lang") &&
		slices.ContainsFunc([]string{"List", "Map", "Set", "Deque", "Builder", "Buffer", "Exception", ".Object"}, func(end string) bool { return strings.HasSuffix(name, end) })
}
