package java

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/refactor"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var _ sema.Mover = (*program)(nil)

func (p *program) Move(ctx context.Context, moves []sema.Move) (sema.Change, error) {
	return p.relocate(ctx, moves, nil)
}

func (p *program) RenamePackage(ctx context.Context, pkg sema.Symbol, name string) (sema.Change, error) {
	var moves []sema.Move
	renamed := map[string]string{}
	for _, path := range p.Files() {
		if old := p.packageOf(path); old == pkg.ID() || strings.HasPrefix(old, pkg.ID()+".") {
			renamed[old] = name + strings.TrimPrefix(old, pkg.ID())
			moves = append(moves, sema.Move{Path: path, Package: renamed[old]})
		}
	}
	if len(moves) == 0 {
		return sema.Change{}, sema.Refuse(source.Location{}, "%s is not declared in this workspace", pkg.ID())
	}
	change, err := p.relocate(ctx, moves, renamed)
	if err != nil {
		return change, err
	}
	found := findings{change}
	spellings := []string{`"` + pkg.ID() + `"`}
	if strings.Contains(pkg.ID(), ".") {
		spellings = []string{pkg.ID(), strings.ReplaceAll(pkg.ID(), ".", "/")}
	}
	err = p.namesInStrings(ctx, spellings, &found)
	return found.Change, err
}

// sourceRoot returns the folder that a file's package starts in, or "" if the file is not in its package's folder.
func (p *program) sourceRoot(path string) string {
	pkg := p.packageOf(path)
	if pkg == "" {
		return filepath.Dir(path)
	}
	root, found := strings.CutSuffix(filepath.Dir(path), string(filepath.Separator)+folderOf(pkg))
	if !found {
		return ""
	}
	return root
}

func folderOf(pkg string) string { return strings.ReplaceAll(pkg, ".", string(filepath.Separator)) }

func (p *program) PackageAt(_ context.Context, path, newPath string) (string, bool) {
	root := p.sourceRoot(path)
	if m := p.project.ModuleOf(newPath); m != nil && m.Tool != project.NoTool {
		if i := slices.IndexFunc(m.Roots, func(root string) bool { return strings.HasPrefix(newPath, root+string(filepath.Separator)) }); i >= 0 {
			root = m.Roots[i]
		}
	}
	relative, err := filepath.Rel(root, filepath.Dir(newPath))
	if root == "" || err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return strings.Trim(strings.ReplaceAll(relative, string(filepath.Separator), "."), "."), true
}

func (p *program) relocate(ctx context.Context, moves []sema.Move, renamed map[string]string) (sema.Change, error) {
	r := &refactor.Relocation{Moves: map[string]sema.Move{}, Renamed: renamed, Left: map[string]bool{}, Fresh: map[string]bool{}}
	for _, move := range moves {
		if root := p.sourceRoot(move.Path); move.NewPath == "" && root != "" {
			move.NewPath = filepath.Join(root, folderOf(move.Package), filepath.Base(move.Path))
		}
		r.Moves[move.Path], r.Left[p.packageOf(move.Path)], r.Fresh[move.Package] = move, false, true
		for _, name := range topLevelNames(p.outlineOf(move.Path)) {
			r.Classes = append(r.Classes, name.String())
		}
	}
	// A file of the same package can use a class, and its package-private members, without naming it.
	near := make([]bool, len(p.Files()))
	for i, path := range p.Files() {
		pkg := p.packageOf(path)
		delete(r.Fresh, pkg)
		if _, near[i] = r.Left[pkg]; near[i] && r.Moves[path].Path == "" && filepath.Base(path) != moduleInfo {
			r.Left[pkg] = true
		}
	}
	paths, err := p.filesWhere(ctx, p.Files(), func(i int, text string) bool {
		for pkg := range r.Left {
			if pkg != "" && strings.Contains(text, pkg) {
				return true
			}
		}
		return near[i] || mentionsAny(text, r.Classes)
	})
	if err != nil {
		return sema.Change{}, err
	}
	return r.Change(ctx, p, paths)
}
