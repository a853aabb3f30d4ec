package info

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Errorf reports an error about a node, on the line where javac points for it. The code is javac's key.
// The result is for adding notes, and is valid until the next error.
func (in *Info) Errorf(n syntax.Node, code, format string, args ...any) *diag.Diagnostic {
	return in.ErrorAt(in.Underline(n), code, format, args...)
}

// ErrorAt reports an error about a span.
func (in *Info) ErrorAt(span source.Span, code, format string, args ...any) *diag.Diagnostic {
	in.Diagnostics = append(in.Diagnostics, diag.Diagnostic{Location: in.Location(span), Code: code, Message: in.Phrase(format, args...)})
	return &in.Diagnostics[len(in.Diagnostics)-1]
}

// Phrase formats a message, and tells whose the type variables in it are.
func (in *Info) Phrase(format string, args ...any) string {
	message := fmt.Sprintf(format, args...)
	return message + types.Whose(in.File, message, args...)
}

// Findings returns the syntax errors and the other diagnostics, in no order. On a line that did not parse, anything
// else is most likely a consequence, and is left out.
func (in *Info) Findings() []diag.Diagnostic {
	all := in.SyntaxErrors()
	if len(all) == 0 {
		return append(all, in.Diagnostics...)
	}
	src := in.File.Text()
	broken := make(map[int]bool, len(all))
	for _, d := range all {
		broken[src.Line(d.Start)] = true
	}
	for _, d := range in.Diagnostics {
		if !broken[src.Line(d.Start)] {
			all = append(all, d)
		}
	}
	return all
}

// Location returns a span of this file.
func (in *Info) Location(span source.Span) source.Location {
	return source.Location{File: in.File.Text(), Span: span}
}

const lineEnds = "\r\n"

// Underline returns the span to mark for a node: its name if it has one, else as much as starts on the right line.
func (in *Info) Underline(n syntax.Node) source.Span {
	anchor, span := syntax.Anchor(n), n.Span()
	switch n := n.(type) {
	case *syntax.ClassDecl:
		if span = n.Name.Span(); n.Name.Name == 0 || n.Implicit {
			span = source.Span{Start: anchor, End: anchor + 1}
		}
	case *syntax.MethodDecl:
		span = n.Name.Span()
	case *syntax.VarDecl:
		span = n.Name.Span()
	case *syntax.EnumConstant:
		span = n.Name.Span()
	}
	text := in.Text()
	size := source.Pos(len(text))
	if strings.ContainsAny(text[min(anchor, span.Start, size):min(max(anchor, span.Start), size)], lineEnds) {
		span = source.Span{Start: anchor, End: max(span.End, anchor+1)}
		if end := strings.IndexAny(text[min(anchor, size):min(span.End, size)], lineEnds); end >= 0 {
			span.End = anchor + source.Pos(end)
		}
	}
	span.End = min(max(span.End, span.Start), size)
	return span
}

// Unbound notes that a name has no known meaning.
func (in *Info) Unbound(name source.Span) {
	if name.End > name.Start {
		in.Unknown = append(in.Unknown, name)
	}
	if in.Watcher != nil {
		in.Watcher.Unbound(name)
	}
}
