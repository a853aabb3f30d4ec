package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
)

// maxDiagnostics is the most that are sent for one file.
const maxDiagnostics = 1000

var tags = map[diag.Tags]protocol.DiagnosticTag{diag.Unused: protocol.DiagnosticTagUnnecessary, diag.Deprecated: protocol.DiagnosticTagDeprecated}

// pullDiagnostics answers a client that asks for those of a file.
func (v *snapshot) pullDiagnostics(ctx context.Context, params *protocol.DocumentDiagnosticParams) (*protocol.FullDocumentDiagnosticReport, error) {
	report := &protocol.FullDocumentDiagnosticReport{Kind: "full", Items: []protocol.Diagnostic{}}
	if v.isLibrary(pathOf(params.TextDocument.URI)) {
		return report, nil
	}
	_, analysis, err := v.analysis(ctx, params.TextDocument)
	if errors.Is(err, ambit.ErrNoMatch) {
		return report, nil
	} else if err != nil {
		return nil, err
	}
	report.Items = v.diagnostics(analysis.Diagnostics)
	return report, nil
}

func (v *snapshot) diagnostics(found []diag.Diagnostic) []protocol.Diagnostic {
	if len(found) > maxDiagnostics {
		found = slices.SortedStableFunc(slices.Values(found), func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })[:maxDiagnostics]
	}
	list := []protocol.Diagnostic{}
	for _, d := range found {
		list = append(list, v.diagnostic(d))
	}
	return list
}

func (v *snapshot) diagnostic(d diag.Diagnostic) protocol.Diagnostic {
	out := protocol.Diagnostic{
		Range: v.mapper(d.File).rangeOf(d.Span), Severity: protocol.DiagnosticSeverityError,
		Code: protocol.String(d.Code), Source: protocol.NewOptional("ambit"),
	}
	switch d.Severity {
	case diag.Warning:
		out.Severity = protocol.DiagnosticSeverityWarning
	case diag.Info:
		out.Severity = protocol.DiagnosticSeverityHint
	}
	if tag, ok := tags[d.Tags]; ok && slices.Contains(v.client.diagnosticTags, tag) {
		out.Tags = protocol.NewDiagnosticTags(tag)
	}
	message := d.Message
	for _, note := range d.Notes {
		if note.File == nil || !v.client.relatedInformation {
			message += "\n" + note.Message
			continue
		}
		related := protocol.DiagnosticRelatedInformation{Location: v.location(note.Location), Message: view.SafeLines(note.Message)}
		out.RelatedInformation = append(out.RelatedInformation, related)
	}
	out.Message = protocol.String(view.SafeLines(message))
	return out
}
