package lsp

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A watchedLanguage calls a function with the text of each file that it is about to analyse.
type watchedLanguage struct {
	sema.Language
	watch func(text string)
}

type watchedProgram struct {
	sema.Program
	watch func(text string)
}

func (l watchedLanguage) Open(ctx context.Context, request sema.Request) (sema.Program, error) {
	p, err := l.Language.Open(ctx, request)
	return watchedProgram{p, l.watch}, err
}

func (p watchedProgram) With(ctx context.Context, changes map[string]*source.File) (sema.Program, error) {
	next, err := p.Program.With(ctx, changes)
	return watchedProgram{next, p.watch}, err
}

func (p watchedProgram) Analyze(ctx context.Context, path string, want sema.Want) (*sema.Analysis, error) {
	if file, err := p.Source(path); err == nil {
		p.watch(file.Text)
	}
	return p.Program.Analyze(ctx, path, want)
}

const watchedText, editedText = "class A { void f() { var n = 1; n = 2; } }", "class A { void f() { var n = 1; n = m; } }"

// startWatched opens and edits a file, and calls a function at each analysis of the new text.
func startWatched(t *testing.T, watch func()) *user {
	language := watchedLanguage{ambit.LanguageOf("A.java"), func(text string) {
		if text == editedText {
			watch()
		}
	}}
	u := connect(t, folder(t, files{"A.java": watchedText}), Config{Options: ambit.Options{Languages: []sema.Language{language}}})
	u.initialize(object{"textDocument": object{"inlayHint": object{}, "semanticTokens": object{"formats": []string{"relative"}}}})
	u.open("A.java")
	u.replace("A.java", "= 2", "= m")
	return u
}

func TestAnEditIsAnalysedOnce(t *testing.T) {
	var count atomic.Int32
	u := startWatched(t, func() { count.Add(1) })
	whole := u.document("A.java")
	whole["range"] = lsptest.Range{End: lsptest.Position{Line: 1}}
	for _, method := range []string{"semanticTokens/full", "semanticTokens/range", "inlayHint", "diagnostic"} {
		if answer := ask[any](u, "textDocument/"+method, whole); answer == nil {
			t.Errorf("%s has no answer", method)
		}
	}
	same(t, eventually(func() bool { found, current := u.shown("A.java"); return current && len(found) == 1 }), true)
	same(t, count.Load(), 1)
}

func TestACancelledRequestDoesNotWaitForTheAnalysis(t *testing.T) {
	release := make(chan struct{})
	u := startWatched(t, func() { <-release })
	defer close(release)
	answer := make(chan error, 1)
	params := u.document("A.java")
	go func() { answer <- u.try("textDocument/semanticTokens/full", params, nil) }()
	eventually(func() bool { return u.Notify("$/cancelRequest", object{"id": 2}) != nil || len(answer) > 0 })
	same(t, codeOf(<-answer), -32800)
}
