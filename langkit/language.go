package langkit

import (
	"context"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Definition is a language, stage by stage. The functions are called for many files at once, so they must share no
// state. Each starts from the text of the log's File, and must return whatever that holds.
type Definition struct {
	// Name is the value of --lang, and Extension that of the source files, with the dot.
	Name, Extension string
	// Lex returns the tokens, without comments. A name has the kind "identifier", and a reserved word "keyword":
	// that is how a rename knows a valid name. The kinds "integer" and "string" are coloured too.
	Lex func(log *Log) []sema.Token
	// Parse returns the syntax tree as "ast" shows it.
	Parse func(log *Log) *sema.Node
	Check Check
}

// New returns the language that d defines. It panics if d lacks a stage.
func New(d Definition) sema.Language {
	if d.Lex == nil || d.Parse == nil || d.Check == nil {
		panic("langkit: the Definition of " + d.Name + " needs Lex, Parse and Check")
	}
	return &language{d}
}

type language struct{ definition Definition }

func (l *language) Name() string { return l.definition.Name }

func (l *language) Extension() string { return l.definition.Extension }

func (l *language) Tokens(file *source.File, _ sema.Options) ([]sema.Token, []diag.Diagnostic) {
	log := NewLog(file)
	return l.definition.Lex(log), log.Diagnostics()
}

func (l *language) Syntax(file *source.File, _ sema.Options) (*sema.Node, []diag.Diagnostic) {
	log := NewLog(file)
	return l.definition.Parse(log), log.Diagnostics()
}

func (l *language) Open(_ context.Context, request sema.Request) (sema.Program, error) {
	return Open(request, l.definition.Check)
}
