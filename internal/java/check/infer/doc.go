// Package infer holds sets of bounds on inference variables, and solves them (JLS 18).
//
// Take "List<Number> l = List.of(1)", for "<E> List<E> of(E e)". E gets a variable α. The argument gives it the lower
// bound Integer, the target makes it equal to Number, and since Integer <: Number the call is valid.
//
// The JLS describes that in three steps, which are in three places here:
//
//	18.1.3    the first bounds        Solver.Fresh
//	18.2.1    reducing an expression  package attr: lambdas, references, nested calls and conditionals
//	18.2.2-4  reducing types          package types: Loose, Subtype and Same, which accept variables
//	18.2.5    checked exceptions      package attr, with Solver.Throws
//	18.3      incorporation           AddLower, AddUpper and AddEqual, in solver.go
//	18.4      resolution              resolve.go
//	18.5.1    applicability           Solver.Feasible
//	18.5.2.1  the result and target   result.go, and capture.go for a result with wildcards
//	18.5.3    a lambda's ground type  Solver.Parameterization
//
// There are no constraint formulas as values. Asking types.Subtype(List<α>, Collection<Number>) is the reduction: where
// the comparison meets α, it calls the solver. That incorporates the bound at once, by comparing it with the others of
// α, which may call the solver again. A false result is the bound "false" of the JLS.
//
// Nor is there a list of equality bounds. A variable that is found equal to a type becomes an alias of it, as in
// union-find, and types.Follow looks through it. So "α = List<β>" needs no substitution when β is solved.
//
// Each change goes on a trail, so that overload resolution can try a candidate and then take it back with Undo.
//
// Where javac's verdicts differ from the JLS, this follows them and says so. docs/agreement.md lists those places.
package infer
