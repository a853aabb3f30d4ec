package edit

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Move returns the change that puts a top-level class, with the rest of its file, into another package. The workspace
// must hold the whole project: see [Open].
func Move(ctx context.Context, w *ambit.Workspace, target ambit.Target, pkg string) (sema.Change, error) {
	home := target.Declaration()
	mover, ok := target.Program.(sema.Mover)
	switch owner := target.Owner(); {
	case !ok:
		return sema.Change{}, sema.Refuse(source.Location{}, "this language has no packages")
	case !isType(target) || owner != nil && owner.Kind() != sema.Package:
		return sema.Change{}, sema.Refuse(home.Location, "only a top-level class can be moved, and %s is not one", describe(target))
	case home.File == nil || !slices.Contains(w.Files(), home.File.Path):
		return sema.Change{}, sema.Refuse(source.Location{}, "%s is not declared in this workspace", describe(target))
	case isGenerated(w, home.File.Path):
		return sema.Change{}, sema.Refuse(home.Location, "%s is declared in a generated file", describe(target))
	case packageOf(target) == pkg:
		return sema.Change{}, nil
	}
	if err := checkPackageName(w.Language(home.File.Path), pkg); err != nil {
		return sema.Change{}, err
	}
	change, err := mover.Move(ctx, []sema.Move{{Path: home.File.Path, Package: pkg}})
	if err != nil {
		return sema.Change{}, err
	}
	classes, err := w.Outline(ctx, home.File.Path)
	if err != nil {
		return sema.Change{}, err
	}
	for _, other := range classes {
		if !sema.Same(other, target.Symbol) {
			change.Notes = append(change.Notes, note(other.Declaration().Location, "%s is in the same file, and moves too", other.Name()))
		}
	}
	return settleMove(ctx, w, target.Program, change, classes)
}

// MoveFiles returns the change that goes with giving some files new paths: each gets the package of its new folder.
// The change has those moves too. It leaves out a file whose new folder belongs to no package.
func MoveFiles(ctx context.Context, w *ambit.Workspace, moves []sema.Move) (sema.Change, error) {
	var program sema.Program
	var known []sema.Move
	var classes []sema.Symbol
	for _, move := range moves {
		own, _ := w.Program(move.Path)
		mover, ok := own.(sema.Mover)
		if !ok || program != nil && own != program || !slices.Contains(w.Files(), move.Path) {
			continue
		}
		if move.Package, ok = mover.PackageAt(ctx, move.Path, move.NewPath); !ok {
			continue
		}
		if err := checkPackageName(w.Language(move.Path), move.Package); err != nil && move.Package != "" {
			return sema.Change{}, err
		}
		declared, err := w.Outline(ctx, move.Path)
		if err != nil {
			return sema.Change{}, err
		}
		if len(declared) > 0 && packageOf(declared[0]) == move.Package {
			continue
		}
		program, known, classes = own, append(known, move), append(classes, declared...)
	}
	if program == nil {
		return sema.Change{}, nil
	}
	change, err := program.(sema.Mover).Move(ctx, known)
	if err != nil {
		return sema.Change{}, err
	}
	return settleMove(ctx, w, program, change, classes)
}

func packageOf(class sema.Symbol) string {
	if owner := class.Owner(); owner != nil {
		return owner.ID()
	}
	return ""
}

// RenameFile returns the change that goes with a new name for a file in its folder: the class that the file is named
// after gets that name too. The change is empty if there is no such class.
func RenameFile(ctx context.Context, w *ambit.Workspace, path, newPath string) (sema.Change, error) {
	program, err := w.Program(path)
	renamer, ok := program.(sema.Renamer)
	if !ok {
		return sema.Change{}, err
	}
	declared, err := w.Outline(ctx, path)
	name := strings.TrimSuffix(filepath.Base(newPath), filepath.Ext(newPath))
	for _, class := range declared {
		if renamer.RenamedFile(class, name) == newPath {
			return Rename(ctx, w, ambit.Target{Symbol: class, Program: program}, name)
		}
	}
	return sema.Change{}, err
}

func renamePackage(ctx context.Context, w *ambit.Workspace, target ambit.Target, name string) (sema.Change, error) {
	mover, ok := target.Program.(sema.Mover)
	if !ok || len(target.Program.Files()) == 0 {
		return sema.Change{}, sema.Refuse(source.Location{}, "%s is not declared in this workspace", target.ID())
	}
	if err := checkPackageName(w.Language(target.Program.Files()[0]), name); err != nil || name == target.ID() {
		return sema.Change{}, err
	}
	change, err := mover.RenamePackage(ctx, target.Symbol, name)
	if err != nil {
		return sema.Change{}, err
	}
	var classes []sema.Symbol
	for _, f := range change.Files {
		if f.NewPath != "" {
			declared, err := w.Outline(ctx, f.File.Path)
			if err != nil {
				return sema.Change{}, err
			}
			classes = append(classes, declared...)
		}
	}
	return settleMove(ctx, w, target.Program, change, classes)
}

func checkPackageName(language sema.Language, name string) error {
	if slices.ContainsFunc(strings.Split(name, "."), func(part string) bool { return !isName(language, part) }) {
		return sema.Refuse(source.Location{}, "%q is not a valid name for a package", name)
	}
	return nil
}

func settleMove(ctx context.Context, w *ambit.Workspace, program sema.Program, change sema.Change, classes []sema.Symbol) (sema.Change, error) {
	if _, err := prove(ctx, w, &change, nil); err != nil {
		return sema.Change{}, err
	}
	if err := addDependents(ctx, program, classes, &change); err != nil {
		return sema.Change{}, err
	}
	return settle(w, change)
}
