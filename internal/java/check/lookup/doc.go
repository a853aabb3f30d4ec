// Package lookup finds what a name means at a place in a Java program (JLS 6), and resolves types as they are written.
//
// # What is in scope
//
// An Env is the only model of that. It is an immutable list that runs from the innermost declaration out to the file.
// Declaring a name makes a longer list, so a lambda or a local class keeps its surroundings just by keeping a pointer.
// In the method of
//
//	class A<T> { void m(int p) { int x; /* here */ } }
//
// the list is: x, p, the start of m, the body of A, the file. A block needs no link: leaving it drops back to a shorter
// list. The members of a class are not copied in either. Its Body link sends the search to the class and its supertypes,
// and the Top link sends it to the imports and the package.
//
// # How a name is found
//
// Variables, types and methods have separate names (JLS 6.5), so there are three searches. Each goes outwards and stops
// at the first scope that has the name, which is how an inner declaration shadows an outer one (JLS 6.4.1).
//
//	            simple name              qualified name
//	variable    Env.FindVar              Env.FieldIn          findvar.go
//	type        Resolver.SimpleType      Resolver.MemberType  findtype.go, imports.go
//	method      Resolver.SimpleMethods   Resolver.MethodsIn   findmethod.go
//
// All go up through supertypes by the one walk in inherited.go. A search for methods gives all the overloads; choosing
// among them needs the types of the arguments, and is the job of package attr. Env.InScope lists names by running the
// same searches, and a Watcher is told of each scope that they try.
//
// A search reports nothing. Its outcome is a Found, which Resolver.Record turns into a binding and an error.
//
// # Where classes are missing
//
// A missing supertype could declare any member, and so shadow whatever lies further out. A variable or a method from
// there is then Unknown. A class from there is Assumed, since nothing in such a class would have a type otherwise.
// conventions.go has what is taken for granted, and suspects.go warns of the unknown names that look like mistakes.
package lookup
