// Package engine answers the playground's questions about one program. In the browser it runs as WebAssembly, in a
// worker; web/engine.js is the other side.
package engine

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/explore"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Limits that keep a browser's tab responsive: bytes that a program prints and keeps, and rows of tokens or nodes.
const (
	maxOutput = 256 << 10
	maxMemory = 128 << 20
	maxRows   = 5000
)

// folder is where the program is said to be. Nothing is on disk.
const folder = "/playground"

// Request is a program, and what is asked about it.
type Request struct {
	// Want is "analysis", "tokens", "tree", "layout", "code" or "run".
	Want                          string
	Language, Parser, Table, Text string
	// Input is the standard input of a run.
	Input string
}

// Answer has the fields that go with the request.
type Answer struct {
	// File is the name that the program has as a file.
	File string `json:"file,omitzero"`
	Data any    `json:"data,omitzero"`
	Rows []Row  `json:"rows,omitempty"`
	Text string `json:"text,omitzero"`
	// Note tells why the answer is missing or cut short, or how a run ended.
	Note   string `json:"note,omitzero"`
	Failed bool   `json:"failed,omitzero"`
}

// Row is a token, or a node of the syntax tree.
type Row struct {
	At    [2]int32 `json:"at"`
	Depth int      `json:"depth,omitzero"`
	// Cells are a token's place, kind, codes and text, or a node's role, kind, text and type.
	Cells [4]string `json:"cells"`
}

// Ask answers a request. A run writes to output as it goes.
func Ask(ctx context.Context, request Request, output io.Writer) Answer {
	p, err := open(ctx, request)
	var answer Answer
	switch {
	case err != nil:
	case request.Want == "analysis":
		answer, err = p.analysis(ctx)
	case request.Want == "tokens":
		answer = p.tokens()
	case request.Want == "tree":
		answer, err = p.tree(ctx)
	default:
		answer, err = p.compiled(ctx, request, output)
	}
	if err != nil {
		return Answer{Note: view.SafeLines(err.Error()), Failed: true}
	}
	return answer
}

type program struct {
	*ambit.Workspace
	language sema.Language
	options  sema.Options
	file     *source.File
}

func open(ctx context.Context, request Request) (*program, error) {
	language, err := ambit.LanguageNamed(request.Language)
	if err != nil {
		return nil, err
	}
	p := &program{language: language, options: sema.Options{JDK: "none", Workers: 1, Parser: request.Parser, Table: request.Table}}
	name := "program"
	if language.Name() == "java" {
		name = publicClass(language, request.Text)
	}
	path := folder + "/" + name + language.Extension()
	p.Workspace, err = ambit.Open(ctx, []string{path}, ambit.Options{Options: p.options, Overlay: map[string]string{path: request.Text}})
	if err == nil {
		p.file, err = p.Source(path)
	}
	return p, err
}

// publicClass returns the name that the file of a Java text must have (JLS 7.6).
func publicClass(java sema.Language, text string) string {
	file := source.New("Main.java", text)
	tokens, _ := java.Tokens(file, sema.Options{})
	depth, public := 0, false
	for i, token := range tokens {
		switch file.Slice(token.Span) {
		case "{", "(":
			depth++
		case "}", ")":
			depth--
		case "public":
			public = public || depth == 0
		case "class", "interface", "enum", "record":
			if depth == 0 && public && i+1 < len(tokens) && tokens[i+1].Kind == "identifier" {
				return file.Slice(tokens[i+1].Span)
			}
		}
	}
	return "Main"
}

func (p *program) analysis(ctx context.Context) (Answer, error) {
	analysis, err := p.Analyze(ctx, p.file.Path, sema.WantTrace|sema.WantScopes|sema.WantOccurrences)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{File: strings.TrimPrefix(p.file.Path, folder+"/")}
	if shown := *analysis; len(shown.Trace) > explore.MaxSteps {
		answer.Note = fmt.Sprintf("The timeline is left out: it holds up to %d steps.", explore.MaxSteps)
		shown.Trace, analysis = nil, &shown
	}
	tokens, _ := p.language.Tokens(p.file, p.options)
	answer.Data = explore.Data(analysis, tokens)
	return answer, nil
}

// add appends a row, and reports whether there was room.
func (a *Answer) add(row Row) bool {
	if len(a.Rows) == maxRows {
		a.Note = fmt.Sprintf("Only the first %d are shown.", maxRows)
		return false
	}
	for i, cell := range row.Cells {
		row.Cells[i] = view.Safe(cell)
	}
	a.Rows = append(a.Rows, row)
	return true
}

func (p *program) tokens() (answer Answer) {
	tokens, _ := p.language.Tokens(p.file, p.options)
	place := explore.Spans(p.file)
	for _, token := range tokens {
		at, codes := p.file.Position(token.Start), ""
		if token.Code != 0 {
			codes = fmt.Sprintf("%d → %d", token.Code, token.ParserCode)
		}
		if !answer.add(Row{At: place(token.Span), Cells: [4]string{fmt.Sprintf("%d:%d", at.Line, at.Column), token.Kind, codes, p.file.Slice(token.Span)}}) {
			break
		}
	}
	return answer
}

func (p *program) tree(ctx context.Context) (answer Answer, err error) {
	root, _ := p.language.Syntax(p.file, p.options)
	if err := p.Annotate(ctx, p.file.Path, root); err != nil {
		return answer, err
	}
	place := explore.Spans(p.file)
	var visit func(n *sema.Node, depth int)
	visit = func(n *sema.Node, depth int) {
		if n != nil && answer.add(Row{place(n.Span), depth, [4]string{n.Role, n.Kind, n.Text, n.Type}}) {
			for _, child := range n.Children {
				visit(child, depth+1)
			}
		}
	}
	visit(root, 0)
	return answer, nil
}

func (p *program) compiled(ctx context.Context, request Request, output io.Writer) (Answer, error) {
	compiler, ok := p.Programs()[0].(sema.Compiler)
	if !ok {
		return Answer{}, fmt.Errorf("ambit checks %s, but does not compile it", p.language.Name())
	}
	printer := view.Printer{Dir: folder}
	executable, diagnostics, err := compiler.Compile(ctx, p.file.Path)
	if executable == nil {
		return Answer{Note: string(printer.Diagnostics(nil, diagnostics)), Failed: true}, err
	}
	var text strings.Builder
	switch request.Want {
	case "layout":
		err = executable.WriteLayout(&text)
	case "code":
		err = executable.WriteCode(&text)
	default:
		return run(ctx, executable, request.Input, output, printer)
	}
	return Answer{Text: view.SafeLines(text.String())}, err
}

func run(ctx context.Context, executable sema.Executable, input string, output io.Writer, printer view.Printer) (Answer, error) {
	if limiter, ok := executable.(sema.Limiter); ok {
		executable = limiter.Limit(sema.Limits{Memory: maxMemory})
	}
	outcome, err := executable.Run(ctx, strings.NewReader(input), &cappedWriter{output, maxOutput})
	if outcome.Fault != nil {
		return Answer{Note: string(printer.Diagnostics(nil, []diag.Diagnostic{*outcome.Fault})), Failed: true}, nil
	}
	return Answer{Note: fmt.Sprintf("The program ended with status %d.", outcome.Status)}, err
}

type cappedWriter struct {
	to   io.Writer
	room int
}

func (w *cappedWriter) Write(text []byte) (int, error) {
	n, err := w.to.Write(text[:min(len(text), w.room)])
	if w.room -= n; err == nil && n < len(text) {
		err = fmt.Errorf("stopped, since the program printed more than %d KiB", maxOutput>>10)
	}
	return n, err
}
