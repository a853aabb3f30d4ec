package lombok

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// mentioned reports whether a file can name anything of Lombok's. It is a quick test.
func mentioned(file *syntax.File) bool { return file.MentionsLombok }

func imported(file *syntax.File) bool {
	return slices.ContainsFunc(file.Imports, func(i *syntax.Import) bool { return startsWithLombok(i.Name) })
}

func startsWithLombok(name syntax.Expr) bool {
	for {
		selected, ok := name.(*syntax.Select)
		if !ok {
			first, isIdent := name.(*syntax.Ident)
			return isIdent && first.Name.String() == "lombok"
		}
		name = selected.X
	}
}

// meaning tells which of Lombok's types a name in a file means, as "Getter" or "Builder$Default", or returns "".
// Like Lombok, it goes by the imports alone.
func meaning(file *syntax.File, name syntax.Expr) string {
	if startsWithLombok(name) {
		return listed(syntax.Dotted(name))
	}
	if !imported(file) {
		return ""
	}
	written := syntax.Dotted(name)
	first, _, _ := strings.Cut(written, ".")
	found := ""
	for _, i := range file.Imports {
		if selected, ok := i.Name.(*syntax.Select); ok && !i.OnDemand && selected.Name.Name.String() == first {
			return listed(syntax.Dotted(selected.X) + "." + written)
		}
		if i.OnDemand && found == "" && startsWithLombok(i.Name) {
			found = listed(syntax.Dotted(i.Name) + "." + written)
		}
	}
	if slices.ContainsFunc(file.Classes, func(c *syntax.ClassDecl) bool { return c.Name.Name.String() == first }) {
		return ""
	}
	return found
}

// listed returns the name, without its package, under which api has a qualified name.
func listed(qualified string) string {
	key, ok := strings.CutPrefix(qualified, "lombok.")
	if dot := strings.LastIndexByte(key, '.'); dot > 0 {
		if _, nested := api[key[:dot]]; nested {
			key = key[:dot] + "$" + key[dot+1:]
		}
	}
	if _, found := api[key]; !ok || !found {
		return ""
	}
	return key[strings.LastIndexByte(key, '.')+1:]
}

// annotation is a use of one of Lombok's annotations. The nil annotation has no elements.
type annotation struct {
	*syntax.Annotation
	file *syntax.File
}

// find returns the first annotation that is one of the given ones, or nil.
func find(file *syntax.File, modifiers *syntax.Modifiers, wanted ...string) *annotation {
	for _, a := range modifiers.Annotations {
		if name := meaning(file, a.Type); name != "" && slices.Contains(wanted, name) {
			return &annotation{a, file}
		}
	}
	return nil
}

// values returns the items of an element.
func (a *annotation) values(element string) []syntax.Expr {
	if a == nil {
		return nil
	}
	for _, arg := range a.Args {
		if arg.Name == nil && element == "value" || arg.Name != nil && arg.Name.Name.String() == element {
			if array, ok := arg.Value.(*syntax.ArrayInit); ok {
				return append([]syntax.Expr{}, array.Elems...)
			}
			return []syntax.Expr{arg.Value}
		}
	}
	return nil
}

// texts returns the string literals of an element. Lombok understands no other constant.
func (a *annotation) texts(element string) []string {
	var texts []string
	for _, value := range a.values(element) {
		if literal, ok := value.(*syntax.Literal); ok && literal.Kind == syntax.StringLit {
			texts = append(texts, strings.Trim(a.file.Text().Slice(literal.Span()), `"`))
		}
	}
	return texts
}

func (a *annotation) text(element, otherwise string) string {
	return append(a.texts(element), otherwise)[0]
}

func (a *annotation) flag(element string, otherwise bool) bool {
	for _, value := range a.values(element) {
		if literal, ok := value.(*syntax.Literal); ok {
			return literal.Bits != 0
		}
	}
	return otherwise
}

// access reads an AccessLevel. It reports false for NONE.
func (a *annotation) access(element string, otherwise types.Flags) (types.Flags, bool) {
	for _, value := range a.values(element) {
		level := syntax.Dotted(value)
		level = level[strings.LastIndexByte(level, '.')+1:]
		return map[string]types.Flags{"PUBLIC": types.Public, "PROTECTED": types.Protected, "PRIVATE": types.Private}[level], level != "NONE"
	}
	return otherwise, true
}

// classes returns the types in the class literals of an element.
func (a *annotation) classes(element string) []syntax.Expr {
	var named []syntax.Expr
	for _, value := range a.values(element) {
		if literal, ok := value.(*syntax.ClassLit); ok {
			named = append(named, literal.Type)
		}
	}
	return named
}

// origin returns the declaration of a member that the annotation as a whole gives rise to.
func (a *annotation) origin() types.Entity {
	name := a.Type
	if selected, ok := name.(*syntax.Select); ok {
		name = &selected.Name
	}
	return types.Entity{File: a.file, Node: a.Annotation, NameSpan: name.Span()}
}
