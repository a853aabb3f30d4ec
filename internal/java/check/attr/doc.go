// Package attr attributes Java code: it binds each name, and gives each expression its type (JLS 6, 14, 15, 18). It
// walks a file once, and writes what it decides into an info.Info. It reports only the errors that deciding brings to
// light; those that need no decision are for package rules.
//
// # The jobs
//
// Java's constructs nest in each other freely, so the five jobs call each other. Each is a type with the state that it
// alone needs, and all share the place that the walk has come to.
//
//	declarations   imports, classes, members, annotations, local variables      JLS 7 to 9, 14.4
//	statements     blocks, jumps, switches, patterns and their scopes           JLS 6.3, 14
//	expressions    names, operators, calls and creations, up to their target    JLS 6.5, 15
//	overloads      which of some methods a call means                           JLS 15.12.2
//	inference      whether an expression fits a target, and its type then       JLS 15.13, 15.27, 18
//
// # Words
//
// An operand is an expression that has been attributed as far as it can be without a target type. Most then have a type.
// A generic call, a lambda, a method reference or a conditional may still wait for its target (JLS 15.2).
//
// To reduce an operand is to make it compatible with a target, which puts bounds on inference variables (JLS 18.2). It
// gives a mismatch if that cannot be done.
//
// A trial is a reduction that records nothing and is undone. It has a nil session.
//
// To commit is to reduce for good, in a session. That holds the variables of one call and of the calls nested in it,
// and the lambdas that are stuck until their parameter types are known. Finishing it solves the variables, and records
// the types (JLS 18.5.2).
//
// # One call
//
// For "List<String> l = Stream.of(a).map(x -> x.name()).collect(toList())":
//
//  1. expressions.call attributes the receiver. That has no target, so its own sessions are finished by then.
//  2. It makes an operand of "toList()", whose method is chosen but whose type arguments are open.
//  3. overloads.choose tries each "collect" against that operand, phase by phase, and keeps the most specific.
//  4. The result mentions a type parameter, so the call is itself an operand, and waits.
//  5. The declaration commits it to List<String>. One session infers "collect" and "toList" together.
//
// So each expression is attributed once, however many candidates there are, and nested calls take polynomial time.
//
// # What is not known
//
// A name that cannot be bound has an unknown type, about which every relation answers Maybe. An error needs a No.
// A choice among overloads needs a Yes, or else the call is left unbound: see doubt.go and maybe.go.
package attr
