package lombok

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// madeClass completes a class that has neither source nor a class file. Any of its functions may be nil.
type madeClass struct {
	// superclass returns nil for Object, and whether the superclass is known.
	superclass func() (*types.Class, bool)
	header     func(*types.Header)
	members    func(*types.Members)
	classes    []*types.Class
}

func (made *madeClass) Supers(c *types.Class) *types.Supers {
	u := c.Universe()
	supers := &types.Supers{Classes: []*types.Class{u.Class(types.ObjectClass)}}
	switch {
	case c.Is(types.Annotation):
		supers.Classes = append(supers.Classes, u.Class(types.AnnotationClass))
	case c.Is(types.Enum):
		supers.Classes[0] = u.Class(types.EnumClass)
	case made.superclass != nil:
		super, known := made.superclass()
		if supers.Incomplete = !known; super != nil {
			supers.Classes[0] = super
		}
	}
	supers.Classes = slices.DeleteFunc(supers.Classes, func(super *types.Class) bool { return super == nil })
	return supers
}

func (made *madeClass) Header(c *types.Class) *types.Header {
	u := c.Universe()
	header := &types.Header{Super: u.Object()}
	switch {
	case c.Is(types.Annotation):
		header.Interfaces = []types.Type{u.Type(types.AnnotationClass)}
	case c.Is(types.Enum):
		header.Super = u.Parameterize(types.EnumClass, c.Raw())
	case made.header != nil:
		made.header(header)
	}
	return header
}

func (made *madeClass) Members(c *types.Class) *types.Members {
	members := new(types.Members)
	made.members(members)
	if c.Is(types.Enum) {
		declare := func(name names.Name, result types.Type, params ...types.Type) {
			entity := c.Entity
			entity.Name, entity.Flags = name, types.Public|types.Static|c.Flags&types.Implicit
			members.Methods = append(members.Methods, &types.Method{Entity: entity, Owner: c, Signature: types.Signature{Params: params, Result: result}})
		}
		declare(names.Values, types.ArrayOf(c.Raw()))
		declare(names.ValueOf, c.Raw(), c.Universe().Type(types.StringClass))
	}
	return members
}

func (made *madeClass) MemberClass(_ *types.Class, name names.Name) *types.Class {
	if i := slices.IndexFunc(made.classes, func(c *types.Class) bool { return c.Name == name }); i >= 0 {
		return made.classes[i]
	}
	return nil
}

func (made *madeClass) MemberClasses(*types.Class) []*types.Class { return made.classes }

// Meta lets an annotation stand anywhere, and twice nowhere.
func (made *madeClass) Meta(*types.Class) *types.AnnotationMeta {
	return &types.AnnotationMeta{Retention: "SOURCE", HasTarget: true, Targets: []string{
		"TYPE", "FIELD", "METHOD", "PARAMETER", "CONSTRUCTOR", "LOCAL_VARIABLE", "TYPE_USE",
	}}
}

// newField makes a field that is no constant.
func newField(owner *types.Class, entity types.Entity, t types.Type) *types.Var {
	field := &types.Var{Entity: entity, Type: t, Owner: owner}
	field.SetConstant(constant.Value{})
	return field
}

// classType returns the type with a binary name and arguments. It is unknown if the class is not there.
func classType(u *types.Universe, binaryName string, arguments ...types.Type) types.Type {
	top, nested, isNested := strings.Cut(binaryName, "$")
	c := u.TopLevel(top)
	if c != nil && isNested {
		c = c.MemberClass(names.Of(nested))
	}
	if c == nil || len(c.TypeParams) != len(arguments) {
		return &types.Unknown{Name: binaryName}
	}
	return types.Instance(nil, c, arguments)
}
