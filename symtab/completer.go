package symtab

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Lazy is the state of a symbol that a [Completer] fills in. It takes four bytes; embed it by value.
// The zero Lazy is pending.
type Lazy struct {
	// state is pending, done, or while the symbol is being filled, its place on the stack plus one.
	state atomic.Int32
}

const (
	pending = 0
	done    = -1
)

// Done reports whether the symbol is complete. If so, all that its completion wrote is visible to the caller.
func (l *Lazy) Done() bool { return l.state.Load() == done }

// Completer fills in symbols of type S on first use, each once, where filling one may need others: a class needs
// its superclass, an alias its target. The symbols in progress form a stack, and to need one of them is a cycle.
//
// One lock covers all the symbols of a Completer, since goroutines that entered a cycle at different symbols would
// deadlock on separate ones. A symbol that is complete is read without it.
type Completer[S any] struct {
	mu      sync.Mutex
	running Completion[S]
}

// Completion is the work in progress. It is valid only during the call of fill that receives it.
type Completion[S any] struct {
	state func(S) *Lazy
	fill  func(*Completion[S], S)
	stack []S
}

// NewCompleter returns a Completer that finds a symbol's Lazy with state, and completes the symbol with fill.
func NewCompleter[S any](state func(S) *Lazy, fill func(in *Completion[S], symbol S)) *Completer[S] {
	return &Completer[S]{running: Completion[S]{state: state, fill: fill}}
}

// Complete returns when symbol is complete. Inside fill, call [Completion.Need] instead.
// If fill panics, the symbols in progress are pending again.
func (c *Completer[S]) Complete(symbol S) {
	if c.running.state(symbol).Done() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.running.abandon()
	c.running.Need(symbol)
}

// Need completes symbol and returns nil. If symbol is itself in progress, Need returns the cycle instead: symbol
// first, then each symbol that the one before it needs, and last the one that is asking.
//
// Where a cycle starts depends on which symbol was asked for first. For a stable message, report it at the member
// that is declared first.
func (in *Completion[S]) Need(symbol S) (cycle []S) {
	lazy := in.state(symbol)
	switch state := lazy.state.Load(); state {
	case done:
		return nil
	case pending:
		in.stack = append(in.stack, symbol)
		lazy.state.Store(int32(len(in.stack)))
		in.fill(in, symbol)
		in.stack = in.stack[:len(in.stack)-1]
		lazy.state.Store(done)
		return nil
	default:
		return slices.Clone(in.stack[state-1:])
	}
}

// Cause returns the symbol that needed the one being filled. It reports false if the request came from outside.
func (in *Completion[S]) Cause() (cause S, ok bool) {
	if len(in.stack) < 2 {
		return cause, false
	}
	return in.stack[len(in.stack)-2], true
}

// Depth returns the number of symbols in progress. Each is a call of fill, so untrusted input may need a limit.
func (in *Completion[S]) Depth() int { return len(in.stack) }

// abandon resets the symbols that a panic left in progress.
func (in *Completion[S]) abandon() {
	for _, symbol := range in.stack {
		in.state(symbol).state.Store(pending)
	}
	in.stack = in.stack[:0]
}
