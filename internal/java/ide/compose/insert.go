package compose

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// Extent returns the span of a node together with its doc comment.
func Extent(n syntax.Node) source.Span {
	span := n.Span()
	if vars, ok := n.(*syntax.VarDecls); ok {
		n = vars.Vars[0]
	}
	if doc := syntax.DocSpan(n); doc.End > doc.Start {
		span.Start = min(span.Start, doc.Start)
	}
	return span
}

// HoldsStatements reports whether a node has a list of statements, to which more can be added without braces.
func HoldsStatements(n syntax.Node) bool {
	c, isCase := n.(*syntax.Case)
	_, isBlock := n.(*syntax.Block)
	return isBlock || isCase && !c.Arrow
}

// InsertBefore puts statements before another, whose parent is given. Where only one may stand, as after "if (c)" or
// a case's arrow, it adds braces. For a statement with a label, give the *Labeled.
func (d *Draft) InsertBefore(parent syntax.Node, statement syntax.Stmt, code string) {
	span := statement.Span()
	if !HoldsStatements(parent) {
		if yield, ok := statement.(*syntax.Yield); ok && yield.Implicit {
			d.enclose(span, code+"\nyield ", "")
		} else {
			d.enclose(span, code+"\n", "")
		}
	} else if d.startsLine(span.Start) {
		d.Insert(span.Start, code+"\n")
	} else {
		d.Insert(span.Start, code+" ")
	}
}

// InsertInLambda turns the expression that is a lambda's body into a block that starts with some statements.
func (d *Draft) InsertInLambda(lambda *syntax.Lambda, code string, returnsValue bool) {
	if code += "\n"; returnsValue {
		code += "return "
	}
	d.enclose(lambda.Body.Span(), code, ";")
}

// enclose makes a block of a span. It leaves the span's own text alone, so that other edits may change that.
func (d *Draft) enclose(span source.Span, before, after string) {
	opening, margin := point(span.Start), d.Margin(span.Start)
	if text := strings.TrimRight(d.File.Source.Text[:span.Start], " \t\r\n"); d.startsLine(span.Start) && !strings.Contains(d.line(d.File.Source.Line(source.Pos(len(text)))), "//") {
		// The brace goes on the line before.
		opening.Start = source.Pos(len(text))
		margin = d.Margin(opening.Start)
		d.Splice(opening, " ")
		opening = point(span.Start)
	}
	if before = Indent(before); strings.HasSuffix(before, "\n") {
		before += "\t"
	}
	d.Splice(opening, d.Layout("{\n"+before, margin))
	d.Splice(point(span.End), d.Layout(after+"\n}", margin))
}

// InsertAfter puts statements after one whose parent HoldsStatements.
func (d *Draft) InsertAfter(statement syntax.Stmt, code string) {
	span := statement.Span()
	if end := d.lineEnd(span.End); end >= 0 {
		d.Splice(point(end), d.Layout("\n"+code, d.Margin(span.Start)))
	} else {
		d.Insert(span.End, " "+code)
	}
}

// Append adds code at the end of what lies between the brace before a position and the one at it: a block, or the
// cases of a switch. The margin is that of the new lines.
func (d *Draft) Append(rbrace source.Pos, margin, code string) {
	text := strings.TrimRight(d.File.Source.Text[:rbrace], " \t\r\n")
	last := source.Pos(len(text))
	if d.startsLine(rbrace) {
		d.Splice(point(last), d.Layout("\n"+code, margin))
	} else {
		d.Splice(source.Span{Start: last, End: rbrace}, d.Layout("\n"+code, margin)+d.Newline+d.Margin(rbrace))
	}
}

// AddMember puts a member into a class: after a given one or, for nil, after the last.
func (d *Draft) AddMember(class *syntax.ClassDecl, after syntax.Member, code string) {
	if _, isConstant := after.(*syntax.EnumConstant); after == nil || isConstant {
		d.addLast(class, code)
		return
	}
	gap, span := "\n\n", after.Span()
	if _, isField := after.(*syntax.VarDecls); isField && isOneField(code) {
		gap = "\n"
	}
	d.Splice(point(max(span.End, d.lineEnd(span.End))), d.Layout(gap+code, d.memberMargin(class)))
}

func isOneField(code string) bool {
	return !strings.Contains(code, "\n") && (!strings.HasSuffix(code, ");") || strings.Contains(code, "="))
}

// AddField puts a field after the last of a class's fields that start before a position, or else before all its
// other members. So an initializer at that position may use it.
func (d *Draft) AddField(class *syntax.ClassDecl, before source.Pos, code string) {
	members := slices.DeleteFunc(slices.Clone(class.Members), func(m syntax.Member) bool { _, ok := m.(*syntax.EnumConstant); return ok })
	for _, member := range slices.Backward(members) {
		if _, isField := member.(*syntax.VarDecls); isField && member.Span().End <= before {
			d.AddMember(class, member, code)
			return
		}
	}
	if len(members) == 0 {
		d.addLast(class, code)
	} else if _, isField := members[0].(*syntax.VarDecls); isField {
		d.Insert(Extent(members[0]).Start, code+"\n")
	} else {
		d.Insert(Extent(members[0]).Start, code+"\n\n")
	}
}

func (d *Draft) addLast(class *syntax.ClassDecl, code string) {
	if class.Implicit {
		d.AddMember(class, class.Members[len(class.Members)-1], code)
		return
	}
	margin, rbrace := d.memberMargin(class), class.End-1
	if class.Damaged && d.File.Source.Text[rbrace] != '}' {
		rbrace++
	}
	// The members that are added to one class share an edit, which may also move its closing brace.
	if earlier, ok := d.appended[class]; ok {
		e := &d.edits[earlier.edit]
		more := d.Layout("\n\n"+code, margin)
		e.Text = e.Text[:earlier.end] + more + e.Text[earlier.end:]
		d.appended[class] = appendix{earlier.edit, earlier.end + len(more)}
		return
	}
	if at := d.constantsEnd(class); at >= 0 && len(class.Members) > 0 {
		d.Splice(point(at), ";")
	} else if at >= 0 {
		code = ";\n\n" + code
	}
	if len(class.Members) > 0 {
		code = "\n" + code
	}
	d.Append(rbrace, margin, code)
	if d.appended == nil {
		d.appended = map[*syntax.ClassDecl]appendix{}
	}
	d.appended[class] = appendix{len(d.edits) - 1, len(d.Layout("\n"+code, margin))}
}

// An appendix is the edit that adds members to a class, and where in its text the last of them ends.
type appendix struct{ edit, end int }

// constantsEnd returns where an enum needs a semicolon before it can have other members (JLS 8.9.2), or else -1.
func (d *Draft) constantsEnd(class *syntax.ClassDecl) source.Pos {
	if class.Kind != syntax.EnumForm || class.Name.Name == 0 {
		return -1
	}
	end := class.Lbrace + 1
	for _, member := range class.Members {
		if _, isConstant := member.(*syntax.EnumConstant); !isConstant {
			return -1
		}
		end = member.Span().End
	}
	rest := source.New("", d.File.Source.Text[end:class.End])
	tokens, _ := syntax.Level{Release: d.File.Release}.Tokens(rest)
	comma := source.Pos(0)
	for _, token := range tokens {
		switch rest.Slice(token.Span) {
		case ";":
			return -1
		case ",":
			comma = token.End
		}
	}
	return end + comma
}

func (d *Draft) memberMargin(class *syntax.ClassDecl) string {
	for _, member := range class.Members {
		if d.startsLine(member.Span().Start) {
			return d.Margin(member.Span().Start)
		}
	}
	return d.Margin(class.End-1) + d.Level
}

// EndOfCodeBefore returns the end of the last token between two positions, or the first of them if there is none.
func (d *Draft) EndOfCodeBefore(from, to source.Pos) source.Pos {
	if tokens, _ := (syntax.Level{Release: d.File.Release}).Tokens(source.New("", d.File.Source.Text[from:to])); len(tokens) > 0 {
		return from + tokens[len(tokens)-1].End
	}
	return from
}
