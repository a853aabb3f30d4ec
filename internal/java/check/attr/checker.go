// Package attr attributes Java code: it binds each name, and gives each expression its type (JLS 6, 14, 15, 18).
//
// It walks a file once. Where a type depends on its context, the expression is first made into an operand, which
// overload resolution can try cheaply, and is then committed in an inference session.
package attr

import (
	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/infer"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Options narrow what is attributed.
type Options struct {
	// Parts, if set, picks the imports, members and deferred bodies to attribute. Other bodies are not even parsed.
	Parts func(syntax.Node) bool
}

func (o Options) skips(n syntax.Node) bool {
	return o.Parts != nil && !o.Parts(n)
}

// Checker attributes the files of one compilation, one at a time. It keeps caches between them.
type Checker struct {
	table          *enter.Table
	universe       *types.Universe
	object, string types.Type
	solver         infer.Solver
	resolver       lookup.Resolver

	u       *info.Info
	options Options
	place
	// flatNames counts the local classes that share a prefix and a name.
	flatNames map[flatKey]int

	// operands is a stack of the arguments of the calls in progress.
	operands []operand
	// contenders is room for the candidates that apply. A trial never starts another search.
	contenders []invocation
	// sessions is a stack too, of which the first open are in use.
	sessions []*session
	open     int

	// explaining has trials give their mismatches in words.
	explaining bool
}

// A place is where in the code attribution is.
type place struct {
	env *lookup.Env
	// lambda is the innermost one of the present member, or nil.
	lambda *lambda
	// jumps lists the statements that can be jumped out of, innermost first.
	jumps *jumpTarget
}

// NewChecker returns a checker for the files of a table.
func NewChecker(table *enter.Table) *Checker {
	u := table.Universe
	c := &Checker{
		table: table, universe: u, object: u.Object(), string: u.Type(types.StringClass),
		solver: infer.Solver{Universe: u}, flatNames: map[flatKey]int{},
	}
	c.resolver.Annotations, c.resolver.Methods, c.resolver.TypeNames = c.annotations, lookup.MethodCache{}, lookup.NewTypeCache(9)
	return c
}

// Check attributes the file of u.
func (c *Checker) Check(u *info.Info, options Options) {
	file := c.table.File(u.File)
	c.u, c.resolver.Info, c.options, c.place = u, u, options, place{env: file.Env}
	u.Lombok = file.Env.File.Lombok
	if watcher, ok := u.Watcher.(lookup.Watcher); ok {
		file.Env.File.Watcher = watcher
		defer func() { file.Env.File.Watcher = nil }()
	}
	c.header()
	for _, class := range file.Classes {
		c.class(class)
	}
	c.resolver.Warn(options.Parts == nil)
	c.solver.Reset()
	clear(c.flatNames)
	clear(c.operands[:cap(c.operands)])
	c.u, c.resolver.Info, c.place, c.sessions, c.contenders = nil, nil, place{}, nil, nil
}
