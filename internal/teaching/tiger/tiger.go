// Package tiger checks and lowers Tiger, the language of Appel's "Modern Compiler Implementation".
//
// The checker is one walk of the tree. It carries two environments, one for types and one for variables and
// functions, and each starts with the base environment's names. Entering a let, a function or a for loop opens a
// scope in both. Any of four symbol tables can hold them; see table.go.
//
// A group of types or functions may be recursive, so it is read twice: first the headers, to get all its names into
// the environment, and then the bodies. A variable is entered only after its initialiser has been checked.
//
// An expression that is in error gets the unknown type, which fits everywhere, so one mistake gives one report.
//
// On the way the checker notes the symbol of each name, and which variables escape into nested functions.
// That is all that lowering needs.
package tiger

import (
	"context"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/tiger/syntax"
	"github.com/ambit/ambit/ir/vm"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Language is Tiger's front end.
type Language struct{}

// Name implements sema.Language.
func (Language) Name() string { return "tiger" }

// Extension implements sema.Language.
func (Language) Extension() string { return ".tig" }

// Tables implements sema.TableChoice.
func (Language) Tables() []string { return []string{"undo", "bst", "tree", "hash"} }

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
