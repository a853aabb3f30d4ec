package decaf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/decaf/check"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// maxCourseText bounds the output. Its indentation grows with the square of a chain's length.
const maxCourseText = 128 << 20

// Course implements sema.CourseFormatter. If there are diagnostics, they are the whole output.
func (Language) Course(stage sema.Stage, file *source.File, options sema.Options) (text string, valid bool, err error) {
	unit := langkit.NewUnit(file, options, sema.WantScopes)
	out := &courseText{file: file}
	var dump func()
	switch stage {
	case sema.StageSyntax:
		tree := syntax.Parse(&unit.Log, syntax.Parser(options.Parser))
		dump = func() { out.part(tree, 0) }
	case sema.StageScopes:
		analyze(unit)
		dump = func() { out.scope(unit.Finish().Scope, 0) }
	case sema.StageCheck:
		analyze(unit)
		dump = func() {}
	default:
		return "", false, sema.ErrNoCourseFormat
	}

	if unit.Failed() {
		out.diagnostics(unit.Diagnostics())
	} else {
		dump()
	}
	if out.full() {
		return "", false, fmt.Errorf("%s: the course's output would be larger than the limit of %d MiB", file.Path, maxCourseText>>20)
	}
	return out.String(), !unit.Failed(), nil
}

type courseText struct {
	strings.Builder
	file *source.File
}

func (c *courseText) full() bool { return c.Len() > maxCourseText }

func (c *courseText) line(level int, pieces ...string) {
	if !c.full() {
		c.WriteString(strings.Repeat("    ", level) + strings.Join(pieces, "") + "\n")
	}
}

func (c *courseText) position(pos source.Pos) string {
	at := c.file.Position(pos)
	return fmt.Sprintf("(%d,%d)", at.Line, at.Column)
}

func (c *courseText) diagnostics(list []diag.Diagnostic) {
	if i := slices.IndexFunc(list, func(d diag.Diagnostic) bool { return d.Code == check.CodeNoMain }); i >= 0 {
		c.line(0, "*** Error: ", list[i].Message)
		list = slices.Delete(list, i, i+1)
	}
	for _, d := range list {
		message := []string{d.Message}
		switch d.Code {
		case syntax.CodeSyntax:
			message = []string{"syntax error"}
		case syntax.CodeUnterminatedString:
			message = append(message, " ", c.file.Slice(d.Span))
		case syntax.CodeNewlineInString:
			message = append(message, " ", c.file.Slice(d.Notes[0].Span))
		}
		c.line(0, append([]string{"*** Error at ", c.position(d.Start), ": "}, message...)...)
	}
}

// part dumps the value of a syntax.Part.
func (c *courseText) part(value any, level int) {
	if c.full() {
		return
	}
	switch value := value.(type) {
	case nil:
		c.line(level, "<none>")
	case string:
		c.line(level, value)
	case []syntax.Node:
		c.line(level, "List")
		if len(value) == 0 {
			c.line(level+1, "<empty>")
		}
		for _, item := range value {
			c.part(item, level+1)
		}
	case syntax.Node:
		name, parts := syntax.Outline(value)
		c.line(level, name, " @ ", c.position(value.Where().Pos))
		for _, part := range parts {
			c.part(part.Value, level+1)
		}
	}
}

func (c *courseText) scope(scope *sema.Scope, level int) {
	if c.full() {
		return
	}
	switch scope.Kind {
	case "global":
		c.line(level, "GLOBAL SCOPE:")
	case "class":
		c.line(level, "CLASS SCOPE OF '", scope.Name, "':")
	case "block":
		c.line(level, "LOCAL SCOPE:")
	default:
		c.line(level, "FORMAL SCOPE OF '", scope.Name, "':")
	}
	if len(scope.Symbols) == 0 {
		c.line(level+1, "<empty>")
	}
	for _, s := range scope.Symbols {
		if s := s.(*check.Symbol); !c.full() {
			c.line(level+1, c.position(s.Pos), " -> ", describe(s))
		}
	}
	for _, child := range scope.Children {
		c.scope(child, level+1)
	}
}

func describe(s *check.Symbol) string {
	modifier := ""
	if s.IsStatic() {
		modifier = "STATIC "
	} else if s.IsAbstract() {
		modifier = "ABSTRACT "
	}
	switch s.Is {
	case sema.Class:
		if s.Super != nil {
			return modifier + "class " + s.Ident + " : " + s.Super.Ident
		}
		return modifier + "class " + s.Ident
	case sema.Method, sema.Function:
		return modifier + "function " + s.Ident + " : " + s.Of.Notation()
	case sema.Parameter:
		return "variable @" + s.Ident + " : " + s.Of.Notation()
	default:
		return "variable " + s.Ident + " : " + s.Of.Notation()
	}
}
