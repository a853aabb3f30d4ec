package view

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Trace appends a line for each event, indented by the number of open scopes.
func (p Printer) Trace(out []byte, analysis *sema.Analysis) []byte {
	depth, tables := 0, tableStories{}
	for _, event := range analysis.Trace {
		if event.Kind == sema.CloseScope {
			depth = max(depth-1, 0)
		}
		place := ""
		if event.At != (source.Span{}) {
			place = lineColumn(analysis.File, event.At.Start)
		}
		out = indent(append(out, p.paint(faint, fmt.Sprintf("%-8s ", place))...), depth)
		out = fmt.Appendf(out, "%s %s\n", p.paint(strong, string(event.Kind)), p.eventText(analysis.File, event))
		for _, candidate := range event.Candidates {
			out = indent(fmt.Appendf(out, "%9s", ""), depth+1)
			out = fmt.Appendf(out, "%s: %s\n", signature(candidate.Symbol), Safe(candidate.Verdict))
		}
		for _, line := range tables.tell(event) {
			out = indent(fmt.Appendf(out, "%9s", ""), depth+1)
			out = fmt.Appendf(out, "%s\n", p.paint(faint, line))
		}
		if event.Kind == sema.OpenScope {
			depth++
		}
	}
	return out
}

func (p Printer) eventText(file *source.File, event sema.Event) string {
	located := func(s sema.Symbol) string {
		if s == nil {
			return "not found"
		}
		if at := s.Declaration(); at.File != nil {
			return describe(s) + " (" + p.placeFrom(file, at.Location) + ")"
		}
		return describe(s)
	}
	text := Safe(event.Name)
	switch event.Kind {
	case sema.OpenScope, sema.CloseScope:
		if event.Scope != nil {
			text = scopeTitle(event.Scope)
		}
	case sema.Define:
		if event.Symbol != nil {
			text = describe(event.Symbol)
		}
		if event.Shadows != nil {
			text += ", hiding " + located(event.Shadows)
		}
		if event.Overrides != nil {
			text += ", overriding " + located(event.Overrides)
		}
	case sema.Lookup, sema.Overload:
		// One table for all the open scopes does not search them in turn.
		if len(event.Walked) > 0 && len(event.Tables) == 0 {
			text += " in " + strings.Join(each(event.Walked, scopeName), ", ")
		}
		text += " -> " + located(event.Symbol)
	case sema.Complete, sema.Enqueue, sema.Dequeue:
		if event.Symbol != nil {
			text = Safe(event.Symbol.ID())
		}
		text += map[sema.EventKind]string{sema.Complete: ": ", sema.Enqueue: " on ", sema.Dequeue: " from "}[event.Kind] + event.Stage + event.Queue
		if event.Cause != "" {
			text += " (" + Safe(event.Cause) + ")"
		}
	}
	return text
}

type jsonEvent struct {
	Event sema.EventKind `json:"event"`
	jsonRange
	Name       string           `json:"name,omitzero"`
	Scope      *jsonScopeRef    `json:"scope,omitzero"`
	Symbol     *jsonSymbol      `json:"symbol,omitzero"`
	Walked     []*jsonScopeRef  `json:"walked,omitempty"`
	Shadows    *jsonSymbol      `json:"shadows,omitzero"`
	Overrides  *jsonSymbol      `json:"overrides,omitzero"`
	Queue      string           `json:"queue,omitzero"`
	Stage      string           `json:"stage,omitzero"`
	Cause      string           `json:"cause,omitzero"`
	Candidates []jsonCandidate  `json:"candidates,omitempty"`
	Tables     []sema.TableStep `json:"tables,omitempty"`
}

type jsonCandidate struct {
	*jsonSymbol
	Verdict string `json:"verdict"`
}

// TraceJSON appends one object per event and line. Scopes have the IDs that ScopesJSON gives them.
func (p Printer) TraceJSON(out []byte, analysis *sema.Analysis) []byte {
	numbers := numberScopes(analysis.Scope)
	for _, event := range analysis.Trace {
		line := jsonEvent{
			Event:      event.Kind,
			Name:       event.Name,
			Scope:      numbers.ref(event.Scope),
			Symbol:     p.symbolOf(event.Symbol),
			Walked:     each(event.Walked, numbers.ref),
			Shadows:    p.symbolOf(event.Shadows),
			Overrides:  p.symbolOf(event.Overrides),
			Queue:      event.Queue,
			Stage:      event.Stage,
			Cause:      event.Cause,
			Candidates: each(event.Candidates, func(c sema.Candidate) jsonCandidate { return jsonCandidate{p.symbolOf(c.Symbol), c.Verdict} }),
			Tables:     event.Tables,
		}
		if event.At != (source.Span{}) {
			line.jsonRange = rangeOf(analysis.File, event.At)
		}
		out = appendJSON(out, line)
	}
	return out
}
