package source

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{
		"":               {""},
		"a":              {"a"},
		"a\n":            {"a", ""},
		"a\n\nb":         {"a", "", "b"},
		"a\r\nb\rc\n\rd": {"a", "b", "c", "", "d"},
		"a\r":            {"a", ""},
		"a\r\r\nb":       {"a", "", "b"},
	} {
		file := New("f", text)
		var got []string
		for line := range file.LineCount() {
			got = append(got, file.Slice(file.LineSpan(line+1)))
		}
		if strings.Join(got, "|") != strings.Join(want, "|") {
			t.Errorf("%q has the lines %q, want %q", text, got, want)
		}
	}
}

// Lines both shorter and far longer than runeStride are compared with counting by hand.
func TestPositionAndOffsetAgreeWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters, ends := []string{"a", "\t", "é", "名", "😀"}, []string{"\n", "\r\n", "\r"}
	var text strings.Builder
	want := map[Pos]Position{}
	for line := 1; line <= 30; line++ {
		length := 1 + random.IntN(3*runeStride)
		for column := 1; column <= length; column++ {
			want[Pos(text.Len())] = Position{line, column}
			text.WriteString(letters[random.IntN(len(letters))])
		}
		want[Pos(text.Len())] = Position{line, length + 1}
		text.WriteString(ends[random.IntN(len(ends))])
	}
	file := New("f", text.String())
	for offset, position := range want {
		if got := file.Position(offset); got != position {
			t.Fatalf("Position(%d) = %v, want %v", offset, got, position)
		}
		if got, ok := file.Offset(position); !ok || got != offset {
			t.Fatalf("Offset(%v) = %d, %v; want %d", position, got, ok, offset)
		}
	}
}

func TestPlacesOutsideTheText(t *testing.T) {
	file := New("f", "ab\nc")
	for _, at := range []Position{{0, 1}, {1, 0}, {1, 4}, {2, 3}, {3, 1}} {
		if _, ok := file.Offset(at); ok {
			t.Errorf("Offset(%v) succeeds", at)
		}
	}
	if first, last := file.Position(-5), file.Position(99); first != (Position{1, 1}) || last != (Position{2, 2}) {
		t.Errorf("offsets outside the text give %v and %v", first, last)
	}
}

func BenchmarkPositionOnOneLongLine(b *testing.B) {
	file := New("f", strings.Repeat("a + ", 1<<20))
	for b.Loop() {
		file.Position(Pos(len(file.Text)) - 1)
	}
}
