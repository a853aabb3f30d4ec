package edit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A family is a symbol and all that must have the same name: overriding links methods, a class has its constructors,
// and a language may know further ties.
type family struct {
	target  ambit.Target
	symbols []sema.Symbol
	keys    map[identity]bool
	files   []namesakes
}

// namesakes are the names in one file that are spelled like the family's.
type namesakes struct {
	*source.File
	named []sema.Occurrence
	// doubtful are those that could not be bound, or that the parser has passed over.
	doubtful []source.Span
}

func (f *family) has(s sema.Symbol) bool { return f.keys[identityOf(s)] }

func findFamily(ctx context.Context, w *ambit.Workspace, target ambit.Target) (*family, error) {
	f := &family{target: target}
	var ties [][2]sema.Symbol
	var err error
	if renamer, ok := target.Program.(sema.Renamer); ok {
		if ties, err = renamer.Ties(ctx, target.Symbol); err != nil {
			return nil, err
		}
	}
	paths := []string{target.Declaration().File.Path}
	if !isConfined(target) || len(ties) > 0 {
		if paths, err = target.Program.Users(ctx, target.Symbol); err != nil {
			return nil, err
		}
	}
	for file, err := range ambit.Map(ctx, w, paths, sema.WantOccurrences, func(a *sema.Analysis) namesakes {
		return namesakesIn(a, w.Language(a.File.Path), target.Name())
	}) {
		if err != nil {
			return nil, fmt.Errorf("a file that may use %s cannot be read: %w", target.Name(), err)
		}
		f.files = append(f.files, file)
	}
	f.link(ties)
	return f, nil
}

// isConfined reports whether only its own file can name a symbol, or anything that it overrides.
func isConfined(s sema.Symbol) bool { return s.Traits()&sema.Local != 0 && s.Kind() != sema.Method }

func namesakesIn(a *sema.Analysis, language sema.Language, name string) namesakes {
	found := namesakes{File: a.File}
	for _, o := range a.Occurrences {
		if o.Symbol.Name() == name {
			found.named = append(found.named, o)
		}
	}
	for _, span := range a.Unknown {
		if a.File.Slice(span) == name {
			found.doubtful = append(found.doubtful, span)
		}
	}
	if diag.HasErrors(a.Diagnostics) {
		tokens, _ := language.Tokens(a.File, sema.Options{})
		for _, token := range tokens {
			if a.File.Slice(token.Span) == name && a.At(token.Start+1) == nil && !slices.Contains(found.doubtful, token.Span) {
				found.doubtful = append(found.doubtful, token.Span)
			}
		}
	}
	return found
}

// link gathers the symbols that some chain of ties leads to.
func (f *family) link(ties [][2]sema.Symbol) {
	seen := map[sema.Key]bool{}
	tieUp := func(s sema.Symbol) {
		if key := sema.KeyOf(s); !seen[key] && s.Kind() == sema.Constructor {
			seen[key], ties = true, append(ties, [2]sema.Symbol{s, s.Owner()})
		} else if !seen[key] && s.Kind() == sema.Method {
			seen[key] = true
			for _, overridden := range s.Supers() {
				ties = append(ties, [2]sema.Symbol{s, overridden})
			}
		}
	}
	tieUp(f.target.Symbol)
	for _, file := range f.files {
		for _, o := range file.named {
			tieUp(o.Symbol)
		}
	}
	tied := map[identity][]sema.Symbol{}
	for _, tie := range ties {
		a, b := identityOf(tie[0]), identityOf(tie[1])
		tied[a], tied[b] = append(tied[a], tie[1]), append(tied[b], tie[0])
	}
	f.symbols, f.keys = []sema.Symbol{f.target.Symbol}, map[identity]bool{identityOf(f.target.Symbol): true}
	for i := 0; i < len(f.symbols); i++ {
		for _, s := range tied[identityOf(f.symbols[i])] {
			if !f.has(s) {
				f.keys[identityOf(s)], f.symbols = true, append(f.symbols, s)
			}
		}
	}
}

// doubts lists the names that may be uses, though they are not known to be.
func (f *family) doubts() (all []diag.Note) {
	for _, file := range f.files {
		for _, o := range file.named {
			if o.Usage&sema.Assumed != 0 && f.has(o.Symbol) && !isConfined(o.Symbol) {
				all = append(all, note(source.Location{File: file.File, Span: o.Span}, "that %s is a use is only assumed, since a class is missing", f.target.Name()))
			}
		}
		for _, span := range file.doubtful {
			if slices.ContainsFunc(f.symbols, func(s sema.Symbol) bool { return couldMean(file.File, span, s) }) {
				all = append(all, note(source.Location{File: file.File, Span: span}, "the meaning of %s is unknown, so it may be a use", f.target.Name()))
			}
		}
	}
	return all
}

// couldMean rules out only what is certain: a local variable is never named after a dot, or outside its function.
func couldMean(file *source.File, name source.Span, s sema.Symbol) bool {
	if s.Kind() != sema.Variable && s.Kind() != sema.Parameter {
		return true
	}
	before, d := strings.TrimRight(file.Text[:name.Start], " \t"), s.Declaration()
	if file.Path != d.File.Path || strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "..") {
		return false
	}
	owner := s.Owner()
	return owner == nil || !owner.Declaration().Extent.Encloses(d.Span) || owner.Declaration().Extent.Encloses(name)
}
