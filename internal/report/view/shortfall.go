package view

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
)

// Shortfall is what keeps a check from being a proof. The zero Shortfall is that of a complete check.
type Shortfall struct {
	// Failures say which parts of the job could not be done.
	Failures []string
	// Unknown counts the names that could not be checked, and Assumed those that rest on a convention.
	Unknown, Assumed int
	// Why tells what is missing, if either is more than zero.
	Why string
}

// ShortfallJSON appends a diagnostic without a place, unless the check was complete.
func (p Printer) ShortfallJSON(out []byte, s Shortfall) []byte {
	reasons := s.Failures
	if s.Why != "" {
		reasons = append(slices.Clip(reasons), s.Why)
	}
	if len(reasons) == 0 {
		return out
	}
	return appendJSON(out, struct {
		jsonDiagnostic
		Unknown int `json:"unknown"`
		Assumed int `json:"assumed,omitzero"`
	}{jsonDiagnostic{Severity: diag.Info.String(), Code: "incomplete", Message: strings.Join(reasons, "\n")}, s.Unknown, s.Assumed})
}
