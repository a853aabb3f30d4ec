package langkit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// Check parses and checks the unit's file. It returns a function that lowers the program, which is called only if
// there was no error. That function may still report one to the unit, such as a missing entry point.
// A language that does not run returns nil.
type Check func(unit *Unit) (lower func() sema.Executable)

// program is a set of files, each a whole program of its own.
type program struct {
	check    Check
	options  sema.Options
	encoding source.Encoding
	paths    []string

	mu    sync.Mutex
	files map[string]*file
}

// file is one version of a file. Snapshots share it until its text changes.
type file struct {
	overlay *source.File
	text    symtab.Once[text]
	indexed symtab.Once[index]
}

type text struct {
	file *source.File
	err  error
}

// index is the analysis that queries share: everything but the trace.
type index struct {
	analysis *sema.Analysis
	outline  []sema.Symbol
}

// Open returns the program of a language whose files stand alone. It is a [sema.Compiler] and a [sema.Typer] too.
func Open(request sema.Request, check Check) (sema.Program, error) {
	encoding, err := source.EncodingNamed(request.Encoding)
	if err != nil {
		return nil, err
	}
	p := &program{check: check, options: request.Options, encoding: encoding, paths: request.Files, files: map[string]*file{}}
	for path, overlay := range request.Overlay {
		p.files[path] = &file{overlay: overlay}
	}
	return p, nil
}

func (p *program) Files() []string { return p.paths }

func (p *program) file(path string) *file {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.files[path] == nil {
		p.files[path] = new(file)
	}
	return p.files[path]
}

func (p *program) Source(path string) (*source.File, error) {
	f := p.file(path)
	if f.overlay != nil {
		return f.overlay, nil
	}
	t := f.text.Get(func() (t text) {
		t.file, t.err = source.Read(path, p.encoding)
		return t
	})
	return t.file, t.err
}

func (p *program) unit(ctx context.Context, path string, want sema.Want) (*Unit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	file, err := p.Source(path)
	if err != nil {
		return nil, err
	}
	return NewUnit(file, p.options, want), nil
}

func (p *program) index(ctx context.Context, path string) (index, error) {
	unit, err := p.unit(ctx, path, sema.WantOccurrences|sema.WantScopes)
	if err != nil {
		return index{}, err
	}
	return p.file(path).indexed.Get(func() index {
		p.check(unit)
		analysis := unit.Finish()
		return index{analysis, unit.Outline}
	}), nil
}

func (p *program) Analyze(ctx context.Context, path string, want sema.Want) (*sema.Analysis, error) {
	if want != 0 && want&sema.WantTrace == 0 {
		index, err := p.index(ctx, path)
		return index.analysis, err
	}
	unit, err := p.unit(ctx, path, want)
	if err != nil {
		return nil, err
	}
	p.check(unit)
	return unit.Finish(), nil
}

func (p *program) Outline(ctx context.Context, path string) ([]sema.Symbol, error) {
	index, err := p.index(ctx, path)
	return index.outline, err
}

func (p *program) Compile(ctx context.Context, path string) (sema.Executable, []diag.Diagnostic, error) {
	unit, err := p.unit(ctx, path, 0)
	if err != nil {
		return nil, nil, err
	}
	if lower := p.check(unit); !unit.Failed() {
		if lower == nil {
			return nil, nil, fmt.Errorf("%s: its language has no code to show or run", path)
		}
		if executable := lower(); !unit.Failed() {
			return executable, nil, nil
		}
	}
	return nil, unit.Diagnostics(), nil
}

func (p *program) Types(ctx context.Context, path string) (map[source.Span]string, error) {
	unit, err := p.unit(ctx, path, 0)
	if err != nil {
		return nil, err
	}
	unit.types = map[source.Span]string{}
	p.check(unit)
	return unit.types, nil
}

func (p *program) Users(_ context.Context, s sema.Symbol) ([]string, error) {
	home := s.Declaration().File
	switch {
	case home == nil:
		return p.paths, nil
	case slices.Contains(p.paths, home.Path):
		return []string{home.Path}, nil
	}
	return nil, nil
}

func (p *program) With(_ context.Context, changes map[string]*source.File) (sema.Program, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	next := &program{check: p.check, options: p.options, encoding: p.encoding, paths: slices.Clone(p.paths), files: maps.Clone(p.files)}
	for path, overlay := range changes {
		next.files[path] = &file{overlay: overlay}
		i, listed := slices.BinarySearch(next.paths, path)
		switch _, err := next.Source(path); {
		case errors.Is(err, fs.ErrNotExist):
			next.paths = slices.DeleteFunc(next.paths, func(other string) bool { return other == path })
		case !listed:
			next.paths = slices.Insert(next.paths, i, path)
		}
	}
	return next, nil
}
