// Package diag holds diagnostics as values, for any language and any output format.
package diag

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/source"
)

// Severity tells whether a diagnostic makes the program invalid.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	// Info marks what is no finding, such as a name that could not be checked.
	Info
)

func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Info: "info"}[s]
}

// Diagnostic is one finding about a program.
type Diagnostic struct {
	// Location is what gets underlined. Its start gives the reported line and column.
	source.Location
	Severity Severity
	// Code names the rule. For Java it is javac's key, without "compiler.err." or "compiler.warn.".
	Code    string
	Message string
	Tags    Tags
	// Notes add related declarations, suggestions and reasons.
	Notes []Note
	// Fixes are alternative edits that would remove the diagnostic.
	Fixes []Fix
}

// Tags tell an editor to show the code of a diagnostic in a way of its own.
type Tags uint8

// The tags.
const (
	Unused     Tags = 1 << iota // faded out
	Deprecated                  // struck through
)

// Note is a remark under a diagnostic. Its location may be zero.
type Note struct {
	source.Location
	Message string
}

// Fix is a set of edits to the diagnostic's own file.
type Fix struct {
	Title string
	Edits []Edit
}

// Edit replaces a span by new text.
type Edit struct {
	source.Span
	Text string
}

// Note adds a remark and returns d.
func (d *Diagnostic) Note(at source.Location, message string) *Diagnostic {
	d.Notes = append(d.Notes, Note{Location: at, Message: message})
	return d
}

// Sort orders diagnostics by path and position, and keeps the order of those at one place.
func Sort(list []Diagnostic) {
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Start, b.Start))
	})
}

// HasErrors reports whether any of the diagnostics is an error.
func HasErrors(list []Diagnostic) bool {
	return slices.ContainsFunc(list, func(d Diagnostic) bool { return d.Severity == Error })
}
