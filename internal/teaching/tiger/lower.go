package tiger

import (
	"slices"

	"github.com/ambit/ambit/internal/teaching/tiger/syntax"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/source"
)

// A lowerer turns a checked program into three-address code. Each symbol gets its address when its declaration is
// reached: a variable a slot or, if it escapes, a place in its function's frame record; a field an offset.
// The builder follows and passes the static links.
type lowerer struct {
	*facts
	program *ir.Program
	// Builder writes the current function. loopEnd is where a break goes.
	*ir.Builder
	loopEnd ir.Label

	variables map[*symbol]*ir.Var
	functions map[*symbol]*ir.Func
	offsets   map[*symbol]int
	records   map[*typ]*ir.Record
}

// noValue stands for the value of an expression of type unit.
const noValue = ir.Int(0)

func lower(file *source.File, program *syntax.Program, facts *facts) *ir.Program {
	l := &lowerer{
		facts:     facts,
		program:   ir.NewProgram(file),
		variables: map[*symbol]*ir.Var{},
		functions: map[*symbol]*ir.Func{},
		offsets:   map[*symbol]int{},
		records:   map[*typ]*ir.Record{},
	}
	l.program.Entry = l.program.NewFunc("$main", program.Body.Extent(), nil)
	l.Builder = l.program.Entry.Build()
	l.expr(program.Body)
	return l.program
}

func (l *lowerer) meaning(name syntax.Name) *symbol { return l.meanings[name.ID] }

func storage(s *symbol) ir.Decl {
	d := ir.Decl{Name: s.Ident, Type: s.Type()}
	if s.escapes {
		d.Home = ir.InFrame
	}
	return d
}

func (l *lowerer) local(name syntax.Name, value ir.Operand) *ir.Var {
	v := l.Local(storage(l.meaning(name)))
	l.variables[l.meaning(name)] = v
	l.Set(v, value)
	return v
}

func (l *lowerer) let(e *syntax.Let) ir.Operand {
	for _, group := range e.Groups {
		switch group := group.(type) {
		case *syntax.VarDecl:
			l.local(group.Name, l.expr(group.Value))
		case *syntax.TypeGroup:
			l.typeGroup(group.Decls)
		case *syntax.FuncGroup:
			l.funcGroup(group.Decls)
		}
	}
	return l.sequence(e.Body)
}

func (l *lowerer) typeGroup(decls []syntax.TypeDecl) {
	for _, d := range decls {
		if t := l.meaning(d.Name).Of; d.Form == syntax.RecordForm {
			l.records[t] = l.program.NewRecord("record", d.Name.Text, d.Name.Span, nil)
			for name, field := range t.record.fields.All() {
				l.offsets[field] = l.records[t].AddField(name, field.Type(), 1)
			}
		}
	}
}

func (l *lowerer) funcGroup(decls []syntax.FuncDecl) {
	outer := l.Builder
	for _, d := range decls {
		l.functions[l.meaning(d.Name)] = l.program.NewFunc(d.Name.Text, d.Name.Span, outer.Func)
	}
	for _, d := range decls {
		f := l.meaning(d.Name)
		l.Builder = l.functions[f].Build()
		params := make([]ir.Decl, len(f.Of.params))
		for i, p := range f.Of.params {
			params[i] = storage(p)
		}
		for i, v := range l.Params(params...) {
			l.variables[f.Of.params[i]] = v
		}
		if result := l.expr(d.Body); f.Of.result == unitType {
			l.Return(nil)
		} else {
			l.Return(result)
		}
	}
	l.Builder = outer
}

// held evaluates a part of a larger expression. The value of a variable is just its slot, so it is copied if an
// assignment in the rest of the whole could change it, as in "a + (a := 1; 2)". A call cannot: what another
// function assigns has escaped, and is in no slot.
func (l *lowerer) held(part syntax.Expr, whole source.Span) ir.Operand {
	value := l.expr(part)
	if next, _ := slices.BinarySearch(l.assignments, part.Extent().End); next < len(l.assignments) && l.assignments[next] < whole.End {
		return l.Copy(value)
	}
	return value
}
