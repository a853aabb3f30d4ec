package refactor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A work is one refactoring under way.
type work struct {
	ctx     context.Context
	program Program
	files   map[string]*file
	knowledge
	// trusting lets the work rely on conventions, which it then lists. metConvention tells that it could have.
	trusting, metConvention bool
	conventions             []string
	// sources are the old texts that the marks in new code stand for.
	sources  []source.Location
	widening widening
	change   sema.Change
}

// A file is one that a work reads, with the edits that it has made to it.
type file struct {
	*present.View
	work    *work
	table   *enter.Table
	draft   *compose.Draft
	parents map[syntax.Node]syntax.Node
	// pending are replacements that code around them may still take along, by being copied.
	pending []rewrite
	// given has the names that have been made up.
	given map[string]bool
	// anchors are the statements that a call's operands have been put before.
	anchors []syntax.Node
}

// A rewrite puts code in the place of a span.
type rewrite struct {
	source.Span
	code string
}

// plan runs a refactoring of a file. Only if it cannot be proven otherwise is it run again, to rely on conventions.
func plan(ctx context.Context, p Program, path string, run func(*file) error) (sema.Change, error) {
	w := newWork(ctx, p)
	change, err := w.run(path, run)
	if w.metConvention && (err != nil || len(change.Doubts) > 0) {
		w = newWork(ctx, p)
		w.trusting = true
		if trusted, failure := w.run(path, run); failure == nil && (err != nil || len(trusted.Doubts) < len(change.Doubts)) {
			change, err = trusted, nil
		}
	}
	return change, cmp.Or(ctx.Err(), err)
}

func newWork(ctx context.Context, p Program) *work {
	return &work{ctx: ctx, program: p, files: map[string]*file{}, knowledge: newKnowledge(), widening: widening{}}
}

func (w *work) run(path string, run func(*file) error) (sema.Change, error) {
	f, err := w.open(path)
	if err != nil {
		return sema.Change{}, err
	}
	if faults := f.SyntaxErrors(); len(faults) > 0 {
		return sema.Change{}, sema.Refuse(faults[0].Location, "the file has a syntax error")
	}
	if err := run(f); err != nil {
		return sema.Change{}, err
	}
	return w.finish()
}

func (w *work) open(path string) (*file, error) {
	if f := w.files[path]; f != nil {
		return f, nil
	}
	view, table, err := w.program.Scoped(w.ctx, path)
	if err != nil {
		return nil, err
	}
	f := &file{View: view, work: w, table: table, draft: compose.NewDraft(view.File), parents: map[syntax.Node]syntax.Node{}, given: map[string]bool{}}
	f.link(f.File)
	w.files[path] = f
	return f, nil
}

// users opens the files that could mention a symbol.
func (w *work) users(s types.Symbol) (all []*file, err error) {
	paths, err := w.program.Users(w.ctx, present.Symbol(s))
	for _, path := range paths {
		f, err := w.open(path)
		if err != nil {
			return nil, err
		}
		all = append(all, f)
	}
	return all, err
}

func (f *file) link(parent syntax.Node) {
	for _, child := range f.children(parent) {
		f.parents[child] = parent
		f.link(child)
	}
}

// children are in source order.
func (f *file) children(parent syntax.Node) (all []syntax.Node) {
	f.Inspect(parent, func(n syntax.Node) bool {
		if n != parent {
			all = append(all, n)
		}
		return n == parent
	})
	return all
}

// around returns the nearest node above n that passes a test, or nil.
func (f *file) around(n syntax.Node, test func(syntax.Node) bool) syntax.Node {
	for n = f.parents[n]; n != nil && !test(n); {
		n = f.parents[n]
	}
	return n
}

func is[N syntax.Node](n syntax.Node) bool {
	_, ok := n.(N)
	return ok
}

// collect returns the nodes of a sort at and under a root.
func collect[N syntax.Node](f *file, root syntax.Node) (all []N) {
	f.Inspect(root, func(n syntax.Node) bool {
		if found, ok := n.(N); ok {
			all = append(all, found)
		}
		return true
	})
	return all
}

// nodeAt returns the innermost node of a sort that has a span.
func nodeAt[N syntax.Node](f *file, span source.Span) (found N) {
	f.Inspect(f.File, func(n syntax.Node) bool {
		if match, ok := n.(N); ok && n.Span() == span {
			found = match
		}
		return n == f.File || n.Span().Encloses(span)
	})
	return found
}

// memberAround returns the innermost member that holds n, and its class.
func (f *file) memberAround(n syntax.Node) (syntax.Node, *syntax.ClassDecl) {
	for ; n != nil; n = f.parents[n] {
		if class, ok := f.parents[n].(*syntax.ClassDecl); ok && slices.Contains(class.Members, n) {
			return n, class
		}
	}
	return nil, nil
}

// usesOf returns the names under a root that mean a variable, apart from its declaration.
func (f *file) usesOf(v *types.Var, root syntax.Node) []*syntax.Ident {
	return slices.DeleteFunc(collect[*syntax.Ident](f, root), func(id *syntax.Ident) bool { return f.SymbolOf(id) != v || id.Span() == v.NameSpan })
}

func (f *file) envAt(n syntax.Node) *lookup.Env {
	return compose.NewPlace(f.Info, f.table, n.Span().Start).Env
}

// fresh makes up a name that nothing near n has.
func (f *file) fresh(base string, n syntax.Node) string {
	scope := n
	for member, class := f.memberAround(n); member != nil; member, class = f.memberAround(class) {
		if !is[*syntax.ClassDecl](member) {
			scope = member
		}
	}
	ids := collect[*syntax.Ident](f, scope)
	name := compose.FreshName(base, func(name string) bool {
		return f.given[name] || slices.ContainsFunc(ids, func(id *syntax.Ident) bool {
			_, isMethod := f.SymbolOf(id).(*types.Method)
			return id.Name.String() == name && !isMethod
		})
	})
	f.given[name] = true
	return name
}

func (f *file) text(n syntax.Node) string { return f.File.Source.Slice(n.Span()) }

func (f *file) at(n syntax.Node) source.Location {
	return source.Location{File: f.File.Source, Span: n.Span()}
}

func (f *file) refuse(n syntax.Node, format string, args ...any) error {
	return sema.Refuse(f.at(n), format, args...)
}

func (f *file) doubt(n syntax.Node, format string, args ...any) {
	f.work.change.Doubts = append(f.work.change.Doubts, diag.Note{Location: f.at(n), Message: fmt.Sprintf(format, args...)})
}

func (f *file) note(n syntax.Node, format string, args ...any) {
	f.work.change.Notes = append(f.work.change.Notes, diag.Note{Location: f.at(n), Message: fmt.Sprintf(format, args...)})
}

// New code holds a mark before each piece of old text: the piece's number between two bytes that UTF-8 never has.
const markStart, markEnd = "\xfe", "\xff"

// standIn returns some text that stands for a span of the file.
func (f *file) standIn(span source.Span, text string) string {
	w := f.work
	w.sources = append(w.sources, source.Location{File: f.File.Source, Span: span})
	return markStart + strconv.Itoa(len(w.sources)-1) + markEnd + text
}

func (f *file) replace(span source.Span, code string) {
	f.pending = append(f.pending, rewrite{span, code})
}

// take returns a span as new code, with the pending replacements inside it, which are then no longer pending.
func (f *file) take(span source.Span) string {
	inside := func(r rewrite) bool { return span.Encloses(r.Span) }
	code := f.copy(span, f.pending)
	f.pending = slices.DeleteFunc(f.pending, inside)
	return code
}

func bySpan(a, b rewrite) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

// copy returns a span as new code, with those of some rewrites that lie inside it.
func (f *file) copy(span source.Span, rewrites []rewrite) string {
	rewrites = slices.DeleteFunc(slices.Clone(rewrites), func(r rewrite) bool { return !span.Encloses(r.Span) })
	slices.SortStableFunc(rewrites, bySpan)
	src, done := f.File.Source, span.Start
	var out strings.Builder
	for i, line := range strings.Split(f.draft.Code(span), "\n") {
		// Only the start of a line differs from the file's text.
		text := strings.TrimLeft(line, " \t\x00")
		margin, end := line[:len(line)-len(text)], min(src.LineSpan(src.Line(span.Start)+i).End, span.End)
		if start := end - source.Pos(len(text)); done <= start {
			if done = start; i > 0 {
				out.WriteString("\n")
			}
			out.WriteString(margin)
		}
		keep := func(until source.Pos) {
			if done < until {
				piece := source.Span{Start: done, End: until}
				out.WriteString(f.standIn(piece, src.Slice(piece)))
				done = until
			}
		}
		for ; len(rewrites) > 0 && rewrites[0].Start <= end; rewrites = rewrites[1:] {
			keep(rewrites[0].Start)
			out.WriteString(strings.ReplaceAll(rewrites[0].code, "\n", "\n"+margin))
			done = max(done, rewrites[0].End)
		}
		keep(end)
	}
	return out.String()
}

// finish turns the edits into a change, and their marks into its copies.
func (w *work) finish() (sema.Change, error) {
	notes, err := w.widening.apply(w.ctx, w.program, "so that the copied code can use it", func(e *types.Entity) (*compose.Draft, error) {
		f, err := w.open(e.File.Source.Path)
		if err != nil {
			return nil, err
		}
		return f.draft, nil
	})
	if err != nil {
		return sema.Change{}, err
	}
	w.change.Notes = append(notes, w.change.Notes...)
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		f := w.files[path]
		slices.SortStableFunc(f.pending, bySpan)
		for _, r := range f.pending {
			f.draft.Replace(r.Span, r.code)
		}
		edited := sema.FileChange{File: f.File.Source, Edits: f.draft.Edits()}
		var growth source.Pos
		for i := range edited.Edits {
			e := &edited.Edits[i]
			if i > 0 && e.Start < edited.Edits[i-1].End {
				return sema.Change{}, sema.Refuse(source.Location{File: edited.File, Span: e.Span}, "two parts of the change meet here; make them one at a time")
			}
			pieces := strings.Split(e.Text, markStart)
			e.Text = pieces[0]
			for _, piece := range pieces[1:] {
				digits, text, _ := strings.Cut(piece, markEnd)
				number, _ := strconv.Atoi(digits) // standIn wrote it.
				edited.Copies = append(edited.Copies, sema.Copy{From: w.sources[number], To: e.Start + growth + source.Pos(len(e.Text))})
				e.Text += text
			}
			growth += source.Pos(len(e.Text)) - (e.End - e.Start)
		}
		if len(edited.Edits) > 0 {
			w.change.Files = append(w.change.Files, edited)
		}
	}
	return w.change, nil
}
