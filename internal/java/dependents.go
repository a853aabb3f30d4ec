package java

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var _ sema.Guard = (*program)(nil)

// generatedMark matches what generators put at the head of a file, or on its first class.
var generatedMark = lazy.Regexp(`(?i:\bgenerated\b.*\bdo not (edit|modify)\b|\bdo not (edit|modify)\b.*\bgenerated\b)|@((javax|jakarta)\.annotation\.(processing\.)?)?Generated\s*\(`)

func (p *program) Generated(path string) bool {
	if p.project.IsGenerated(path) {
		return true
	}
	tree := p.outlineOf(path)
	return tree != nil && len(tree.Classes) > 0 && generatedMark().MatchString(tree.Text().Text[:tree.Classes[0].Keyword])
}

// findings gathers what Dependents returns.
type findings struct{ sema.Change }

func (f *findings) doubt(at source.Location, format string, args ...any) {
	f.Doubts = append(f.Doubts, diag.Note{Location: at, Message: fmt.Sprintf(format, args...)})
}

func (f *findings) note(at source.Location, format string, args ...any) {
	f.Notes = append(f.Notes, diag.Note{Location: at, Message: fmt.Sprintf(format, args...)})
}

func (p *program) Dependents(ctx context.Context, symbols []sema.Symbol) (sema.Change, error) {
	var found findings
	var virtual []*types.Method
	var members []types.Symbol
	var classes []*types.Class
	for _, s := range symbols {
		switch it := present.Unwrap(s).(type) {
		case *types.Method:
			if it.IsConstructor() {
				continue
			}
			if members = append(members, it); !it.Is(types.Static | types.Private) {
				virtual = append(virtual, it)
			}
			found.runTimeMethod(it)
		case *types.Var:
			if it.Kind == types.Field {
				members = append(members, it)
				found.runTimeField(it)
			}
		case *types.Class:
			if !it.Is(types.Local) {
				classes = append(classes, it)
				found.runTimeClass(it)
			}
		}
	}
	if err := p.foreignUses(ctx, symbols, &found); err != nil {
		return sema.Change{}, err
	}
	if err := p.skippedUses(ctx, symbols, &found); err != nil {
		return sema.Change{}, err
	}
	if err := p.unknownOverriding(ctx, virtual, &found); err != nil {
		return sema.Change{}, err
	}
	if err := p.membersInStrings(ctx, members, &found); err != nil {
		return sema.Change{}, err
	}
	err := p.classesInStrings(ctx, classes, &found)
	return found.Change, err
}

func (p *program) foreignUses(ctx context.Context, symbols []sema.Symbol, found *findings) error {
	searched := map[string]bool{}
	for _, s := range symbols {
		if searched[s.Name()] {
			continue
		}
		searched[s.Name()] = s.Traits()&(sema.Local|sema.Private) == 0
		places, err := p.ForeignMentions(ctx, s)
		if err != nil {
			return err
		}
		for _, at := range places {
			found.doubt(at, "%s may be a use, in a language that ambit does not read", at.File.Slice(at.Span))
		}
	}
	return nil
}

// skippedUses doubts the Java files that no known run of javac compiles, as those of another release or profile may be,
// where they have both a symbol's name and that of its class.
func (p *program) skippedUses(ctx context.Context, symbols []sema.Symbol, found *findings) error {
	for _, s := range symbols {
		class := s
		if s.Kind().Group() != sema.Type.Group() {
			class = s.Owner()
		}
		if class == nil || s.Traits()&(sema.Local|sema.Private) != 0 {
			continue
		}
		paths, err := p.filesWhere(ctx, p.project.Skipped, func(_ int, text string) bool { return mentions(text, s.Name()) && mentions(text, class.Name()) })
		if err != nil {
			return err
		}
		for _, path := range paths {
			file, err := p.Source(path)
			if err != nil {
				return err
			}
			for _, at := range placesOf(file, []string{s.Name()}) {
				found.doubt(at, "%s may be a use, in a file that the build is not known to compile", s.Name())
			}
		}
	}
	return nil
}

// unknownOverriding doubts the methods that a missing class may declare too: a supertype of their own class, or of any
// class that inherits them. A method that is inherited can only meet another in an interface, so it must be public.
func (p *program) unknownOverriding(ctx context.Context, methods []*types.Method, found *findings) error {
	var inheritable []*types.Method
	for _, m := range methods {
		if m.Owner.LacksSupertype() {
			found.doubt(m.Location(), "a supertype of %s is unknown, so %s may override one of its methods", m.Owner, m.Name)
		} else if m.Is(types.Public) && !m.Owner.Is(types.Final) {
			inheritable = append(inheritable, m)
		}
	}
	if len(inheritable) == 0 {
		return nil
	}
	doubts, err := inEachFile(p, p.Files(), func(path string) ([]diag.Note, error) {
		var own findings
		classes, err := p.tyingClasses(ctx, path)
		for _, c := range classes {
			// A class with only a superclass links nothing that this one does not.
			if !c.LacksSupertype() || len(c.Header().Interfaces) == 0 {
				continue
			}
			for _, m := range inheritable {
				if slices.ContainsFunc(c.Ancestors(), func(super *types.Class) bool { return sameDeclaration(super, m.Owner) }) {
					own.doubt(c.Location(), "%s inherits %s.%s and has an unknown supertype, which may declare that method too", c, m.Owner, m.Name)
					break
				}
			}
		}
		return own.Doubts, err
	})
	found.Doubts = append(found.Doubts, doubts...)
	return err
}

// sameDeclaration also holds for the symbols that two modules have for one declaration.
func sameDeclaration(a, b types.Symbol) bool {
	return a.Base().File == b.Base().File && a.Base().NameSpan == b.Base().NameSpan && a.Base().Name == b.Base().Name
}

// The members that serialization finds by name (Java Object Serialization Specification, 1.5, 2.3, 2.5, 3.4 to 3.7, 4.6).
var serialMembers = []string{"writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve", "serialVersionUID", "serialPersistentFields"}

func (f *findings) runTimeMethod(m *types.Method) {
	switch name := m.Name.String(); {
	case m.Is(types.Native):
		f.doubt(m.Location(), "%s is native, so a library implements it under this name", name)
	case name == "main" && !m.Is(types.Private) && m.Result == types.Void && (len(m.Params) == 0 || len(m.Params) == 1 && strings.HasSuffix(m.Params[0].String(), "String[]")):
		f.doubt(m.Location(), "a program starts at main, which the launcher finds by its name")
	case slices.Contains(serialMembers, name) && (m.Owner.Extends(types.SerializableClass) || !m.Is(types.Private) || m.Owner.LacksSupertype()):
		f.doubt(m.Location(), "serialization finds %s by its name", name)
	case strings.HasPrefix(name, "test") && slices.ContainsFunc(m.Owner.Ancestors(), func(c *types.Class) bool { return c.BinaryName == "junit.framework.TestCase" }):
		f.note(m.Location(), "JUnit 3 runs %s only while its name starts with test", name)
	}
	for _, namesake := range m.Owner.Named(m.Name) {
		if decl := namesake.Decl(); decl != nil && slices.ContainsFunc(decl.Annotations, func(a *syntax.Annotation) bool {
			_, last := cutLast(syntax.Dotted(a.Type))
			return len(a.Args) == 0 && (last == "MethodSource" || last == "FieldSource")
		}) {
			f.doubt(namesake.Location(), "JUnit finds the arguments of %s under that same name", m.Name)
		}
	}
}

func (f *findings) runTimeField(v *types.Var) {
	switch name := v.Name.String(); {
	case v.Is(types.Implicit):
	case slices.Contains(serialMembers, name) && (v.Owner.Extends(types.SerializableClass) || v.Owner.LacksSupertype()):
		f.doubt(v.Location(), "serialization finds %s by its name", name)
	case v.Is(types.Enum):
		f.note(v.Location(), "name(), toString() and valueOf will use the constant's new name, also for stored values")
	case v.Is(types.Static):
	case !v.Is(types.Transient) && v.Owner.Extends(types.SerializableClass):
		f.note(v.Location(), "%s is serializable, and objects that were stored have %s under its old name", v.Owner, name)
	case hasImplicitToString(v.Owner):
		f.note(v.Location(), "the generated toString() of %s may print the new name", v.Owner)
	}
}

func (f *findings) runTimeClass(c *types.Class) {
	switch {
	case slices.ContainsFunc(c.Members().Methods, func(m *types.Method) bool { return m.Is(types.Native) }):
		f.doubt(c.Location(), "%s has native methods, which a library implements under the class's name", c)
	case c.Extends(types.SerializableClass) && !c.Is(types.Interface):
		f.note(c.Location(), "%s is serializable, and objects that were stored have its old name", c)
	case hasImplicitToString(c):
		f.note(c.Location(), "the generated toString() of %s prints its name", c)
	}
}

func hasImplicitToString(c *types.Class) bool {
	return slices.ContainsFunc(c.Members().Methods, func(m *types.Method) bool { return m.Is(types.Implicit) && m.Name.String() == "toString" })
}
