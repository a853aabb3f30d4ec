// Package lower translates a checked Decaf program to three-address code.
//
// A class becomes a record with a method table, and a method a function whose first parameter is "this". Every
// function value is a closure: a lambda's holds copies of the variables that it uses, and a method's holds its
// receiver. No expression can assign to a local, so an operand can be the variable's own slot.
package lower

import (
	"github.com/ambit/ambit/internal/teaching/decaf/check"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

// maxTableEntries bounds the method tables of all classes together, since each repeats what it inherits.
const maxTableEntries = 10_000_000

// lowerer holds the address that each class and member has been given.
type lowerer struct {
	*check.Info
	program *ir.Program
	classes map[*check.Symbol]*ir.Record
	code    map[*check.Symbol]*ir.Func
	// place is a field's offset, or an instance method's index in the table.
	place map[*check.Symbol]int
	// adapters holds the code that runs when a method is called as a value.
	adapters map[*check.Symbol]*ir.Func
}

// Lower translates a program that has no errors. It reports to the log only if the program is too large.
func Lower(log *langkit.Log, info *check.Info) *ir.Program {
	l := &lowerer{
		Info: info, program: ir.NewProgram(log.File),
		classes: map[*check.Symbol]*ir.Record{}, code: map[*check.Symbol]*ir.Func{},
		place: map[*check.Symbol]int{}, adapters: map[*check.Symbol]*ir.Func{},
	}
	entries := 0
	for _, class := range info.Classes {
		l.layOut(class)
		if entries += len(l.classes[class].Table.Methods); entries > maxTableEntries {
			log.Errorf(class.Where.Span, "limit.tables", "the method tables have more than the limit of %d entries", maxTableEntries)
			return nil
		}
	}
	for _, class := range info.Classes {
		for _, member := range class.Scope.All() {
			if l.code[member] != nil {
				l.method(member)
			}
		}
	}
	l.program.Entry, l.program.FaultLine = l.code[info.Main], faultLine
	return l.program
}

// layOut gives a class's members their addresses. Its parent's have theirs.
func (l *lowerer) layOut(class *check.Symbol) {
	record := l.program.NewClass(class.Ident, class.Where.Span, l.classes[class.Super])
	l.classes[class] = record
	for name, member := range class.Scope.All() {
		if member.Is == sema.Field {
			l.place[member] = record.AddField(name, member.Type(), 1)
			continue
		}
		if !member.IsAbstract() {
			l.code[member] = l.program.NewFunc(class.Ident+"."+name, member.Where.Span, nil)
		}
		if member.Super != nil {
			l.place[member] = l.place[member.Super]
			record.Table.Override(l.place[member], l.code[member])
		} else if !member.IsStatic() {
			l.place[member] = record.Table.Add(name, l.code[member])
		}
	}
}

func (l *lowerer) method(method *check.Symbol) {
	params := method.Params
	if method.This != nil {
		params = append([]*check.Symbol{method.This}, params...)
	}
	l.newFunction(l.code[method], method.This, params).stmt(method.Node.(*syntax.MethodDef).Body)
}

// function is the state of lowering one method or lambda.
type function struct {
	*lowerer
	b    *ir.Builder
	this *check.Symbol
	vars map[*check.Symbol]*ir.Var
	// captured lists the variables from outside that a lambda has used so far.
	captured []*check.Symbol
	// loopEnd is where "break" goes.
	loopEnd ir.Label
}

func (l *lowerer) newFunction(code *ir.Func, this *check.Symbol, params []*check.Symbol) *function {
	f := &function{lowerer: l, b: code.Build(), this: this, vars: map[*check.Symbol]*ir.Var{}}
	decls := make([]ir.Decl, len(params))
	for i, param := range params {
		decls[i] = decl(param)
	}
	for i, v := range f.b.Params(decls...) {
		f.vars[params[i]] = v
	}
	return f
}

func decl(s *check.Symbol) ir.Decl { return ir.Decl{Name: s.Ident, Type: s.Type()} }

// variable returns the value of a local or a parameter. One that this function does not have gets captured.
func (f *function) variable(s *check.Symbol) ir.Operand {
	if f.vars[s] == nil {
		f.vars[s] = f.b.Func.Capture(s.Ident, s.Type())
		f.captured = append(f.captured, s)
	}
	return f.b.Get(f.vars[s])
}

// faultLine gives the course's line for the faults that the language defines.
func faultLine(fault ir.Fault, message string) string {
	switch fault {
	case ir.OutOfBounds:
		message = "Array subscript out of bounds"
	case ir.NegativeLength:
		message = "Cannot create negative-sized array"
	case ir.DivisionByZero:
		message = "Division by zero error"
	case ir.BadCast: // the machine words this one as the course does
	default:
		return ""
	}
	return "Decaf runtime error: " + message
}
