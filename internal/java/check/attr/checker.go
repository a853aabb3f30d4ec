package attr

import (
	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/infer"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/reuse"
)

// Checker attributes files, one at a time. It keeps caches between those of one compilation.
type Checker struct{ shared }

// shared is what all the jobs have.
type shared struct {
	table          *enter.Table
	universe       *types.Universe
	object, string types.Type
	solver         infer.Solver
	resolver       lookup.Resolver

	in      *info.Info
	options Options
	place
	// declaring is the local variable whose initializer this is, up to any lambda, class or switch in that.
	declaring *types.Var

	decls     declarations
	stmts     statements
	exprs     expressions
	overloads overloads
	inference inference
}

// The jobs. See the package's comment.
type (
	declarations struct {
		*shared
		// flatNames counts the local classes that share a prefix and a name.
		flatNames map[flatKey]int
	}
	statements  struct{ *shared }
	expressions struct {
		*shared
		// operands is a stack of the arguments of the calls in progress.
		operands []operand
	}
	overloads struct {
		*shared
		// contenders is room for the candidates that apply. A trial never starts another search.
		contenders []invocation
		// crowds has the long lists of candidates that the latest files have met.
		crowds map[crowd]*crowdIndex
	}
	inference struct {
		*shared
		// sessions is a stack, of which the first open are in use.
		sessions []*session
		open     int
		// waiting holds the file's calls whose types depend on a target, and waitingArgs the latest of their arguments.
		waiting     reuse.Slab[invocation]
		waitingArgs []operand
		// explaining has trials give their mismatches in words.
		explaining bool
	}
)

// A place is where in the code attribution is.
type place struct {
	env *lookup.Env
	// lambda is the innermost one of the present member, or nil.
	lambda *lambda
	// jumps lists the statements that can be jumped out of, innermost first.
	jumps *jumpTarget
	// thin tells that the statements which the options do not pick may be left out.
	thin bool
}

// NewChecker returns a checker.
func NewChecker() *Checker {
	c := new(Checker)
	c.resolver.Methods, c.resolver.TypeNames = lookup.NewMethodCache(10), lookup.NewTypeCache(8)
	all := &c.shared
	c.solver.NewVar = func() *types.InferVar { return c.in.NewInferVar() }
	c.decls = declarations{shared: all, flatNames: map[flatKey]int{}}
	c.stmts.shared, c.exprs.shared, c.overloads.shared, c.inference.shared = all, all, all, all
	c.resolver.Annotations = c.decls.annotations
	return c
}

// turnTo forgets the classes of any other table, so as not to keep them alive.
func (c *Checker) turnTo(table *enter.Table) {
	if u := table.Universe; table != c.table {
		c.table, c.universe, c.solver.Universe, c.object, c.string = table, u, u, u.Object(), u.Type(types.StringClass)
		c.resolver.Forget()
		c.overloads.crowds = nil
		c.exprs.operands, c.overloads.contenders, c.inference.sessions, c.inference.waitingArgs = nil, nil, nil, nil
	}
}

// Check attributes the file of an Info.
func (c *Checker) Check(table *enter.Table, in *info.Info, options Options) {
	c.turnTo(table)
	file := table.File(in.File)
	c.in, c.resolver.Info, c.options, c.place = in, in, options, place{env: file.Env}
	in.Lombok = file.Env.File.Lombok
	if watcher, ok := in.Watcher.(lookup.Watcher); ok {
		file.Env.File.Watcher = watcher
		defer func() { file.Env.File.Watcher = nil }()
	}
	if options.Parts == nil {
		in.ParseBodies()
	}
	c.decls.header()
	for _, class := range file.Classes {
		c.decls.class(class)
	}
	c.resolver.Warn(options.Parts == nil)
	c.solver.Reset()
	clear(c.decls.flatNames)
	c.inference.waiting.Reset()
	c.inference.waitingArgs = c.inference.waitingArgs[:0]
	c.in, c.resolver.Info, c.place = nil, nil, place{}
}
