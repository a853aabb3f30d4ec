package java

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// impliedBy returns a test for the texts that may call s without naming it, or nil if none can. Like the searches
// for words it errs towards yes. See info.ImpliedCall for the kinds of call.
func impliedBy(s sema.Symbol) func(text string) bool {
	m, ok := present.Unwrap(s).(*types.Method)
	if !ok || m.Owner == nil {
		return nil
	}
	var words []string
	switch name := m.Name.String(); {
	case m.IsConstructor() && m.Owner.BinaryName == "java.lang.Record":
		words = []string{"record"} // any other class is named by its subclasses
	case name == "toString":
		return func(text string) bool { return strings.Contains(text, "+") || strings.Contains(text, `\u`) }
	case name == "close":
		words = []string{"try", "Cleanup"}
	case name == "iterator" || name == "hasNext" || name == "next":
		words = []string{"for"}
	}
	// An accessor may be in the family of any method that an interface declares.
	deconstructs := len(m.Params) == 0 && !m.Is(types.Static) && !m.IsConstructor() &&
		(m.Owner.Is(types.Interface|types.Record) || len(m.Overridden()) > 0)
	if words == nil && !deconstructs {
		return nil
	}
	return func(text string) bool { return mentionsAny(text, words) || deconstructs && hasRecordPattern(text) }
}

// mayBeImplicitSuper reports whether s is a constructor that "super()" can mean.
func mayBeImplicitSuper(s sema.Symbol) bool {
	m, ok := present.Unwrap(s).(*types.Method)
	return ok && m.IsConstructor() && (len(m.Params) == 0 || len(m.Params) == 1 && m.Is(types.Varargs))
}

// hasRecordPattern reports whether a text may have a record pattern: "instanceof" or "case", a type, and then "(".
func hasRecordPattern(text string) bool {
	opensComponents := func(_, after string) bool {
		end := strings.IndexAny(after, `(/\@):;={"'|&-`)
		return end >= 0 && strings.IndexByte(`(/\@`, after[end]) >= 0
	}
	return slices.ContainsFunc([]string{"instanceof", "case"}, func(keyword string) bool {
		return hasWord(text, keyword, opensComponents) || hasEscapedWord(text, keyword)
	})
}
