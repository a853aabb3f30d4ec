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
		if got := declaresType(text, "Map"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
