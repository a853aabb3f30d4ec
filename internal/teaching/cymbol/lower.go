package cymbol

import (
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A lowerer turns a checked program into three-address code.
//
// A variable gets a slot or, if its address is taken, a cell. A struct or object gets a block that holds all its
// fields, those of inner structs included, and the block's address stands for its value: whatever stores, passes
// or returns that value makes the copy. A method is a function whose first parameter points to the object.
type lowerer struct {
	*facts
	program *ir.Program
	// Builder writes the current function, which returns a result. In a method, this is the object.
	*ir.Builder
	result *typ
	this   *ir.Var

	variables map[*symbol]*ir.Var
	functions map[*symbol]*ir.Func
	offsets   map[*symbol]int
	layouts   map[*typ]*layout
}

type layout struct {
	*ir.Record
	// initializer runs the field initialisers of a new object. It is nil if there are none, at any depth.
	initializer *ir.Func
}

func lower(file *source.File, program *syntax.Program, facts *facts) *ir.Program {
	l := &lowerer{
		facts:     facts,
		program:   ir.NewProgram(file),
		variables: map[*symbol]*ir.Var{},
		functions: map[*symbol]*ir.Func{},
		offsets:   map[*symbol]int{},
		layouts:   map[*typ]*layout{},
	}
	start := l.program.NewFunc("$start", source.Span{}, nil)
	l.assignAddresses(program.Decls)
	l.start(start, program.Decls)
	l.bodies(program.Decls)
	return l.program
}

// assignAddresses comes before any code, which may mention what is declared further down.
func (l *lowerer) assignAddresses(decls []syntax.Stmt) {
	for _, d := range decls {
		switch d := d.(type) {
		case *syntax.VarDecl:
			if s := l.meaning(d.Name); s.Is == sema.Variable {
				l.variables[s] = l.program.NewGlobal(l.storage(s))
			}
		case *syntax.FuncDecl:
			f, name := l.meaning(d.Name), d.Name.Text
			if f.Is == sema.Method {
				name = f.In.Name() + "." + name
			}
			l.functions[f] = l.program.NewFunc(name, d.Name.Span, nil)
		case *syntax.TypeDecl:
			l.layout(l.meaning(d.Name).Of)
			l.assignAddresses(d.Members)
		}
	}
}

// layout places the fields of a struct or class, after those of its superclass.
func (l *lowerer) layout(t *typ) *layout {
	if l.layouts[t] != nil {
		return l.layouts[t]
	}
	d, parent := t.name.decl, &layout{}
	if t.super != nil {
		parent = l.layout(t.super)
	}
	own := &layout{Record: l.program.NewRecord(d.Keyword.String(), d.Name.Text, d.Name.Span, parent.Record)}
	initialized := parent.initializer != nil
	for _, member := range d.Members {
		if member, ok := member.(*syntax.VarDecl); ok {
			field, words := l.meaning(member.Name), 1
			if field.Of.isAggregate() {
				words = l.layout(field.Of).Words
			}
			l.offsets[field] = own.AddField(field.Ident, field.Type(), words)
			initialized = initialized || l.needsCode(member)
		}
	}
	if initialized {
		own.initializer = l.program.NewFunc(own.Name+".$init", d.Name.Span, nil)
	}
	l.layouts[t] = own
	return own
}

func (l *lowerer) storage(s *symbol) ir.Decl {
	d := ir.Decl{Name: s.Ident, Type: s.Type()}
	if s.Of.isAggregate() {
		d.Home, d.Record = ir.InBlock, l.layout(s.Of).Record
	} else if s.addressed {
		d.Home = ir.InCell
	}
	return d
}

// start writes the code that initialises the globals and calls main.
func (l *lowerer) start(code *ir.Func, decls []syntax.Stmt) {
	l.Builder = code.Build()
	// All the globals exist from the start, since an initialiser can call a function that uses a later one.
	for _, d := range decls {
		if d, ok := d.(*syntax.VarDecl); ok && l.variables[l.meaning(d.Name)].Home != ir.InSlot {
			l.Create(l.variables[l.meaning(d.Name)], d.Name.Span)
		}
	}
	for _, d := range decls {
		if d, ok := d.(*syntax.VarDecl); ok {
			l.initialize(d)
		}
	}

	main, _ := l.global.Own("main")
	l.program.NoEntry = diag.Diagnostic{Location: source.Location{File: l.program.File}, Code: "no.main"}
	switch {
	case main == nil:
		l.program.NoEntry.Message = "there is no function 'main' to run"
	case !main.isFunction() || len(main.Of.params) > 0:
		l.program.NoEntry.Location, l.program.NoEntry.Message = main.Where.Location, "'main' must be a function with no parameters"
	default:
		l.Call(l.functions[main], nil, source.Span{})
		l.program.Entry = code
	}
}

// needsCode reports whether a new variable or field starts as anything but zero.
func (l *lowerer) needsCode(d *syntax.VarDecl) bool {
	t := l.meaning(d.Name).Of
	return d.Value != nil || t.isAggregate() && l.layout(t).initializer != nil
}

// initialize gives a variable or field, which exists already, its first value.
func (l *lowerer) initialize(d *syntax.VarDecl) {
	if !l.needsCode(d) {
		return
	}
	s := l.meaning(d.Name)
	if target := l.named(s, d.Name.Span); d.Value != nil {
		l.store(target, l.converted(d.Value, s.Of))
	} else {
		l.Call(l.layout(s.Of).initializer, []ir.Operand{l.address(target)}, d.Name.Span)
	}
}

func (l *lowerer) bodies(decls []syntax.Stmt) {
	for _, d := range decls {
		switch d := d.(type) {
		case *syntax.FuncDecl:
			l.function(d)
		case *syntax.TypeDecl:
			l.initializer(d)
			l.bodies(d.Members)
		}
	}
}

func receiverOf(class sema.Symbol) ir.Decl { return ir.Decl{Name: "this", Type: class.Name() + "*"} }

// initializer writes a type's initializer, if it has one. It may do so in the middle of a function.
func (l *lowerer) initializer(d *syntax.TypeDecl) {
	t := l.meaning(d.Name).Of
	code := l.layout(t).initializer
	if code == nil {
		return
	}
	inner := *l
	inner.Builder = code.Build()
	inner.this = inner.Params(receiverOf(t.name))[0]
	if t.super != nil && l.layout(t.super).initializer != nil {
		inner.Call(l.layout(t.super).initializer, []ir.Operand{inner.this}, d.Super.Span)
	}
	for _, member := range d.Members {
		if field, ok := member.(*syntax.VarDecl); ok {
			inner.initialize(field)
		}
	}
}

func (l *lowerer) function(d *syntax.FuncDecl) {
	f := l.meaning(d.Name)
	l.Builder, l.result = l.functions[f].Build(), f.Of.result
	var decls []ir.Decl
	if f.Is == sema.Method {
		decls = append(decls, receiverOf(f.In))
	}
	for _, p := range f.Of.params {
		decls = append(decls, l.storage(p))
	}
	params := l.Params(decls...)
	if f.Is == sema.Method {
		l.this, params = params[0], params[1:]
	}
	for i, p := range f.Of.params {
		l.variables[p] = params[i]
	}
	l.block(d.Body)
	if l.result.isAggregate() { // running off the end gives zero, which here takes a block
		l.Return(l.New(l.layout(l.result).Record, d.Name.Span))
	}
}
