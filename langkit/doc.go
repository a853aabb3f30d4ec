// Package langkit makes a front end for ambit out of a lexer, a parser and a checker. Decaf, Tiger and Cymbol are
// built on it, and docs/language.md builds another step by step. Each file of such a language is a whole program.
//
// Fill in a [Definition], and [New] gives the [sema.Language] that packages ambit and cli take. For each stage:
//
//   - Errors go to a [Log], which also bounds nesting, so that no input can overflow the stack.
//   - A lexer can read with a [Cursor], and recognise fixed spellings with a [Vocabulary].
//   - A parser can use [Recovery] to report each mistake once, and [Draw] to show its tree.
//   - A checker is a [Check]. It makes a [Symbol] for each declaration, keeps them in [Scopes], and tells its [Unit]
//     what each name means. References, renaming, completion, the trace and the explorer all follow from that.
//   - A language that also runs writes its code with package ir.
//
// A language with more to offer, such as a choice of parsers, implements [sema.Language] itself and calls [Open].
package langkit
