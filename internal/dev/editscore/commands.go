package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/cli"
	"github.com/ambit/ambit/sema"
)

// ambit runs the command line, and returns its exit status and its remarks.
func (l *library) ambit(ctx context.Context, args ...string) (int, string) {
	var remarks strings.Builder
	args = append(args, "--write", "--jdk", *jdk, "--release", strconv.Itoa(*release), "--classpath", *classPath)
	return cli.Run(ctx, args, nil, &remarks, &remarks), remarks.String()
}

// command runs the commands that pick makes of random declarations. It returns nil for one that does not suit.
func (l *library) command(ctx context.Context, t *tally, places int, pick func(*sema.Analysis, int) []string) error {
	for t.places < places {
		w, err := l.open(ctx)
		if err != nil {
			return err
		}
		a, err := w.Analyze(ctx, l.pickFile(w, roots[l.random.IntN(4)/3]), sema.WantOccurrences)
		if err != nil {
			return err
		}
		args := pick(a, t.places)
		if args == nil {
			continue
		}
		t.places++
		before, what := l.texts(), strings.ReplaceAll(strings.Join(args, " "), l.dir, "")
		switch status, remarks := l.ambit(ctx, slices.Concat(args, roots)...); status {
		case 0:
			err = l.judge(t, what, before)
		case 1:
			if t.refused++; strings.Contains(remarks, "not declared in this workspace") {
				t.outside++
			}
			if strings.Contains(remarks, "--force") {
				t.doubted++
			}
			fmt.Printf("REFUSED %s\n%s", what, remarks)
		default:
			err = fmt.Errorf("%s: %s", what, remarks)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *library) pickDeclaration(a *sema.Analysis, suits func(sema.Symbol) bool) (target string, s sema.Symbol) {
	declared := slices.DeleteFunc(slices.Clone(a.Occurrences), func(o sema.Occurrence) bool { return o.Role != sema.Def || !suits(o.Symbol) })
	if len(declared) == 0 {
		return "", nil
	}
	o := declared[l.random.IntN(len(declared))]
	at := a.File.Position(o.Start)
	return fmt.Sprintf("%s:%d:%d", a.File.Path, at.Line, at.Column), o.Symbol
}

func (l *library) pickRename(a *sema.Analysis, n int) []string {
	group := []string{"type", "method", "method", "field", "variable"}[n%5]
	target, s := l.pickDeclaration(a, func(s sema.Symbol) bool { return s.Kind().Group() == group })
	if s == nil {
		return nil
	}
	return []string{"rename", target, fmt.Sprint(s.Name(), "R", n)}
}

func (l *library) pickMove(a *sema.Analysis, n int) []string {
	target, s := l.pickDeclaration(a, func(s sema.Symbol) bool {
		return s.Kind().Group() == "type" && s.Owner() != nil && s.Owner().Kind() == sema.Package
	})
	if s == nil {
		return nil
	}
	return []string{"move", target, fmt.Sprint(s.Owner().ID(), ".moved", n%3)}
}

var importLine = regexp.MustCompile(`(?m)^import .*;.*\r?\n`)

// fix deletes every import of some files at once, and has ambit put them back.
func (l *library) fix(ctx context.Context) error {
	texts := l.texts()
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(path string) bool { return !importLine.MatchString(texts[path]) })
	l.random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	paths = paths[:min(len(paths), 2**count)]
	before, err := l.meanings(ctx, paths)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if err := os.WriteFile(path, []byte(importLine.ReplaceAllString(texts[path], "")), 0o666); err != nil {
			return err
		}
	}
	if status, remarks := l.ambit(ctx, slices.Concat([]string{"fix"}, roots)...); status > 1 {
		return fmt.Errorf("fix: %s", remarks)
	}
	after, err := l.meanings(ctx, paths)
	restored, wrong := 0, 0
	for _, path := range paths {
		if rejection := l.compile("fixed", path); rejection == nil {
			restored++
		} else {
			fmt.Printf("LEFT %s\n", strings.Join(strings.SplitN(rejection.Error(), "\n", 3)[:2], " "))
		}
		for name, now := range after[path].imported {
			if !slices.ContainsFunc(now, func(id string) bool { return before[path].used[id] }) {
				wrong++
				fmt.Printf("WRONG %s: %s is %s\n", path, name, now[0])
			}
		}
	}
	fmt.Printf("RESULT fix: %d files, %d compile again, %d imports of what the file did not use\n", len(paths), restored, wrong)
	return err
}

// names holds the IDs of what a file's code uses, and of what each of its imports ends in.
type names struct {
	used     map[string]bool
	imported map[string][]string
}

func (l *library) meanings(ctx context.Context, paths []string) (map[string]names, error) {
	w, err := l.open(ctx)
	if err != nil {
		return nil, err
	}
	all := map[string]names{}
	for a, err := range ambit.Map(ctx, w, paths, sema.WantOccurrences, func(a *sema.Analysis) *sema.Analysis { return a }) {
		if err != nil {
			return nil, err
		}
		own := names{map[string]bool{}, map[string][]string{}}
		for _, o := range a.Occurrences {
			if name := a.File.Slice(o.Span); o.Usage&sema.InImport == 0 {
				own.used[o.Symbol.ID()] = true
			} else if a.File.Text[o.End] == ';' {
				own.imported[name] = append(own.imported[name], o.Symbol.ID())
			}
		}
		all[a.File.Path] = own
	}
	return all, nil
}
