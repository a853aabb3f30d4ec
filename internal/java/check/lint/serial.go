package lint

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file checks the members to which the Java Object Serialization Specification gives a meaning.

// firstWithSerialMembers is the javac that began to check more than serialVersionUID.
const firstWithSerialMembers = 18

var (
	versionName    = names.Of("serialVersionUID")
	persistentName = names.Of("serialPersistentFields")
)

// A hook is a method that serialization calls.
type hook struct {
	// param is a binary name, or empty for none.
	param string
	// replaces marks the two that return an Object and may be inherited.
	replaces bool
	throws   []string
}

var hooks = map[string]hook{
	"writeObject":      {param: "java.io.ObjectOutputStream", throws: []string{"java.io.IOException"}},
	"readObject":       {param: "java.io.ObjectInputStream", throws: []string{"java.io.IOException", "java.lang.ClassNotFoundException"}},
	"readObjectNoData": {throws: []string{"java.io.ObjectStreamException"}},
	"writeReplace":     {replaces: true, throws: []string{"java.io.ObjectStreamException"}},
	"readResolve":      {replaces: true, throws: []string{"java.io.ObjectStreamException"}},
}

// A serialClass is a class or interface that inherits Serializable.
type serialClass struct {
	*linter
	class    *types.Class
	external bool
}

func (l *linter) serializable(class *types.Class) {
	s := serialClass{l, class, class.Inherits(l.Universe.TopLevel("java.io.Externalizable"))}
	plain := !class.Is(types.Interface | types.Enum | types.Record)
	version := class.Field(versionName)
	if version == nil && plain {
		l.warn(Serial, class.Node, "missing.SVUID", "%s is Serializable, but has no serialVersionUID", class)
	} else if version != nil && !class.Is(types.Enum) {
		s.version(version)
	}
	if l.before(firstWithSerialMembers) {
		return
	}
	if version != nil && class.Is(types.Enum) {
		l.warn(Serial, version.Node, "ineffectual.serial.field.enum", "serialVersionUID has no effect in an enum")
	}
	if persistent := class.Field(persistentName); persistent != nil {
		s.persistentFields(persistent)
	} else if plain {
		s.instanceFields()
	}
	if plain {
		s.constructors()
	}
	for _, m := range class.Members().Methods {
		if h, ok := hooks[m.Name.String()]; ok && m.Decl() != nil {
			s.hook(m, h)
		} else if s.external && m.Decl() != nil && class.Is(types.Enum|types.Record) {
			s.externalHook(m)
		}
	}
}

func (s serialClass) version(field *types.Var) {
	if !field.Is(types.Static) || !field.Is(types.Final) {
		s.warn(Serial, field.Node, "improper.SVUID", "serialVersionUID must be static and final")
	}
	if field.Type != types.Long && !types.IsUnknown(field.Type) {
		s.warn(Serial, field.Node, "long.SVUID", "serialVersionUID must be a long")
	}
	if decl, ok := field.Node.(*syntax.VarDecl); ok && (decl.Init == nil || !field.Is(types.Final) || s.IsConstant(decl.Init).No()) {
		s.warn(Serial, field.Node, "constant.SVUID", "serialVersionUID must be a constant")
	}
}

func (s serialClass) persistentFields(field *types.Var) {
	warn := func(code, message string) { s.warn(Serial, field.Node, code, "serialPersistentFields %s", message) }
	switch {
	case s.class.Is(types.Enum):
		warn("ineffectual.serial.field.enum", "has no effect in an enum")
		return
	case s.class.Is(types.Record):
		warn("ineffectual.serial.field.record", "has no effect in a record")
		return
	case s.class.Is(types.Interface):
		warn("ineffectual.serial.field.interface", "has no effect in an interface")
		return
	case s.external:
		warn("ineffectual.serial.field.externalizable", "has no effect in a class that is Externalizable")
	}
	if required := types.Private | types.Static | types.Final; field.Flags&required != required {
		warn("improper.SPF", "must be private, static and final")
	}
	if array, ok := field.Type.(*types.Array); !types.HasUnknown(field.Type) && (!ok || !isNamed(array.Elem, "java.io.ObjectStreamField")) {
		warn("OSF.array.SPF", "must be an array of ObjectStreamField")
	}
	if decl, ok := field.Node.(*syntax.VarDecl); ok && decl.Init != nil && syntax.IsNull(decl.Init) {
		s.warn(Serial, decl.Init, "SPF.null.init", "serialPersistentFields has no effect when it is null")
	}
}

func isNamed(t types.Type, binaryName string) bool {
	class, ok := t.(*types.ClassType)
	return ok && class.Sym.BinaryName == binaryName
}

func (s serialClass) instanceFields() {
	serializable := s.Universe.Type(types.SerializableClass)
	for _, field := range s.class.Members().Fields {
		elem := field.Type
		for array, ok := elem.(*types.Array); ok; array, ok = elem.(*types.Array) {
			elem = array.Elem
		}
		switch {
		case field.Is(types.Static|types.Transient|types.Implicit) || types.IsPrimitive(elem) || types.Subtype(elem, serializable).Possible():
		case elem == field.Type:
			s.warn(Serial, field.Node, "non.serializable.instance.field", "%s is not transient, and %s is not Serializable", field.Name, elem)
		default:
			s.warn(Serial, field.Node, "non.serializable.instance.field.array", "%s is not transient, and its elements of type %s are not Serializable", field.Name, elem)
		}
	}
}

// constructors checks the one that deserialization calls.
func (s serialClass) constructors() {
	withoutParameters := func(class *types.Class) *types.Method {
		constructors := class.Named(names.Init)
		if i := slices.IndexFunc(constructors, func(m *types.Method) bool { return len(m.Params) == 0 }); i >= 0 {
			return constructors[i]
		}
		return nil
	}
	if s.external {
		if m := withoutParameters(s.class); !s.class.Is(types.Abstract) && (m == nil || !m.Is(types.Public) || s.class.Is(types.Inner)) {
			s.warn(Serial, s.class.Node, "externalizable.missing.public.no.arg.ctor", "%s is Externalizable, so it needs a public constructor without parameters", s.class)
		}
		return
	}
	super := s.class.Superclass()
	for super != nil && super.Extends(types.SerializableClass) {
		super = super.Superclass()
	}
	if super == nil {
		return
	}
	if m := withoutParameters(super); m != nil && (m.Is(types.Private) || super.Is(types.Inner) && !super.Is(types.Local)) {
		s.warn(Serial, s.class.Node, "serializable.missing.access.no.arg.ctor", "deserializing %s needs a constructor of %s without parameters, and cannot use the one that it has", s.class, super)
	}
}

func (s serialClass) hook(m *types.Method, h hook) {
	warn := func(code, message string) { s.warn(Serial, m.Node, code, "%s %s", m.Name, message) }
	switch class := s.class; {
	case class.Is(types.Enum):
		warn("ineffectual.serial.method.enum", "has no effect in an enum")
		return
	case class.Is(types.Record) && !h.replaces:
		warn("ineffectual.serial.method.record", "has no effect in a record")
		return
	case class.Is(types.Interface):
		if !h.replaces && !m.Is(types.Private) {
			warn("non.private.method.weaker.access", "is not private here, so no class that implements this interface can declare the private one")
		} else if h.replaces && m.Is(types.Default) {
			warn("default.ineffective", "has no effect as a default method")
		}
		return
	case h.replaces && m.Is(types.Static|types.Abstract):
		warn("serial.concrete.instance.method", "has an effect only as an instance method with a body")
	case !h.replaces:
		if !m.Is(types.Private) {
			warn("serial.method.not.private", "has an effect only if it is private")
		}
		if m.Is(types.Static) {
			warn("serial.method.static", "has an effect only if it is not static")
		}
		if s.external {
			warn("ineffectual.serial.method.externalizable", "has no effect in a class that is Externalizable")
		}
	}
	s.hookType(m, h)
}

func (s serialClass) hookType(m *types.Method, h hook) {
	if h.replaces && !types.IsClass(m.Result, types.ObjectClass) && !types.IsUnknown(m.Result) || !h.replaces && m.Result != types.Void {
		s.warn(Serial, m.Node, "serial.method.unexpected.return.type", "%s has no effect when it returns %s", m.Name, m.Result)
	}
	switch {
	case h.param == "" && len(m.Params) > 0:
		s.warn(Serial, m.Decl().Params[0], "serial.method.no.args", "%s has an effect only without parameters", m.Name)
	case h.param != "" && len(m.Params) != 1:
		s.warn(Serial, m.Node, "serial.method.one.arg", "%s has an effect only with one parameter", m.Name)
	case h.param != "" && !isNamed(m.Params[0], h.param) && !types.IsUnknown(m.Params[0]):
		s.warn(Serial, m.Node, "serial.method.parameter.type", "%s has an effect only with a parameter of type %s", m.Name, h.param)
	}
	for _, t := range m.Throws {
		expected := func(name string) bool { return types.ClassOf(t).Subclass(s.Universe.TopLevel(name)).Possible() }
		if types.IsChecked(t) && !slices.ContainsFunc(h.throws, expected) {
			s.warn(Serial, m.Node, "serial.method.unexpected.exception", "serialization does not expect %s to throw %s", m.Name, t)
		}
	}
}

// externalHook checks a method of an enum or a record that is Externalizable.
func (s serialClass) externalHook(m *types.Method) {
	if name := m.Name.String(); name != "writeExternal" && name != "readExternal" || len(m.Params) != 1 {
		return
	}
	if s.class.Is(types.Enum) {
		s.warn(Serial, m.Node, "ineffectual.extern.method.enum", "%s has no effect in an enum", m.Name)
	} else {
		s.warn(Serial, m.Node, "ineffectual.externalizable.method.record", "%s has no effect in a record", m.Name)
	}
}
