package lsp

import (
	"maps"
	"strings"
	"testing"
)

var levels = files{"shop/Level.java": "package shop;\npublic enum Level { LOW, MIDDLE, HIGH }", "shop/Tag.java": `package shop;
public @interface Tag { int rank() default 0; String name(); Level level() default Level.LOW; }`}

func stocked() files {
	all := maps.Clone(shop)
	maps.Copy(all, levels)
	return all
}

// accept takes the first proposal, and returns the text that this adds to the file.
func (u *user) accept(name, around string) (label, inserted string) {
	u.t.Helper()
	all := u.proposals(name, around)
	if len(all) == 0 {
		return "", ""
	}
	for _, e := range all[0].AdditionalTextEdits {
		inserted += strings.TrimSpace(e.NewText) + " "
	}
	return all[0].Label, inserted + all[0].TextEdit.NewText
}

func TestCompletionKnowsWhatIsWanted(t *testing.T) {
	u := start(t, stocked())
	body := func(code string) string {
		return "void run(List<String> words, int count, String title) {\n" + code + "\n}"
	}
	for _, c := range []struct{ members, want string }{
		{body("Files.readAllL‸"), "import java.nio.file.Files; readAllLines"},
		{body("words.stream().collect(Collectors.toL‸);"), "import java.util.stream.Collectors; toList"},
		{body("List<String> xs = new Arr‸"), "ArrayList<>()"},
		{body("List<String> xs = new ‸"), "ArrayList<>()"},
		{body("Map<String, T> all = new ‸;"), "HashMap<>()"},
		{body("shop.Level l = ‸"), "import shop.Level; Level.LOW"},
		{body("shop.Level l = HI‸;"), "import shop.Level; Level.HIGH"},
		{body("switch (shop.Level.LOW) { case LOW: break; case ‸ }"), "MIDDLE"},
		{body("words.stream().collect(toLi‸"), "import static java.util.stream.Collectors.toList; toList"},
		{body("requireNonN‸"), "import static java.util.Objects.requireNonNull; requireNonNull"},
		{body("String s = ‸"), "title"},
		{body("title.substring(‸);"), "count"},
		{body("int n = words.‸;"), "size"},
		{body("throw new IllegalA‸"), "IllegalArgumentException()"},
		{body("words.forEach(‸);"), "string -> "},
		{body("words.sort(‸);"), "(string, string2) -> "},
		{body("words.removeIf(isBl‸);"), "String::isBlank"},
		{body("words.stream().mapToInt(String::le‸);"), "length"},
		{"toS‸", "@Override\npublic String toString() {\n    return super.toString();\n}"},
		{"public hashC‸\nint other;", " @Override\npublic int hashCode() {\n    return super.hashCode();\n}"},
		{"Runnable r = new Runnable() {\n‸\n};", "@Override\npublic void run() {\n    throw new UnsupportedOperationException(\"run\");\n}"},
		{"@shop.Tag(‸) int x;", "name = "},
		{`@shop.Tag(name = "", level = ‸) int x;`, "import shop.Level; Level.LOW"},
		{"/** @pa‸ */ void f(int a) {}", "param"},
		{"/** @param a one\n * @param ‸ */ void f(int a, int b) {}", "b"},
		{"/** {@li‸} */ void f() {}", "link"},
		{"/** {@link Item#pr‸} */ void f() {}", "price"},
		{"/** @throws IOE‸ */ void f() {}", "import java.io.IOException; IOException"},
		{"/** Write to me@‸ */ void f() {}", ""},
	} {
		if _, got := u.accept("app/Typed.java", u.typing("", c.members)); got != c.want {
			t.Errorf("%s\ngives %q, want %q", c.members, got, c.want)
		}
	}
}

func TestCompletionInANewFile(t *testing.T) {
	u := start(t, stocked())
	for text, want := range map[string]string{"package ‸": "shop.stock;", "package shop.s‸;": "stock", "package shop.stock;\npublic class ‸": "Shelf"} {
		u.openWith("shop/stock/Shelf.java", strings.Replace(text, "‸", "", 1))
		_, got := u.accept("shop/stock/Shelf.java", text)
		same(t, got, want)
	}
}

func TestSnippetsAndDocsForAClientThatTakesThem(t *testing.T) {
	u := connect(t, folder(t, shop), Config{})
	u.initialize(object{"textDocument": object{"completion": object{"completionItem": object{"snippetSupport": true}}}})
	for code, want := range map[string]string{"item.pri‸": "price(${1:count})", "item.pri‸(1);": "price", "new Ite‸": "Item(${1})"} {
		_, got := u.accept("app/Typed.java", u.typing("", "void run(Item item) {\n"+code+"\n}"))
		same(t, got, want)
	}
	first := ask[struct{ Items []object }](u, "textDocument/completion", u.at(mainJava, "first.pri‸")).Items[0]
	resolved := ask[struct{ Documentation struct{ Value string } }](u, "completionItem/resolve", first)
	same(t, strings.HasPrefix(resolved.Documentation.Value, "Returns the price in cents."), true)
}
