package java_test

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/sema"
)

// movedClasses returns class files of the built-in API, moved into the packages under "demo".
func movedClasses(t testing.TB) map[string]string {
	originals := []string{
		"java/util/Map", "java/util/Map$Entry", "java/util/AbstractMap", "java/util/EnumMap", "java/util/Optional",
		"java/util/Comparator", "java/util/function/Function", "java/time/DayOfWeek", "java/lang/Deprecated",
		"java/lang/constant/DirectMethodHandleDesc", "java/lang/constant/MethodHandleDesc", "jdk/net/UnixDomainPrincipal",
	}
	platform, err := new(classpath.Cache).Platform(nil, 25)
	if err != nil {
		t.Fatal(err)
	}
	// A name keeps its length, and so a constant pool stays valid.
	moved := func(name string) string {
		return "demo/" + strings.Repeat("x", len(path.Dir(name))-len("demo/")) + "/" + path.Base(name)
	}
	var renames []string
	for _, name := range originals {
		renames = append(renames, name, moved(name))
	}
	files := map[string]string{}
	for _, name := range originals {
		pkg := path.Dir(name)
		data, err := platform.Module(platform.ModulesWith(pkg)[0]).Read(pkg, path.Base(name))
		if err != nil || data == "" {
			t.Fatalf("%s: %v", name, err)
		}
		files[moved(name)+".class"] = strings.NewReplacer(renames...).Replace(data)
	}
	return files
}

const usesMovedClasses = `import demo.xxxx.*; import demo.xxxx.Map; import demo.xxxxxxxxxxxxx.*; import demo.xx.UnixDomainPrincipal;
import static demo.xxxx.Comparator.*;
@demo.xxxx.Deprecated(since = "1") abstract class T<K> extends AbstractMap<K, String> implements Function<K, K> {
    @Override public String get(Object key) { return super.get(key); }
    Object f(DayOfWeek day, MethodHandleDesc handle, Object o, Optional<? extends K> key) {
        var map = new EnumMap<DayOfWeek, K>(DayOfWeek.class) {};
        for (Map.Entry<DayOfWeek, K> e : map.entrySet()) map.put(e.getKey(), key.map(this).map(k -> k).orElseThrow());
        Comparator<String> order = comparing(String::length, naturalOrder());
        Function<String, String> same = s -> s;
        if (o instanceof UnixDomainPrincipal(var user, var group)) return user;
        switch (handle) { case DirectMethodHandleDesc d -> {} default -> {} }
        return switch (day) { case MONDAY -> Map.of(1, order); default -> map.computeIfAbsent(day, d -> null); };
    }
}`

// FuzzClassFiles changes two bytes in one class of a library, and checks a source that uses the library.
func FuzzClassFiles(f *testing.F) {
	files := movedClasses(f)
	names, library := slices.Sorted(maps.Keys(files)), writeTree(f, files)
	root := writeTree(f, map[string]string{"T.java": ""})
	bench := func(t testing.TB) workbench {
		return workbench{open(t, sema.Options{JDK: "none", ClassPath: []string{library}}, root), filepath.Join(root, "T.java")}
	}
	if found := bench(f).analyze(f, usesMovedClasses, 0).Diagnostics; len(found) > 0 {
		f.Fatal("with the undamaged library: ", found[0].Message)
	}
	for i := range uint16(100) {
		f.Add(i, i*331, i*757, byte(i), byte(i*7))
	}
	// With whole files as its input, the fuzzer would spend its time on shrinking them.
	f.Fuzz(func(t *testing.T, which, at1, at2 uint16, value1, value2 byte) {
		name := names[int(which)%len(names)]
		data := []byte(files[name])
		data[int(at1)%len(data)], data[int(at2)%len(data)] = value1, value2
		save := func(data []byte) {
			if err := os.WriteFile(filepath.Join(library, name), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		save(data)
		defer save([]byte(files[name]))
		bench(t).survives(t, usesMovedClasses)
	})
}
