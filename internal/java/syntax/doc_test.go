package syntax

import (
	"strings"
	"testing"

	"github.com/ambit/ambit/source"
)

func docOf(comment string) (*source.File, source.Span) {
	f := parseText(comment + "\n@A public class T {}")
	return f.Source, f.Classes[0].Doc
}

func TestDocText(t *testing.T) {
	for comment, want := range map[string]string{
		"/** One line. */": "One line.",
		"/**\r\n * First\r\n *\r\n *   indented \\u0041\r\n **/": "First\n\n  indented A",
		"/// Markdown\n  ///   list\n// plain":                   "Markdown\n  list",
		"/** old */ /** new */":                                  "new",
		"/* plain */ /**/":                                       "",
		"/***/":                                                  "",
	} {
		if got := DocText(docOf(comment)); got != want {
			t.Errorf("%q: got %q, want %q", comment, got, want)
		}
	}
	if !docDeprecated(docOf("/** Old.\n * @deprecated */")) || docDeprecated(docOf("/** Not @deprecated\n * @deprecatedish */")) {
		t.Error("@deprecated counts only as a block tag")
	}
}

func TestDocRefs(t *testing.T) {
	for comment, want := range map[string]string{
		"/** {@link java.util.Map.Entry#f(int[] a,\n * List<T>, Object...) label} */":        "java.util.Map.Entry#f(int[],List,Object[])",
		"/** {@linkplain #x}{@value %x A#B} {@code {@link No}} {@link g()} */":               "#x A#B #g()",
		"/** @see java.base/java.lang.String\n * @see \"text\"\n * a @see No */":             "java.base/java.lang.String",
		"/**\n * @param <T> t\n * @param \\u0061 a\n * @throws E. {@link A##id} [No] */":     `#T #\u0061 E A`,
		"/// [List], [text][Map#get(int\\[\\])], [no](url), `[No]`, [two words]\n/// @see A": "List Map#get(int[]) A",
	} {
		src, doc := docOf(comment)
		dotted := func(list []DocName) string {
			var parts []string
			for _, name := range list {
				parts = append(parts, src.Slice(name.Span))
			}
			return strings.Join(parts, ".")
		}
		var got []string
		for _, ref := range DocRefs(src, doc) {
			var params []string
			for _, param := range ref.Params {
				params = append(params, dotted(param.Names)+strings.Repeat("[]", param.Dims))
			}
			got = append(got, when(ref.Module != nil, dotted(ref.Module)+"/")+dotted(ref.Type)+
				when(ref.Member.Name != 0, "#"+src.Slice(ref.Member.Span))+when(ref.HasParams, "("+strings.Join(params, ",")+")"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", comment, got, want)
		}
	}
}
