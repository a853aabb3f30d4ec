package lombok

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// superBuilder completes the headers of the two classes that @SuperBuilder makes for class P<T> extends Q<X>:
//
//	abstract class PBuilder<T, C extends P<T>, B extends PBuilder<T, C, B>> extends QBuilder<X, C, B>
//	final class PBuilderImpl<T> extends PBuilder<T, P<T>, PBuilderImpl<T>>
type superBuilder struct {
	generator *Generator
	owner     *types.Class
	builder
}

func (b builder) implementation() names.Name { return names.Of(b.name.String() + "Impl") }

// withSelfTypes adds the type parameters C and B, under names that are free.
func withSelfTypes(params []types.Entity, a *annotation) []types.Entity {
	all := slices.Clone(params)
	for _, letter := range []string{"C", "B"} {
		p := a.origin()
		p.Name, p.Flags = names.Of(letter), types.Implicit
		for n := 2; slices.ContainsFunc(params, func(other types.Entity) bool { return other.Name == p.Name }); n++ {
			p.Name = names.Of(letter + strconv.Itoa(n))
		}
		all = append(all, p)
	}
	return all
}

// superclass returns the builder of the owner's superclass.
func (s *superBuilder) superclass() (*types.Class, bool) {
	if s.owner.Decl().Extends == nil {
		return nil, true
	}
	super := s.owner.Superclass()
	if super == nil || super.Known == types.ObjectClass {
		return nil, !s.owner.Supers().Incomplete
	}
	pattern := s.generator.class(s.owner, nil).config.text("builder.classname", "*Builder")
	found := super.MemberClass(names.Of(strings.ReplaceAll(pattern, "*", super.Name.String())))
	return found, found != nil
}

func (s *superBuilder) header(header *types.Header) {
	c := s.owner.MemberClass(s.name)
	s.generator.copyBounds(s.owner, s.builder, s.name, header)
	into := s.generator.class(s.owner, new(types.Members)).into(s.builder, c)
	header.Bounds = append(header.Bounds, into.Apply(s.owner.Type()), c.Type())
	super, known := s.superclass()
	if !known {
		header.Super = types.Invalid
	} else if extended, ok := s.owner.Header().Super.(*types.ClassType); ok && super != nil {
		arguments := slices.Concat(into.ApplyAll(extended.Args), types.AsTypes(c.TypeParams[len(c.TypeParams)-2:]))
		header.Super = instanceOrRaw(super, arguments)
	}
}

func (s *superBuilder) abstractBuilder() (*types.Class, bool) {
	return s.owner.MemberClass(s.name), true
}

func (s *superBuilder) implementationHeader(header *types.Header) {
	c := s.owner.MemberClass(s.implementation())
	s.generator.copyBounds(s.owner, s.builder, c.Name, header)
	own := types.AsTypes(c.TypeParams)
	header.Super = instanceOrRaw(s.owner.MemberClass(s.name), slices.Concat(own, []types.Type{types.Instance(nil, s.owner, own), c.Type()}))
}

func instanceOrRaw(c *types.Class, arguments []types.Type) types.Type {
	if len(arguments) != len(c.TypeParams) {
		return c.Raw()
	}
	return types.Instance(nil, c, arguments)
}
