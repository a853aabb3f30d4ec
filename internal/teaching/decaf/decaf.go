// Package decaf is the front end for Decaf, the language of Tsinghua University's 2019 compiler course.
//
// Its stages are the packages syntax, check and lower. This one joins them, and prints what the course prints.
package decaf

import (
	"context"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/decaf/check"
	"github.com/ambit/ambit/internal/teaching/decaf/lower"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/ir/vm"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Language is Decaf as a sema.Language.
type Language struct{}

// Name implements sema.Language.
func (Language) Name() string { return "decaf" }

// Extension implements sema.Language.
func (Language) Extension() string { return ".decaf" }

// Parsers implements sema.ParserChoice.
func (Language) Parsers() []string { return []string{string(syntax.LALR), string(syntax.LL1)} }

// Grammar implements sema.Grammarian.
func (Language) Grammar() []sema.Nonterminal { return syntax.Grammar() }

// Open implements sema.Language.
func (Language) Open(_ context.Context, request sema.Request) (sema.Program, error) {
	return langkit.Open(request, analyze)
}

// analyze is the whole compiler.
func analyze(unit *langkit.Unit) func() sema.Executable {
	tree := syntax.Parse(&unit.Log, syntax.Parser(unit.Options.Parser))
	info := check.Check(unit, tree)
	return func() sema.Executable { return vm.Executable{Program: lower.Lower(&unit.Log, info)} }
}

// Tokens implements sema.Language.
func (Language) Tokens(file *source.File, options sema.Options) ([]sema.Token, []diag.Diagnostic) {
	log := langkit.NewLog(file)
	var tokens []sema.Token
	for _, t := range syntax.Tokens(log) {
		tokens = append(tokens, sema.Token{
			Span: t.Span, Kind: t.Kind.Class(), Code: int32(t.Kind), ParserCode: syntax.Parser(options.Parser).Code(t.Kind),
		})
	}
	return tokens, log.Diagnostics()
}

// Syntax implements sema.Language.
func (Language) Syntax(file *source.File, options sema.Options) (*sema.Node, []diag.Diagnostic) {
	log := langkit.NewLog(file)
	return draw(syntax.Parse(log, syntax.Parser(options.Parser))).Node, log.Diagnostics()
}

func draw(n syntax.Node) langkit.Picture {
	kind, parts := syntax.Outline(n)
	picture := langkit.Draw(kind, "", n.Where().Span)
	for _, part := range parts {
		switch value := part.Value.(type) {
		case syntax.Node:
			picture.With(part.Role, draw(value))
		case []syntax.Node:
			langkit.WithEach(picture, part.Role, value, draw)
		case string:
			if part.Role == "extends" {
				value = "extends " + value
			}
			if picture.Text != "" {
				picture.Text += " "
			}
			picture.Text += value
		}
	}
	return picture
}
