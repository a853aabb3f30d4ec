package editor

import (
	"context"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
)

// Doc is what a hover shows. Any part may be empty.
type Doc struct {
	// Language names that of the signature and the comment.
	Language                  string
	Signature, Owner, Comment string
}

const inheritDoc = "{@inheritDoc}"

// Describe returns a symbol's signature and doc comment. A method inherits the comment that it lacks.
func Describe(ctx context.Context, t ambit.Target) Doc {
	doc := Doc{Signature: t.Signature(), Comment: commentOf(ctx, t.Program, t.Symbol)}
	if owner := t.Owner(); owner != nil && t.Traits()&sema.Local == 0 && t.Kind() != sema.Package {
		doc.Owner = query.QualifiedName(owner)
	}
	if t.Kind() != sema.Method {
		return doc
	}
	for _, overridden := range t.Supers() {
		if doc.Comment != "" && !strings.Contains(doc.Comment, inheritDoc) {
			break
		}
		inherited := commentOf(ctx, t.Program, overridden)
		if doc.Comment == "" {
			doc.Comment = inherited
		} else if description, _, _ := strings.Cut(inherited, "\n@"); inherited != "" {
			doc.Comment = strings.Replace(doc.Comment, inheritDoc, description, 1)
		}
	}
	return doc
}

func commentOf(ctx context.Context, program sema.Program, s sema.Symbol) string {
	librarian, ok := program.(sema.Librarian)
	if !ok || s.Declaration().File != nil {
		return s.Doc()
	}
	// A library that cannot be read still has a signature to show.
	if text, _ := librarian.Library(ctx, s); text != nil {
		return text.Doc
	}
	return ""
}

// Markdown renders a Doc so that nothing in the user's text becomes a link, an image or HTML.
func (d Doc) Markdown() string { return d.render(&prose{markdown: true}) }

// PlainText renders a Doc without markup.
func (d Doc) PlainText() string { return d.render(&prose{}) }

func (d Doc) render(p *prose) string {
	p.block(d.Language, d.Signature)
	if d.Owner != "" {
		p.text("in ")
		p.code(d.Owner)
		p.paragraph()
	}
	if d.Language == "java" {
		p.javadoc(d.Comment)
	} else {
		p.text(d.Comment)
	}
	return strings.TrimSpace(p.out.String())
}

// prose writes either Markdown or plain text.
type prose struct {
	markdown bool
	out      strings.Builder
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "&", `\&`, "#", `\#`, "~", `\~`, "|", `\|`,
)

func (p *prose) text(text string) {
	if p.markdown {
		text = markdownEscapes.Replace(text)
	}
	p.out.WriteString(text)
}

// fence returns a run of backticks that is longer than any in the text.
func fence(text string, least int) string {
	run := strings.Repeat("`", least)
	for strings.Contains(text, run) {
		run += run
	}
	return run
}

func (p *prose) code(text string) {
	if text = strings.Join(strings.Fields(text), " "); p.markdown && text != "" {
		ticks := fence(text, 1)
		if len(ticks) > 1 {
			text = " " + text + " "
		}
		if strings.HasSuffix(p.out.String(), "`") {
			p.out.WriteByte(' ')
		}
		text = ticks + text + ticks
	}
	p.out.WriteString(text)
}

func (p *prose) block(language, text string) {
	if text = strings.TrimRight(strings.TrimLeft(text, "\n"), " \n"); text == "" {
		return
	}
	if p.markdown {
		ticks := fence(text, 3)
		text = ticks + language + "\n" + text + "\n" + ticks
	}
	p.paragraph()
	p.out.WriteString(text)
	p.paragraph()
}

func (p *prose) paragraph() { p.endWith("\n\n") }

func (p *prose) item() {
	p.endWith("\n")
	p.out.WriteString("- ")
}

func (p *prose) endWith(lineEnds string) {
	for p.out.Len() > 0 && !strings.HasSuffix(p.out.String(), lineEnds) {
		p.out.WriteByte('\n')
	}
}
