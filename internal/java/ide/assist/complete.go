package assist

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

const (
	primitiveWords  = "boolean byte char double float int long short"
	memberWords     = "abstract class default enum final interface native non-sealed private protected public record sealed static synchronized transient void volatile"
	expressionWords = "false new null super switch this true"
	statementWords  = "assert break case catch continue default do else final finally for if return synchronized throw try var while yield"
)

type suggester struct {
	*Place
	word string
	// rest is what follows the word on its line, as the user has it, without the space before it.
	rest     string
	expected Expectation
	phrasing *phrasing
	// bare tells that a method is only named here, and not called.
	bare bool

	proposals []*proposal
	// used holds what the member around the place has named before it.
	offered, used map[types.Symbol]bool
	partial       bool
}

// A proposal is something that the word could become.
type proposal struct {
	// member has no symbol for a keyword or a template.
	member
	name string
	// origin is the class that the name comes from, where the text before the word does not tell that.
	origin *types.Class
	// spell, if set, returns what to write for the name, and adds the imports for it.
	spell func(*compose.Draft) string
	// template, if set, returns the whole of the code, with its holes, and label says what that is.
	template func(*compose.Draft) string
	label    string
	marks    marks
}

// Complete returns what a word of a text could become, the likeliest first. The place must be the word's start in the
// text that MendWord has made of it.
func (p *Place) Complete(text *source.File, word source.Span) sema.Completions {
	c := &suggester{Place: p, word: text.Slice(word), offered: map[types.Symbol]bool{}, used: map[types.Symbol]bool{}}
	c.rest = strings.TrimSpace(strings.TrimLeftFunc(text.Text[word.End:max(word.End, text.LineSpan(text.Line(word.End)).End)], isNamePart))
	c.phrasing = newPhrasing(p.Project.Usage(), p.File)
	// In a comment or a literal there is no name.
	if name, ok := p.Around(0).(*syntax.Ident); ok && name.Start == p.At {
		c.name(name)
	} else {
		c.inDocComment()
	}
	c.rank()
	found := sema.Completions{Partial: c.partial || len(c.proposals) > sema.MaxCompletions}
	style := compose.StyleOf(p.File)
	for _, proposal := range c.proposals[:min(len(c.proposals), sema.MaxCompletions)] {
		found.Items = append(found.Items, c.item(proposal, &compose.Draft{Style: style, File: p.File}))
	}
	return found
}

func (c *suggester) fits(name names.Name) bool {
	return name != 0 && name.String() != probe && sema.FitOf(c.word, name.String()) != sema.NoFit
}

func (c *suggester) name(name *syntax.Ident) {
	switch top := c.Path[1].(type) {
	case *syntax.Import:
		c.canonicalName(top.Static)
		return
	case *syntax.PackageDecl:
		if c.In(top.Name) {
			c.packageName(top)
			return
		}
	}
	switch parent := c.Around(1).(type) {
	case *syntax.Select:
		if name == &parent.Name {
			c.expect(parent)
			c.selection(parent.X, c.isType(1))
			return
		}
	case *syntax.Call:
		if name == &parent.Name {
			if c.expect(parent); parent.X == nil {
				c.simpleName(false)
			} else {
				c.selection(parent.X, false)
			}
			return
		}
	case *syntax.MethodRef:
		if name == &parent.Name {
			c.methodReference(parent)
			return
		}
	case *syntax.Break, *syntax.Continue:
		c.labels()
		return
	case *syntax.Case:
		if c.missingConstants(parent) {
			return
		}
	case *syntax.AnnotationArg:
		if parent.Name == nil || parent.Name == name {
			c.annotationElements()
		}
	case *syntax.ClassDecl:
		if name == &parent.Name && c.Around(2) == c.File {
			c.plain(strings.TrimSuffix(filepath.Base(c.File.Source.Path), ".java"), "")
		}
	}
	if !declares(c.Around(1), name) {
		c.expect(name)
		c.overrides()
		c.simpleName(c.isType(0))
	}
}

// expect works out what is wanted of the expression or type that the word is the last name of.
func (c *suggester) expect(n syntax.Node) {
	if generic, ok := c.Parent(n).(*syntax.GenericType); ok && generic.Type == n {
		n = generic
	}
	throwable := expecting(c.Universe.Type(types.ThrowableClass), "")
	switch parent := c.Parent(n).(type) {
	case *syntax.New:
		if n == parent.Type {
			n = parent
		}
	case *syntax.Cast:
		if n == parent.Type {
			n = parent
		}
	case *syntax.UnionType:
		c.expected = throwable
		return
	case *syntax.MethodDecl:
		if slices.Contains(parent.Throws, syntax.AsExpr(n)) {
			c.expected = throwable
			return
		}
	case *syntax.VarDecl:
		if _, ok := c.Parent(parent).(*syntax.Catch); ok {
			c.expected = throwable
			return
		} else if n == parent.Type && c.rest != "" {
			c.expected.Names = []string{parent.Name.Name.String()}
			return
		}
	}
	c.expected = c.Expected(n)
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

// isType is IsType for the node at some steps out. What starts a statement may yet become an expression, unless a
// name follows it on its line.
func (c *suggester) isType(steps int) bool {
	if vars := compose.Innermost[*syntax.VarDecls](c.Place.Place); vars != nil && compose.HoldsStatements(c.Parent(vars)) {
		if v := vars.Vars[0]; v.Type != nil && c.In(v.Type) && isDottedName(v.Type) && v.Type.Span().Start == vars.Start {
			return c.rest != "" && (strings.HasPrefix(c.rest, v.Name.Name.String()) || c.rest[0] == '.')
		}
	}
	return c.IsType(c.Around(steps))
}

// creates reports whether the word follows "new".
func (c *suggester) creates() bool { return c.phrasing.after("new") }

// suits leaves out what cannot follow "new" or "@".
func (c *suggester) suits(s types.Symbol) bool {
	if _, isClass := s.(*types.Class); c.creates() && !isClass {
		return false
	}
	_, annotation := c.Around(1).(*syntax.Annotation)
	return !annotation || s.Base().Is(types.Annotation)
}

func (c *suggester) simpleName(typesOnly bool) {
	c.offerAll(keep(c.inScope(c.fits), func(m member) bool {
		// A variable is in scope in its own initializer, but has no value there.
		decl, isVariable := m.Base().Node.(*syntax.VarDecl)
		return (!typesOnly || m.isType()) && c.suits(m.Symbol) && (!isVariable || m.Base().File != c.File || !c.In(decl.Init))
	}))
	if !typesOnly {
		c.constants()
		c.staticImports()
		c.functions()
	}
	c.classes()
	if _, annotation := c.Around(1).(*syntax.Annotation); annotation {
		return
	}
	c.keywords(primitiveWords)
	switch inBody := compose.Innermost[*syntax.Block](c.Place.Place) != nil; {
	case !typesOnly && c.startsStatement():
		c.keywords(expressionWords + " " + statementWords)
	case !typesOnly:
		c.keywords(expressionWords)
	case c.creates():
	case inBody:
		c.keywords("final var")
	case c.Env.Class == nil || c.Env.Class.Is(types.Implicit):
		c.keywords(memberWords + " import package")
	default:
		c.keywords(memberWords)
	}
	if c.word != "" {
		c.subpackages(c.Universe.Unnamed())
	}
}

// startsStatement reports whether the word is the first of a statement.
func (c *suggester) startsStatement() bool {
	statement := compose.Innermost[syntax.Stmt](c.Place.Place)
	return statement != nil && statement.Span().Start == c.At
}

func (c *suggester) selection(x syntax.Expr, typesOnly bool) {
	r := c.receiver(x)
	suits := func(m member) bool {
		if m.isType() {
			return r.isName || r.pkg != nil
		}
		return !typesOnly && (!r.isName && r.pkg == nil || m.isStatic())
	}
	if r.pkg != nil {
		c.subpackages(r.pkg)
		c.classesOf(r.pkg)
		if name, ok := x.(*syntax.Ident); ok {
			c.unimported(name.Name, suits)
		}
		return
	}
	for _, m := range keep(c.members(r, c.fits), suits) {
		c.offer(m).marks.set(isStaticOfValue, !r.isName && m.isStatic())
	}
	if _, isArray := types.UpperBound(r.typ).(*types.Array); isArray {
		c.keywords("length clone")
	} else if class := types.ClassOf(r.typ); r.isName && !typesOnly {
		if c.keywords("class"); c.Env.Class != nil && class.Encloses(c.Env.Class) {
			c.keywords("this super")
		}
	}
}

// canonicalName completes the name in an import.
func (c *suggester) canonicalName(static bool) {
	c.bare = true
	qualified, ok := c.Around(1).(*syntax.Select)
	if !ok || c.In(qualified.X) {
		c.keywords("static")
		c.subpackages(c.Universe.Unnamed())
		return
	}
	switch owner := c.Env.File.Canonical(qualified.X).(type) {
	case *types.Package:
		c.subpackages(owner)
		c.classesOf(owner)
	case *types.Class:
		c.offerAll(keep(c.members(receiver{typ: owner.Type(), isName: true}, c.fits), func(m member) bool {
			return m.isType() || static && m.isStatic()
		}))
	}
}

// packageName proposes the rest of the folder's package.
func (c *suggester) packageName(decl *syntax.PackageDecl) {
	pkg, known := c.Project.FolderPackage()
	if rest, ok := strings.CutPrefix(pkg, c.File.Source.Text[decl.Name.Span().Start:c.At]); known && ok && rest != "" {
		if c.rest == "" {
			c.plain(rest, ";")
		} else if !strings.HasPrefix(c.rest, ".") {
			c.plain(rest, "")
		}
	}
	if qualified, ok := c.Around(1).(*syntax.Select); ok && !c.In(qualified.X) {
		c.subpackages(c.Universe.Package(syntax.Dotted(qualified.X)))
	} else {
		c.subpackages(c.Universe.Unnamed())
	}
}

func (c *suggester) labels() {
	for _, n := range c.Path {
		if labeled, ok := n.(*syntax.Labeled); ok && c.SymbolOf(&labeled.Label) != nil && c.fits(labeled.Label.Name) {
			c.offer(member{Symbol: c.SymbolOf(&labeled.Label)})
		}
	}
}

// missingConstants proposes those that a switch on an enum has no case for. It reports whether the place is a label
// of such a switch.
func (c *suggester) missingConstants(in *syntax.Case) bool {
	statement, ok := c.Around(2).(*syntax.Switch)
	if !ok || c.In(in.Guard) {
		return false
	}
	enum := types.ClassOf(c.TypeOf(syntax.Unparen(statement.Selector)))
	if enum == nil || !enum.Is(types.Enum) {
		return false
	}
	for i, constant := range c.UncoveredConstants(statement, enum) {
		if c.fits(constant.Name) {
			c.offer(member{Symbol: constant, Site: enum.Type()}).marks[isCertain] = 1 / float32(i+1)
		}
	}
	return true
}

// UncoveredConstants lists the constants of an enum that a switch has no label for, in order.
func (p *Place) UncoveredConstants(s *syntax.Switch, enum *types.Class) []*types.Var {
	covered := map[string]bool{}
	for _, c := range s.Cases {
		for _, label := range c.Labels {
			covered[lastName(syntax.AsExpr(label))] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(enum.Members().Fields), func(v *types.Var) bool { return !v.Is(types.Enum) || covered[v.Name.String()] })
}

// annotationElements proposes those that the annotation has no value for yet, the required ones first.
func (c *suggester) annotationElements() {
	annotation := c.Around(2).(*syntax.Annotation)
	class, ok := c.Referent(annotation.Type).(*types.Class)
	if !ok {
		return
	}
	for _, element := range class.Members().Methods {
		given := slices.ContainsFunc(annotation.Args, func(a *syntax.AnnotationArg) bool { return a.Name != nil && a.Name.Name == element.Name })
		if !element.Is(types.Abstract) || given || !c.fits(element.Name) {
			continue
		}
		p := c.offer(member{Symbol: element, Site: class.Type()})
		// A lone "value" needs no name.
		if p.marks.set(isCertain, len(class.Members().Methods) > 1 || p.name != "value"); !element.Is(types.HasDefault) {
			p.marks[isCertain] *= 2
		}
		p.template = func(*compose.Draft) string {
			if strings.HasPrefix(c.rest, "=") {
				return p.name
			}
			return p.name + " = "
		}
	}
}

func (c *suggester) offer(m member) *proposal {
	p := &proposal{member: m, name: present.Symbol(m.Symbol).Name()}
	if !c.offered[m.Symbol] {
		c.offered[m.Symbol], c.proposals = true, append(c.proposals, p)
	}
	return p
}

func (c *suggester) offerAll(list []member) {
	for _, m := range list {
		c.offer(m)
	}
}

// plain proposes a text that is all but certain to be wanted, with an ending.
func (c *suggester) plain(text, ending string) {
	if sema.FitOf(c.word, text) != sema.NoFit {
		p := &proposal{name: text, template: func(*compose.Draft) string { return text + ending }}
		p.marks[isCertain] = 1
		c.proposals = append(c.proposals, p)
	}
}

func (c *suggester) keywords(words string) {
	for word := range strings.FieldsSeq(words) {
		if sema.FitOf(c.word, word) >= sema.FitsStart {
			c.proposals = append(c.proposals, &proposal{name: word})
		}
	}
}
