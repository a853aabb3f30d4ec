package java

// A run that will analyse every file does some steps for all of them before the first is attributed. A worker that takes
// turns at many steps has little of their code in the processor's caches.

import (
	"slices"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/types"
)

// outlineAhead makes the outline of a requested file from the bytes that were read for its package line.
func (p *program) outlineAhead(path string, data []byte, options *project.Compiler) {
	if _, requested := slices.BinarySearch(p.request.Files, path); requested {
		// A fault is kept for whoever asks for the outline.
		_, _ = p.sources.file(sourceKey{path: path, level: p.syntaxLevel(options)}).outlineFrom(data)
	}
}

// completion is how far the workers have come with completeAhead.
type completion struct{ headers, members atomic.Int64 }

// completeAhead completes the classes of a module's requested files. Each worker that calls it takes a share.
func (c *compilation) completeAhead(m *module) {
	c.eachClass(m, &c.ahead.headers, func(class *types.Class) { class.Ancestors() })
	c.eachClass(m, &c.ahead.members, func(class *types.Class) { class.Members() })
}

// eachClass visits the classes of the files from next on that no other worker takes.
func (c *compilation) eachClass(m *module, next *atomic.Int64, visit func(*types.Class)) {
	const batch = 16
	var visitAll func([]*types.Class)
	visitAll = func(classes []*types.Class) {
		for _, class := range classes {
			visit(class)
			visitAll(class.MemberClasses())
		}
	}
	for files := m.Files(); int(next.Load()) < len(files); {
		start := min(int(next.Add(batch))-batch, len(files))
		for _, f := range files[start:min(start+batch, len(files))] {
			if !f.Requested || m.program.project.ModuleOf(f.Path) != m.Module {
				continue
			}
			if tree := m.outline(f.Path); tree != nil {
				visitAll(c.table.File(tree).Classes)
			}
		}
	}
}
