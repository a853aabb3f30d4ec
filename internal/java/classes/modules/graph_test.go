package modules

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/java/classes/classpath"
)

var cache classpath.Cache

func graph(t *testing.T, release int, config Config) *Graph {
	platform, err := cache.Platform(nil, release)
	if err != nil {
		t.Fatal(err)
	}
	config.Platform, config.Report = platform, func(err error) { t.Error(err) }
	return New(config)
}

// expect takes "module/package" for what is visible, and "module/package: reason" for what is not.
func expect(t *testing.T, g *Graph, cases ...string) {
	t.Helper()
	for _, c := range cases {
		place, want, _ := strings.Cut(c, ": ")
		module, pkg, _ := strings.Cut(place, "/")
		if got := g.whyHidden(module, pkg); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", place, got, want)
		}
	}
}

func requiring(name string, required ...string) *Module {
	m := &Module{Name: name, Exports: map[string][]string{name + ".api": nil, name + ".friend": {"app"}}}
	for _, r := range required {
		module, transitive := strings.CutPrefix(r, "transitive ")
		m.Requires = append(m.Requires, Requirement{module, transitive})
	}
	return m
}

func TestUnnamedModule(t *testing.T) {
	expect(t, graph(t, 25, Config{}), "/p", "java.sql/java.sql", "jdk.unsupported/sun.misc",
		"java.base/sun.nio.ch: does not export", "jdk.incubator.vector/jdk.incubator.vector: --add-modules")
	expect(t, graph(t, 9, Config{}), "java.xml.bind/javax.xml.bind: --add-modules")
	expect(t, graph(t, 25, Config{
		AddExports: []string{"java.base/sun.nio.ch=a,ALL-UNNAMED", "java.base/sun.net=a"},
		AddModules: []string{"java.sql,jdk.incubator.vector"},
	}), "java.base/sun.nio.ch", "java.base/sun.net: does not export", "jdk.incubator.vector/jdk.incubator.vector")
}

func TestNamedModule(t *testing.T) {
	path := []*Module{requiring("a", "transitive b", "c", "transitive app"), requiring("b", "transitive java.sql"), requiring("c")}
	expect(t, graph(t, 25, Config{Current: requiring("app", "a"), Path: path}),
		"a/a.api", "a/a.friend", "a/a.impl: does not export", "b/b.api", "c/c.api: does not read", "app/app.impl",
		"java.logging/java.util.logging", "java.desktop/java.awt: does not read", "/p: does not read")
	expect(t, graph(t, 25, Config{Current: requiring("other", "a"), Path: path, AddReads: []string{"other=c,ALL-UNNAMED"}}),
		"a/a.friend: does not export", "c/c.api", "/p")
}

func TestAMissingModuleCouldPassOnAnyOther(t *testing.T) {
	g := graph(t, 25, Config{Current: requiring("app", "absent"), Incomplete: true})
	expect(t, g, "java.desktop/java.awt", "java.base/sun.nio.ch: does not export")
	if _, code, _ := g.Imported("absent"); code != "" {
		t.Errorf("got %s", code)
	}
}

func automatic(t *testing.T, file, class string) *Module {
	out, err := os.Create(filepath.Join(t.TempDir(), file))
	if err != nil {
		t.Fatal(err)
	}
	w := zip.NewWriter(out)
	if _, err := w.Create(class); err != nil || w.Close() != nil || out.Close() != nil {
		t.Fatal("cannot write the jar", err)
	}
	root, err := cache.Root(out.Name(), 25)
	if err != nil {
		t.Fatal(err)
	}
	m, err := FromRoot(root)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAutomaticModules(t *testing.T) {
	path := []*Module{automatic(t, "my-lib-1.0.jar", "my/A.class"), automatic(t, "other.jar", "other/B.class")}
	expect(t, graph(t, 25, Config{Current: requiring("app"), Path: path}), "my.lib/my: does not read")
	g := graph(t, 25, Config{Current: requiring("app", "my.lib"), Path: path})
	expect(t, g, "my.lib/my", "other/other")
	if got := slices.Concat(g.Exporters("my"), g.Exporters("java.util"), g.Exporters("java.awt")); !slices.Equal(got, []string{"my.lib", "java.base"}) {
		t.Errorf("exporters: %v", got)
	}
}

func TestImportModule(t *testing.T) {
	unnamed, named := graph(t, 25, Config{}), graph(t, 25, Config{Current: requiring("app")})
	if packages, _, _ := unnamed.Imported("java.sql"); !slices.Contains(packages, "java.util.logging") || slices.Contains(packages, "java.util") {
		t.Errorf("java.sql gives %v", packages)
	}
	if packages, _, _ := named.Imported("app"); !slices.Equal(packages, []string{"app.api", "app.friend"}) {
		t.Errorf("app gives %v", packages)
	}
	for _, c := range []struct {
		graph        *Graph
		module, want string
	}{
		{unnamed, "absent", "import.module.not.found"},
		{unnamed, "jdk.incubator.vector", "import.module.does.not.read.unnamed"},
		{named, "java.sql", "import.module.does.not.read"},
	} {
		if _, code, _ := c.graph.Imported(c.module); code != c.want {
			t.Errorf("%s: got %q, want %q", c.module, code, c.want)
		}
	}
}
