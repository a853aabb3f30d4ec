package editor

import (
	"html"
	"strings"

	"github.com/ambit/ambit/internal/lazy"
)

// javadocMark finds the next thing that is not plain text: an inline tag, a block tag, an HTML comment or tag, a
// Markdown fence or code span, or a blank line.
var javadocMark = lazy.Regexp("(?s)\\{@(\\w+)|(?:^|\\n)[ \\t]*@(\\w+)|<!--.*?-->|<(/?[a-zA-Z][a-zA-Z0-9]*)(?:\\s[^<>]*)?/?>|```\\w*\\n(.*?)```|`([^`\\n]+)`|\\n\\s*\\n")

var htmlTag = lazy.Regexp(`</?[a-zA-Z][^<>]*>`)

var blockTitles = map[string]string{
	"param": "", "return": "Returns ", "throws": "Throws ", "exception": "Throws ", "see": "See ", "since": "Since ",
	"deprecated": "Deprecated. ", "apiNote": "API note: ", "implSpec": "Implementation: ", "implNote": "Implementation note: ",
}

// javadoc writes a Java doc comment: its code stays code, and its HTML becomes paragraphs and lists.
func (p *prose) javadoc(rest string) {
	for first, inTags := true, false; ; first = false {
		at := javadocMark().FindStringSubmatchIndex(rest)
		if at == nil {
			p.words(rest)
			return
		}
		whole := rest
		group := func(i int) string { return whole[max(at[2*i], 0):max(at[2*i+1], 0)] }
		p.words(rest[:at[0]])
		rest = rest[at[1]:]
		switch {
		case group(1) != "":
			var body string
			body, rest = cutBraces(rest)
			p.inlineTag(group(1), strings.TrimSpace(body))
		case group(2) != "" && !first && group(0)[0] != '\n':
			p.words(group(0))
		case group(2) != "":
			if !inTags {
				p.paragraph()
			}
			inTags, rest = true, p.blockTag(group(2), rest)
		case group(3) != "":
			rest = p.element(strings.ToLower(group(3)), rest)
		case group(4) != "":
			p.block("java", group(4))
		case group(5) != "":
			p.code(group(5))
		case group(0)[0] == '\n':
			p.paragraph()
			rest = "\n" + rest
		}
	}
}

// words writes running text, in which any white space is one space.
func (p *prose) words(text string) {
	space := func() {
		if so := p.out.String(); so != "" && !strings.HasSuffix(so, " ") && !strings.HasSuffix(so, "\n") {
			p.out.WriteByte(' ')
		}
	}
	if strings.TrimLeft(text, " \t\n") != text {
		space()
	}
	p.text(html.UnescapeString(strings.Join(strings.Fields(text), " ")))
	if strings.TrimRight(text, " \t\n") != text {
		space()
	}
}

// cutBraces splits text at the brace that closes one before it.
func cutBraces(text string) (inside, rest string) {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return text[:i], text[i+1:]
			}
		}
	}
	return text, ""
}

// cutReference splits off the first word, which may have spaces between parentheses.
func cutReference(text string) (reference, rest string) {
	text = strings.TrimLeft(text, " \t\n")
	depth := 0
	for i, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth <= 0 && strings.ContainsRune(" \t\n", r):
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func (p *prose) reference(text string) {
	p.code(strings.ReplaceAll(strings.TrimPrefix(text, "#"), "#", "."))
}

func (p *prose) inlineTag(name, body string) {
	switch name {
	case "code", "systemProperty":
		p.code(body)
	case "literal":
		p.text(strings.Join(strings.Fields(body), " "))
	case "link", "linkplain", "value":
		if reference, label := cutReference(body); strings.TrimSpace(label) == "" {
			p.reference(reference)
		} else {
			p.nested(label)
		}
	case "snippet":
		_, code, _ := strings.Cut(body, "\n")
		p.block("java", code)
	case "return":
		p.text("Returns ")
		p.nested(body + ".")
	default:
		p.nested(body)
	}
}

// nested writes the text inside a tag. Tags that nest deeper than anyone writes them stay as they are.
func (p *prose) nested(text string) {
	const maxTags = 16
	if text = strings.TrimSpace(text); strings.Count(text, "{@") > maxTags {
		p.words(text)
	} else {
		p.javadoc(text)
	}
}

func (p *prose) blockTag(name, rest string) string {
	title, known := blockTitles[name]
	if !known {
		title = name + ": "
	}
	p.item()
	p.text(title)
	subject, after := cutReference(rest)
	if name == "param" || title == "Throws " || name == "see" && subject != "" && !strings.ContainsAny(subject[:1], `<"`) {
		p.reference(subject)
		return after
	}
	return rest
}

// element acts on an HTML tag, and returns the text that is still to be written.
func (p *prose) element(name, rest string) string {
	switch name {
	case "pre":
		inside, after, _ := strings.Cut(rest, "</pre>")
		if code, ok := strings.CutPrefix(strings.TrimSpace(inside), "{@code"); ok {
			inside, _ = cutBraces(code)
		} else {
			inside = html.UnescapeString(htmlTag().ReplaceAllString(inside, ""))
		}
		p.block("java", inside)
		return after
	case "code", "tt":
		if inside, after, closed := strings.Cut(rest, "</"+name+">"); closed && !strings.Contains(inside, "{@") {
			p.code(html.UnescapeString(htmlTag().ReplaceAllString(inside, "")))
			return after
		}
	case "li", "dt", "tr":
		p.item()
	case "td", "th", "dd":
		p.words(" ")
	case "p", "br", "ul", "/ul", "ol", "/ol", "dl", "/dl", "table", "/table", "blockquote", "/blockquote",
		"h1", "/h1", "h2", "/h2", "h3", "/h3", "h4", "/h4":
		p.paragraph()
	}
	return rest
}
