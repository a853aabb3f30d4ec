package java

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
)

// wantedRelease is the release that the user or the build asks for, or zero. It may be newer than any that ambit knows.
func (m *module) wantedRelease() int { return max(cmp.Or(m.Release, m.Toolchain), m.Source) }

// outrunsAPI reports whether the module is for a release whose API neither ambit nor the JDK has.
func (m *module) outrunsAPI() bool {
	jdk := m.program.jdk
	return m.wantedRelease() > builtin.Newest && (jdk == nil || m.wantedRelease() > jdk.Release)
}

// withdrawnPreviews are the previews that did not become final as they were. Each is known by a word, with the next one,
// on the line of an error.
var withdrawnPreviews = []struct {
	first, last int
	name        string
	shows       func(word, next string) bool
}{
	{12, 12, "'break' with a value", func(word, next string) bool { return word == "break" && next != ";" }},
	{17, 20, "patterns", func(word, next string) bool { return word == "case" || word == "instanceof" && next == "(" }},
	{19, 19, "record patterns", func(word, _ string) bool { return word == "instanceof" }},
	{20, 20, "record patterns in a 'for'", func(word, _ string) bool { return word == "for" }},
	{21, 22, "string templates", func(word, next string) bool { return word == "." && next != "" && next[0] == '"' }},
	{23, 24, "the imports of a compact file", func(word, next string) bool {
		return next == "(" && (word == "print" || word == "println" || word == "readln")
	}},
}

// unknownPreview tells why the errors of a file may come from a preview feature that ambit does not know, or returns "".
// All its errors are then in doubt, since text that was not understood may declare or assign anything.
func (m *module) unknownPreview(analysis *sema.Analysis) string {
	if !m.Preview {
		return ""
	}
	file := analysis.File
	if level := cmp.Or(m.Release, m.Source, m.Toolchain); level > builtin.Newest {
		if _, errs := syntax.Tree(file, syntax.Level{Release: m.level, Preview: true}); diag.HasErrors(errs) {
			return fmt.Sprintf("ambit cannot check the previews of release %d", level)
		}
	}
	var lines []int
	for _, d := range errorsOf(analysis) {
		lines = append(lines, file.Line(d.Start))
	}
	tokens, _ := syntax.Level{Release: m.level}.Tokens(file)
	for _, preview := range withdrawnPreviews {
		for i := 1; i < len(tokens) && preview.first <= m.level && m.level <= preview.last; i++ {
			if !preview.shows(file.Slice(tokens[i-1].Span), file.Slice(tokens[i].Span)) {
				continue
			}
			if slices.Contains(lines, file.Line(tokens[i-1].Start)) || slices.Contains(lines, file.Line(tokens[i].Start)) {
				return fmt.Sprintf("ambit cannot check %s as previewed in release %d", preview.name, m.level)
			}
		}
	}
	return ""
}
