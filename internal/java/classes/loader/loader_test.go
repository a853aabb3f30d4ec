package loader

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

var cache classpath.Cache

func universe(t testing.TB, home string, report func(error), path ...Entry) *types.Universe {
	jdk, err := classpath.FindJDK(home)
	if err != nil {
		t.Fatal(err)
	}
	platform, err := cache.Platform(jdk, 0)
	if err != nil {
		t.Fatal(err)
	}
	return &types.Universe{Release: 25, Loaders: []types.Loader{&Loader{Platform: platform, Path: path, Report: report}}}
}

func class(u *types.Universe, binaryName string) *types.Class {
	dot := strings.LastIndexByte(binaryName, '.')
	return ByBinaryName(u.Package(binaryName[:dot]), binaryName[dot+1:])
}

func TestSignatures(t *testing.T) {
	u := universe(t, "none", func(err error) { t.Error(err) })
	for member, want := range map[string]string{
		"java.util.Collections#max":                          "[Object & Comparable<? super T>] T max(Collection<? extends T>) []",
		"java.util.Map$Entry#setValue":                       "[] V setValue(V) []",
		"java.util.Arrays#asList":                            "[Object] List<T> asList(T...) []",
		"java.util.concurrent.Future#get":                    "[] V get() [InterruptedException ExecutionException]",
		"java.util.stream.Stream#toArray":                    "[] Object[] toArray() []",
		"java.lang.ScopedValue#orElseThrow":                  "[Throwable] T orElseThrow(Supplier<? extends X>) [X]",
		"javax.swing.JComponent$AccessibleJComponent#<init>": "[] void AccessibleJComponent() []",
	} {
		owner, name, _ := strings.Cut(member, "#")
		m := class(u, owner).Members().Named(names.Of(name))[0]
		var bounds []types.Type
		for _, p := range m.TypeParams {
			bounds = append(bounds, p.Bound())
		}
		if got := fmt.Sprint(bounds, " ", m.Result, " ", m, " ", m.Throws); got != want {
			t.Errorf("%s: got %s, want %s", member, got, want)
		}
	}
	if h := class(u, "java.lang.Enum").Header(); fmt.Sprint(h.Bounds, h.Super, h.Interfaces) != "[Enum<E>] Object [Constable Comparable<E> Serializable]" {
		t.Errorf("Enum: %v", h)
	}
}

func TestFlagsAndValues(t *testing.T) {
	u := universe(t, "none", func(err error) { t.Error(err) })
	for name, want := range map[string]types.Flags{
		"java.util.Map$Entry":                         types.Public | types.Static | types.Interface | types.Abstract,
		"java.lang.Thread$State":                      types.Public | types.Static | types.Final | types.Enum,
		"java.lang.constant.ConstantDesc":             types.Public | types.Sealed | types.Interface | types.Abstract,
		"java.util.Observable":                        types.Public | types.Deprecated,
		"java.security.PEMRecord":                     types.Public | types.Final | types.Record | types.Preview,
		"javax.swing.JComponent$AccessibleJComponent": types.Public | types.Abstract | types.Inner,
	} {
		if got := class(u, name).Flags; got != want {
			t.Errorf("%s: got %#x, want %#x", name, got, want)
		}
	}
	if value, _ := class(u, "java.lang.Character").Members().Field(names.Of("MAX_VALUE")).Constant(); value.Int() != 0xFFFF {
		t.Errorf("Character.MAX_VALUE = %v", value)
	}
	if meta := class(u, "java.lang.SafeVarargs").Meta(); fmt.Sprint(meta.Targets, meta.Retention, meta.Documented) != "[CONSTRUCTOR METHOD]RUNTIMEtrue" {
		t.Errorf("SafeVarargs: %+v", meta)
	}
	if !class(u, "java.util.List").Members().Named(names.Of("sort"))[0].Is(types.Default) {
		t.Error("List.sort is not a default method")
	}
	if u.Package("java.util").Class(names.Of("Map$Entry")) != nil {
		t.Error("a member class passed for a top-level one")
	}
}

// complete works out all of a class, and returns a method whose type is not fully known, if there is one.
func complete(c *types.Class) *types.Method {
	c.Ancestors()
	c.Meta()
	for _, member := range c.MemberClasses() {
		if m := complete(member); m != nil {
			return m
		}
	}
	for _, m := range c.Members().Methods {
		if m.Erased(); types.MentionsAny(m.Params, types.IsUnknown) || types.HasUnknown(m.Result) {
			return m
		}
	}
	return nil
}

func TestJDKClassesLoadFromManyGoroutines(t *testing.T) {
	u := universe(t, testenv.JDK(t, "25"), func(err error) { t.Error(err) })
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for _, pkg := range []string{"java.lang", "java.util", "java.util.concurrent", "java.util.stream"} {
				for _, name := range u.Package(pkg).ClassNames() {
					if m := complete(class(u, pkg+"."+name)); m != nil {
						t.Errorf("%s has %s", m.Owner.BinaryName, m)
					}
				}
			}
		})
	}
	group.Wait()
}

// oneClass is a Root with one class file, which hides the platform's class of the same name.
type oneClass struct {
	classpath.Root
	name, data string
}

func (o oneClass) Path() string        { return "one.jar" }
func (o oneClass) Has(pkg string) bool { return pkg == "mine/lang" }

func (o oneClass) Read(_, class string) (string, error) {
	if class != o.name {
		return "", nil
	}
	return o.data, nil
}

// renamed returns a class of java.lang as if it were in mine.lang, with other texts of equal length replaced too.
func renamed(t testing.TB, name string, replacements ...string) string {
	platform, _ := cache.Platform(nil, 0)
	data, err := platform.Module("java.base").Read("java/lang", name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer(append(replacements, "java/lang/"+name, "mine/lang/"+name)...).Replace(data)
}

func TestDamagedClassesAreReported(t *testing.T) {
	for _, data := range []string{"junk", renamed(t, "Enum")[:200], renamed(t, "Long")} {
		var faults []error
		u := universe(t, "none", func(err error) { faults = append(faults, err) }, Entry{Root: oneClass{name: "Enum", data: data}})
		if class(u, "mine.lang.Enum") != nil || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "one.jar: mine/lang/Enum.class: ") {
			t.Errorf("got %v", faults)
		}
	}
}

func TestAClassThatExtendsItself(t *testing.T) {
	data := renamed(t, "Double", "java/lang/Number", "mine/lang/Double")
	c := class(universe(t, "none", nil, Entry{Root: oneClass{name: "Double", data: data}}), "mine.lang.Double")
	if !c.Supers().Cyclic || !c.Incomplete() || c.Superclass().Known != types.ObjectClass {
		t.Errorf("got %+v", c.Supers())
	}
}

func TestAClassThatNestsItself(t *testing.T) {
	data := renamed(t, "Enum", "java/lang/Enum$EnumDesc", "mine/lang/Enum/xxx/Enum")
	c := class(universe(t, "none", nil, Entry{Root: oneClass{name: "Enum", data: data}}), "mine.lang.Enum")
	if members := c.MemberClasses(); members != nil {
		t.Errorf("got %v", members)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(renamed(f, "Enum"))
	f.Add(renamed(f, "Enum", "<E:Ljava/lang/Enum<TE;>;>", "<E:TE;:Ljava/lang/Enum2;>"))
	f.Fuzz(func(t *testing.T, data string) {
		reported := data == ""
		u := universe(t, "none", func(err error) {
			if reported = true; !strings.HasPrefix(err.Error(), "one.jar: ") {
				t.Errorf("the jar is not named: %v", err)
			}
		}, Entry{Root: oneClass{name: "Enum", data: data}})
		if c := class(u, "mine.lang.Enum"); c != nil && !reported {
			complete(c)
			for _, p := range c.TypeParams {
				types.Erasure(p)
			}
		}
	})
}

func TestMembersCompletedSinglyAreThoseOfTheWhole(t *testing.T) {
	c := class(universe(t, "none", func(err error) { t.Error(err) }), "java.lang.Integer")
	valueOf, size := c.Named(names.ValueOf), c.Field(names.Of("SIZE"))
	if len(valueOf) != 3 || size == nil || c.Named(names.Of("absent")) != nil || c.Field(names.ValueOf) != nil {
		t.Fatalf("got %v and %v", valueOf, size)
	}
	all := c.Members()
	if !slices.Equal(all.Named(names.ValueOf), valueOf) || all.Field(size.Name) != size || slices.Contains(all.Methods, nil) {
		t.Errorf("the whole has %v and %v", all.Named(names.ValueOf), all.Field(size.Name))
	}
}

func TestPlainConversionsAgreeWithTheFullOnes(t *testing.T) {
	u := universe(t, "none", func(err error) { t.Error(err) })
	list, text := class(u, "java.util.List"), class(u, "java.lang.String").Raw()
	all := []types.Type{
		types.Boolean, types.Byte, types.Short, types.Char, types.Int, types.Long, types.Double, types.Void, types.Null, types.Invalid,
		text, list.Raw(), list.Type(), list.TypeParams[0], types.Instance(nil, list, []types.Type{text}),
		types.ArrayOf(types.Int), types.ArrayOf(text), types.ArrayOf(u.Object()), types.ArrayOf(list.Type()),
	}
	for _, name := range strings.Fields("lang.Object lang.Integer lang.Character lang.Number lang.Cloneable lang.Comparable io.Serializable util.ArrayList") {
		all = append(all, class(u, "java."+name).Raw())
	}
	decided := 0
	for _, from := range all {
		for _, to := range all {
			compare := func(plain types.Answer, full types.Conversion) {
				if plain == types.Maybe {
					return
				}
				if decided++; full != (types.Conversion{Answer: plain}) {
					t.Errorf("%s to %s: plainly %v, but in full %v", from, to, plain, full)
				}
			}
			compare(types.PlainlyStrict(from, to), types.Strict(from, to))
			compare(types.PlainlyLoose(from, to), u.Loose(from, to))
		}
	}
	if decided < len(all)*len(all) {
		t.Errorf("only %d conversions were decided plainly", decided)
	}
}
