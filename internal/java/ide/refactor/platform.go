package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file tells what the JDK's methods do, as far as their specifications say.

func isOfPlatform(m *types.Method) bool {
	return m.Owner == nil || m.Owner.Package == nil || m.Owner.Package.Path == "java.lang" || m.File == nil && strings.HasPrefix(m.Owner.BinaryName, "java.")
}

// platformName is a name such as "List.get" for a method of the platform, and "" for any other.
func platformName(m *types.Method) string {
	if m.Owner == nil || !isOfPlatform(m) {
		return ""
	}
	return m.Owner.Name.String() + "." + m.Name.String()
}

// A methodSet holds lines of a class's name and some of its methods. It also has the methods that override those.
type methodSet map[string]bool

func methods(lines ...string) methodSet {
	set := methodSet{}
	for _, line := range lines {
		words := strings.Fields(line)
		for _, name := range words[1:] {
			set[words[0]+"."+name] = true
		}
	}
	return set
}

func (set methodSet) has(m *types.Method) bool {
	return set[platformName(m)] || m.Owner != nil && slices.ContainsFunc(m.Overridden(), func(o *types.Method) bool { return set[platformName(o)] })
}

var looking = effects{sees: []cell{everything}, mayFail: true}

// specified has the methods that run no code of the program's, or only code that is specified to look at its object.
var specified = []struct {
	methodSet
	effects
}{
	{methods("Object getClass", "Enum name ordinal", "Objects isNull nonNull", "Optional empty isPresent isEmpty orElse", "Charset name",
		"Collections emptyList emptySet emptyMap", "Class getName getSimpleName getComponentType getSuperclass isArray isEnum isInstance isInterface isPrimitive"), effects{}},
	{methods("Class isAssignableFrom"), effects{mayMeetNull: true}},
	{methods("Optional get", "Class cast", "Array getLength"), effects{mayFail: true}},
	{methods("Optional ofNullable", "Collections singleton singletonList singletonMap"), effects{creates: true}},
	{methods("Optional of", "Arrays asList", "Collections unmodifiableCollection unmodifiableList unmodifiableSet unmodifiableMap"), effects{creates: true, mayMeetNull: true}},
	{methods("Arrays copyOf copyOfRange", "List of"), looking.and(effects{creates: true})},
	{methods("Collection size isEmpty", "Map size isEmpty", "CharSequence length isEmpty", "BitSet length size isEmpty cardinality", "Buffer position limit capacity remaining hasRemaining"),
		effects{sees: []cell{everything}}},
	{methods("List get", "CharSequence charAt"), looking},
}

// The methods that by convention only look, and those of them that also give a new object.
var (
	queries = methods("Object equals hashCode toString", "Comparable compareTo", "Comparator compare", "Objects equals hash hashCode toString",
		"Collection contains containsAll size isEmpty", "List get indexOf lastIndexOf", "Queue peek", "Deque peekFirst peekLast", "Entry getKey getValue",
		"Map get getOrDefault containsKey containsValue size isEmpty", "Number intValue longValue doubleValue floatValue", "CharSequence length charAt",
		"Throwable getMessage getCause", "String valueOf format", "Arrays equals hashCode toString")
	views = methods("Map keySet values entrySet", "Collection iterator stream", "CharSequence subSequence")
)

func (s *survey) callingPlatform(m *types.Method, call *syntax.Call) effects {
	name := m.Name.String()
	if call.X != nil && name == "clone" && elementsOf(s.TypeOf(call.X)) != everything {
		return effects{sees: []cell{elementsOf(s.TypeOf(call.X))}, creates: true}
	}
	switch full := platformName(m); {
	case full == "":
		return anything
	case isBuilder(m.Owner) || call.X != nil && isBuilder(types.ClassOf(s.TypeOf(call.X))):
		return s.building(name, call)
	case isValueClass(m.Owner) && name != "random" && m.Result != types.Void:
		return s.computing(m, call.Args)
	case full == "Objects.requireNonNull" && (len(m.Params) == 1 || isPlainValue(m.Params[1])):
		s.dereference(call.Args[0])
		return effects{}
	case full == "System.arraycopy":
		return s.changing(call.Args[2], elementsOf(s.TypeOf(call.Args[2]))).and(effects{sees: []cell{elementsOf(s.TypeOf(call.Args[0]))}, mayFail: true})
	case full == "Arrays.fill":
		return s.changing(call.Args[0], elementsOf(s.TypeOf(call.Args[0]))).and(effects{mayFail: true})
	case m.Owner.Package.Path == "java.nio" && !isPlainValue(m.Result), m.Is(types.Synchronized), strings.HasPrefix(m.Owner.Package.Path, "java.util.concurrent"):
		return anything
	}
	class := s.plainCollection(call.X)
	for _, known := range specified {
		if e := known.effects; known.has(m) && (len(m.Params) == 0 || name != "size" && name != "isEmpty") {
			if class != "" && e.looks() {
				e.sees = []cell{contents}
			}
			return e
		}
	}
	if class != "" && slices.Contains([]string{"add", "put", "push", "clear"}, name) {
		e := s.changing(call.X, contents)
		if e.mayFail = class == "ArrayDeque" || name == "add" && len(call.Args) > 1; strings.Contains(class, "Hash") && len(call.Args) > 0 {
			return e.and(s.consulting("hashCode", call.Args[0]))
		}
		return e
	}
	return anything
}

// plainCollection returns the name of an object's class if that is one of the platform's simple collections, or "".
func (s *survey) plainCollection(x syntax.Expr) string {
	if creation, ok := s.originOf(x).(*syntax.New); ok && creation.Body == nil && len(creation.Args) < 3 {
		if c := types.ClassOf(s.TypeOf(creation)); c != nil && isPlainCollection(c) {
			return c.Name.String()
		}
	}
	return ""
}

func isPlainCollection(c *types.Class) bool {
	return c.Package.Path == "java.util" &&
		slices.Contains([]string{"ArrayList", "LinkedList", "ArrayDeque", "HashSet", "LinkedHashSet", "HashMap", "LinkedHashMap", "IdentityHashMap"}, c.Name.String())
}

func isBuilder(c *types.Class) bool { return c != nil && c.BinaryName == "java.lang.StringBuilder" }

func (s *survey) building(name string, call *syntax.Call) effects {
	switch name {
	case "length", "isEmpty", "toString":
		return effects{sees: []cell{builders}}
	case "charAt", "substring", "indexOf", "lastIndexOf":
		return effects{sees: []cell{builders}, mayFail: true}
	case "append", "insert", "setLength", "setCharAt", "delete", "deleteCharAt", "reverse":
		return s.changing(call.X, builders).and(s.consulting("toString", call.Args...)).and(effects{mayFail: name != "append" || len(call.Args) > 1})
	}
	return anything
}

func isValueClass(c *types.Class) bool {
	return isPlainValue(c.Raw()) || c.BinaryName == "java.lang.Math" || c.BinaryName == "java.lang.StrictMath"
}

// The methods of strings, boxes and Math that never throw, and those that do only for a null argument.
var (
	total = strings.Fields(`length isEmpty isBlank trim strip toLowerCase toUpperCase toCharArray toString toHexString hashCode equals equalsIgnoreCase compare
		min max abs signum sqrt pow log exp floor ceil round sin cos isNaN isInfinite isFinite isDigit isLetter isLetterOrDigit isWhitespace isLowerCase
		isUpperCase isHighSurrogate isLowSurrogate charCount bitCount booleanValue charValue byteValue shortValue intValue longValue floatValue doubleValue`)
	strict = strings.Fields("startsWith endsWith contains indexOf lastIndexOf concat replace compareTo")
)

// computing returns the effects of a method or constructor of a class of values.
func (s *survey) computing(m *types.Method, args []syntax.Expr) (e effects) {
	name := m.Name.String()
	if name == "equals" {
		return e
	}
	for _, arg := range args {
		t := s.TypeOf(arg)
		if array, ok := t.(*types.Array); ok && types.IsPrimitive(array.Elem) {
			e = e.and(effects{sees: []cell{elementsOf(t)}, mayFail: true})
		} else if c := types.ClassOf(t); c != nil && (isBuilder(c) || c.BinaryName == "java.lang.CharSequence") && !strings.HasPrefix(name, "format") {
			e = e.and(looking)
		} else if !isPlainValue(t) && (c == nil || c.BinaryName != "java.util.Locale" && c.BinaryName != "java.nio.charset.Charset") {
			return anything
		} else if !types.IsPrimitive(t) {
			s.dereference(arg)
		}
	}
	if name == "toChars" && len(args) > 1 {
		return anything
	}
	// Integer.getInteger and its like read system properties, and some of String's methods the default locale.
	if name == "get"+m.Owner.Name.String() || strings.HasPrefix(name, "format") || strings.HasPrefix(name, "to") && strings.HasSuffix(name, "Case") && len(args) == 0 {
		e.sees = append(e.sees, cell{name: "the platform's settings"})
	}
	isSafe := slices.Contains(total, name) || slices.Contains(strict, name) && len(args) < 3 || name == "valueOf" && len(args) == 1 && types.IsPrimitive(m.Params[0])
	e.creates, e.mayFail = true, e.mayFail || !isSafe || platformName(m) == "Character.toString"
	return e
}

// givesAnObject reports whether a method is specified never to return null.
func givesAnObject(m *types.Method) bool {
	return platformName(m) != "" && (types.IsClass(m.Owner.Raw(), types.StringClass) && m.Name.String() != "valueOf" && m.Name.String() != "transform" ||
		isBuilder(m.Owner) || slices.Contains([]string{"Object.getClass", "Objects.requireNonNull", "Enum.name", "Class.getName", "Arrays.asList", "Arrays.copyOf"}, platformName(m)))
}

// onlyAllocates reports whether the constructors of a class of the platform keep or copy their arguments, and do no more.
func onlyAllocates(c *types.Class) bool {
	name := c.Name.String()
	return (c.Package.Path == "java.lang" || c.Package.Path == "java.util" || c.Package.Path == "java.io") && (isPlainCollection(c) || isBuilder(c) ||
		strings.HasPrefix(name, "Abstract") || strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Error") ||
		slices.Contains([]string{"Object", "Record", "Number", "TreeMap", "TreeSet", "StringBuffer", "BitSet"}, name))
}

func (s *survey) constructingPlatform(m *types.Method, n syntax.Node, args []syntax.Expr) effects {
	isThrowable := m.Owner.Extends(types.ThrowableClass)
	switch {
	case isValueClass(m.Owner):
		return s.computing(m, args)
	case !onlyAllocates(m.Owner):
		return anything
	case isThrowable && len(args) == 1:
		return s.consulting("toString", args...)
	case isThrowable || len(args) == 0 || len(args) == 1 && types.IsPrimitive(s.TypeOf(args[0])) && s.isSize(args[0]):
		return effects{}
	case !slices.ContainsFunc(args, func(arg syntax.Expr) bool { return !isPlainValue(s.TypeOf(arg)) }):
		return effects{mayFail: true}
	case is[*syntax.New](n) && isPlainCollection(m.Owner) && s.assume(n, goingThrough):
		return looking
	}
	return anything
}

const goingThrough = "going through a collection changes nothing"

func (s *survey) iterating(loop *syntax.ForEach) effects {
	t := types.Erasure(s.TypeOf(loop.X))
	v, ok := s.SymbolOf(&loop.Var.Name).(*types.Var)
	if array, isArray := t.(*types.Array); isArray {
		return effects{sees: []cell{elementsOf(t)}, mayMeetNull: ok && types.IsPrimitive(v.Type) && !types.IsPrimitive(array.Elem)}
	} else if s.plainCollection(loop.X) != "" {
		return effects{sees: []cell{contents}, mayFail: true}
	} else if c := types.ClassOf(t); c != nil && slices.ContainsFunc(c.Ancestors(), func(a *types.Class) bool { return a.BinaryName == "java.util.Collection" }) &&
		s.assume(loop.X, goingThrough) {
		return looking
	}
	return anything
}

// consulting returns the effects of the platform's calling one of Object's methods on some operands.
func (s *survey) consulting(method string, operands ...syntax.Expr) (e effects) {
	for _, x := range operands {
		if isPlainValue(s.TypeOf(x)) || syntax.IsNull(x) {
			continue
		} else if !s.assume(x, method+" changes nothing") {
			return anything
		}
		e = looking
	}
	return e
}

// callingByConvention returns the effects of a call that nothing more is known of.
func (s *survey) callingByConvention(m *types.Method, call *syntax.Call) effects {
	if isView := views.has(m); !m.Is(types.Synchronized) && m.Owner != nil && !strings.HasPrefix(m.Owner.BinaryName, "java.util.concurrent.") &&
		(isView || queries.has(m)) && s.assume(&call.Name, m.Name.String()+" changes nothing") {
		return looking.and(effects{creates: isView})
	}
	return anything
}
