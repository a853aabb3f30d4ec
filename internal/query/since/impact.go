package since

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/query"
)

var (
	// dataFolders hold files that a program or its tests read as they run.
	dataFolders = []string{"resources", "webapp", "META-INF", "testdata"}
	// codeExtensions are those of files that a build turns into code.
	codeExtensions = append(project.OtherExtensions(), ".proto", ".g4")
)

// Opaque returns the changed files that any code may depend on, for all that can be told: build files, resources
// and code in other languages. Unfollowed are the remaining files that are no sources.
func (c *Changes) Opaque() (opaque, unfollowed []string) {
	opaque = slices.Clone(c.Build)
	for _, path := range c.Others {
		top, _ := topOf(path)
		folders := strings.Split(filepath.ToSlash(strings.TrimPrefix(path, top)), "/")
		if slices.Contains(codeExtensions, filepath.Ext(path)) || slices.ContainsFunc(dataFolders, func(name string) bool { return slices.Contains(folders, name) }) {
			opaque = append(opaque, path)
		} else {
			unfollowed = append(unfollowed, path)
		}
	}
	return opaque, unfollowed
}

// Declarations returns those that have changed, also in files whose names have come to mean something else.
func (c *Changes) Declarations(ctx context.Context) (query.Change, error) {
	impact, err := c.After.Affected(ctx, c.Before, c.Sources)
	if err != nil {
		return query.Change{}, err
	}
	change, err := query.Changed(ctx, c.Before, c.After, slices.DeleteFunc(impact.Files, func(path string) bool { return slices.Contains(c.deleted, path) }))
	opaque, _ := c.Opaque()
	change.Everything = len(opaque) > 0
	return change, err
}
