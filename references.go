package ambit

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Reach tells how far a search for a method follows overriding. For other symbols all are the same.
type Reach uint8

// The reaches.
const (
	// Exact is the symbol alone.
	Exact Reach = iota
	// Overriders adds the methods that override it.
	Overriders
	// Family adds every method that overriding links it to, up or down, in any number of steps:
	// all that would have to be renamed with it.
	Family
)

// Reference is one occurrence in one file: a use or, if its Role is [sema.Def], a declaration.
type Reference struct {
	File *source.File
	sema.Occurrence
	// Enclosing is the innermost type, field or function whose declaration holds it, or nil. For a declaration of
	// one of those, it is the owner.
	Enclosing sema.Symbol
}

// References is the result of a search for a symbol.
type References struct {
	// Found holds the uses and the declarations, sorted by path and position.
	Found []Reference
	// Symbols are those within reach, the target first. Some may have no source.
	Symbols []sema.Symbol
	// Indirect holds the calls of other methods, which the target overrides, that can run the target. It is sorted too.
	Indirect []Reference
	// Unknown holds the names that are spelled like the target and could not be bound. Each may be a use.
	Unknown []source.Location
	// Foreign holds the places that have its name in files of other languages, such as Kotlin. Each may be a use.
	Foreign []source.Location
}

// mention is an occurrence of a symbol that has the target's name and kind.
type mention struct {
	Reference
	key sema.Key
}

// References finds the occurrences of a symbol in the workspace's files. It analyses only the files that could
// mention it. If some of them cannot be analysed, it returns what the others hold together with an error.
func (w *Workspace) References(ctx context.Context, target Target, reach Reach) (result References, err error) {
	defer confine(target.Name(), &err)
	if target.Kind() != sema.Method {
		reach = Exact
	}
	files, err := usersOf(ctx, target)
	if err != nil {
		return result, err
	}
	var foreign []source.Location
	var foreignErr error
	var beside sync.WaitGroup
	defer beside.Wait()
	if polyglot, ok := target.Program.(sema.Polyglot); ok {
		beside.Go(func() {
			defer confine(target.Name(), &foreignErr)
			foreign, foreignErr = polyglot.ForeignMentions(ctx, target.Symbol)
		})
	}
	key := sema.KeyOf(target.Symbol)
	searched, err := gather(Each(ctx, w, files, func(ctx context.Context, path string) ([]fileMentions, error) {
		found, err := mentionsIn(ctx, target, path)
		if reach == Exact {
			found.known = slices.DeleteFunc(found.known, func(m mention) bool { return m.key != key && !m.IsDispatched() })
		}
		return []fileMentions{found}, err
	}))
	var mentions []mention
	for _, file := range searched {
		mentions = append(mentions, file.known...)
		result.Unknown = append(result.Unknown, file.unknown...)
	}
	var ties [][2]sema.Symbol
	if renamer, ok := target.Program.(sema.Renamer); ok && reach == Family && err == nil {
		ties, err = renamer.Ties(ctx, target.Symbol)
	}
	var reached map[sema.Key]bool
	result.Symbols, reached = follow(target.Symbol, reach, mentions, ties)
	var calls []mention
	for _, m := range mentions {
		if reached[m.key] {
			result.Found = append(result.Found, m.Reference)
		} else if m.IsDispatched() {
			calls = append(calls, m)
		}
	}
	var indirectErr error
	result.Indirect, indirectErr = w.indirectCalls(ctx, target, calls)
	beside.Wait()
	result.Foreign = foreign
	// Searches that follow one another meet the same faults.
	return result, cmp.Or(err, indirectErr, foreignErr)
}

// indirectCalls picks, from the calls of other methods of the target's name, those that can run the target.
func (w *Workspace) indirectCalls(ctx context.Context, target Target, calls []mention) (found []Reference, err error) {
	if !sema.IsVirtual(target) {
		return nil, nil
	}
	overridden := map[sema.Key]bool{}
	for _, super := range target.Supers() {
		overridden[sema.KeyOf(super)] = true
	}
	mayBeTied := func(m mention) bool {
		return !overridden[m.key] && m.Symbol.Owner() != nil && m.Symbol.Owner().Kind() == sema.Interface
	}
	inheritor, ok := target.Program.(sema.Inheritor)
	if owner := target.Owner(); ok && owner != nil && owner.Kind() == sema.Class && slices.ContainsFunc(calls, mayBeTied) {
		var heirs []sema.Symbol
		heirs, err = w.Descendants(ctx, Target{Symbol: owner, Program: target.Program})
		for _, heir := range heirs {
			for _, pair := range inheritor.InheritedOverrides(heir) {
				if sema.Same(pair.Method, target.Symbol) {
					overridden[sema.KeyOf(pair.Overridden)] = true
				}
			}
		}
	}
	for _, call := range calls {
		if overridden[call.key] && call.MayDispatchTo(target.Symbol) {
			found = append(found, call.Reference)
		}
	}
	return found, err
}

func usersOf(ctx context.Context, target Target) ([]string, error) {
	// A method of a local class can override one that the whole program sees.
	if file := target.Declaration().File; file != nil && target.Traits()&sema.Local != 0 && !sema.IsVirtual(target) {
		return []string{file.Path}, nil
	}
	return target.Program.Users(ctx, target.Symbol)
}

type fileMentions struct {
	known   []mention
	unknown []source.Location
}

func mentionsIn(ctx context.Context, target Target, path string) (found fileMentions, err error) {
	var analysis *sema.Analysis
	if searcher, ok := target.Program.(sema.Searcher); ok {
		analysis, err = searcher.AnalyzeMentions(ctx, path, target.Symbol)
	} else {
		analysis, err = target.Program.Analyze(ctx, path, sema.WantOccurrences)
	}
	if err != nil {
		return found, err
	}
	nesting := sync.OnceValue(analysis.Nesting)
	add := func(o sema.Occurrence) {
		reference := Reference{File: analysis.File, Occurrence: o, Enclosing: nesting().Enclosing(o.Start)}
		if o.Role == sema.Def && reference.Enclosing == o.Symbol {
			reference.Enclosing = o.Symbol.Owner()
		}
		found.known = append(found.known, mention{reference, sema.KeyOf(o.Symbol)})
	}
	name, kind := target.Name(), target.Kind()
	for _, occurrence := range analysis.Occurrences {
		if symbol := occurrence.Symbol; symbol.Kind() == kind && symbol.Name() == name {
			add(occurrence)
		}
	}
	qualifier, mayBeAbsent := target.Program.(sema.Qualifier)
	mayBeAbsent = mayBeAbsent && isType(target) && target.Declaration().File == nil
	for _, span := range analysis.Unknown {
		switch at := (source.Location{File: analysis.File, Span: span}); {
		case analysis.File.Slice(span) != name:
		case mayBeAbsent && qualifier.Names(at, target.Symbol):
			add(sema.Occurrence{Span: span, Symbol: target.Symbol})
		default:
			found.unknown = append(found.unknown, at)
		}
	}
	return found, nil
}

// follow returns the symbols within reach of start, and the set of their keys. Symbols know only what they
// override, so the links downward come from the mentions. Ties link methods that only a third class relates, as
// when it inherits one and so implements the other.
func follow(start sema.Symbol, reach Reach, mentions []mention, ties [][2]sema.Symbol) ([]sema.Symbol, map[sema.Key]bool) {
	symbols, reached := []sema.Symbol{start}, map[sema.Key]bool{sema.KeyOf(start): true}
	if reach == Exact {
		return symbols, reached
	}
	overriders, linked := map[sema.Key][]sema.Symbol{}, map[sema.Key]bool{}
	for _, m := range mentions {
		if !linked[m.key] {
			linked[m.key] = true
			for _, overridden := range m.Symbol.Supers() {
				key := sema.KeyOf(overridden)
				overriders[key] = append(overriders[key], m.Symbol)
			}
		}
	}
	for _, tie := range ties {
		if tie[0].Kind() == sema.Method && tie[1].Kind() == sema.Method {
			a, b := sema.KeyOf(tie[0]), sema.KeyOf(tie[1])
			overriders[a], overriders[b] = append(overriders[a], tie[1]), append(overriders[b], tie[0])
		}
	}
	for i := 0; i < len(symbols); i++ {
		next := overriders[sema.KeyOf(symbols[i])]
		if reach == Family {
			next = slices.Concat(symbols[i].Supers(), next)
		}
		for _, symbol := range next {
			if key := sema.KeyOf(symbol); !reached[key] {
				reached[key] = true
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols, reached
}
