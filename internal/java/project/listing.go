package project

import (
	"context"
	"path/filepath"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// A listing is the files under some source roots.
type listing struct {
	paths []string
	// closed are the folders that could not be read.
	closed []string
}

// list lists files as a build tool does, whatever Git ignores.
func (l *loader) list(dirs []string, extensions ...string) listing {
	var problems plan.Problems
	w := newWalker(context.Background(), extensions)
	w.seen = l.project.seen
	found := listing{paths: w.all(dirs, &problems)}
	for _, problem := range problems.Sorted() {
		if l.problems.Add(problem); problem.Broken {
			found.closed = append(found.closed, problem.Path)
		}
	}
	return found
}

// unreadable returns a gap for the first folder or file that cannot be read: it may declare any class.
func unreadable(listed listing, files []File) []Gap {
	paths := listed.closed
	for _, f := range files {
		if f.Err != nil && paths == nil {
			paths = []string{f.Path}
		}
	}
	if paths == nil {
		return nil
	}
	return []Gap{{Affects: plan.Sources, Reason: filepath.Base(paths[0]) + " cannot be read", Path: paths[0]}}
}
