package ambit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Target is a symbol to ask about. Its Declaration is the answer to "go to definition".
type Target struct {
	sema.Symbol
	// Program is the one, of the workspace's Programs, that the symbol belongs to.
	Program sema.Program
	// Assumed tells that it was found by a name that is among sema.Analysis.Assumed.
	Assumed bool
}

// ErrNoMatch is wrapped by the errors which say that a target means no symbol.
var ErrNoMatch = errors.New("no symbol")

// ErrUnknownName is wrapped, together with ErrNoMatch, where a place has a name that could not be bound.
var ErrUnknownName = errors.New("unknown")

// AmbiguousError tells that a part of a name fits several symbols.
type AmbiguousError struct {
	Query      string
	Candidates []Target
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("%s fits %d symbols", e.Query, len(e.Candidates))
}

// SplitPlace takes a target of the form FILE:LINE:COLUMN apart. It reports false for any other form.
func SplitPlace(target string) (path string, at source.Position, ok bool) {
	rest, column, ok := cutNumber(target, ":")
	if !ok {
		return "", at, false
	}
	path, line, ok := cutNumber(rest, ":")
	return path, source.Position{Line: line, Column: column}, ok && path != ""
}

// cutNumber splits off the number that follows the last separator.
func cutNumber(text, separator string) (rest string, number int, ok bool) {
	i := strings.LastIndex(text, separator)
	if i < 0 {
		return "", 0, false
	}
	n, err := strconv.ParseUint(text[i+len(separator):], 10, 31)
	return text[:i], int(n), err == nil
}

// Resolve returns the symbol that a target means. A target is FILE:LINE:COLUMN, a symbol's ID such as
// "java.util.Map#get(java.lang.Object)", or a part of one that fits only one symbol, such as "Map.get".
// The error wraps [ErrNoMatch] if there is no such symbol, and is an [*AmbiguousError] if there are several.
func (w *Workspace) Resolve(ctx context.Context, target string) (Target, error) {
	if place, local := strings.CutPrefix(target, "@"); local {
		if len(w.files) != 1 {
			return Target{}, fmt.Errorf("%s is local to one file: write FILE:%s", target, place)
		}
		target = w.files[0] + ":" + place
	}
	if path, at, ok := SplitPlace(target); ok {
		file, err := w.Source(path)
		if err != nil {
			return Target{}, err
		}
		offset, ok := file.Offset(at)
		if !ok {
			return Target{}, fmt.Errorf("%w at %s: the file has no such line and column", ErrNoMatch, target)
		}
		return w.TargetAt(ctx, path, offset)
	}
	found, err := w.Find(ctx, target)
	switch {
	case err != nil:
		return Target{}, err
	case len(found) == 0 && w.namesFile(target):
		return Target{}, fmt.Errorf("%s is no complete place: write FILE:LINE:COLUMN", target)
	case len(found) == 0:
		return Target{}, fmt.Errorf("%w matches %s", ErrNoMatch, target)
	case len(found) > 1:
		return Target{}, &AmbiguousError{Query: target, Candidates: found}
	}
	return found[0], nil
}

// namesFile reports whether a target is a source file, with or without a line.
func (w *Workspace) namesFile(target string) bool {
	if path, _, ok := cutNumber(target, ":"); ok {
		target = path
	}
	_, err := os.Stat(target)
	return err == nil && w.Language(target) != nil
}

// Find returns the symbols whose ID is query or, failing that, that query is a part of.
func (w *Workspace) Find(ctx context.Context, query string) (found []Target, err error) {
	defer confine(query, &err)
	for _, program := range w.Programs() {
		symbols, err := program.Find(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, symbol := range symbols {
			found = append(found, Target{Symbol: symbol, Program: program})
		}
	}
	inexact := func(t Target) bool { return t.ID() != query }
	if exact := slices.DeleteFunc(slices.Clone(found), inexact); len(exact) > 0 {
		return exact, nil
	}
	return found, nil
}

// TargetAt returns the symbol that the name at a position means. The error wraps [ErrNoMatch] if no name is
// there, or if its meaning is unknown.
func (w *Workspace) TargetAt(ctx context.Context, path string, at source.Pos) (_ Target, err error) {
	path = absolute(path)
	defer confine(path, &err)
	program, err := w.Program(path)
	if err != nil {
		return Target{}, err
	}
	var analysis *sema.Analysis
	if searcher, ok := program.(sema.Searcher); ok {
		analysis, err = searcher.AnalyzeAt(ctx, path, at)
	} else {
		analysis, err = program.Analyze(ctx, path, sema.WantOccurrences)
	}
	if err != nil {
		return Target{}, err
	}
	if occurrence := analysis.At(at); occurrence != nil {
		return Target{Symbol: occurrence.Symbol, Program: program, Assumed: occurrence.Usage&sema.Assumed != 0}, nil
	}
	position := analysis.File.Position(at)
	err = fmt.Errorf("%w at %s:%d:%d", ErrNoMatch, path, position.Line, position.Column)
	for _, name := range analysis.Unknown {
		if name.Contains(at) {
			return Target{}, fmt.Errorf("%w: the meaning of %s is %w", err, analysis.File.Slice(name), ErrUnknownName)
		}
	}
	return Target{}, err
}
