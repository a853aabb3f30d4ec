// Package java is the sema.Language for Java. It joins the layout of a project, its class paths, the parser and the
// checker, and makes each of them do only what a question needs.
//
// A file meets these phases, in this order. None calls a later one.
//
//	project        finds the file's module, with its sources, class path and options
//	syntax         parses its outline; a body is parsed when it is first needed
//	check/enter    makes a symbol for each of its classes, and fills those in on demand
//	check/attr     binds each name and types each expression, with check/lookup, check/infer and check/reach
//	check/rules    checks what decides no name and no type: modifiers, overriding, annotations, labels
//	check/reach    checks reachability, exceptions and exhaustiveness
//	check/flow     checks definite assignment, and finds the effectively final variables
//	check/lint     gives the warnings
//	check/assume   makes warnings of the errors that rest on an assumption
//	present        shows the results as values of package sema
//
// From check/attr on, each writes what it decides into the file's info.Info, and the later ones read it there.
package java

import (
	"github.com/ambit/ambit/internal/java/check/assume"
	"github.com/ambit/ambit/internal/java/check/flow"
	"github.com/ambit/ambit/internal/java/check/lint"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/check/rules"
	"github.com/ambit/ambit/internal/java/info"
)

// check runs the phases that follow attribution.
func check(in *info.Info, warnings lint.Settings) {
	rules.Check(in)
	reach.Check(in)
	flow.Check(in)
	lint.Check(in, warnings)
	assume.Soften(in)
}
