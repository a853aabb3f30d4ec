package assist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
)

// The tags of the JavaDoc Documentation Comment Specification, the commonest first.
const (
	blockTags  = "param return throws see since deprecated author version exception hidden spec serial serialData serialField provides uses apiNote implSpec implNote"
	inlineTags = "code link linkplain literal value inheritDoc return snippet summary index systemProperty docRoot"
)

// docContext matches the end of a line of a doc comment: a tag's "@", or a tag and a reference that is being written.
var docContext = lazy.Regexp(`(?:(\{|^[\s*/]*)@|@(param|throws|exception|see|link|linkplain|value)\s+(?:([\w$]*)(#))?)$`)

// inDocComment completes a tag, or the name after one.
func (c *suggester) inDocComment() {
	var documented syntax.Node
	syntax.Inspect(c.File, func(n syntax.Node) bool {
		if doc := syntax.DocSpan(n); doc.Start < c.At && c.At <= doc.End {
			documented = n
		}
		return documented == nil
	})
	src := c.File.Source
	parts := docContext().FindStringSubmatch(src.Text[src.LineSpan(src.Line(c.At)).Start:c.At])
	if documented == nil || parts == nil {
		return
	}
	c.bare = true
	if class, ok := c.SymbolOf(documented).(*types.Class); ok {
		c.Env = c.Table.EnvOf(class)
	}
	switch opening, tag, class, isMember := parts[1], parts[2], parts[3], parts[4] != ""; {
	case opening == "{":
		c.inOrder(strings.Fields(inlineTags))
	case tag == "":
		c.inOrder(strings.Fields(blockTags))
	case tag == "param":
		c.inOrder(slices.DeleteFunc(parameters(documented), func(name string) bool {
			return regexp.MustCompile(`@param\s+` + regexp.QuoteMeta(name) + `(\s|\*/)`).MatchString(src.Slice(syntax.DocSpan(documented)))
		}))
	case isMember:
		owner := c.Env.Class
		if class != "" {
			owner, _ = c.Env.FindType(names.Of(class)).(*types.Class)
		}
		if owner != nil {
			c.offerAll(keep(c.members(receiver{typ: owner.Type(), isName: true}, c.fits), func(m member) bool { return !m.isType() }))
		}
	default:
		if m, ok := c.SymbolOf(documented).(*types.Method); ok && (tag == "throws" || tag == "exception") {
			c.expected.Types = append(slices.Clone(m.Throws), c.Universe.Type(types.RuntimeExceptionClass))
		}
		c.offerAll(keep(c.inScope(c.fits), member.isType))
		c.classes()
	}
}

func (c *suggester) inOrder(words []string) {
	for i, word := range words {
		before := len(c.proposals)
		if c.plain(word, ""); len(c.proposals) > before {
			c.proposals[before].marks[isCertain] = float32(len(words) - i)
		}
	}
}

// parameters lists what a declaration's comment can have a @param tag for.
func parameters(n syntax.Node) (list []string) {
	var vars []*syntax.VarDecl
	var typeParams []*syntax.TypeParam
	switch n := n.(type) {
	case *syntax.MethodDecl:
		vars, typeParams = n.Params, n.TypeParams
	case *syntax.ClassDecl:
		vars, typeParams = n.Components, n.TypeParams
	}
	for _, v := range vars {
		list = append(list, v.Name.Name.String())
	}
	for _, p := range typeParams {
		list = append(list, "<"+p.Name.Name.String()+">")
	}
	return list
}
