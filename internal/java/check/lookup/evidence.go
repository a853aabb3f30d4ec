package lookup

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// This file weighs whether the uses of an unknown name could be those of a class that is known.

// contradict reports whether some use of a name would be an error if it meant c.
func (r *Resolver) contradict(uses []suspect, c *types.Class) bool {
	return slices.ContainsFunc(uses, func(s suspect) bool {
		return s.suits(c).No() || slices.ContainsFunc(r.selectedMembers()[s.Name.Start], func(member names.Name) bool { return hasMember(c, member).No() })
	})
}

// confirm reports whether some use of a name, none of which contradicts c, speaks for it.
func (r *Resolver) confirm(uses []suspect, c *types.Class) bool {
	return slices.ContainsFunc(uses, func(s suspect) bool {
		return s.suits(c).Yes() || c.File != nil && len(r.selectedMembers()[s.Name.Start]) > 0
	})
}

// around returns the text before and after a use.
func (s suspect) around() (before, after string) {
	text := s.env.File.Syntax.Text().Text
	return text[:s.Name.Start], text[s.Name.End:]
}

// suits answers whether the text around a use speaks for a class: "@Name", "Name<", "Name.member".
func (s suspect) suits(c *types.Class) types.Answer {
	before, after := s.around()
	rest, selects := strings.CutPrefix(after, ".")
	switch member := firstWord(rest); {
	case strings.HasSuffix(before, "@"):
		return types.YesIf(c.Is(types.Annotation))
	case selects && member != "" && !syntax.IsReserved(member):
		return hasMember(c, names.Of(member))
	case strings.HasSuffix(before, " implements ") && !selects && !c.Is(types.Interface),
		strings.HasSuffix(before, "new ") && c.Is(types.Interface|types.Abstract) && isPlainArgumentList(after):
		return types.No
	case strings.HasPrefix(after, "<"):
		return types.YesIf(len(c.TypeParams) > 0)
	}
	return types.Maybe
}

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, syntax.IsIdentifierPart))]
}

// isPlainArgumentList reports whether a text surely starts with arguments that no class body follows.
func isPlainArgumentList(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	args, rest, closed := strings.Cut(line, ")")
	return closed && strings.LastIndexByte(args, '(') == 0 && strings.IndexAny(rest, ".,;)") == 0
}

func hasMember(c *types.Class, name names.Name) types.Answer {
	if c.MayHideMembers() {
		return types.Maybe
	}
	return types.YesIf(FieldOf(c, name) != nil || MemberClassOf(c, name) != nil || len(MethodsOf(c, name)) > 0 ||
		len(MethodsOf(types.ClassOf(c.Universe().Object()), name)) > 0)
}

// selectedMembers gives the members that the file selects from its variables of unknown types, by where each
// variable's type is written.
func (r *Resolver) selectedMembers() map[source.Pos][]names.Name {
	if r.selected != nil {
		return r.selected
	}
	r.selected = map[source.Pos][]names.Name{}
	note := func(receiver syntax.Expr, member names.Name) {
		if v, ok := r.Info.Referent(receiver).(*types.Var); ok && v.File == r.Info.File {
			decl, written := v.Node.(*syntax.VarDecl)
			if _, unknown := v.Type.(*types.Unknown); unknown && written && decl.Type != nil {
				if _, isArray := decl.Type.(*syntax.ArrayType); !isArray && !isQualified(decl.Type) {
					at := decl.Type.Span().Start
					r.selected[at] = append(r.selected[at], member)
				}
			}
		}
	}
	var visit func(syntax.Node) bool
	visit = func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Block:
			if n.Deferred {
				syntax.Inspect(r.Info.Body(n), visit)
			}
		case *syntax.Call:
			note(n.X, n.Name.Name)
		case *syntax.Select:
			note(n.X, n.Name.Name)
		}
		return true
	}
	for _, class := range r.Info.File.Classes {
		syntax.Inspect(class, visit)
	}
	return r.selected
}

func isQualified(written syntax.Expr) bool {
	if generic, ok := written.(*syntax.GenericType); ok {
		written = generic.Type
	}
	_, ok := written.(*syntax.Select)
	return ok
}
