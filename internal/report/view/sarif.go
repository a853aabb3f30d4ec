package view

import (
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// object is a JSON object. Section numbers below are those of the SARIF 2.1.0 specification.
type object = map[string]any

const sarifRoot = "SRCROOT"

// SARIF appends a SARIF 2.1.0 log of one run. Failures are the reasons why the check is not complete.
func (p Printer) SARIF(out []byte, list []diag.Diagnostic, failures []string, version string) []byte {
	codes := map[string]bool{}
	for _, d := range list {
		codes[d.Code] = true
	}
	rules := each(slices.Sorted(maps.Keys(codes)), func(code string) object { return object{"id": code} })
	notifications := each(failures, func(text string) object { return object{"level": "error", "message": sarifText(text)} })
	return appendJSON(out, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":               object{"driver": object{"name": "ambit", "version": version, "rules": rules}},
			"columnKind":         "unicodeCodePoints",
			"newlineSequences":   []string{"\r\n", "\n", "\r"},
			"originalUriBaseIds": object{sarifRoot: object{"uri": strings.TrimSuffix(fileURI(p.Dir), "/") + "/"}},
			"invocations":        []object{{"executionSuccessful": len(failures) == 0, "toolExecutionNotifications": notifications}},
			"results":            each(list, p.sarifResult),
		}},
	})
}

func (p Printer) sarifResult(d diag.Diagnostic) object {
	text, related := d.Message, []object{}
	for i, note := range d.Notes {
		if note.File == nil {
			text += "\n" + note.Message
			continue
		}
		related = append(related, object{"id": i, "physicalLocation": p.sarifLocation(note.Location), "message": sarifText(note.Message)})
	}
	result := object{
		"ruleId":    d.Code,
		"level":     d.Severity.String(),
		"message":   sarifText(text),
		"locations": []object{{"physicalLocation": p.sarifLocation(d.Location)}},
	}
	if len(related) > 0 {
		result["relatedLocations"] = related
	}
	if len(d.Fixes) > 0 {
		result["fixes"] = each(d.Fixes, func(fix diag.Fix) object { return p.sarifFix(d.File, fix) })
	}
	return result
}

func (p Printer) sarifFix(file *source.File, fix diag.Fix) object {
	replacements := each(fix.Edits, func(edit diag.Edit) object {
		return object{"deletedRegion": sarifRegion(file, edit.Span), "insertedContent": object{"text": edit.Text}}
	})
	return object{
		"description":     sarifText(fix.Title),
		"artifactChanges": []object{{"artifactLocation": p.sarifArtifact(file), "replacements": replacements}},
	}
}

// sarifEscapes keeps quoted source from being read as a placeholder, {0} (3.11.5), or a link, [text](target) (3.11.6).
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func sarifText(text string) object { return object{"text": sarifEscapes.Replace(text)} }

func (p Printer) sarifLocation(at source.Location) object {
	return object{"artifactLocation": p.sarifArtifact(at.File), "region": sarifRegion(at.File, at.Span)}
}

func (p Printer) sarifArtifact(file *source.File) object {
	if relative := p.Path(file.Path); filepath.IsLocal(relative) {
		return object{"uri": (&url.URL{Path: relative}).String(), "uriBaseId": sarifRoot}
	}
	return object{"uri": fileURI(file.Path)}
}

func sarifRegion(file *source.File, span source.Span) object {
	r := rangeOf(file, span)
	return object{"startLine": r.Line, "startColumn": r.Column, "endLine": r.EndLine, "endColumn": r.EndColumn}
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
