package ir

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/ambit/ambit/source"
)

// PrintLayout writes the address that each name was given: the globals, then each record with its fields and
// method table, then each function with its slots, frame record and closure. Offsets and sizes count words.
func (p *Program) PrintLayout(w io.Writer) error {
	out := &paragraphs{Writer: bufio.NewWriter(w)}
	if len(p.Globals) > 0 {
		out.start("globals: %s", count(len(p.Globals), "slot"))
		var rows []row
		for _, v := range p.Globals {
			rows = append(rows, row{fmt.Sprint("global ", v.Slot), v.Name, v.Type, v.remark()})
		}
		out.table(rows)
	}
	for _, r := range p.Records {
		out.start("%s %s%s%s: %s", r.Kind, r.Name, extends(r), p.lineOf(r.At), count(r.Words, "word"))
		out.table(append(r.fieldRows(), r.methodRows()...))
	}
	for _, f := range p.Funcs {
		nesting := ""
		if f.Outer != nil {
			nesting = " in " + f.Outer.Name
		}
		out.start("function %s%s%s: %s", f.Name, nesting, p.lineOf(f.At), f.slotCount())
		out.table(f.rows())
	}
	return out.Flush()
}

func (p *Program) lineOf(at source.Span) string {
	if at == (source.Span{}) {
		return ""
	}
	return fmt.Sprintf(" (line %d)", p.File.Line(at.Start))
}

// A row is an address, the name that has it, its type, and a remark.
type row [4]string

func (r *Record) fieldRows() []row {
	var lineage []*Record
	for owner := r; owner != nil; owner = owner.Parent {
		lineage = append(lineage, owner)
	}
	var rows []row
	for i := len(lineage) - 1; i >= 0; i-- {
		for _, field := range lineage[i].Fields {
			var remarks []string
			if field.Words != 1 {
				remarks = append(remarks, count(field.Words, "word"))
			}
			if r.Table != nil && field.Offset == 0 {
				remarks = append(remarks, "points to the method table")
			} else if i > 0 {
				remarks = append(remarks, "inherited from "+lineage[i].Name)
			}
			rows = append(rows, row{fmt.Sprint("offset ", field.Offset), field.Name, field.Type, strings.Join(remarks, ", ")})
		}
	}
	return rows
}

func (r *Record) methodRows() []row {
	if r.Table == nil {
		return nil
	}
	var inherited []Method
	if r.Parent != nil {
		inherited = r.Parent.Table.Methods
	}
	rows := make([]row, len(r.Table.Methods))
	for i, m := range r.Table.Methods {
		rows[i] = row{fmt.Sprint("method ", i), m.Name, m.codeName()}
		switch {
		case i >= len(inherited):
		case inherited[i].Code == m.Code:
			rows[i][3] = "inherited"
		case inherited[i].Code == nil:
			rows[i][3] = "implements an abstract method"
		default:
			rows[i][3] = "overrides " + inherited[i].Code.Name
		}
	}
	return rows
}

func (f *Func) slotCount() string {
	if f.temps == 0 {
		return count(len(f.Vars), "slot")
	}
	return fmt.Sprintf("%s, %d of them temporary", count(len(f.Vars), "slot"), f.temps)
}

func (f *Func) rows() []row {
	var rows []row
	for _, v := range f.Vars {
		if v.Role != Temporary {
			rows = append(rows, row{fmt.Sprint("slot ", v.Slot), v.Name, v.Type, v.remark()})
		}
	}
	if f.Frame != nil {
		for _, field := range f.Frame.Fields {
			remark := "escapes: a nested function uses it"
			if f.Outer != nil && field.Offset == 0 {
				remark = "copy of the static link, for nested functions"
			}
			rows = append(rows, row{fmt.Sprint("frame ", field.Offset), field.Name, field.Type, remark})
		}
	}
	if f.Closure != nil {
		for _, field := range f.Closure.Fields[1:] {
			rows = append(rows, row{fmt.Sprint("closure ", field.Offset), field.Name, field.Type, "captured by copy"})
		}
	}
	return rows
}

func (v *Var) remark() string {
	role := [...]string{Local: "local", Parameter: "parameter", Global: "global"}
	switch {
	case v.Role == StaticLink:
		return "static link: points to the frame record of " + v.Func.Outer.Name
	case v.Role == FramePointer:
		return "points to this call's frame record"
	case v.Role == ClosurePointer:
		return "points to the closure"
	case v.Home == InFrame:
		return fmt.Sprintf("%s, moves to frame %d", role[v.Role], v.Offset)
	case v.Home == InCell:
		return role[v.Role] + ", escapes: its address is taken, so it lives in a cell"
	case v.Home == InBlock:
		return role[v.Role] + ", lives in a block of " + count(v.Record.Words, "word")
	default:
		return role[v.Role]
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// table writes rows in aligned columns.
func (p *paragraphs) table(rows []row) {
	const widest = 40 // one very long name should not push every row aside
	var widths [3]int
	for _, r := range rows {
		for i := range widths {
			widths[i] = max(widths[i], min(len(r[i]), widest))
		}
	}
	for _, r := range rows {
		text := fmt.Sprintf("    %-*s  %-*s  %-*s  %s", widths[0], r[0], widths[1], r[1], widths[2], r[2], r[3])
		p.line("%s", strings.TrimRight(text, " "))
	}
}
