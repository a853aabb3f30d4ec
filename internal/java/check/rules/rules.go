// Package rules finds the compile-time errors that decide no name and no type: those of modifiers, supertypes,
// overriding, annotations, enums, records, sealed classes, switch labels, imports and modules.
//
// It walks a file once, after attribution. It runs on code with other errors too, and says nothing where an answer
// hangs on something unknown.
package rules

import (
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Check reports the errors of a file that has been attributed.
func Check(u *info.Info) {
	c := &checker{Info: u, troubles: u.Troubles()}
	c.file()
	c.inheritanceCycles()
	for _, decl := range u.File.Classes {
		c.classDecl(decl)
	}
}

type checker struct {
	*info.Info
	troubles *info.Troubles

	class *types.Class
	body
	// scopesUnchecked is set in the types where javac lets an annotation on a mere qualifier pass.
	scopesUnchecked bool
	// inArguments is set inside type arguments.
	inArguments bool
	// mayBeLeftOut is set in code that may never reach the class file: under a constant condition, or in an annotation.
	mayBeLeftOut bool
	// namesakes is scratch space for the methods that share a name.
	namesakes []member
	// permissions pairs each sealed class of the file that has many subclasses with each of those.
	permissions map[[2]*types.Class]bool
	// faulted holds the nodes that have an error from this walk.
	faulted map[syntax.Node]bool
	// saidOnce holds the features that have been reported as too new.
	saidOnce []string
}

// A body tells what the code being walked belongs to.
type body struct {
	// initializesEnum is set in a constructor or instance initializer of an enum class.
	initializesEnum bool
	// construction is the zero value outside a constructor, and in a lambda.
	construction construction
}

// The releases in which rules changed.
const (
	privateSafeVarargsRelease = 9
	staticInInnerRelease      = 16
)

// javac's keys for a feature that the release lacks.
const (
	featureTooNew  = "feature.not.supported.in.source"
	featuresTooNew = "feature.not.supported.in.source.plural"
)

// Errorf reports the first rule that a node breaks. One mistake in a declaration often breaks several, as against each
// of its supertypes, and javac too says only one thing of it.
func (c *checker) Errorf(n syntax.Node, code, format string, args ...any) *diag.Diagnostic {
	if c.faulted[n] {
		return new(diag.Diagnostic)
	}
	if c.faulted == nil {
		c.faulted = map[syntax.Node]bool{}
	}
	c.faulted[n] = true
	return c.Info.Errorf(n, code, format, args...)
}

// require reports, once in a file, a use of a feature that came after the release.
func (c *checker) require(feature syntax.Feature, at syntax.Node, code, use string) {
	if !c.File.Has(feature) && !slices.Contains(c.saidOnce, use) {
		c.saidOnce = append(c.saidOnce, use)
		c.Errorf(at, code, "%s needs %s", use, c.File.Needs(feature))
	}
}

// troubled reports whether an earlier phase has found an error or an unknown name within n.
func (c *checker) troubled(n syntax.Node) bool { return c.troubles.Within(n.Span()) }

// classNamed returns the class that a written type means, or nil.
func (c *checker) classNamed(e syntax.Expr) *types.Class {
	class, _ := c.Referent(e).(*types.Class)
	return class
}

// related adds a note that points at a declaration, if that is in source.
func related(d *diag.Diagnostic, s types.Symbol, message string) {
	if at := s.Base().Location(); at.File != nil {
		d.Note(at, message)
	}
}

// describe names a class for a message, as in "interface Map.Entry".
func describe(class *types.Class) string {
	switch {
	case class.Is(types.Anonymous):
		return "this anonymous class"
	case class.Name == 0:
		return "this intersection"
	}
	return class.KindName() + " " + class.String()
}

// qualified names a method with its class, as in "List<E>.add(E)".
func qualified(m *types.Method) string { return m.Qualified() }

// parameterless returns the method of that name and no parameters that a class itself declares, or nil.
func parameterless(class *types.Class, name names.Name) *types.Method {
	for _, m := range class.Named(name) {
		if len(m.Params) == 0 {
			return m
		}
	}
	return nil
}
