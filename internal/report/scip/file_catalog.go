package scip

import (
	"context"

	"github.com/ambit/ambit/sema"
)

// A fileCatalog serves a language in which each file is a whole program. The file stands for the artifact.
type fileCatalog struct {
	program        sema.Program
	language, path string
}

func (c fileCatalog) Namespace() (scheme, manager string) { return "ambit", c.language }

func (c fileCatalog) Analyze(ctx context.Context, path string) (*sema.Analysis, error) {
	return c.program.Analyze(ctx, path, sema.WantOccurrences)
}

func (c fileCatalog) Export(s sema.Symbol) (sema.Export, bool) {
	export := sema.Export{Name: s.Name()}
	if s.Owner() == nil && s.Declaration().File != nil {
		export.Artifact.Name = c.path
	}
	return export, s.Traits()&sema.Local == 0
}

func (c fileCatalog) IsRoot(sema.Symbol) bool { return false }
