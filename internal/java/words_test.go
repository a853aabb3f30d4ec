package java

import "testing"

func TestMentions(t *testing.T) {
	for text, want := range map[string]bool{
		"size":              true,
		"a.size()":          true,
		"resize size2 Size": false,
		`s\uu0069ze`:        true,
		`a\u002Esize`:       true,
		`size\u0032 \u \u0`: true,
		`si\u0061e`:         false,
	} {
		if got := mentions(text, "size"); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
	if !mentions(`int \uD835\uDC65;`, "𝑥") {
		t.Error("a surrogate pair was missed")
	}
}

func TestDeclaresType(t *testing.T) {
	for text, want := range map[string]bool{
		"class Map {}":            true,
		"@interface\r\n\tMap {}":  true,
		"record /* c */ Map() {}": true,
		"enum // c\n Map {}":      true,
		"class A { Map map; }":    false,
	} {
		if got := new(parseQuery("Map.get")).sight(text).declared; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestDeclares(t *testing.T) {
	for text, want := range map[string]bool{
		"class Map<K> {}":                     true,
		"int a, Map = 1;":                     true,
		"enum E { // one.\n Map }":            true,
		"record R(int...Map) {}":              true,
		"void Map /* c */ () {}":              true,
		"import a.Map; Map<K> m = new Map();": false,
	} {
		if got := declares(text, "Map"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestExtends(t *testing.T) {
	for text, want := range map[string]bool{
		"extends Map<K, List<V>>\nimplements I":  true,
		"implements a.Map, I":                    true,
		"extends Map permits A":                  true,
		"new Map<>() {}":                         true,
		`extends Map<@A(">") K> {}`:              true,
		"import a.Map; List<Map<K>> m = Map.of;": false,
		"f(int a, Map<K, V> m) {}":               false,
	} {
		if got := extends(text, "Map"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
