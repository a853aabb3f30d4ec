package loader

import (
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/classes/classfile"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// A binary is the types.Completer of one class from a class file.
type binary struct {
	loader *Loader
	folder *folder
	entry  Entry
	file   *parsedClass
	nested []memberClass
}

type memberClass struct {
	name  names.Name
	about *classfile.InnerClass
	load  sync.Once
	class *types.Class
}

// Origin returns the jar, folder or JDK file that a class was read from, or "" for a class from source.
func Origin(c *types.Class) string {
	if b, ok := c.Completer.(*binary); ok {
		return b.entry.Path()
	}
	return ""
}

func (b *binary) universe() *types.Universe { return b.folder.pkg.Universe }

func (b *binary) report(err error) {
	b.loader.Report(&classpath.Error{Path: b.entry.Path(), Entry: b.file.Name + ".class", Err: err})
}

// enter finishes the symbol of the class, given its name, package and outer class.
func (b *binary) enter(c *types.Class, flags classfile.Flags) *types.Class {
	c.Flags = classFlags(b.file.Class, flags)
	if c.Outer != nil && !c.Is(types.Static|types.Interface) {
		c.Flags |= types.Inner
	}
	c.BinaryName, c.Module, c.Completer = b.file.binaryName, b.entry.Module, b
	c.TypeParams = declareTypeParams(b.file.Signature)
	for i := range b.file.InnerClasses {
		// A member's name extends its outer class's (JLS 13.1), which keeps a damaged file from nesting for ever.
		if about := &b.file.InnerClasses[i]; about.Outer == b.file.Name && about.Flags&classfile.Synthetic == 0 && isNestedIn(about) {
			b.nested = append(b.nested, memberClass{name: names.Of(about.SimpleName), about: about})
		}
	}
	types.NewClass(c)
	// Every class inherits from one of these three, whose members the language itself lists.
	if b.universe().LaterAPI && b.loader.Platform.Module(c.Module) != nil && c.Known != types.ObjectClass && c.Known != types.EnumClass && c.Known != types.RecordClass {
		c.Flags |= types.Partial
	}
	return c
}

func isNestedIn(about *classfile.InnerClass) bool {
	rest, extends := strings.CutPrefix(about.Name, about.Outer)
	return about.Outer != "" && about.SimpleName != "" && extends && rest != "" && !strings.Contains(rest, "/")
}

func (b *binary) MemberClass(c *types.Class, name names.Name) *types.Class {
	for i := range b.nested {
		if m := &b.nested[i]; m.name == name {
			m.load.Do(func() {
				if member := b.folder.read(m.about.Name[strings.LastIndexByte(m.about.Name, '/')+1:]); member != nil {
					m.class = member.enter(&types.Class{Entity: types.Entity{Name: name}, Package: c.Package, Outer: c}, m.about.Flags)
				}
			})
			return m.class
		}
	}
	return nil
}

// NestedCount and NestedName implement types.Nester.
func (b *binary) NestedCount() int                { return len(b.nested) }
func (b *binary) NestedName(index int) names.Name { return b.nested[index].name }

func (b *binary) MemberClasses(c *types.Class) []*types.Class {
	var all []*types.Class
	for i := range b.nested {
		if member := b.MemberClass(c, b.nested[i].name); member != nil {
			all = append(all, member)
		}
	}
	return all
}

// resolve returns the class that the file calls by an internal name, or nil. Source may hide it.
func (b *binary) resolve(name string) *types.Class {
	key := names.Of(name)
	if c, ok := b.loader.byName.Load(key); ok {
		return c
	}
	return b.loader.byName.Keep(key, b.lookUp(name))
}

// lookUp does not rely on the referring file's InnerClasses, which tools strip, so its answer holds for any file.
func (b *binary) lookUp(name string) *types.Class {
	slash := strings.LastIndexByte(name, '/')
	pkg := b.universe().Package(strings.ReplaceAll(name[:max(slash, 0)], "/", "."))
	return ByBinaryName(pkg, name[slash+1:])
}

func (b *binary) rawType(name string) types.Type {
	if c := b.resolve(name); c != nil {
		return c.Raw()
	}
	return missing(name)
}

func missing(name string) *types.Unknown {
	return &types.Unknown{Name: strings.ReplaceAll(name, "/", ".")}
}

func (b *binary) superNames() []string {
	if b.file.Super == "" {
		return nil
	}
	return append([]string{b.file.Super}, b.file.Interfaces...)
}

func (b *binary) Supers(c *types.Class) *types.Supers {
	supers := &types.Supers{}
	object := b.universe().Class(types.ObjectClass)
	for i, name := range b.superNames() {
		super := b.resolve(name)
		if super == nil {
			if supers.Incomplete = true; i == 0 {
				super = object
			}
		}
		if super != nil {
			supers.Classes = append(supers.Classes, super)
		}
	}
	if object != nil && c != object && b.reaches(c, map[*binary]bool{}) {
		return &types.Supers{Classes: []*types.Class{object}, Incomplete: true, Cyclic: true}
	}
	return supers
}

// reaches reports whether class files alone make c a supertype of b, as jars of mismatched versions can.
func (b *binary) reaches(c *types.Class, seen map[*binary]bool) bool {
	seen[b] = true
	return slices.ContainsFunc(b.superNames(), func(name string) bool {
		super := b.resolve(name)
		if super == nil || super == c {
			return super == c
		}
		above, ok := super.Completer.(*binary)
		return ok && !seen[above] && above.reaches(c, seen)
	})
}

func (b *binary) Header(c *types.Class) *types.Header {
	h := &types.Header{}
	var supers []types.Type
	for _, name := range b.superNames() {
		supers = append(supers, b.rawType(name))
	}
	if b.file.Signature != "" {
		s := signature{binary: b, class: c, rest: b.file.Signature}
		h.Bounds = s.bounds(c.TypeParams)
		// Other compilers write signatures that Java cannot express. The erased supertypes then stand.
		for i := 0; i < len(supers) && s.rest != ""; i++ {
			if generic, ok := s.typ().(*types.ClassType); ok && !s.malformed && generic.Sym == types.ClassOf(supers[i]) {
				supers[i] = generic
			}
		}
	}
	if c.Supers().Cyclic {
		supers = []types.Type{types.Invalid}
	}
	if len(supers) > 0 {
		h.Super, h.Interfaces = supers[0], supers[1:]
	}
	for _, name := range b.file.Permitted {
		h.Permitted = append(h.Permitted, b.resolve(name))
	}
	return h
}

func (b *binary) Meta(*types.Class) *types.AnnotationMeta {
	meta := &types.AnnotationMeta{Retention: "CLASS"}
	for _, a := range b.file.Annotations {
		switch value := a.Value("value"); a.Type {
		case "Ljava/lang/annotation/Target;":
			meta.HasTarget = true
			targets, _ := value.([]any)
			for _, target := range targets {
				if name, ok := target.(classfile.EnumConstant); ok {
					meta.Targets = append(meta.Targets, string(name))
				}
			}
		case "Ljava/lang/annotation/Retention;":
			if policy, ok := value.(classfile.EnumConstant); ok {
				meta.Retention = string(policy)
			}
		case "Ljava/lang/annotation/Repeatable;":
			if container, ok := value.(classfile.ClassLiteral); ok {
				meta.Container = b.resolve(strings.TrimSuffix(strings.TrimPrefix(string(container), "L"), ";"))
			}
		case "Ljava/lang/annotation/Inherited;":
			meta.Inherited = true
		case "Ljava/lang/annotation/Documented;":
			meta.Documented = true
		}
	}
	return meta
}
