package ambit

import (
	"context"
	"errors"
	"iter"
	"sync"
)

// lookahead is how many files each worker may finish ahead of the consumer. It bounds the results that wait in
// memory, yet lets the other workers go on while one is in a very large file.
const lookahead = 128

// longestRun is how many files in a row a worker takes. Neighbours use the same classes, which are then in its cache.
const longestRun = lookahead / 4

// Each runs work on the files in parallel, and yields the results in the files' order. A panic in work becomes
// that file's [InternalError].
// When ctx is cancelled it yields that error and stops. No goroutine outlives the loop.
func Each[T any](ctx context.Context, w *Workspace, files []string, work func(context.Context, string) (T, error)) iter.Seq2[T, error] {
	type result struct {
		value T
		err   error
	}
	return func(yield func(T, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		run := func(path string) (r result) {
			defer confine(path, &r.err)
			if r.err = ctx.Err(); r.err == nil {
				r.value, r.err = work(ctx, path)
			}
			return r
		}

		// File i is handed out only once file i-window has been consumed, so its slot is free.
		workers := min(w.options.Workers, len(files))
		window := min(workers*lookahead, len(files))
		jobs, slots := make(chan [2]int, window), make([]chan result, window)
		for i := range slots {
			slots[i] = make(chan result, 1)
		}
		next := 0
		handOut := func(limit int) {
			for next < len(files) {
				// Runs get shorter towards the end, so that the workers finish together.
				end := next + min(1+(len(files)-next)/(8*workers), longestRun)
				if end > limit {
					return
				}
				jobs <- [2]int{next, end}
				next = end
			}
		}
		handOut(window)
		var running sync.WaitGroup
		for range workers {
			running.Go(func() {
				for job := range jobs {
					for i := job[0]; i < job[1]; i++ {
						slots[i%window] <- run(files[i])
					}
				}
			})
		}
		defer func() {
			cancel()
			close(jobs)
			running.Wait()
		}()

		for i := range files {
			r := <-slots[i%window]
			if err := ctx.Err(); err != nil {
				yield(*new(T), err)
				return
			}
			handOut(i + 1 + window)
			if !yield(r.value, r.err) {
				return
			}
			if w.options.Progress != nil {
				w.options.Progress(i+1, len(files))
			}
		}
	}
}

// gather joins the lists, and the errors, of all files.
func gather[T any](results iter.Seq2[[]T, error]) ([]T, error) {
	var all []T
	var failures []error
	for list, err := range results {
		all = append(all, list...)
		if err != nil {
			failures = append(failures, err)
		}
	}
	return all, errors.Join(failures...)
}
