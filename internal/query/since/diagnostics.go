package since

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// New returns those of one file's diagnostics that the revision did not have. After a change to the build it cannot
// tell, and returns all.
func (c *Changes) New(ctx context.Context, diagnostics []diag.Diagnostic) []diag.Diagnostic {
	if len(diagnostics) == 0 || len(c.Build) > 0 {
		return diagnostics
	}
	file := diagnostics[0].File
	before, err := c.Before.Analyze(ctx, c.earlierPath(file.Path), sema.WantAlone)
	if err != nil {
		return diagnostics
	}
	edits := udiff.Lines(before.File.Text, file.Text)
	inPlace := func(old, now diag.Diagnostic) bool { return follow(edits, old.Start).Contains(now.Start) }
	moved := func(old, now diag.Diagnostic) bool { return lineOf(old) == lineOf(now) }

	type kind struct{ code, message string }
	earlier := map[kind][]diag.Diagnostic{}
	for _, d := range before.Diagnostics {
		earlier[kind{d.Code, d.Message}] = append(earlier[kind{d.Code, d.Message}], d)
	}
	fresh := slices.Clone(diagnostics)
	for _, same := range []func(old, now diag.Diagnostic) bool{
		func(old, now diag.Diagnostic) bool { return inPlace(old, now) && moved(old, now) }, inPlace, moved,
	} {
		fresh = slices.DeleteFunc(fresh, func(now diag.Diagnostic) bool {
			k := kind{now.Code, now.Message}
			i := slices.IndexFunc(earlier[k], func(old diag.Diagnostic) bool { return old.Severity == now.Severity && same(old, now) })
			if i >= 0 {
				earlier[k] = slices.Delete(earlier[k], i, i+1)
			}
			return i >= 0
		})
	}
	return fresh
}

// earlierPath takes a new file for a deleted one of the same name, which has been moved.
func (c *Changes) earlierPath(path string) string {
	i := slices.IndexFunc(c.deleted, func(gone string) bool { return filepath.Base(gone) == filepath.Base(path) })
	if i >= 0 && slices.Contains(c.added, path) {
		return c.deleted[i]
	}
	return path
}

// follow returns where a position is after some edits: at one place, or anywhere in the text that replaced it.
func follow(edits []udiff.Edit, at source.Pos) source.Span {
	shift := 0
	for _, edit := range edits {
		if int(at) < edit.Start {
			break
		}
		if int(at) < edit.End {
			return source.Span{Start: source.Pos(edit.Start + shift), End: source.Pos(edit.Start + shift + len(edit.New) - 1)}
		}
		shift += len(edit.New) - (edit.End - edit.Start)
	}
	return source.Span{Start: at + source.Pos(shift), End: at + source.Pos(shift)}
}

func lineOf(d diag.Diagnostic) string {
	return strings.TrimSpace(d.File.Slice(d.File.LineSpan(d.File.Line(d.Start))))
}
