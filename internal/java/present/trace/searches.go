package trace

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// A search is one run of lookup, which no name has been bound by yet.
type search struct {
	space lookup.Namespace
	steps []lookup.Step
}

// completing reports whether a class is being completed. The searches for that bind no name.
func (r *Recorder) completing() bool {
	return len(r.working) > 0 && r.working[len(r.working)-1].node == nil
}

// Searching implements lookup.Watcher.
func (r *Recorder) Searching(name names.Name, space lookup.Namespace) {
	if !r.completing() {
		r.search = &search{space: space}
		r.searches[name] = append(r.searches[name], r.search)
	}
}

// Searched implements lookup.Watcher.
func (r *Recorder) Searched(step lookup.Step) {
	if !r.completing() {
		r.search.steps = append(r.search.steps, step)
	}
}

// stepsTo returns those of the last search for a name that could have found s, which is nil if nothing was found.
func (r *Recorder) stepsTo(name names.Name, s types.Symbol) []lookup.Step {
	pending := r.searches[name]
	for i := len(pending) - 1; i >= 0; i-- {
		if s == nil || pending[i].space == lookup.NamespaceOf(s) {
			r.searches[name] = pending[:i]
			return pending[i].steps
		}
	}
	return nil
}
