package cymbol

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// Course implements sema.CourseFormatter, for the two views of Nanjing University's course: the trace, and the
// picture of the scopes. Both need only a program that parses.
func (Language) Course(stage sema.Stage, file *source.File, options sema.Options) (string, bool, error) {
	if stage != sema.StageTrace && stage != sema.StageScopes {
		return "", false, sema.ErrNoCourseFormat
	}
	unit := langkit.NewUnit(file, options, sema.WantScopes)
	program := syntax.Parse(&unit.Log)
	switch {
	case unit.Failed():
		var text strings.Builder
		for _, d := range unit.Diagnostics() {
			at := file.Position(d.Start)
			fmt.Fprintf(&text, "line %d:%d %s\n", at.Line, at.Column, d.Message)
		}
		return text.String(), false, nil
	case stage == sema.StageTrace:
		return courseTrace(program), true, nil
	}
	check(unit, program)
	return courseDOT(unit.Finish().Scope), true, nil
}

// A tracer is the course's single pass in source order. It knows only the names defined so far, and of each only
// its scope of members, which is nil unless it is a struct or class.
type tracer struct {
	out     strings.Builder
	scope   *symtab.Scope[string, any]
	inClass bool
}

func courseTrace(program *syntax.Program) string {
	t := &tracer{scope: symtab.NewScope[string, any]("")}
	for _, s := range globalTypes {
		t.add(s.Ident, nil)
	}
	t.stmts(program.Decls)
	return t.out.String()
}

func (t *tracer) add(name string, members any) {
	t.scope.Define(name, members)
	t.out.WriteString("+ " + name + "\n")
}

func (t *tracer) lookup(name syntax.Name) (members any) {
	found := name.IsKeyword
	if !found {
		members, found = t.scope.Lookup(name.Text)
	}
	if found {
		t.out.WriteString("*" + name.Text + "\n")
	} else {
		t.out.WriteString("Cannot find " + name.Text + "\n")
	}
	return members
}

func (t *tracer) stmts(list []syntax.Stmt) {
	for _, s := range list {
		t.stmt(s)
	}
}

func (t *tracer) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.VarDecl:
		t.exprs(s.Value)
		t.lookup(s.Type)
		t.add(s.Name.Text, nil)
	case *syntax.FuncDecl:
		t.lookup(s.Result)
		t.add(s.Name.Text, nil)
		t.scope = t.scope.Open(symtab.Function, s.Name.Text)
		for _, p := range s.Params {
			t.stmt(p)
		}
		t.stmt(s.Body)
		t.scope = t.scope.Close()
	case *syntax.TypeDecl:
		t.typeDecl(s)
	case *syntax.Block:
		t.scope = t.scope.Open(symtab.Local, "")
		t.stmts(s.Stmts)
		t.scope = t.scope.Close()
	case *syntax.If:
		t.exprs(s.Cond)
		t.stmt(s.Then)
		t.stmt(s.Else)
	case *syntax.While:
		t.exprs(s.Cond)
		t.stmt(s.Body)
	case *syntax.Return:
		t.exprs(s.Value)
	case *syntax.Assign:
		t.exprs(s.Target, s.Value)
	case *syntax.Eval:
		t.exprs(s.Value)
	}
}

func (t *tracer) typeDecl(d *syntax.TypeDecl) {
	members := t.scope.Open(symtab.Named, d.Name.Text)
	if d.Super.Text != "" {
		if super, ok := t.lookup(d.Super).(*symtab.Scope[string, any]); ok {
			members.Inherit(super)
		}
	}
	t.add(d.Name.Text, members)
	outer := t.inClass
	t.scope, t.inClass = members, outer || d.Keyword == syntax.KwClass
	t.stmts(d.Members)
	t.scope, t.inClass = members.Close(), outer
}

func (t *tracer) exprs(list ...syntax.Expr) {
	for _, e := range list {
		switch e := e.(type) {
		case *syntax.Var:
			if e.Name.Text != "this" || !t.inClass {
				t.lookup(e.Name)
			}
		case *syntax.Call:
			if _, isName := e.Callee.(*syntax.Var); !isName { // the course never looks up a called name
				t.exprs(e.Callee)
			}
			t.exprs(e.Args...)
		case *syntax.Member:
			t.exprs(e.Object)
		case *syntax.Index:
			t.exprs(e.Pointer, e.Index)
		case *syntax.Unary:
			t.exprs(e.Operand)
		case *syntax.Binary:
			t.exprs(e.Left, e.Right)
		case *syntax.Paren:
			t.exprs(e.Inner)
		}
	}
}
