package ambit

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ambit/ambit/sema"
)

func withWorkers(n int) *Workspace {
	return &Workspace{options: Options{Options: sema.Options{Workers: n}}}
}

func numbered(n int) (files []string) {
	for i := range n {
		files = append(files, "file"+strconv.Itoa(i))
	}
	return files
}

func TestResultsKeepTheirOrderAndFewWait(t *testing.T) {
	for _, workers := range []int{1, 2, 32} {
		for _, files := range [][]string{nil, numbered(1), numbered(5000)} {
			var started atomic.Int64
			work := func(_ context.Context, path string) (string, error) { started.Add(1); return path, nil }
			var got []string
			for path := range Each(t.Context(), withWorkers(workers), files, work) {
				got = append(got, path)
				if waiting := int(started.Load()) - len(got); waiting > workers*lookahead {
					t.Fatalf("%d results wait with %d workers", waiting, workers)
				}
			}
			if !slices.Equal(got, files) {
				t.Errorf("%d workers reorder %d files", workers, len(files))
			}
		}
	}
}

func TestPanicLosesOneFile(t *testing.T) {
	got, err := gather(Each(t.Context(), withWorkers(2), numbered(3), func(_ context.Context, path string) ([]string, error) {
		if path == "file1" {
			panic("oops")
		}
		return []string{path}, nil
	}))
	internal, ok := errors.AsType[*InternalError](err)
	if !ok || internal.Error() != "file1: internal error: oops" || !strings.Contains(string(internal.Stack), "TestPanicLosesOneFile") {
		t.Errorf("got the error %v", err)
	}
	if !slices.Equal(got, []string{"file0", "file2"}) {
		t.Errorf("got %v", got)
	}
}

func TestStoppingEarlyEndsTheWorkers(t *testing.T) {
	var running atomic.Int64
	work := func(ctx context.Context, path string) (int, error) {
		running.Add(1)
		defer running.Add(-1)
		if path != "file0" {
			<-ctx.Done()
		}
		return 0, nil
	}
	for range Each(t.Context(), withWorkers(4), numbered(1000), work) {
		break
	}
	if n := running.Load(); n != 0 {
		t.Errorf("%d workers outlive the loop", n)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range Each(ctx, withWorkers(4), numbered(1000), work) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("a cancelled loop yields %v", errs)
	}
}
