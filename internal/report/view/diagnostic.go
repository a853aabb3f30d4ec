package view

import (
	"fmt"

	"github.com/ambit/ambit/diag"
)

// Diagnostics appends each diagnostic with its source line and its notes.
func (p Printer) Diagnostics(out []byte, list []diag.Diagnostic) []byte {
	for _, d := range list {
		severity := [...]style{diag.Error: errorStyle, diag.Warning: warningStyle, diag.Info: noteStyle}[d.Severity]
		if d.File != nil {
			out = fmt.Appendf(out, "%s ", p.paint(strong, p.Place(d.Location)+":"))
		}
		out = fmt.Appendf(out, "%s %s", p.paint(severity, d.Severity.String()+":"), p.paint(strong, Safe(d.Message)))
		if d.Code != "" {
			out = fmt.Appendf(out, " %s", p.paint(faint, "["+d.Code+"]"))
		}
		out = append(out, '\n')
		if d.File != nil {
			out = p.excerpt(out, d.Location, severity)
		}
		for _, note := range d.Notes {
			if note.File == nil {
				out = fmt.Appendf(out, "  %s %s\n", p.paint(noteStyle, "note:"), Safe(note.Message))
				continue
			}
			out = fmt.Appendf(out, "  %s: %s %s\n", p.Place(note.Location), p.paint(noteStyle, "note:"), Safe(note.Message))
			out = p.excerpt(out, note.Location, noteStyle)
		}
	}
	return out
}

type jsonDiagnostic struct {
	jsonLocation
	Severity string     `json:"severity"`
	Code     string     `json:"code"`
	Message  string     `json:"message"`
	Notes    []jsonNote `json:"notes,omitempty"`
	Fixes    []jsonFix  `json:"fixes,omitempty"`
}

type jsonNote struct {
	jsonLocation
	Message string `json:"message"`
}

// DiagnosticsJSON appends one object per line.
func (p Printer) DiagnosticsJSON(out []byte, list []diag.Diagnostic) []byte {
	for _, d := range list {
		notes := each(d.Notes, func(note diag.Note) jsonNote { return jsonNote{p.locationOf(note.Location), note.Message} })
		out = appendJSON(out, jsonDiagnostic{p.locationOf(d.Location), d.Severity.String(), d.Code, d.Message, notes, fixesOf(d)})
	}
	return out
}
