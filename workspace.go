// Package ambit tells what every name in a program means: where it is declared, which scope holds it, its type,
// and where it is used. It reads Java, Decaf, Tiger and Cymbol, and answers in the vocabulary of package sema.
//
// Start with [Open]. A [Workspace] does its work when it is asked, so a query about one name reads few files.
package ambit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Options are the settings of a workspace. The zero value suits a fresh checkout.
type Options struct {
	sema.Options
	// Languages are the front ends to use, by default ambit's own [Languages]. The first answers queries in a
	// workspace that has no files.
	Languages []sema.Language
	// Language, if set, is the only language read. Files that are named one by one may then have any extension.
	Language string
	// Overlay holds unsaved texts by path. They hide the files on disk, which need not exist.
	Overlay map[string]string
	// Progress, if set, hears of each finished file of a long job, on the goroutine that asked for the job.
	Progress func(done, total int)
}

// Workspace is an immutable snapshot of the source files among and under some paths.
// It is safe for concurrent use. The paths that its methods take may be relative; those they return are absolute.
type Workspace struct {
	options  Options
	only     sema.Language // nil unless Options.Language is set
	paths    []string
	programs map[string]sema.Program // by the language's name
	files    []string
	problems []sema.Problem // met while searching folders
}

// Open returns a workspace over files and folders, by default the working directory. Folders are searched
// in depth, leaving out what .gitignore files exclude.
func Open(ctx context.Context, paths []string, options Options) (*Workspace, error) {
	w := &Workspace{options: options, programs: map[string]sema.Program{}}
	if err := w.settleOptions(); err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		w.paths = append(w.paths, absolute(path))
	}
	overlay := map[string]*source.File{}
	for path, text := range options.Overlay {
		overlay[absolute(path)] = source.New(absolute(path), text)
	}
	ctx, done := project.ReadingFoldersOnce(ctx)
	defer done()
	files, err := w.discover(ctx, overlay)
	if err != nil {
		return nil, err
	}
	groups := map[string][]string{}
	for _, path := range files {
		name := w.Language(path).Name()
		groups[name] = append(groups[name], path)
	}
	for _, language := range w.languages() {
		// Without any file, one language is still opened, to answer for its standard library.
		if own := groups[language.Name()]; len(own) > 0 || len(files) == 0 && len(w.programs) == 0 {
			if err := w.openProgram(ctx, language, own, w.textsOf(language, overlay)); err != nil {
				return nil, err
			}
		}
	}
	w.listFiles()
	return w, nil
}

func (w *Workspace) settleOptions() (err error) {
	if w.options.Workers < 0 {
		return errors.New("the number of workers cannot be negative")
	}
	if w.options.Workers == 0 {
		w.options.Workers = runtime.GOMAXPROCS(0)
	}
	if err := checkLanguages(w.options.Languages); err != nil {
		return err
	}
	if w.options.Language != "" {
		if w.only, err = w.options.LanguageNamed(w.options.Language); err != nil {
			return err
		}
	}
	_, err = source.EncodingNamed(w.options.Encoding)
	return err
}

func (w *Workspace) openProgram(ctx context.Context, language sema.Language, files []string, overlay map[string]*source.File) error {
	// A file of another language says nothing about where this one's project is.
	paths := slices.DeleteFunc(slices.Clone(w.paths), func(path string) bool {
		other := w.Language(path)
		return other != nil && other.Name() != language.Name() && !isFolder(path)
	})
	program, err := language.Open(ctx, sema.Request{Options: w.options.Options, Paths: paths, Files: files, Overlay: overlay})
	w.programs[language.Name()] = program
	return err
}

func (w *Workspace) listFiles() {
	w.files = nil
	for _, program := range w.programs {
		w.files = append(w.files, program.Files()...)
	}
	slices.Sort(w.files)
}

func (w *Workspace) languages() []sema.Language {
	if w.only != nil {
		return []sema.Language{w.only}
	}
	return w.options.Known()
}

// textsOf returns those of the texts that are in one language.
func (w *Workspace) textsOf(language sema.Language, texts map[string]*source.File) map[string]*source.File {
	own := map[string]*source.File{}
	for path, file := range texts {
		if other := w.Language(path); other != nil && other.Name() == language.Name() {
			own[path] = file
		}
	}
	return own
}

// With returns a snapshot in which the given files have new texts, and leaves w as it is. A nil text drops
// the overlay, so that the disk decides again: that also tells of a file created, changed or deleted there.
// The snapshots share what did not change. After a change to a build file, call Open again.
func (w *Workspace) With(ctx context.Context, changes map[string]*source.File) (*Workspace, error) {
	texts := make(map[string]*source.File, len(changes))
	for path, file := range changes {
		if path = absolute(path); file != nil && file.Path != path {
			file = source.New(path, file.Text)
		}
		texts[path] = file
	}
	next := *w
	next.programs = maps.Clone(w.programs)
	for _, language := range w.languages() {
		own := w.textsOf(language, texts)
		if len(own) == 0 {
			continue
		}
		if next.programs[language.Name()] == nil {
			if err := next.openProgram(ctx, language, nil, nil); err != nil {
				return nil, err
			}
		}
		before := next.programs[language.Name()]
		after, err := before.With(ctx, own)
		if err != nil {
			return nil, err
		}
		next.programs[language.Name()] = after
		if !slices.Equal(before.Files(), after.Files()) {
			next.listFiles()
		}
	}
	return &next, nil
}

// Files lists the source files, sorted. The caller must not change the list.
func (w *Workspace) Files() []string { return w.files }

// Language returns the language in which this workspace reads a file, or nil.
func (w *Workspace) Language(path string) sema.Language {
	if w.only == nil {
		return w.options.LanguageOf(path)
	}
	if filepath.Ext(path) == w.only.Extension() || slices.Contains(w.paths, absolute(path)) {
		return w.only
	}
	return nil
}

// Program returns the program that a file is a part of. Its optional abilities are the interfaces of package sema.
func (w *Workspace) Program(path string) (sema.Program, error) {
	if language := w.Language(path); language != nil {
		if program := w.programs[language.Name()]; program != nil {
			return program, nil
		}
	}
	return nil, fmt.Errorf("%s: not a source file of this workspace", path)
}

// Programs returns one program for each language that the workspace has files of.
func (w *Workspace) Programs() []sema.Program {
	var programs []sema.Program
	for _, language := range w.languages() {
		if program := w.programs[language.Name()]; program != nil {
			programs = append(programs, program)
		}
	}
	return programs
}

// Source returns the text of a file.
func (w *Workspace) Source(path string) (*source.File, error) {
	program, err := w.Program(path)
	if err != nil {
		return nil, err
	}
	return program.Source(absolute(path))
}

// Missing tells which dependencies are not on this machine, and which folders, build files and jars could
// not be read. Ask after analysing: a corrupt jar is noticed only when it is used.
func (w *Workspace) Missing(ctx context.Context) sema.Missing {
	all := sema.Missing{Problems: slices.Clone(w.problems)}
	for _, program := range w.Programs() {
		if incomplete, ok := program.(sema.Incomplete); ok {
			missing := incomplete.Missing(ctx)
			all.Artifacts = append(all.Artifacts, missing.Artifacts...)
			all.Gaps = append(all.Gaps, missing.Gaps...)
			all.Fetch = append(all.Fetch, missing.Fetch...)
			all.Warnings = append(all.Warnings, missing.Warnings...)
			for _, problem := range missing.Problems {
				if !slices.Contains(w.problems, problem) {
					all.Problems = append(all.Problems, problem)
				}
			}
		}
	}
	return all
}

// Projects describes the modules that were found, for the languages that have modules.
func (w *Workspace) Projects(ctx context.Context) ([]*sema.Project, error) {
	var projects []*sema.Project
	for _, program := range w.Programs() {
		if describer, ok := program.(sema.Describer); ok {
			project, err := describer.Describe(ctx)
			if err != nil {
				return nil, err
			}
			projects = append(projects, project)
		}
	}
	return projects, nil
}

// absolute leaves a path as it is if there is no working directory; using it then gives the error.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
