package view

import (
	"cmp"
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

// SARIF appends a SARIF 2.1.0 log of one run.
func (p Printer) SARIF(out []byte, list []diag.Diagnostic, rest Shortfall, version string) []byte {
	examples := map[string]diag.Diagnostic{}
	for _, d := range slices.Backward(list) {
		examples[d.Code] = d
	}
	rules := each(slices.Sorted(maps.Keys(examples)), func(code string) object { return sarifRule(examples[code]) })
	notifications := each(rest.Failures, func(text string) object { return object{"level": "error", "message": sarifText(text)} })
	if rest.Why != "" {
		notifications = append(notifications, object{"level": "warning", "message": sarifText(rest.Why)})
	}
	return appendJSON(out, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":               object{"driver": object{"name": "ambit", "version": version, "rules": rules}},
			"columnKind":         "unicodeCodePoints",
			"newlineSequences":   []string{"\r\n", "\n", "\r"},
			"originalUriBaseIds": object{sarifRoot: object{"uri": strings.TrimSuffix(fileURI(p.Dir), "/") + "/"}},
			"invocations":        []object{{"executionSuccessful": len(rest.Failures) == 0, "toolExecutionNotifications": notifications}},
			"results":            each(list, p.sarifResult),
		}},
	})
}

var sarifLevels = [...]string{diag.Error: "error", diag.Warning: "warning", diag.Info: "note"}

// keyWords spells out the abbreviations in javac's keys.
var keyWords = map[string]string{
	"anon": "anonymous", "anno": "annotation", "cant": "cannot", "clinit": "static initializer", "decl": "declaration",
	"def": "definition", "doesnt": "does not", "encl": "enclosing", "expr": "expression", "impl": "implements",
	"inst": "instantiated", "intf": "interface", "meth": "method", "mod": "modifier", "mref": "method reference",
	"param": "parameter", "prob": "incompatible types:", "ref": "reference", "req": "required", "ret": "return",
	"stmt": "statement", "typeargs": "type arguments", "var": "variable", "1": "", "plural": "",
}

// sarifRule describes the rule that an example breaks. GitHub's code scanning requires all three texts. They do not
// quote the example, since a rule should read the same from run to run.
func sarifRule(example diag.Diagnostic) object {
	words := each(strings.Split(example.Code, "."), func(word string) string {
		if whole, ok := keyWords[word]; ok {
			return whole
		}
		return word
	})
	title := cmp.Or(strings.Join(strings.Fields(strings.Join(words, " ")), " "), example.Severity.String())
	title = strings.ToUpper(title[:1]) + title[1:]
	meaning, help := "The program does not compile.", "Change the code as the message and its related locations say."
	switch example.Severity {
	case diag.Warning:
		meaning = "The code is likely to be a mistake, or does not do all that it seems to."
	case diag.Info:
		meaning, help = "What declares this name is not on the machine, so its use was not checked.", "Run 'ambit sync' before the check."
	}
	return object{
		"id":                   example.Code,
		"shortDescription":     sarifText(title),
		"fullDescription":      sarifText(title + ". " + meaning),
		"help":                 sarifText(meaning + " " + help + " 'ambit check' shows the same finding with its source line and notes."),
		"defaultConfiguration": object{"level": sarifLevels[example.Severity]},
	}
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
		"level":     sarifLevels[d.Severity],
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
