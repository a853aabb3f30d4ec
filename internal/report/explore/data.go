package explore

import (
	"fmt"
	"path/filepath"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// data is an analysis as the script reads it. Its events are those of "trace --format json", with each scope and
// symbol written once and referred to by its number, from 1. Zero is none.
type data struct {
	Text     string            `json:"text"`
	Syntax   map[string][]span `json:"syntax"`
	Scopes   []*scope          `json:"scopes"`
	Symbols  []*symbol         `json:"symbols"`
	Names    []name            `json:"names"`
	Problems []problem         `json:"problems"`
	Events   []event           `json:"events"`
}

type scope struct {
	Kind string `json:"kind"`
	Name string `json:"name,omitzero"`
	// At is nil for a scope that is not part of the file's tree.
	At      *span `json:"at,omitzero"`
	Parent  int   `json:"parent,omitzero"`
	Supers  []int `json:"supers,omitempty"`
	Symbols []int `json:"symbols,omitempty"`
}

type symbol struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Type      string `json:"type,omitzero"`
	Signature string `json:"signature,omitzero"`
	// Owner is the ID of what holds a symbol that is not local.
	Owner string `json:"owner,omitzero"`
	// At is the declared name, if it is in this file. Otherwise Place tells where it is, if it has source.
	At    *span  `json:"at,omitzero"`
	Place string `json:"place,omitzero"`
}

type name struct {
	At       span `json:"at"`
	Symbol   int  `json:"symbol,omitzero"`
	Declares bool `json:"declares,omitzero"`
}

type problem struct {
	At       span     `json:"at"`
	Severity string   `json:"severity"`
	Code     string   `json:"code"`
	Message  string   `json:"message"`
	Notes    []string `json:"notes,omitempty"`
}

type event struct {
	Event      sema.EventKind   `json:"event"`
	At         *span            `json:"at,omitzero"`
	Name       string           `json:"name,omitzero"`
	Scope      int              `json:"scope,omitzero"`
	Symbol     int              `json:"symbol,omitzero"`
	Walked     []int            `json:"walked,omitempty"`
	Shadows    int              `json:"shadows,omitzero"`
	Overrides  int              `json:"overrides,omitzero"`
	Queue      string           `json:"queue,omitzero"`
	Stage      string           `json:"stage,omitzero"`
	Cause      string           `json:"cause,omitzero"`
	Candidates []candidate      `json:"candidates,omitempty"`
	Tables     []sema.TableStep `json:"tables,omitempty"`
}

type candidate struct {
	Symbol  int    `json:"symbol"`
	Verdict string `json:"verdict"`
}

// A symbolKey tells even two clashing declarations apart.
type symbolKey struct {
	sema.Key
	start source.Pos
}

type collector struct {
	data
	file    *source.File
	shown   shownText
	scopes  map[*sema.Scope]int
	symbols map[symbolKey]int
}

func newData(analysis *sema.Analysis, tokens []sema.Token, shown shownText) *data {
	file := analysis.File
	c := &collector{file: file, shown: shown, scopes: map[*sema.Scope]int{}, symbols: map[symbolKey]int{}}
	c.data = data{
		Text: c.shown.text, Syntax: c.shown.syntax(file, tokens),
		Symbols: []*symbol{}, Names: []name{}, Problems: []problem{}, Events: make([]event, 0, len(analysis.Trace)),
	}
	for _, s := range c.numberTree(nil, analysis.Scope) {
		c.fill(s)
	}
	for _, o := range analysis.Occurrences {
		if o.Usage&sema.Secondary == 0 {
			c.Names = append(c.Names, name{c.shown.span(o.Span), c.symbol(o.Symbol), o.Role == sema.Def})
		}
	}
	for _, at := range analysis.Unknown {
		c.Names = append(c.Names, name{At: c.shown.span(at)})
	}
	for _, d := range analysis.Diagnostics {
		c.Problems = append(c.Problems, c.problem(d))
	}
	for _, e := range analysis.Trace {
		c.Events = append(c.Events, c.event(e))
	}
	return &c.data
}

// numberTree numbers the file's scopes in the order in which they open, and appends them to all.
func (c *collector) numberTree(all []*sema.Scope, s *sema.Scope) []*sema.Scope {
	c.Scopes = append(c.Scopes, &scope{At: new(c.shown.span(s.Extent)), Parent: c.scopes[s.Parent]})
	c.scopes[s] = len(c.Scopes)
	all = append(all, s)
	for _, child := range s.Children {
		all = c.numberTree(all, child)
	}
	return all
}

func (c *collector) scope(s *sema.Scope) int {
	if s != nil && c.scopes[s] == 0 {
		c.Scopes = append(c.Scopes, &scope{})
		c.scopes[s] = len(c.Scopes)
		c.fill(s)
	}
	return c.scopes[s]
}

func (c *collector) fill(s *sema.Scope) {
	shown := c.Scopes[c.scopes[s]-1]
	shown.Kind, shown.Name = s.Kind, view.Safe(s.Name)
	for _, super := range s.Supers {
		shown.Supers = append(shown.Supers, c.scope(super))
	}
	for _, member := range s.Symbols {
		shown.Symbols = append(shown.Symbols, c.symbol(member))
	}
}

func (c *collector) symbol(s sema.Symbol) int {
	if s == nil {
		return 0
	}
	declared := s.Declaration()
	key := symbolKey{Key: sema.KeyOf(s)}
	if key.Path != "" {
		key.start = declared.Start
	}
	if number := c.symbols[key]; number != 0 {
		return number
	}
	shown := &symbol{Name: view.Safe(s.Name()), Kind: s.Kind().String(), Type: view.Safe(s.Type()), Signature: view.Safe(s.Signature())}
	if owner := s.Owner(); owner != nil && (s.Traits()|owner.Traits())&sema.Local == 0 {
		shown.Owner = view.Safe(owner.ID())
	}
	if key.Path == c.file.Path {
		shown.At = new(c.shown.span(declared.Span))
	} else if key.Path != "" {
		shown.Place = place(declared.Location)
	}
	c.Symbols = append(c.Symbols, shown)
	c.symbols[key] = len(c.Symbols)
	return len(c.Symbols)
}

// fileName leaves the folders out, since a page is made to be posted.
func fileName(file *source.File) string { return view.Safe(filepath.Base(file.Path)) }

func place(at source.Location) string {
	position := at.File.Position(at.Start)
	return fmt.Sprintf("%s:%d:%d", fileName(at.File), position.Line, position.Column)
}

func (c *collector) problem(d diag.Diagnostic) problem {
	p := problem{At: c.shown.span(d.Span), Severity: d.Severity.String(), Code: d.Code, Message: view.SafeLines(d.Message)}
	for _, note := range d.Notes {
		text := view.SafeLines(note.Message)
		if note.File != nil {
			text += " (" + place(note.Location) + ")"
		}
		p.Notes = append(p.Notes, text)
	}
	return p
}

func (c *collector) event(e sema.Event) event {
	shown := event{
		Event: e.Kind, Name: view.Safe(e.Name), Scope: c.scope(e.Scope), Symbol: c.symbol(e.Symbol),
		Shadows: c.symbol(e.Shadows), Overrides: c.symbol(e.Overrides),
		Queue: e.Queue, Stage: e.Stage, Cause: view.Safe(e.Cause), Tables: e.Tables,
	}
	if e.At != (source.Span{}) {
		shown.At = new(c.shown.span(e.At))
	}
	for _, walked := range e.Walked {
		shown.Walked = append(shown.Walked, c.scope(walked))
	}
	for _, one := range e.Candidates {
		shown.Candidates = append(shown.Candidates, candidate{c.symbol(one.Symbol), view.Safe(one.Verdict)})
	}
	return shown
}
