package trace

import (
	"slices"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

// Without a trace, each class is completed when something first needs it. With one, the file's own classes go through
// the queues by which courses teach a Java compiler's two phases. The completers and the results are the same.
const (
	uncompleted   = "uncompleted"
	halfCompleted = "half-completed"
	todo          = "todo"
)

// moved is the step in which a class is put on a queue or taken from it.
type moved struct {
	kind         sema.EventKind
	class        *types.Class
	queue, cause string
}

// EnterAndComplete runs the phases that come before attribution. Enter must enter the classes of the file.
func (r *Recorder) EnterAndComplete(enter func()) {
	r.idle, r.entering = "to enter the file", true
	enter()
	r.entering = false

	// All headers come first, since members need those of the classes that they mention.
	for c := range r.drain(uncompleted, "header") {
		c.Header()
		r.enqueue(c, halfCompleted, "its header is known")
	}
	for c := range r.drain(halfCompleted, "members") {
		if c.Members(); c.Outer == nil {
			r.enqueue(c, todo, "it is a top-level class")
		}
	}
	r.idle = "to begin attribution"
}

func (r *Recorder) enqueue(c *types.Class, queue, cause string) {
	r.queues[queue] = append(r.queues[queue], c)
	r.steps = append(r.steps, moved{sema.Enqueue, c, queue, cause})
}

// drain yields the classes of a queue, each to be taken to a stage.
func (r *Recorder) drain(queue, stage string) func(yield func(*types.Class) bool) {
	return func(yield func(*types.Class) bool) {
		r.idle = "taken from the " + queue + " queue"
		for _, c := range r.queues[queue] {
			cause := "to complete its " + stage
			if r.done[task{class: c, stage: stage}] {
				cause = "already done, on demand"
			}
			if r.steps = append(r.steps, moved{sema.Dequeue, c, queue, cause}); !yield(c) {
				return
			}
		}
	}
}

// takeTodo notes that attribution has come to a class, if that is on the todo queue.
func (r *Recorder) takeTodo(decl *syntax.ClassDecl) {
	waiting := r.queues[todo]
	if i := slices.IndexFunc(waiting, func(c *types.Class) bool { return c.Decl() == decl }); i >= 0 {
		r.steps = append(r.steps, moved{sema.Dequeue, waiting[i], todo, "to attribute it"})
		r.queues[todo] = slices.Delete(waiting, i, i+1)
	}
}

func (p *replay) move(s moved) {
	p.moveTo(p.root)
	class := present.Symbol(s.class)
	p.emit(sema.Event{Kind: s.kind, At: s.class.NameSpan, Name: class.Name(), Symbol: class, Queue: s.queue, Cause: s.cause})
}

// selves returns "this" and "super" as variables of a class, with the types that its header gives them (JLS 15.8.3, 15.11.2).
func selves(c *types.Class) []sema.Symbol {
	class := present.Symbol(c)
	variable := func(name string, t types.Type) sema.Symbol {
		return &langkit.Symbol[langkit.Basic]{
			Ident: name, Is: sema.Variable, Flags: sema.Implicit | sema.ReadOnly, In: class, Where: class.Declaration(), Of: langkit.Basic(t.String()),
		}
	}
	if super := c.Header().Super; super != nil && !c.Is(types.Interface) {
		return []sema.Symbol{variable("this", c.Type()), variable("super", super)}
	}
	return []sema.Symbol{variable("this", c.Type())}
}
