// Package impact tells which files an edit can affect, from outlines alone. It errs towards more.
//
// Code can depend on a declaration only by naming it, or by naming something that leads to it: a subtype, or a class
// with a member of that type. So a Change is a set of words, which grows along those two paths.
package impact

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Change is how the declarations of some files differ. The zero value is no change.
type Change struct {
	// Everything tells that no file is safe.
	Everything bool
	// words are names whose mention is reason enough. inherited are classes whose subtypes are affected too, and
	// exposed are classes that also affect all whose declarations mention them.
	words, inherited, exposed []string
}

// None reports whether the edits stayed within bodies and comments.
func (c *Change) None() bool {
	return !c.Everything && len(c.words)+len(c.inherited)+len(c.exposed) == 0
}

// Add takes in two versions of a file. One that does not exist is nil.
func (c *Change) Add(before, after *syntax.File) {
	if before == after {
		return
	}
	old, now := shapeOf(before), shapeOf(after)
	if old.frame == now.frame && maps.Equal(old.members, now.members) {
		return
	}
	for _, tree := range []*syntax.File{before, after} {
		if tree == nil {
			continue
		}
		// The language itself refers to the classes of java.lang.
		c.Everything = c.Everything || tree.Module != nil || strings.HasPrefix(tree.PackageName, "java.lang")
		if old.frame == now.frame {
			continue
		}
		c.exposed = append(c.exposed, classNames(tree)...)
		if before == nil || after == nil || before.PackageName != after.PackageName {
			// The package may have come or gone.
			c.exposed = append(c.exposed, tree.PackageName[strings.LastIndexByte(tree.PackageName, '.')+1:])
		}
	}
	for key := range keysOf(old.members, now.members) {
		if old.members[key] != now.members[key] {
			c.words, c.inherited = append(c.words, key.name), append(c.inherited, key.class)
		}
	}
}

func keysOf(a, b map[memberKey]string) map[memberKey]string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return all
}

// A shape is the tokens of a file's declarations.
type shape struct {
	// members holds those of the members that matter only to subtypes and to code that names them.
	members map[memberKey]string
	// frame holds all the others.
	frame string
}

type memberKey struct{ class, name string }

type shaper struct {
	file    *source.File
	tokens  []sema.Token
	frame   strings.Builder
	members map[memberKey]string
	// generated tells that Lombok may derive other members from any member.
	generated bool
}

func shapeOf(tree *syntax.File) shape {
	s := &shaper{members: map[memberKey]string{}}
	if tree == nil {
		return shape{members: s.members}
	}
	s.file, s.generated = tree.Source, tree.MentionsLombok
	s.tokens, _ = syntax.Level{Release: tree.Release}.Tokens(tree.Source)
	s.frame.WriteString(tree.PackageName + ";")
	for _, imp := range tree.Imports {
		s.frame.WriteString(s.text(imp.Start, imp.End))
	}
	if tree.Module != nil {
		s.frame.WriteString(s.text(tree.Module.Start, tree.Module.End))
	}
	for _, class := range tree.Classes {
		s.class(class)
	}
	return shape{members: s.members, frame: s.frame.String()}
}

func (s *shaper) text(start, end source.Pos) string {
	var text strings.Builder
	for i := sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].Start >= start }); i < len(s.tokens) && s.tokens[i].End <= end; i++ {
		text.WriteString(s.file.Slice(s.tokens[i].Span) + " ")
	}
	return text.String()
}

func (s *shaper) class(c *syntax.ClassDecl) {
	s.frame.WriteString(c.Name.Name.String() + " " + s.text(c.Start, c.Lbrace) + "{")
	if c.Damaged {
		s.frame.WriteString("?")
	}
	for _, member := range c.Members {
		switch m := member.(type) {
		case *syntax.ClassDecl:
			s.class(m)
		case *syntax.EnumConstant:
			if s.frame.WriteString(m.Name.Name.String() + ","); m.Body != nil {
				s.frame.WriteString("{}")
			}
		case *syntax.MethodDecl:
			text := s.text(m.Start, m.End)
			if m.Body != nil {
				text = s.text(m.Start, m.Body.Start) + "{}"
			}
			s.member(c, &m.Name, text, isUsedUnnamed(c, m))
		case *syntax.VarDecls:
			shared := s.text(m.Start, m.Vars[0].Name.Start)
			for _, v := range m.Vars {
				text := s.text(v.Name.Start, v.End)
				if v.Init != nil && !mayBeConstant(c, v) {
					text = s.text(v.Name.Start, v.Init.Span().Start)
				}
				// A constant's value flows into other constants.
				s.member(c, &v.Name, shared+text, mayBeConstant(c, v))
			}
		}
	}
	s.frame.WriteString("}")
}

func (s *shaper) member(c *syntax.ClassDecl, name *syntax.Ident, text string, reachesFar bool) {
	if reachesFar || s.generated {
		s.frame.WriteString(text + ";")
	} else {
		s.members[memberKey{c.Name.Name.String(), name.Name.String()}] += text + ";"
	}
}

// isUsedUnnamed reports whether code can depend on a method without naming it: as a lambda, an annotation, a record
// pattern, a resource or the source of a loop does.
func isUsedUnnamed(c *syntax.ClassDecl, m *syntax.MethodDecl) bool {
	if m.Flags&(syntax.Static|syntax.Private) != 0 {
		return false
	}
	return c.Kind != syntax.ClassForm && c.Kind != syntax.EnumForm || slices.Contains([]string{"close", "iterator"}, m.Name.Name.String())
}

// mayBeConstant is true of every constant variable (JLS 4.12.4).
func mayBeConstant(c *syntax.ClassDecl, v *syntax.VarDecl) bool {
	switch v.Init.(type) {
	case nil, *syntax.New, *syntax.NewArray, *syntax.ArrayInit, *syntax.Call, *syntax.Lambda, *syntax.MethodRef, *syntax.Switch:
		return false
	}
	return v.Flags&syntax.Final != 0 || c.Kind == syntax.InterfaceForm || c.Kind == syntax.AnnotationForm
}
