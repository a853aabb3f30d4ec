package langtest

import (
	"strings"
	"testing"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Program is one file, opened. Its methods fail the test if a job cannot be done.
type Program struct {
	sema.Program
	File *source.File
	t    testing.TB
}

// Open opens a program that is saved as the given bytes.
func Open(t testing.TB, language sema.Language, options sema.Options, saved string) Program {
	file, err := source.Decode("/test"+language.Extension(), []byte(saved), nil)
	must(t, err)
	program, err := language.Open(t.Context(), sema.Request{
		Options: options, Files: []string{file.Path}, Overlay: map[string]*source.File{file.Path: file},
	})
	must(t, err)
	return Program{program, file, t}
}

// Analyze analyses the file.
func (p Program) Analyze(want sema.Want) *sema.Analysis {
	analysis, err := p.Program.Analyze(p.t.Context(), p.File.Path, want)
	must(p.t, err)
	return analysis
}

// Codes returns the codes of the file's errors, with a space between them.
func (p Program) Codes() string {
	var codes []string
	for _, d := range p.Analyze(0).Diagnostics {
		codes = append(codes, d.Code)
	}
	return strings.Join(codes, " ")
}

// Compile lowers the file, which must have no error.
func (p Program) Compile() sema.Executable {
	executable, diagnostics, err := p.Program.(sema.Compiler).Compile(p.t.Context(), p.File.Path)
	must(p.t, err)
	if executable == nil {
		p.t.Fatalf("%v: %s", p.File.Position(diagnostics[0].Start), diagnostics[0].Message)
	}
	return executable
}

// Run runs the file, which must have no error.
func (p Program) Run(input string) (output string, outcome sema.Outcome) {
	var out strings.Builder
	outcome, err := p.Compile().Run(p.t.Context(), strings.NewReader(input), &out)
	must(p.t, err)
	return out.String(), outcome
}

// Symbol returns the one symbol that a query finds.
func (p Program) Symbol(query string) sema.Symbol {
	found, err := p.Find(p.t.Context(), query)
	if err != nil || len(found) != 1 {
		p.t.Fatalf("%q finds %d symbols (error %v)", query, len(found), err)
	}
	return found[0]
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
