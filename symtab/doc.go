// Package symtab provides the symbol tables of a compiler's front end. Each is generic over its keys K, usually
// strings or interned names, and over the values V that a binding holds.
//
//   - [Scope] is a tree of scopes that outlive the walk that built them. Choose it when several passes need the
//     same scopes, or when a name can reach into one, as "point.x" does.
//   - [Undo] is one hash table with an undo stack. A lookup costs the same at any depth, and a closed scope is
//     gone. Choose it for the local names of a single pass.
//   - [Tree] and [Hash] are persistent: adding a binding gives a new table and leaves the old one as it was.
//     Choose them to keep, share or return to an environment. [NewPlainTree] is the unbalanced tree of lectures.
//   - [Once] and [Completer] fill a symbol in when it is first needed. A Completer also detects cycles.
//
// An [Observer] can watch any of the tables work. Without one, no event is ever built.
//
// Tree, Hash, Once and Completer are safe for concurrent use. A Scope may be read by many goroutines while none
// changes it. An Undo belongs to one goroutine.
package symtab
