package edit

import (
	"context"
	"path/filepath"
	"slices"
	"sort"

	"github.com/ambit/ambit"
)

// Open returns a workspace over some paths and over the whole of the projects that they are parts of, generated
// sources included, so that a change misses no use.
func Open(ctx context.Context, paths []string, options ambit.Options) (*ambit.Workspace, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	open := func(paths []string) (*ambit.Workspace, error) { return ambit.Open(ctx, paths, options) }
	w, err := open(paths)
	if err != nil {
		return nil, err
	}
	return Widen(ctx, w, paths, open)
}

// Widen is [Open] for a workspace that has been opened over some paths. It returns that one if nothing is left out.
func Widen(ctx context.Context, w *ambit.Workspace, paths []string, open func([]string) (*ambit.Workspace, error)) (*ambit.Workspace, error) {
	for {
		projects, err := w.Projects(ctx)
		if err != nil {
			return nil, err
		}
		wider := slices.Clone(paths)
		include := func(folder string, searched bool) {
			held := slices.ContainsFunc(wider, func(path string) bool { return ambit.Holds(path, folder) && (searched || ambit.Holds(folder, path)) })
			if !held {
				wider = append(wider, folder)
			}
		}
		for _, project := range projects {
			if project.Build != "none" {
				include(project.Root, true)
			}
			for _, m := range project.Modules {
				for _, root := range m.Roots {
					// A search leaves out what Git ignores, unless it is named.
					include(root, hasFileUnder(w, root))
				}
			}
		}
		if len(wider) == len(paths) {
			return w, nil
		}
		if w, err = open(wider); err != nil {
			return nil, err
		}
		paths = wider
	}
}

func hasFileUnder(w *ambit.Workspace, folder string) bool {
	files := w.Files()
	i := sort.SearchStrings(files, folder+string(filepath.Separator))
	return i < len(files) && ambit.Holds(folder, files[i])
}

// Root returns the folder to [Write] under: the nearest that holds all the projects and files of a workspace.
func Root(ctx context.Context, w *ambit.Workspace) (string, error) {
	projects, err := w.Projects(ctx)
	if files := w.Files(); err != nil || len(files) == 0 {
		return ".", err
	}
	root := holding(filepath.Dir(w.Files()[0]), w.Files()...)
	for _, project := range projects {
		root = holding(root, project.Root)
		for _, m := range project.Modules {
			root = holding(root, m.Roots...)
		}
	}
	return root, nil
}
