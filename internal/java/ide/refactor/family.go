package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// sameMethod also tells apart the methods of libraries, and the generated ones that share a place.
func sameMethod(a, b *types.Method) bool {
	return a.Name == b.Name && declarationOf(a) == declarationOf(b) && len(a.Params) == len(b.Params) &&
		(a.File != nil || present.Symbol(a).ID() == present.Symbol(b).ID())
}

func overrides(m, other *types.Method) bool {
	return slices.ContainsFunc(m.Overridden(), func(o *types.Method) bool { return sameMethod(o, other) })
}

// familyOf returns m and all the methods that overriding links it to, given the files that may mention it.
func (w *work) familyOf(m *types.Method, users []*file) ([]*types.Method, error) {
	family := []*types.Method{m}
	if m.Is(types.Static|types.Private) || m.IsConstructor() {
		return family, nil
	}
	ties, err := w.program.Ties(w.ctx, present.Symbol(m))
	var links [][2]*types.Method
	for _, tie := range ties {
		a, aIsMethod := present.Unwrap(tie[0]).(*types.Method)
		if b, ok := present.Unwrap(tie[1]).(*types.Method); ok && aIsMethod {
			links = append(links, [2]*types.Method{a, b})
		}
	}
	for _, f := range users {
		for _, c := range f.Classes {
			for _, own := range c.Named(m.Name) {
				for _, overridden := range own.Overridden() {
					links = append(links, [2]*types.Method{own, overridden})
				}
			}
		}
	}
	for i := 0; i < len(family); i++ {
		for _, link := range links {
			for side, end := range link {
				if other := link[1-side]; sameMethod(end, family[i]) && !isAmong(other, family) {
					family = append(family, other)
				}
			}
		}
	}
	return family, err
}

func isAmong(s types.Symbol, family []*types.Method) bool {
	m, ok := s.(*types.Method)
	return ok && m != nil && slices.ContainsFunc(family, func(other *types.Method) bool { return sameMethod(m, other) })
}

// addDependents adds the doubts about what may reach some methods from outside the code that is bound.
func (w *work) addDependents(methods ...*types.Method) error {
	found, err := w.program.Dependents(w.ctx, present.Symbols(methods))
	w.change.Doubts = append(w.change.Doubts, found.Doubts...)
	return err
}

func (f *file) doubtNamesakes(m *types.Method) {
	name := present.Symbol(m).Name()
	for _, span := range f.Unknown {
		if f.File.Source.Slice(span) == name {
			f.work.change.Doubts = append(f.work.change.Doubts, diag.Note{
				Location: source.Location{File: f.File.Source, Span: span}, Message: "the meaning of " + name + " is unknown, so it may be a use",
			})
		}
	}
	for _, o := range f.Occurrences() {
		if o.Usage&sema.Assumed != 0 && o.Symbol.Name() == name {
			f.work.change.Doubts = append(f.work.change.Doubts, diag.Note{
				Location: source.Location{File: f.File.Source, Span: o.Span}, Message: "the meaning of " + name + " is only assumed",
			})
		}
	}
}

// mayBeFramework reports whether an annotation may make a framework call or wrap a method. The platform's, those that do
// not last until run time and those about null do not.
func (f *file) mayBeFramework(a *syntax.Annotation) bool {
	c, ok := f.Referent(a.Type).(*types.Class)
	return !strings.Contains(strings.ToLower(syntax.Dotted(a.Type)), "null") &&
		(!ok || strings.HasPrefix(c.BinaryName, "lombok.") || c.Package.Path != "java.lang" && c.Meta().Retention == "RUNTIME")
}

func (f *file) doubtAnnotations(decl *syntax.MethodDecl, why string) {
	if i := slices.IndexFunc(decl.Annotations, f.mayBeFramework); i >= 0 {
		f.doubt(decl.Annotations[i], "this annotation %s", why)
	}
}
