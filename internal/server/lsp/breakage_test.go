package lsp

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A breakage is a mistake that is made on purpose in real code.
type breakage struct {
	file *source.File
	edit diag.Edit
	// cursor is where the fix is sought, in the broken text.
	cursor source.Pos
}

// A specimen is a sound file, with what its names mean.
type specimen struct {
	*syntax.File
	*sema.Analysis
}

func (s specimen) text(n syntax.Node) string { return s.Source.Slice(n.Span()) }

func (s specimen) symbol(name *syntax.Ident) sema.Symbol {
	if o := s.At(name.Start); o != nil && o.Span == name.Span() {
		return o.Symbol
	}
	return nil
}

// replacing takes the cursor as a position in the sound text.
func (s specimen) replacing(span source.Span, text string, cursor source.Pos) *breakage {
	if cursor >= span.End {
		cursor += source.Pos(len(text)) - (span.End - span.Start)
	}
	return &breakage{file: s.Source, edit: diag.Edit{Span: span, Text: text}, cursor: cursor}
}

// A breaker makes one sort of mistake at a node, given those around it, or returns nil. Its fix has a title that
// matches a pattern.
type breaker struct {
	name, fix string
	at        func(s specimen, n syntax.Node, around []syntax.Node) *breakage
}

// nearestError as a cursor stands for the first error that the fix is meant for, once the mistake has been made.
const nearestError = -1

var breakers = []breaker{
	{"import", `^Import [a-z]`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		if imp, ok := n.(*syntax.Import); ok && !imp.Static && !imp.OnDemand {
			return s.replacing(imp.Span(), "", nearestError)
		}
		return nil
	}},
	{"all imports", `^Add missing imports`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		if file, ok := n.(*syntax.File); ok && len(file.Imports) > 0 {
			return s.replacing(source.Span{Start: file.Imports[0].Start, End: file.Imports[len(file.Imports)-1].End}, "", nearestError)
		}
		return nil
	}},
	{"static import", `^Import static`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		qualifier, name := qualified(n)
		if class, ok := qualifier.(*syntax.Ident); ok && s.symbol(class) != nil && query.IsType(s.symbol(class)) && s.symbol(name) != nil {
			// Where the simple name has a meaning already, no import can give it another.
			alone := !slices.ContainsFunc(s.Occurrences, func(o sema.Occurrence) bool {
				return o.Symbol.Name() == name.Name.String() && s.Source.Text[o.Start-1] != '.'
			})
			if member := s.symbol(name); alone && !query.IsType(member) && member.Traits()&sema.Private == 0 && !slices.Contains([]string{"toString", "hashCode", "equals"}, member.Name()) {
				return s.replacing(source.Span{Start: class.Start, End: name.Start}, "", name.Start)
			}
		}
		return nil
	}},
	{"implement", `^Implement`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		if m, ok := n.(*syntax.MethodDecl); ok && m.Body != nil && s.symbol(&m.Name) != nil {
			if supers := s.symbol(&m.Name).Supers(); len(supers) > 0 && supers[0].Traits()&sema.Abstract != 0 && s.symbol(&m.Name).Owner().Traits()&sema.Abstract == 0 {
				return s.replacing(m.Span(), "", nearestError)
			}
		}
		return nil
	}},
	{"throws", `^Add 'throws`, dropThrows},
	{"try", `^(Surround with try|Add a catch)`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		if try, ok := n.(*syntax.Try); ok && len(try.Catches) > 0 && len(try.Resources) == 0 && try.Finally == nil {
			return s.replacing(try.Span(), s.text(try.Body), nearestError)
		}
		// Nothing can be caught around "this(...)" or "super(...)".
		if m, ok := n.(*syntax.MethodDecl); ok && m.Result != nil {
			return dropThrows(s, n, nil)
		}
		return nil
	}},
	{"method", `^Create method`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		if call, ok := n.(*syntax.Call); ok && s.symbol(&call.Name) != nil && s.symbol(&call.Name).Declaration().File != nil {
			return s.replacing(call.Name.Span(), "freshMethod", call.Name.Start)
		}
		return nil
	}},
	{"field", `^Create (field|constant)`, func(s specimen, n syntax.Node, around []syntax.Node) *breakage {
		vars, ok := n.(*syntax.VarDecls)
		if _, isField := around[len(around)-1].(*syntax.ClassDecl); ok && isField && len(vars.Vars) == 1 && vars.Vars[0].Flags&syntax.Private != 0 {
			return s.replacing(vars.Span(), "", nearestError)
		}
		return nil
	}},
	{"local", `^Create local`, func(s specimen, n syntax.Node, around []syntax.Node) *breakage {
		vars, ok := n.(*syntax.VarDecls)
		if _, inBlock := around[len(around)-1].(*syntax.Block); ok && inBlock && len(vars.Vars) == 1 {
			if _, isArray := vars.Vars[0].Init.(*syntax.ArrayInit); vars.Vars[0].Init != nil && !isArray {
				return s.replacing(source.Span{Start: vars.Start, End: vars.Vars[0].Name.Start}, "", vars.Vars[0].Name.Start)
			}
		}
		return nil
	}},
	{"constructor", `^Create constructor`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		if creation, ok := n.(*syntax.New); ok && creation.Body == nil && s.At(creation.Keyword.Start) != nil {
			if made := s.At(creation.Keyword.Start).Symbol; made.Declaration().File != nil && made.Traits()&sema.Implicit == 0 {
				more := "'x'" + strings.Repeat(", ", min(len(creation.Args), 1))
				return s.replacing(source.Span{Start: creation.Lparen + 1, End: creation.Lparen + 1}, more, nearestError)
			}
		}
		return nil
	}},
	{"class", `^Create class`, func(s specimen, n syntax.Node, around []syntax.Node) *breakage {
		// A new class cannot stand for a final one, such as String, or have members selected from it.
		creation, ok := n.(*syntax.New)
		if parent, _ := qualified(around[len(around)-1]); !ok || creation.Body != nil || parent == creation {
			return nil
		}
		t := creation.Type
		if generic, ok := t.(*syntax.GenericType); ok {
			t = generic.Type
		}
		if name, ok := t.(*syntax.Ident); ok && s.symbol(name) != nil && s.symbol(name).Traits()&sema.ReadOnly == 0 && !strings.Contains(s.symbol(name).Signature(), "final ") {
			return s.replacing(name.Span(), "FreshClass", name.Start)
		}
		return nil
	}},
	{"cases", `^Add the missing cases`, func(s specimen, n syntax.Node, around []syntax.Node) *breakage {
		if c, ok := n.(*syntax.Case); ok {
			if label, ok := c.Labels[0].(*syntax.Ident); ok && s.symbol(label) != nil && s.symbol(label).Kind() == sema.EnumConstant {
				return s.replacing(c.Span(), "", around[len(around)-1].Span().Start)
			}
		}
		return nil
	}},
	{"cast", `^Cast to`, func(s specimen, n syntax.Node, around []syntax.Node) *breakage {
		// A cast in parentheses is there for a member or an operator, and nothing tells its type.
		if _, inParentheses := around[len(around)-1].(*syntax.Paren); !inParentheses {
			if cast, ok := n.(*syntax.Cast); ok {
				return s.replacing(source.Span{Start: cast.Start, End: cast.X.Span().Start}, "", nearestError)
			}
		}
		return nil
	}},
	{"type", `^Change the type`, func(s specimen, n syntax.Node, around []syntax.Node) *breakage {
		if vars, ok := n.(*syntax.VarDecls); ok && len(vars.Vars) == 1 && compose.HoldsStatements(around[len(around)-1]) {
			v := vars.Vars[0]
			if _, isArray := v.Init.(*syntax.ArrayInit); v.Init != nil && !isArray && !syntax.IsNull(v.Init) && v.Type.Span().End < v.Name.Start {
				return s.replacing(v.Type.Span(), "Thread.State", nearestError)
			}
		}
		return nil
	}},
	{"package", `^Change the package`, func(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
		if decl, ok := n.(*syntax.PackageDecl); ok {
			return s.replacing(decl.Name.Span(), "some.other", decl.Start)
		}
		return nil
	}},
	{"unused", `^Remove`, func(s specimen, n syntax.Node, around []syntax.Node) *breakage {
		var extra string
		switch n := n.(type) {
		case *syntax.Import:
			extra = "import java.util.zip.Adler32; "
		case *syntax.MethodDecl:
			if extra = "private int spare() { return 1; } "; around[len(around)-1].(*syntax.ClassDecl).Kind == syntax.AnnotationForm || n.Result == nil {
				return nil
			}
		case *syntax.ExprStmt:
			call, isCall := n.X.(*syntax.Call)
			if extra = "Object spare = new Object(); "; !isCall || !compose.HoldsStatements(around[len(around)-1]) || call.X == nil {
				return nil
			}
		default:
			return nil
		}
		at := compose.Extent(n).Start
		b := s.replacing(source.Span{Start: at, End: at}, extra, at)
		b.cursor = at + source.Pos(max(strings.Index(extra, "spare"), strings.Index(extra, "Adler")))
		return b
	}},
}

func qualified(n syntax.Node) (qualifier syntax.Expr, name *syntax.Ident) {
	switch n := n.(type) {
	case *syntax.Select:
		return n.X, &n.Name
	case *syntax.Call:
		return n.X, &n.Name
	}
	return nil, nil
}

func dropThrows(s specimen, n syntax.Node, _ []syntax.Node) *breakage {
	m, ok := n.(*syntax.MethodDecl)
	if !ok || len(m.Throws) == 0 || m.Body == nil {
		return nil
	}
	keyword := source.Pos(strings.LastIndex(s.Source.Text[:m.Throws[0].Span().Start], "throws"))
	return s.replacing(source.Span{Start: keyword, End: m.Body.Start}, "", nearestError)
}
