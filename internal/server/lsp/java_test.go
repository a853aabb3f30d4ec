package lsp

import (
	"archive/zip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

var shop = files{
	"shop/Priced.java": `package shop;
public interface Priced {
    /** Returns the price in {@code cents}.
     * @param count how many */
    int price(int count);
}`,
	"shop/Item.java": `package shop;
public class Item implements Priced {
    public static final int MOST = 9;
    private int secret;
    public Item() {}
    public Item(String name, int... sizes) {}
    public int price(int count) { return count; }
    public static Item of() { return new Item(); }
    public enum Size { SMALL, LARGE }
}`,
	"app/Main.java": `package app;

import java.util.List;
import shop.Item;

class Main {
    int total(List<Item> items) {
        var first = items.get(0);
        items.forEach(item -> item.price(1));
        return first.price(2);
    }
}`,
}

const mainJava, itemJava = "app/Main.java", "shop/Item.java"

func TestJavaNavigation(t *testing.T) {
	u := start(t, shop)
	same(t, u.places("definition", mainJava, "price(2"), []string{"Item.java:7 price"})
	same(t, u.places("typeDefinition", mainJava, "first."), []string{"Item.java:2 Item"})
	same(t, u.places("references", itemJava, "price"), []string{"Main.java:9 price", "Main.java:10 price"})
	same(t, u.places("implementation", "shop/Priced.java", "price("), []string{"Item.java:7 price"})
	same(t, u.expand("typeHierarchy/supertypes", mainJava, "Item>"), []string{"Object", "Priced"})
	same(t, u.expand("callHierarchy/incomingCalls", itemJava, "price"), []string{"total"})
	same(t, u.expand("callHierarchy/outgoingCalls", mainJava, "total"), []string{"get", "forEach", "price"})
	same(t, u.hover(mainJava, "price(2"), "```java\npublic int price(int count)\n```\n\nin `shop.Item`\n\nReturns the price in `cents`.\n\n- `count` how many")
	same(t, u.hover(mainJava, "first."), "```java\nItem first\n```")
	hints := ask[[]struct{ Label string }](u, "textDocument/inlayHint", u.at(mainJava, "", object{"range": lsptest.Range{End: lsptest.Position{Line: 99}}}))
	same(t, hints, []struct{ Label string }{{": Item"}, {": Item"}})
}

func TestImplementationsDownALongChain(t *testing.T) {
	chain := files{"C0.java": "class C0 {}"}
	for i := range 40 {
		chain[fmt.Sprintf("C%d.java", i+1)] = fmt.Sprintf("class C%d extends C%d {}", i+1, i)
	}
	same(t, len(start(t, chain).places("implementation", "C0.java", "C0")), 40)
}

// typing opens a class in which "‸" marks the cursor, and returns its text with that mark.
func (u *user) typing(head, members string) string {
	text := "package app;\nimport java.util.*;\nimport shop.Item;\n" + head + "\nclass Typed<T> {\nint field; static int shared;\n" + members + "\n}\n"
	u.openWith("app/Typed.java", strings.Replace(text, "‸", "", 1))
	return text
}

func TestJavaCompletion(t *testing.T) {
	u := start(t, shop)
	body := func(code string) string { return "void run(Item item, List<Item> items) {\n" + code + "\n}" }
	for _, c := range []struct{ head, members, first, absent string }{
		{members: body("item.‸"), first: "price", absent: "secret Size"},
		{members: body("item.pr‸\nfield = 1;"), first: "price"},
		{members: body("Item.‸"), first: "class MOST of Size", absent: "price"},
		{members: body("if (items.get(0).pr‸"), first: "price"},
		{members: body("System.out.println(Math.max(item.pr‸"), first: "price"},
		{members: body("items.stream().map(it -> it.pr‸)"), first: "price"},
		{members: body("items.stream()\n.fil‸\n.count();"), first: "filter"},
		{members: body("items.forEach(it -> {\nit.pr‸\n});"), first: "price"},
		{members: body("items.stream().map(Item::pr‸);"), first: "price"},
		{members: body("int[] sizes = {}; int n = sizes.le‸"), first: "length"},
		{members: body("int before; { int beside; }\nbe‸\nint behind;"), first: "before", absent: "beside behind"},
		{members: body("for (var each : items) ea‸"), first: "each"},
		{members: body("Object o = null; if (o instanceof Item found && fo‸) {}"), first: "found"},
		{members: body("new Runnable() { public void run() { ite‸ } };"), first: "item items"},
		{members: body("switch (Item.Size.SMALL) { case ‸ }"), first: "SMALL LARGE", absent: "item"},
		{members: body("outer: for (;;) { break ‸ }"), first: "outer"},
		{members: body("var x = new ArrayL‸"), first: "ArrayList"},
		{members: body("java.util.concurrent.ato‸"), first: "atomic"},
		{members: body("int[] sizes = new int[fiel‸];"), first: "field"},
		{members: body("int one = 1, two = on‸, three;"), first: "one"},
		{members: body("retu‸"), first: "return"},
		{members: body("this.fi‸"), first: "field finalize"},
		{members: body("// ite‸"), absent: "item"},
		{members: body(`String s = "ite‸";`), absent: "item"},
		{members: body("int ite‸ = 1;"), absent: "item"},
		{members: "static void run() { fiel‸ }", absent: "field"},
		{members: "static void run() { shar‸ }", first: "shared"},
		{members: "private Ite‸", first: "Item"},
		{members: "interface Stock {\nIte‸\n}", first: "Item"},
		{members: "Map<String, List<Ite‸", first: "Item"},
		{members: "void run(Ite‸) {}", first: "Item"},
		{members: "Map<String, Ite‸> all;", first: "Item"},
		{members: "@Overr‸\npublic String toString() { return null; }", first: "Override"},
		{members: "@Deprecated(sin‸) int old;", first: "since"},
		{head: "import shop.‸", first: "Item Priced"},
		{head: "import static shop.Item.M‸", first: "MOST"},
		{head: "import static java.lang.Math.*;", members: body("double d = hypo‸"), first: "hypot"},
	} {
		got := u.labels("app/Typed.java", u.typing(c.head, c.members))
		first, isAbsent := strings.Fields(c.first), func(label string) bool { return slices.Contains(strings.Fields(c.absent), label) }
		if !slices.Equal(slices.Sorted(slices.Values(got[:min(len(first), len(got))])), slices.Sorted(slices.Values(first))) || slices.ContainsFunc(got, isAbsent) {
			t.Errorf("%s%s\ngives %.12q, want %q first and not %q", c.head, c.members, got[:min(len(got), 12)], c.first, c.absent)
		}
	}
	same(t, u.proposals("app/Typed.java", u.typing("", body("items.getFi‸")))[0].Detail, "Item getFirst()")
}

func TestJavaImportsAreAdded(t *testing.T) {
	u := start(t, shop)
	u.replace(mainJava, "var first", "AtomicInte count; Priced p; var first")
	u.awaits(mainJava, "8 cant.resolve.location", "8 cant.resolve.location")
	chosen := u.proposals(mainJava, "AtomicInte‸")[0]
	u.applyEdits(mainJava, append(chosen.AdditionalTextEdits, chosen.TextEdit))
	actions := ask[[]struct{ Edit workspaceEdit }](u, "textDocument/codeAction", u.at(mainJava, "Priced", object{"context": object{"diagnostics": []object{}}}))
	u.apply(actions[0].Edit)
	u.awaits(mainJava)
	same(t, strings.Split(u.text(mainJava), "\n")[2:6], []string{
		"import java.util.List;", "import java.util.concurrent.atomic.AtomicInteger;", "import shop.Item;", "import shop.Priced;",
	})
}

func TestJavaSignatureHelp(t *testing.T) {
	u := start(t, shop)
	for code, want := range map[string]string{
		"item.price(‸":                        "int price(«int count»)",
		"item.price(Math.abs(1)‸);":           "int price(«int count»)",
		"items.add(0, ‸":                      "void add(int, «Item»)",
		"items.add(item‸);":                   "boolean add(«Item»)",
		`new Item("", 1, ‸)`:                  "Item(String name, «int... sizes»)",
		"run(item, ‸);":                       "void run(Item item, «List<Item> items»)",
		"item.price(1);‸":                     "",
		"items.forEach(it -> { int n; ‸ });":  "",
		"run(new Item(), List.<Item>of()‸\n;": "void run(Item item, «List<Item> items»)",
	} {
		if got := u.signature("app/Typed.java", u.typing("", "void run(Item item, List<Item> items) {\n"+code+"\n}")); got != want {
			t.Errorf("%s gives %q, want %q", code, got, want)
		}
	}
}

func TestDiagnosticsReachDependentFiles(t *testing.T) {
	u := start(t, shop)
	u.replace(itemJava, "int price(int count)", "int price(long count)")
	u.awaits(itemJava, "2 does.not.override.abstract", "7 prob.found.req")
	u.replace(itemJava, "long count", "int count")
	u.replace(itemJava, "public class", "class")
	u.awaits(itemJava)
	if !eventually(func() bool { got, _ := u.shown(mainJava); return len(got) > 0 }) {
		t.Fatal("Main.java has no errors")
	}
	u.close(itemJava)
	u.awaits(mainJava)
	must(t, os.Remove(u.path("shop/Priced.java")))
	u.awaits(itemJava, "2 cant.resolve")
}

func TestAChangedBuildFileReloadsTheProject(t *testing.T) {
	pom := func(release string) string {
		return "<project><groupId>g</groupId><artifactId>a</artifactId><version>1</version><properties><maven.compiler.release>" +
			release + "</maven.compiler.release></properties></project>"
	}
	const file = "src/main/java/A.java"
	u := start(t, files{"pom.xml": pom("8"), file: `class A { boolean b = "".isBlank(); }`})
	u.awaits(file, "1 cant.resolve.location.args")
	write(t, u.path("pom.xml"), pom("17"))
	u.awaits(file)
}

// definitionFile returns the file that a name's definition is in, and checks that it is a read-only one in the cache.
func (u *user) definitionFile(name, around string) string {
	u.t.Helper()
	found := ask[[]lsptest.Location](u, "textDocument/definition", u.at(name, around))
	if len(found) != 1 {
		u.t.Fatalf("%s has the definitions %v", around, found)
	}
	path := lsptest.Path(found[0].URI)
	if info, err := os.Stat(path); err != nil || info.Mode()&0o222 != 0 || !ambit.Holds(u.config.Cache, path) {
		u.t.Fatalf("%s is no read-only file in the cache (%v)", path, err)
	}
	return path
}

func TestALibraryWithoutSourceOpensAsAnOutline(t *testing.T) {
	u := start(t, shop)
	list := u.definitionFile(mainJava, "get(0)")
	u.open(list)
	found := ask[[]lsptest.Location](u, "textDocument/definition", u.at(mainJava, "get(0)"))
	same(t, strings.Split(u.text(list), "\n")[found[0].Range.Start.Line], "    E get(int arg0);")
	same(t, filepath.Base(u.definitionFile(list, "UnaryOperator<")), "UnaryOperator.java")
	same(t, u.places("references", list, "E ‸get("), []string{"Main.java:8 get"})
	same(t, u.rename(list, "E ‸get(", "fetch"), "a library's file cannot be changed")
}

func TestLibrariesOpenAsTheirAttachedSources(t *testing.T) {
	jdk := testenv.JDK(t, "25")
	const greeter = "package lib;\npublic class Greeter {\n    public void greet(int times) {}\n    /** Says hello. */\n    public void greet(String whom) {}\n}\n"
	lib := folder(t, files{"src/lib/Greeter.java": greeter})
	if out, err := exec.Command(filepath.Join(jdk, "bin", "javac"), "-d", filepath.Join(lib, "out"), filepath.Join(lib, "src/lib/Greeter.java")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for jar, dir := range map[string]string{"lib.jar": "out", "lib-sources.jar": "src"} {
		file, err := os.Create(filepath.Join(lib, jar))
		must(t, err)
		archive := zip.NewWriter(file)
		must(t, archive.AddFS(os.DirFS(filepath.Join(lib, dir))))
		must(t, archive.Close())
		must(t, file.Close())
	}
	options := ambit.Options{Options: sema.Options{JDK: jdk, ClassPath: []string{filepath.Join(lib, "lib.jar")}}}
	u := connect(t, folder(t, files{"A.java": `class A { void f(lib.Greeter g, java.util.Map.Entry<A, A> e) { g.greet(""); e.setValue(null); } }`}), Config{Options: options})
	u.initialize(modernClient)
	same(t, u.text(u.definitionFile("A.java", "greet(")), greeter)
	same(t, u.places("definition", "A.java", "greet("), []string{"Greeter.java:5 greet"})
	same(t, u.signature("A.java", `greet(‸"`), "void greet(«String whom»)")
	same(t, strings.HasSuffix(u.hover("A.java", "greet("), "Says hello."), true)
	same(t, strings.Contains(u.text(u.definitionFile("A.java", "setValue")), "V setValue(V value);"), true)
	source := u.definitionFile("A.java", "setValue")
	same(t, filepath.Base(u.definitionFile(source, "‸Objects.requireNonNull(action)")), "Objects.java")
	same(t, filepath.Base(u.definitionFile(source, "ImmutableCollections.‸EMPTY_MAP")), "ImmutableCollections.java")
}
