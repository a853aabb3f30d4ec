package attr

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// inferRecord infers the type arguments of a record pattern from its subject (JLS 18.5.5).
//
// Inference also learns from the record's bounds. javac then asks whether the cast to the inferred type is checked, and
// that test does not: so it refuses a pattern whose bounds narrow what the subject says.
func (c *statements) inferRecord(at syntax.Node, subject types.Type, record *types.Class) types.Type {
	t := types.ImpliedSubtype(memberSite(subject), record)
	if types.ClassOf(subject) == record || types.Doubtful(t) {
		return t
	}
	site := types.Substitution{Site: t}
	for i, param := range record.TypeParams {
		bound := param.Bound()
		if types.IsClass(bound, types.ObjectClass) || types.Doubtful(bound) {
			continue
		}
		w := wildcardOf(t.Args[i])
		if w == nil && !types.Mentions(bound, isTypeVariable) && !isTypeVariable(t.Args[i]) && types.Strict(t.Args[i], bound).No() {
			c.in.Errorf(at, "pattern.type.cannot.infer", "the type arguments of %s cannot be inferred: %s is not within the bound %s", record, t.Args[i], bound)
		} else if w != nil && narrows(param, w, &site) {
			c.in.Errorf(at, "instanceof.reifiable.not.safe", "whether %s is %s with %s within %s cannot be checked at run time", subject, record, param, site.Apply(bound))
		}
	}
	return t
}

// narrows reports whether the bound of a record's type parameter says more than the wildcard that stands for it.
func narrows(param *types.TypeVar, w *types.Wildcard, site *types.Substitution) bool {
	bound := param.Bound()
	if w.Bound == nil {
		return types.Mentions(bound, func(part types.Type) bool {
			other := site.Apply(part)
			return isTypeVariable(part) && part != param && !types.IsClass(other, types.ObjectClass) && (part == bound || wildcardOf(other) == nil)
		})
	}
	if types.MentionsVars(bound, []*types.TypeVar{param}) {
		return !isTypeVariable(w.Bound)
	}
	return !w.Super && !types.Mentions(bound, isTypeVariable) && types.Subtype(w.Bound, bound).No() && types.Subtype(bound, w.Bound).No()
}

// wildcardOf returns the wildcard that a type argument is or was captured from, or nil.
func wildcardOf(arg types.Type) *types.Wildcard {
	if v, ok := arg.(*types.TypeVar); ok {
		return v.Captured
	}
	w, _ := arg.(*types.Wildcard)
	return w
}

func isTypeVariable(t types.Type) bool {
	_, ok := t.(*types.TypeVar)
	return ok
}
