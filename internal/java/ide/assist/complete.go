package assist

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

const (
	primitiveWords  = "boolean byte char double float int long short"
	memberWords     = "abstract class default enum final interface native non-sealed private protected public record sealed static synchronized transient void volatile"
	expressionWords = "false new null super switch this true"
	statementWords  = "assert break case catch continue default do else final finally for if return synchronized throw try var while yield"
)

type completer struct {
	*Place
	catalog Catalog
	word    string
	sema.Completions
	offered map[types.Symbol]bool
}

// Complete returns what a word could become. The place must be the word's start in the text of MendWord.
func (p *Place) Complete(word string, catalog Catalog) sema.Completions {
	c := &completer{Place: p, catalog: catalog, word: word, offered: map[types.Symbol]bool{}}
	// In a comment or a literal there is no name.
	if name, ok := p.around(0).(*syntax.Ident); ok && name.Start == p.at {
		c.name(name)
	}
	return c.Completions
}

// around returns the node that is so many steps out from the innermost, or nil.
func (p *Place) around(steps int) syntax.Node {
	if steps >= len(p.path) {
		return nil
	}
	return p.path[len(p.path)-1-steps]
}

func (c *completer) fits(name names.Name) bool {
	return name != 0 && name.String() != probe && sema.FitOf(c.word, name.String()) != sema.NoFit
}

func (c *completer) name(name *syntax.Ident) {
	switch top := c.path[1].(type) {
	case *syntax.Import:
		c.canonicalName(top.Static)
		return
	case *syntax.PackageDecl:
		if !slices.ContainsFunc(top.Annotations, func(a *syntax.Annotation) bool { return c.in(a) }) {
			c.canonicalName(false)
			return
		}
	}
	switch parent := c.around(1).(type) {
	case *syntax.Select:
		if name == &parent.Name {
			c.selection(c.receiver(parent.X), c.isType(1))
			return
		}
	case *syntax.Call:
		if name == &parent.Name && parent.X != nil {
			c.selection(c.receiver(parent.X), false)
			return
		}
	case *syntax.MethodRef:
		if name == &parent.Name {
			c.methodReference(c.receiver(parent.X))
			return
		}
	case *syntax.Break, *syntax.Continue:
		c.labels()
		return
	case *syntax.Case:
		if c.enumConstants(parent) {
			return
		}
	case *syntax.AnnotationArg:
		if parent.Name == nil || parent.Name == name {
			c.elements()
		}
	}
	if !declares(c.around(1), name) {
		c.simpleName(c.isType(0))
	}
}

// declares reports whether a name is one that the user is free to choose.
func declares(parent syntax.Node, name *syntax.Ident) bool {
	switch parent := parent.(type) {
	case *syntax.VarDecl:
		return name == &parent.Name
	case *syntax.MethodDecl:
		return name == &parent.Name && parent.Result != nil
	case *syntax.ClassDecl:
		return name == &parent.Name
	case *syntax.TypeParam:
		return name == &parent.Name
	case *syntax.EnumConstant:
		return name == &parent.Name
	case *syntax.AnnotationArg:
		return name == parent.Name
	case *syntax.Labeled:
		return true
	}
	return false
}

// isType reports whether only a type can stand where the node at some steps out does.
func (c *completer) isType(steps int) bool {
	n := c.around(steps)
	switch parent := c.around(steps + 1).(type) {
	case *syntax.Select:
		return c.isType(steps + 1)
	case *syntax.VarDecl:
		// What starts a statement may yet become an expression.
		_, inBlock := c.around(steps + 3).(*syntax.Block)
		return n != parent.Init && !inBlock
	case *syntax.MethodDecl:
		return n != parent.Default
	case *syntax.New:
		return n == parent.Type
	case *syntax.Cast:
		return n == parent.Type
	case *syntax.InstanceOf:
		return n == parent.Type
	case *syntax.ClassDecl, *syntax.TypeParam, *syntax.GenericType, *syntax.ArrayType, *syntax.WildcardType, *syntax.UnionType,
		*syntax.IntersectionType, *syntax.AnnotatedType, *syntax.Annotation, *syntax.RecordPattern, *syntax.ClassLit, *syntax.Directive:
		return true
	}
	return false
}

func (c *completer) simpleName(typesOnly bool) {
	_, annotation := c.around(1).(*syntax.Annotation)
	suits := func(s types.Symbol) bool { return !annotation || s.Base().Is(types.Annotation) }
	c.offer(keep(c.inScope(c.fits), func(m member) bool { return (!typesOnly || groupOf(m.Symbol) == "type") && suits(m.Symbol) }))
	c.classes(suits)
	if annotation {
		return
	}
	c.keywords(primitiveWords)
	_, isStatement := c.around(2).(*syntax.ExprStmt)
	switch inBody := slices.ContainsFunc(c.path, func(n syntax.Node) bool { _, ok := n.(*syntax.Block); return ok }); {
	case !typesOnly && isStatement:
		c.keywords(expressionWords + " " + statementWords)
	case !typesOnly:
		c.keywords(expressionWords)
	case inBody:
		c.keywords("final var")
	default:
		c.keywords(memberWords + " import package")
	}
	if c.word != "" {
		c.subpackages(c.Universe.Package(""))
	}
}

func (c *completer) selection(r receiver, typesOnly bool) {
	if r.pkg != nil {
		c.subpackages(r.pkg)
		c.classesOf(r.pkg)
		return
	}
	c.offer(keep(c.members(r, c.fits), func(m member) bool {
		if groupOf(m.Symbol) == "type" {
			return r.isName
		}
		return !typesOnly && (!r.isName || isStatic(m))
	}))
	if _, isArray := types.UpperBound(r.typ).(*types.Array); isArray {
		c.keywords("length clone")
	} else if class := types.ClassOf(r.typ); r.isName && !typesOnly {
		if c.keywords("class"); c.env.Class != nil && class.Encloses(c.env.Class) {
			c.keywords("this super")
		}
	}
}

func (c *completer) methodReference(r receiver) {
	if r.pkg == nil {
		c.offer(keep(c.members(r, c.fits), func(m member) bool { return groupOf(m.Symbol) == "method" }))
	}
	if r.isName {
		c.keywords("new")
	}
}

// canonicalName completes the name in an import or a package declaration.
func (c *completer) canonicalName(static bool) {
	qualified, ok := c.around(1).(*syntax.Select)
	if !ok || c.in(qualified.X) {
		c.keywords("static")
		c.subpackages(c.Universe.Package(""))
		return
	}
	switch owner := c.env.File.Canonical(qualified.X).(type) {
	case *types.Package:
		c.selection(receiver{pkg: owner}, true)
	case *types.Class:
		c.offer(keep(c.members(receiver{typ: owner.Type(), isName: true}, c.fits), func(m member) bool {
			return groupOf(m.Symbol) == "type" || static && isStatic(m)
		}))
	}
}

func (c *completer) labels() {
	for _, n := range c.path {
		if labeled, ok := n.(*syntax.Labeled); ok && c.SymbolOf(&labeled.Label) != nil {
			c.offer([]member{{Symbol: c.SymbolOf(&labeled.Label)}})
		}
	}
}

// enumConstants reports whether the place is a label in a switch on an enum.
func (c *completer) enumConstants(in *syntax.Case) bool {
	statement, ok := c.around(2).(*syntax.Switch)
	if !ok || c.in(in.Guard) {
		return false
	}
	enum := types.ClassOf(c.TypeOf(syntax.Unparen(statement.Selector)))
	if enum == nil || !enum.Is(types.Enum) {
		return false
	}
	c.offer(keep(c.members(receiver{typ: enum.Type()}, c.fits), func(m member) bool { return groupOf(m.Symbol) == "variable" && m.Base().Is(types.Enum) }))
	return true
}

func (c *completer) elements() {
	if class, ok := c.Referent(c.around(2).(*syntax.Annotation).Type).(*types.Class); ok {
		for _, element := range class.Members().Methods {
			if element.Is(types.Abstract) {
				c.offer([]member{{Symbol: element, site: class.Type()}})
			}
		}
	}
}

func (c *completer) offer(list []member) {
	for _, m := range list {
		if !c.offered[m.Symbol] {
			c.offered[m.Symbol] = true
			s := present.Symbol(m.Symbol)
			c.Items = append(c.Items, sema.Completion{Name: s.Name(), Symbol: s, Detail: detail(m), Distance: m.distance})
		}
	}
}

func detail(m member) string {
	switch s := m.Symbol.(type) {
	case *types.Method:
		return present.Call(s, types.SignatureIn(m.site, s), nil).Label
	case *types.Class:
		return s.QualifiedName()
	case *types.Var:
		if m.site != nil {
			return types.TypeIn(m.site, s).String() + " " + s.Name.String()
		}
	}
	return present.Symbol(m.Symbol).Signature()
}

func (c *completer) keywords(words string) {
	for word := range strings.FieldsSeq(words) {
		if sema.FitOf(c.word, word) >= sema.FitsStart {
			c.Items = append(c.Items, sema.Completion{Name: word, Distance: nearKeyword})
		}
	}
}
