package java_test

import (
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// A mistake replaces a part of a file.
type mistake struct {
	file *source.File
	at   source.Span
	text string
}

func (m mistake) apply() string { return m.file.Text[:m.at.Start] + m.text + m.file.Text[m.at.End:] }

// mistakes finds the places for everyday mistakes, and keeps a fair sample of each kind.
type mistakes struct {
	random *rand.Rand
	// limit is the size of each sample.
	limit  int
	sample map[string][]mistake
	seen   map[string]int
	file   *source.File
}

func (m *mistakes) replace(kind string, start, end source.Pos, text string) {
	found := mistake{m.file, source.Span{Start: start, End: end}, text}
	if m.seen[kind]++; len(m.sample[kind]) < m.limit {
		m.sample[kind] = append(m.sample[kind], found)
	} else if i := m.random.IntN(m.seen[kind]); i < m.limit {
		m.sample[kind][i] = found
	}
}

func (m *mistakes) change(kind string, n syntax.Node, text string) {
	m.replace(kind, n.Span().Start, n.Span().End, text)
}

func (m *mistakes) text(n syntax.Node) string { return m.file.Slice(n.Span()) }

func (m *mistakes) search(file *source.File, release int) {
	m.file = file
	syntax.Inspect(syntax.ParseFull(file, release), func(n syntax.Node) bool {
		m.inDeclaration(n)
		m.inStatement(n)
		m.inExpression(n)
		return true
	})
}

func (m *mistakes) inDeclaration(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Import:
		m.change("dropped import", n, "")
	case *syntax.ClassDecl:
		m.dropModifier(n.Start, n.Keyword)
		if len(n.Implements) == 1 {
			m.dropClause("dropped supertype", n.Name.End, n.Implements[0], "implements ")
		}
		for _, member := range n.Members {
			m.change("dropped member", member, "")
		}
	case *syntax.MethodDecl:
		m.dropModifier(n.Start, n.Name.Start)
		if len(n.Throws) > 0 {
			m.dropClause("dropped throws", n.Name.End, n.Throws[len(n.Throws)-1], "throws")
		}
		if n.Result != nil {
			m.changeType(n.Result)
			if n.Flags&syntax.Static == 0 && len(n.TypeParams) == 0 {
				m.change("added static", n.Result, "static "+m.text(n.Result))
			}
		}
		for _, p := range n.Params {
			m.variable(p)
		}
	case *syntax.VarDecls:
		v := n.Vars[0]
		m.variable(v)
		m.dropModifier(n.Start, v.Name.Start)
		if v.Init != nil {
			m.replace("dropped initializer", v.Name.End, v.Init.Span().End, "")
		}
	}
}

func (m *mistakes) variable(v *syntax.VarDecl) {
	if m.changeType(v.Type); v.Flags&syntax.Final == 0 {
		m.change("added final", v.Type, "final "+m.text(v.Type))
	}
}

func (m *mistakes) changeType(t syntax.Expr) {
	others := []string{"int", "long", "double", "boolean", "String", "Object", "Integer", "java.util.List<String>"}
	kind := "changed type"
	if generic, ok := t.(*syntax.GenericType); ok && len(generic.Args) > 0 && m.random.IntN(2) == 0 {
		kind, t, others = "changed type argument", generic.Args[m.random.IntN(len(generic.Args))], []string{"String", "Object", "Integer", "?"}
	}
	if other := others[m.random.IntN(len(others))]; other != m.text(t) && t.Span().End > t.Span().Start {
		m.change(kind, t, other)
	}
}

var modifier = regexp.MustCompile(`\b(public|protected|static|abstract|final|default) `)

func (m *mistakes) dropModifier(start, end source.Pos) {
	for _, at := range modifier.FindAllStringIndex(m.file.Text[start:max(start, end)], -1) {
		m.replace("dropped modifier", start+source.Pos(at[0]), start+source.Pos(at[1]), "")
	}
}

func (m *mistakes) dropClause(kind string, after source.Pos, last syntax.Node, keyword string) {
	if i := strings.LastIndex(m.file.Text[after:last.Span().Start], keyword); i >= 0 {
		m.replace(kind, after+source.Pos(i), last.Span().End, "")
	}
}

func (m *mistakes) inStatement(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Block:
		m.replace("dropped brace", n.Start, n.Start+1, "")
		m.replace("dropped brace", n.End-1, n.End, "")
		for i, s := range n.Stmts {
			m.change("dropped statement", s, "")
			m.change("repeated statement", s, m.text(s)+" "+m.text(s))
			if i > 0 {
				m.replace("swapped statements", n.Stmts[i-1].Span().Start, s.Span().End, m.text(s)+" "+m.text(n.Stmts[i-1]))
			}
		}
	case *syntax.ExprStmt:
		if strings.HasSuffix(m.text(n), ";") {
			m.replace("dropped semicolon", n.End-1, n.End, "")
		}
	case *syntax.Return:
		m.change("dropped return", n, ";")
		m.replace("dropped return", n.Start, n.Start+source.Pos(len("return")), "")
	case *syntax.Catch:
		m.change("dropped catch", n, "")
	case *syntax.Case:
		m.change("dropped case", n, "")
	}
}

func (m *mistakes) inExpression(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Ident:
		if name := []rune(m.text(n)); len(name) > 2 {
			i := 1 + m.random.IntN(len(name)-1)
			m.change("misspelled name", n, string(name[:i])+string(name[i+1:]))
		}
	case *syntax.Call:
		m.arguments(n.Args)
	case *syntax.New:
		m.arguments(n.Args)
		m.replace("dropped new", n.Keyword.Start, n.Keyword.End, "")
	case *syntax.Cast:
		m.change("dropped cast", n, m.text(n.X))
	case *syntax.Binary:
		if n.Op == syntax.Eq {
			m.replace("= for ==", n.OpPos, n.OpPos+2, "=")
		}
	}
}

func (m *mistakes) arguments(args []syntax.Expr) {
	if len(args) == 1 {
		m.change("dropped argument", args[0], "")
	}
	for i := 1; i < len(args); i++ {
		before, after := args[i-1], args[i]
		m.replace("dropped argument", before.Span().End, after.Span().End, "")
		m.replace("swapped arguments", before.Span().Start, after.Span().End, m.text(after)+", "+m.text(before))
	}
}
