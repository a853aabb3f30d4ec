package classfile

import (
	"slices"
	"testing"

	"github.com/ambit/ambit/internal/java/classes/builtin"
)

func standard(t testing.TB, pkg, class string) string {
	data, err := builtin.Open(25).Module("java.base").Read(pkg, class)
	if err != nil || data == "" {
		t.Fatalf("no %s/%s: %v", pkg, class, err)
	}
	return data
}

func parse(t *testing.T, pkg, class string) (*Class, map[string]Member) {
	c, err := Parse(standard(t, pkg, class))
	if err != nil {
		t.Fatal(err)
	}
	fields, methods, err := c.Entries()
	if err != nil {
		t.Fatal(err)
	}
	members := map[string]Member{}
	for _, entry := range slices.Concat(fields, methods) {
		if members[entry.Name], err = c.Member(entry); err != nil {
			t.Fatal(err)
		}
	}
	return c, members
}

func TestHeader(t *testing.T) {
	c, _ := parse(t, "java/util", "Map$Entry")
	nesting := c.Nesting(c.Name)
	if c.Signature != "<K:Ljava/lang/Object;V:Ljava/lang/Object;>Ljava/lang/Object;" || c.Super != "java/lang/Object" ||
		nesting.Outer != "java/util/Map" || nesting.SimpleName != "Entry" || nesting.Flags&Static == 0 {
		t.Errorf("got %q extends %q, %+v", c.Signature, c.Super, nesting)
	}
	if c, _ := parse(t, "java/lang/constant", "ConstantDesc"); !slices.Contains(c.Permitted, "java/lang/String") {
		t.Errorf("permitted: %v", c.Permitted)
	}
	if c, _ := parse(t, "java/security", "PEMRecord"); !c.IsRecord || c.Components[0].Name != "type" {
		t.Errorf("components: %v", c.Components)
	}
}

func TestMembers(t *testing.T) {
	_, long := parse(t, "java/lang", "Long")
	_, math := parse(t, "java/lang", "Math")
	_, object := parse(t, "java/lang", "Object")
	if got := long["MIN_VALUE"].Constant; got != int64(-1<<63) {
		t.Errorf("Long.MIN_VALUE = %v", got)
	}
	if got := math["PI"].Constant; got != 3.141592653589793 {
		t.Errorf("Math.PI = %v", got)
	}
	if got := object["finalize"]; !got.Deprecated || !slices.Equal(got.Exceptions, []string{"java/lang/Throwable"}) {
		t.Errorf("finalize: %+v", got)
	}
}

func TestAnnotations(t *testing.T) {
	c, members := parse(t, "java/lang", "Deprecated")
	i := slices.IndexFunc(c.Annotations, func(a Annotation) bool { return a.Type == "Ljava/lang/annotation/Target;" })
	if targets := c.Annotations[i].Value("value").([]any); targets[0] != EnumConstant("CONSTRUCTOR") || !members["since"].HasDefault {
		t.Errorf("got %v and %+v", targets, members["since"])
	}
}

func TestModule(t *testing.T) {
	c, _ := parse(t, "", "module-info")
	if c.Module.Name != "java.base" || c.Module.Exports[0].Package != "java.io" {
		t.Errorf("got %+v", c.Module)
	}
}

func TestModifiedUTF8(t *testing.T) {
	for stored, want := range map[string]string{
		"a\xC0\x80b":               "a\x00b",
		"\xED\xA0\xBD\xED\xB8\x80": "😀",
		"\xED\xA0\xBDx":            "\xED\xA0\xBDx",
		"한":                        "한",
	} {
		if got := standardUTF8(stored); got != want {
			t.Errorf("%q gives %q, want %q", stored, got, want)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := standard(t, "java/lang", "Deprecated")
	for n := range len(data) {
		if _, err := Parse(data[:n]); err == nil {
			t.Fatalf("%d of %d bytes were accepted", n, len(data))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(standard(f, "java/lang", "Deprecated"))
	f.Add(standard(f, "java/security", "PEMRecord"))
	f.Add(standard(f, "", "module-info"))
	f.Fuzz(func(t *testing.T, data string) {
		c, err := Parse(data)
		if (c == nil) == (err == nil) {
			t.Fatalf("got %v and %v", c, err)
		}
		if c != nil {
			fields, methods, _ := c.Entries()
			for _, entry := range slices.Concat(fields, methods) {
				if m, _ := c.Member(entry); m.Name != entry.Name {
					t.Fatalf("the entry %q leads to %q", entry.Name, m.Name)
				}
			}
		}
	})
}
