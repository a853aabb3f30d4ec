package java

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/modules"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Language is Java.
type Language struct {
	// Brief saves the memory of many texts, for a short run that only checks, searches or indexes, and makes no edit. The
	// File of an analysis with no Want may then lack its text, unless there are diagnostics.
	Brief bool
	// Sought, if set, is the query whose uses that run will look for.
	Sought string
	// Whole, if set, tells that the run will analyse every file. It hears of their number before any is read.
	Whole func(files int)
}

// manyFiles is the number from which texts take so much memory that reading them twice is the better choice.
var manyFiles = 500

// Name returns "java".
func (Language) Name() string { return "java" }

// Extension returns ".java".
func (Language) Extension() string { return ".java" }

// Tokens returns a file's tokens and lexical errors.
func (Language) Tokens(file *source.File, options sema.Options) ([]sema.Token, []diag.Diagnostic) {
	return levelOf(options).Tokens(file)
}

// Syntax returns a file's tree and syntax errors.
func (Language) Syntax(file *source.File, options sema.Options) (*sema.Node, []diag.Diagnostic) {
	return syntax.Tree(file, levelOf(options))
}

func levelOf(options sema.Options) syntax.Level {
	return syntax.Level{Release: cmp.Or(options.Release, builtin.Newest), Preview: slices.Contains(options.Arguments, "--enable-preview")}
}

// Dialect returns the options under which Tokens and Syntax read a file at the language level of its module.
func (p *program) Dialect(path string) (sema.Options, error) {
	_, file, err := p.locate(path)
	if err != nil {
		return sema.Options{}, err
	}
	options := sema.Options{Release: file.level.Release}
	if file.level.Preview {
		options.Arguments = []string{"--enable-preview"}
	}
	return options, nil
}

// IsWellFormed reports whether Syntax would find nothing wrong with a file. It parses only what the outline has not.
func (p *program) IsWellFormed(path string) bool {
	tree := p.outlineOf(path)
	if tree == nil || len(tree.Errors) > 0 {
		return false
	}
	bodies := syntax.NewBodyParser(tree)
	syntax.Inspect(tree, func(n syntax.Node) bool {
		if block, ok := n.(*syntax.Block); ok {
			bodies.Parse(block)
		}
		return true
	})
	return len(bodies.Errors()) == 0
}

// Open finds the JDK and the modules around the requested files.
func (l Language) Open(ctx context.Context, request sema.Request) (sema.Program, error) {
	if err := checkOptions(request.Options); err != nil {
		return nil, err
	}
	jdk, err := classpath.FindJDK(request.JDK)
	if err != nil {
		return nil, err
	}
	p := &program{request: request, jdk: jdk, classes: &classpath.Cache{}, memories: new(sync.Map), sources: newSources(request.Overlay, l.Brief && len(request.Files) >= manyFiles)}
	if l.Whole != nil {
		l.Whole(len(request.Files))
		p.worksAhead = p.sources.bare != nil
	}
	p.sightings = newSightings(l.Sought, len(request.Files))
	if err := p.loadProject(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

func checkOptions(options sema.Options) error {
	if r := options.Release; r != 0 && r < builtin.Oldest {
		return fmt.Errorf("--release %d is not supported: the oldest is %d", r, builtin.Oldest)
	}
	for _, option := range options.AddExports {
		if _, _, _, ok := modules.ParseExport(option); !ok {
			return fmt.Errorf("--add-exports %s: the form is MODULE/PACKAGE=MODULE, such as java.base/sun.nio.ch=ALL-UNNAMED", option)
		}
	}
	_, err := lintSettings(options.Arguments)
	return err
}
