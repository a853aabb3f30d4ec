package langtest

import (
	"context"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ambit/ambit/ir/vm"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Fuzz feeds a language variations of its cases.
func Fuzz(f *testing.F, language sema.Language, options sema.Options) {
	for _, c := range ReadCases(f) {
		f.Add(c.Text())
	}
	f.Fuzz(func(t *testing.T, text string) { Survives(t, language, options, text) })
}

// Mutants is a quick and repeatable fuzzer. It drops, repeats or replaces a few tokens of each case, which keeps
// many of them close enough to valid to reach the later stages.
func Mutants(t *testing.T, language sema.Language, options sema.Options, perCase int) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range ReadCases(t) {
		file := source.New("", c.Text())
		tokens, _ := language.Tokens(file, options)
		for n := 0; n < perCase && len(tokens) > 0; n++ {
			words := make([]string, len(tokens))
			for i, token := range tokens {
				words[i] = file.Slice(token.Span)
			}
			for range 1 + random.IntN(2) {
				i, other := random.IntN(len(words)), words[random.IntN(len(words))]
				words[i] = []string{"", other, other, words[i] + " " + other}[random.IntN(4)]
			}
			text := strings.Join(words, " ")
			if Survives(t, language, options, text); t.Failed() {
				t.Fatal(text)
			}
		}
	}
}

// Survives takes any text through every stage that it can reach. None may panic, hang or give a senseless answer.
func Survives(t testing.TB, language sema.Language, options sema.Options, text string) {
	if _, err := source.Decode("", []byte(text), nil); err != nil {
		return // no language is given bytes that are not text
	}
	p := Open(t, language, options, text)
	tokens, _ := language.Tokens(p.File, options)
	for _, token := range tokens {
		inFile(t, p.File, token.Span)
	}
	tree, _ := language.Syntax(p.File, options)
	for pending := []*sema.Node{tree}; tree != nil && len(pending) > 0; pending = append(pending[1:], pending[0].Children...) {
		inFile(t, p.File, pending[0].Span)
	}
	if course, ok := language.(sema.CourseFormatter); ok {
		for _, stage := range []sema.Stage{sema.StageSyntax, sema.StageScopes, sema.StageTrace} {
			_, _, _ = course.Course(stage, p.File, options) // not every course shows every stage
		}
	}

	analysis := p.Analyze(sema.WantTrace)
	Consistent(t, analysis)
	if plain := p.Analyze(0); len(plain.Diagnostics) != len(analysis.Diagnostics) {
		t.Errorf("%d errors with a trace, but %d without", len(analysis.Diagnostics), len(plain.Diagnostics))
	}
	if len(analysis.Diagnostics) > 0 {
		return
	}
	executable := p.Compile().(vm.Executable)
	must(t, executable.WriteLayout(io.Discard))
	must(t, executable.WriteCode(io.Discard))
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	_, _ = vm.Run(ctx, executable.Program, vm.Config{Output: io.Discard, MaxCalls: 1000, MaxMemory: 1 << 20}) // it may fault or loop
}

// Consistent checks what must hold of any analysis with a trace.
func Consistent(t testing.TB, a *sema.Analysis) {
	for _, d := range a.Diagnostics {
		inFile(t, a.File, d.Span)
	}
	for i, o := range a.Occurrences {
		if o.Usage&sema.Keyword == 0 && a.File.Slice(o.Span) != o.Symbol.Name() {
			t.Errorf("%q is bound to %s", a.File.Slice(o.Span), o.Symbol.Signature())
		}
		if i > 0 && a.Occurrences[i-1].End > o.Start {
			t.Errorf("occurrences overlap at %v", a.File.Position(o.Start))
		}
	}
	depth := 0
	for _, event := range a.Trace {
		inFile(t, a.File, event.At)
		switch s := event.Symbol; {
		case event.Kind == sema.OpenScope:
			depth++
			inFile(t, a.File, event.Scope.Extent)
		case event.Kind == sema.CloseScope:
			depth--
		case s != nil: // each of these is worked out on demand
			_, _, _, _, _, _, _ = s.ID(), s.Signature(), s.Type(), s.TypeSymbol(), s.Doc(), s.Members(), s.Supers()
		}
	}
	if depth != 0 {
		t.Errorf("the trace leaves %d scopes open", depth)
	}
}

func inFile(t testing.TB, file *source.File, s source.Span) {
	if s.Start < 0 || s.End < s.Start || int(s.End) > len(file.Text) {
		t.Fatalf("the span %v is not in the file", s)
	}
}
