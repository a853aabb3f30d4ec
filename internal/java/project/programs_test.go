package project

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestNearestRootsComeFirst(t *testing.T) {
	var roots []*plainRoot
	for dir := range strings.FieldsSeq("/a /a/b /a/b-c /a/b/c /a/b/d/e /a/b/d/f /a/b0 /z") {
		roots = append(roots, &plainRoot{dir: filepath.FromSlash(dir)})
	}
	slices.SortFunc(roots, func(a, b *plainRoot) int { return strings.Compare(a.dir, b.dir) })
	var got []string
	for r := range nearestFirst(roots, &plainRoot{dir: filepath.FromSlash("/a/b/d/f")}) {
		got = append(got, filepath.ToSlash(r.dir))
	}
	if want := "/a/b/d/f /a/b/d/e /a/b /a/b/c /a /a/b-c /a/b0 /z"; strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}
