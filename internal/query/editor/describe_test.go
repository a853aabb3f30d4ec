package editor

import (
	"strings"
	"testing"
)

func TestJavadocBecomesMarkdown(t *testing.T) {
	for comment, want := range map[string]string{
		"One\n  line.<p>Two &amp; <b>bold</b>.":                "One line.\n\nTwo \\& bold.",
		"{@code a<{b}>} and <code>x &lt; y</code>":             "`a<{b}>` and `x < y`",
		"See {@link Map#get(Object, int)} or {@link A that}.":  "See `Map.get(Object, int)` or that.",
		"<pre>{@code\n  if (a) {\n  }\n}</pre>After":           "```java\n  if (a) {\n  }\n```\n\nAfter",
		"<ul><li>a</li><li>b</ul>":                             "- a\n- b",
		"Sum.\n\n@param <T> kind\n@return it\n@throws E if so": "Sum.\n\n- `<T>` kind\n- Returns it\n- Throws `E` if so",
		"{@return the size} Mail {@code a}@b.":                 "Returns the size. Mail `a`@b.",
		"![x](y) &lt;img src=x&gt; <img src=x>":                `!\[x](y) \<img src=x>`,
		"{@code `a`} {@code b":                                 "`` `a` `` `b`",
		"Uses `List`.\n\n```\nf();\n```":                       "Uses `List`.\n\n```java\nf();\n```",
	} {
		if got := (Doc{Language: "java", Comment: comment}).Markdown(); got != want {
			t.Errorf("%q gives\n%q, want\n%q", comment, got, want)
		}
	}
}

func TestPlainTextHasNoMarkup(t *testing.T) {
	doc := Doc{Language: "java", Signature: "int a_b", Owner: "A", Comment: "Is {@code 1} * 2."}
	if got, want := doc.PlainText(), "int a_b\n\nin A\n\nIs 1 * 2."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDeeplyNestedTagsEnd(t *testing.T) {
	if got := (Doc{Language: "java", Comment: strings.Repeat("{@x ", 10000) + "end"}).PlainText(); !strings.HasSuffix(got, "end") {
		t.Errorf("got %.40q", got)
	}
}
