package disk

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ambit/ambit"
)

func TestTwoWritesInOneTickOfTheClock(t *testing.T) {
	dir, tick := t.TempDir(), time.Now().Add(time.Second)
	path, watcher := filepath.Join(dir, "A.java"), NewWatcher(ambit.Options{})
	for _, step := range []struct {
		text    string
		changed bool
	}{{"class A {}", true}, {"class B {}", true}, {"class B {}", false}} {
		if err := os.WriteFile(path, []byte(step.text), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, tick, tick); err != nil {
			t.Fatal(err)
		}
		if changed, err := watcher.Look(t.Context(), []string{dir}, nil); err != nil || slices.Contains(changed, path) != step.changed {
			t.Errorf("after writing %q: changed %q, error %v", step.text, changed, err)
		}
	}
}
