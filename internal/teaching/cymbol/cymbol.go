// Package cymbol checks and lowers Cymbol, Terence Parr's small C-like language, with structs and classes.
//
// Names live in a scope tree. A function, struct or class is both a symbol in the scope around it and a scope of
// its own, and a class's scope inherits from its superclass's.
//
// Functions and types are visible before their declarations, so the checker goes over the top level three times:
// to enter every name, to give each its type, and to check the initialisers and bodies. A global variable is
// entered with the rest, but a lookup from above the end of its declaration passes over it. Inside a block one
// pass is enough, since a local is entered only when the checker has come past it.
//
// An expression that is in error gets the unknown type, which is accepted everywhere, so one mistake gives one report.
//
// The course's own trace comes from a separate and simpler pass; see course.go.
package cymbol

import (
	"context"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/ir/vm"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Language is Cymbol's front end.
type Language struct{}

// Name implements sema.Language.
func (Language) Name() string { return "cymbol" }

// Extension implements sema.Language.
func (Language) Extension() string { return ".cymbol" }

// Tokens implements sema.Language.
func (Language) Tokens(file *source.File, _ sema.Options) ([]sema.Token, []diag.Diagnostic) {
	log := langkit.NewLog(file)
	lexer := syntax.NewLexer(log)
	var tokens []sema.Token
	for t := lexer.Next(); t.Kind != syntax.EOF; t = lexer.Next() {
		tokens = append(tokens, sema.Token{Span: t.Span, Kind: t.Kind.Class()})
	}
	return tokens, log.Diagnostics()
}

// Syntax implements sema.Language.
func (Language) Syntax(file *source.File, _ sema.Options) (*sema.Node, []diag.Diagnostic) {
	log := langkit.NewLog(file)
	return syntax.Parse(log).Display(), log.Diagnostics()
}

// Open implements sema.Language.
func (Language) Open(_ context.Context, request sema.Request) (sema.Program, error) {
	return langkit.Open(request, analyze)
}

func analyze(unit *langkit.Unit) func() sema.Executable {
	program := syntax.Parse(&unit.Log)
	if unit.Failed() {
		unit.Mute()
	}
	facts := check(unit, program)
	return func() sema.Executable { return vm.Executable{Program: lower(unit.File, program, facts)} }
}
