// Package types holds Java's symbols and types, and the relations among them (JLS 4 and 5).
//
// A Universe is all that one compilation can see. Its packages and classes are filled lazily, from source or
// from class files, and may be read by any number of goroutines.
//
// What cannot be resolved has an *Unknown type. A relation that hangs on one has the Answer Maybe.
//
// To follow the JLS:
//
//	4.1-4.4, 4.9    the kinds of type                      type.go
//	4.5.2, 4.8      a member's type in a subclass          subst.go, ancestors.go
//	4.5.1, 4.10     containment and subtyping              subtype.go
//	4.6, 4.7        erasure, and reifiable types           type.go
//	4.10.4          lub, and the glb of 5.1.10             bounds.go
//	4.10.5, 5.1.10  projection, and capture                capture.go
//	5.1.9, 5.2, 5.3 assignment and invocation              convert.go
//	5.1.6, 5.5      casts                                  cast.go, distinct.go, implied.go
//	8.4.2-8.4.8     signatures and overriding              override.go
//	9.8, 9.9        functional interfaces                  function.go
//	18.1, 18.2      inference variables in all the above   infervar.go
//
// There are three kinds of sameness. A pointer comparison suits only primitives, type variables and classes without
// type arguments. Identical compares how types are written. Same is the relation of the JLS: it may be Maybe, and it
// bounds the inference variables that it meets.
//
// The JLS captures a type before it asks for its supertypes. Subtype does that once, at the top. AsSuper never does, so
// it may put a wildcard where a type is expected, as in the Supplier<?[]> of a Rows<?>. Capture first where that matters.
package types
