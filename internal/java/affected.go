package java

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/impact"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
)

var _ sema.Interdependent = (*program)(nil)

func (p *program) Affected(ctx context.Context, before sema.Program, changed []string) (sema.Impact, error) {
	old := before.(*program)
	var change impact.Change
	for _, path := range changed {
		was, is := old.outlineOf(path), p.outlineOf(path)
		// A snapshot reads lazily, so what the old one says of a file on disk may be the new text already.
		if old.request.Overlay[path] == nil && p.request.Overlay[path] == nil && was != nil && is != nil && was.Text().Text == is.Text().Text {
			was = nil
		}
		if old.packageOf(path) != p.packageOf(path) {
			change.Add(was, nil)
			was = nil
		}
		change.Add(was, is)
		change.Everything = change.Everything || was == nil && is == nil && old.lists(path)
	}
	if change.Everything || old.project != p.project && !reflect.DeepEqual(old.project.Describe().Modules, p.project.Describe().Modules) {
		return sema.Impact{Files: p.Files(), Declarations: true}, nil
	}
	if change.None() {
		return sema.Impact{}, nil
	}
	affects, err := change.Test(ctx, p.visibleOutlines(ctx))
	if err != nil {
		return sema.Impact{}, err
	}
	files := slices.Clone(p.Files())
	p.inParallel(len(files), func(i int) {
		if tree := p.outlineOf(files[i]); tree == nil || ctx.Err() != nil || !affects(withoutEscapes(tree.Text().Text)) {
			files[i] = ""
		}
	})
	return sema.Impact{Files: slices.DeleteFunc(files, func(path string) bool { return path == "" }), Declarations: true}, ctx.Err()
}

// packageOf returns the package in which a file is looked for. In broken text that need not be the outline's.
func (p *program) packageOf(path string) string {
	if m := p.project.ModuleOf(path); m != nil {
		files := m.Files()
		if i, ok := slices.BinarySearchFunc(files, path, func(f project.File, path string) int { return strings.Compare(f.Path, path) }); ok {
			return files[i].Package
		}
	}
	return ""
}

func withoutEscapes(text string) string {
	if strings.Contains(text, `\u`) {
		return syntax.Unescape(text)
	}
	return text
}

// outlineOf returns nil for a file that is no part of the program, or that cannot be read.
func (p *program) outlineOf(path string) *syntax.File {
	_, file, err := p.locate(path)
	if err != nil {
		return nil
	}
	tree, _ := file.outline()
	return tree
}

// visibleOutlines returns those of all the sources that the requested files can see.
func (p *program) visibleOutlines(ctx context.Context) []*syntax.File {
	paths := visiblePaths(p.requestedModules())
	trees := make([]*syntax.File, len(paths))
	p.inParallel(len(paths), func(i int) {
		if ctx.Err() == nil {
			trees[i] = p.outlineOf(paths[i])
		}
	})
	return slices.DeleteFunc(trees, func(tree *syntax.File) bool { return tree == nil })
}
