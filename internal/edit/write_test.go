package edit_test

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/sema"
)

var moving = files{
	"«p→q/r»/A.java":     "\xef\xbb\xbfpackage «p→q.r»;\r\npublic class A {}",
	"s/B.java":           "package s;\rclass B { «p→q.r».A a; }\r",
	"s/a \"名\".java":     "package s;\n\n\n\n\nclass C { «p→q.r».A a; }\n",
	"s/Sixteen.java":     "\xfe\xff\x00c\x00l\x00a\x00s\x00s\x00 \x00D\x00{\x00\n«\x00p→\x00q\x00.\x00r»\x00.\x00A\x00 \x00a\x00;\x00}",
	"s/Untouched.java":   "package s;",
	"s/not a source.txt": "",
}

func planned(t *testing.T) (dir string, change sema.Change, before, after files) {
	before, after = sides(moving)
	dir = folder(t, before)
	w := open(t, dir)
	change, err := edit.Move(t.Context(), w, resolve(t, w, "A"), "q.r")
	must(t, err)
	return dir, change, before, after
}

func TestGitAppliesTheDiff(t *testing.T) {
	git := testenv.Program(t, "git")
	dir, change, _, after := planned(t)
	diff, err := edit.Diff(dir, change)
	must(t, err)
	apply := exec.Command(git, "apply")
	apply.Dir, apply.Stdin = dir, strings.NewReader(diff)
	if output, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", output, diff)
	}
	holds(t, dir, after)
}

func TestWriteKeepsPermissionsAndLinks(t *testing.T) {
	dir, change, _, after := planned(t)
	b, kept := filepath.Join(dir, "s/B.java"), filepath.Join(dir, "kept")
	must(t, os.Rename(b, kept))
	must(t, os.Symlink(kept, b))
	must(t, os.Chmod(filepath.Join(dir, "p/A.java"), 0o676))
	must(t, edit.Write(t.Context(), dir, change))
	after["kept"] = after["s/B.java"]
	holds(t, dir, after)
	if info, _ := os.Stat(filepath.Join(dir, "q/r/A.java")); info.Mode().Perm() != 0o676 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if _, err := os.Stat(filepath.Join(dir, "p")); err == nil {
		t.Error("an empty folder is left")
	}
}

func TestWriteChangesAllOrNothing(t *testing.T) {
	for want, spoil := range map[string]func(dir string) error{
		"has changed since it was read": func(dir string) error { return os.WriteFile(dir+"/s/Sixteen.java", []byte("mine"), 0o644) },
		"is read-only":                  func(dir string) error { return os.Chmod(dir+"/s/B.java", 0o444) },
		"not a directory":               func(dir string) error { return os.WriteFile(dir+"/q", nil, 0o644) },
		"lies outside":                  func(dir string) error { return os.Symlink(t.TempDir(), dir+"/q") },
	} {
		dir, change, _, _ := planned(t)
		must(t, spoil(dir))
		listing := func() (all files) {
			all = read(t, dir+"/s")
			maps.Copy(all, read(t, dir+"/p"))
			return all
		}
		before := listing()
		if err := edit.Write(t.Context(), dir, change); !strings.Contains(verdict(err), want) {
			t.Errorf("got %q, want %q", verdict(err), want)
		}
		if !maps.Equal(before, listing()) || edit.Interrupted(dir) {
			t.Errorf("%s: files have changed", want)
		}
	}
}

// stopping is a context that ends, or ends its goroutine as a kill would, when it has been asked so often.
type stopping struct {
	context.Context
	left *int
	kill bool
}

func (s stopping) Err() error {
	if *s.left--; *s.left >= 0 {
		return nil
	} else if s.kill {
		runtime.Goexit()
	}
	return context.Canceled
}

func TestAnInterruptedWriteLosesNothing(t *testing.T) {
	for _, kill := range []bool{false, true} {
		dir, change, before, after := planned(t)
		for steps := 0; ; steps++ {
			left, done := steps, make(chan error, 1)
			go func() {
				defer close(done)
				done <- edit.Write(stopping{t.Context(), &left, kill}, dir, change)
			}()
			if <-done; left >= 0 {
				holds(t, dir, after)
				break
			}
			if edit.Interrupted(dir) != kill {
				t.Fatalf("after %d steps, Interrupted is %v", steps, !kill)
			} else if kill {
				must(t, edit.Recover(dir))
			}
			holds(t, dir, before)
		}
	}
}

func TestRecoverTouchesOnlySources(t *testing.T) {
	contents := files{".ambit-journal": `{"Token":"x","Steps":[{"From":"run.sh","To":"run.sh"}]}`, ".ambit-x-0.old": "planted"}
	dir := folder(t, contents)
	if err := edit.Recover(dir); err == nil {
		t.Error("the journal was followed")
	}
	holds(t, dir, contents)
}
