package view

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Diff appends a unified diff for a person to read. Escaping may keep it from being applied.
func (p Printer) Diff(out []byte, diff string) []byte {
	styles := map[byte]style{'+': {color.FgGreen}, '-': {color.FgRed}, '@': noteStyle, 'd': strong}
	for line := range strings.Lines(diff) {
		text := SafeLines(strings.TrimRight(line, "\r\n"))
		if s := styles[line[0]]; s != nil {
			text = p.paint(s, text)
		}
		out = append(append(out, text...), '\n')
	}
	return out
}

// maxRemarks is how many remarks of one kind are shown as text.
const maxRemarks = 20

// Remarks appends a change's notes, its doubts or the reasons for refusing it, each with the word for its kind.
func (p Printer) Remarks(out []byte, kind string, list []diag.Note) []byte {
	for _, remark := range list[:min(len(list), maxRemarks)] {
		if remark.File != nil {
			out = fmt.Appendf(out, "%s ", p.paint(strong, p.Place(remark.Location)+":"))
		}
		out = fmt.Appendf(out, "%s %s\n", p.paint(noteStyle, kind+":"), Safe(remark.Message))
		if remark.File != nil && remark.End > remark.Start && kind != "note" {
			out = p.excerpt(out, remark.Location, noteStyle)
		}
	}
	if len(list) > maxRemarks {
		out = fmt.Appendf(out, "%s and %d more, which --format json lists\n", p.paint(noteStyle, kind+":"), len(list)-maxRemarks)
	}
	return out
}

type jsonEdit struct {
	jsonRange
	Text string `json:"text"`
}

func editsOf(file *source.File, edits []diag.Edit) []jsonEdit {
	return each(edits, func(e diag.Edit) jsonEdit { return jsonEdit{rangeOf(file, e.Span), e.Text} })
}

type jsonFix struct {
	Title string     `json:"title"`
	Edits []jsonEdit `json:"edits"`
}

func fixesOf(d diag.Diagnostic) []jsonFix {
	return each(d.Fixes, func(fix diag.Fix) jsonFix { return jsonFix{fix.Title, editsOf(d.File, fix.Edits)} })
}

// ChangeJSON appends one object for each file, doubt and note.
func (p Printer) ChangeJSON(out []byte, change sema.Change) []byte {
	for _, f := range change.Files {
		row := struct {
			Kind    string     `json:"kind"`
			Path    string     `json:"path,omitzero"`
			NewPath string     `json:"newPath,omitzero"`
			Edits   []jsonEdit `json:"edits"`
		}{Kind: "file", Edits: editsOf(f.Before(), f.Edits)}
		if f.File != nil {
			row.Path = p.Path(f.File.Path)
		}
		if f.NewPath != "" {
			row.NewPath = p.Path(f.NewPath)
		}
		out = appendJSON(out, row)
	}
	return p.RemarksJSON(p.RemarksJSON(out, "doubt", change.Doubts), "note", change.Notes)
}

// RemarksJSON is Remarks with one object for each.
func (p Printer) RemarksJSON(out []byte, kind string, list []diag.Note) []byte {
	for _, remark := range list {
		out = appendJSON(out, struct {
			Kind string `json:"kind"`
			jsonNote
		}{kind, jsonNote{p.locationOf(remark.Location), remark.Message}})
	}
	return out
}
