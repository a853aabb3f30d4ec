package reach

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// class walks a class of any kind. What the initializers of an anonymous one throw stays pending, since its creation
// throws that (JLS 15.9.5.1).
func (w *walker) class(decl *syntax.ClassDecl) {
	class, _ := w.SymbolOf(decl).(*types.Class)
	if class == nil {
		w.throwsUnknown()
		return
	}
	around := w.enterBody()
	w.initializers(decl, true)
	w.requireDeclared(around.pending, nil, "a class's initialization cannot throw it")
	switch w.initializers(decl, false); {
	case class.Is(types.Anonymous):
		around.pending = len(w.pending)
	case len(w.pending) > around.pending && !decl.Damaged:
		w.requireDeclared(around.pending, w.thrownByAllConstructors(decl), "not every constructor declares it with 'throws'")
	}
	if w.pending = w.pending[:around.pending]; w.mode == reporting {
		w.members(decl, class)
	}
	w.leaveBody(around)
}

func (w *walker) members(decl *syntax.ClassDecl, class *types.Class) {
	for _, member := range decl.Members {
		switch member := member.(type) {
		case *syntax.MethodDecl:
			if m, ok := w.SymbolOf(member).(*types.Method); ok && member.Body != nil {
				w.method(member, m)
			}
		case *syntax.ClassDecl:
			w.class(member)
		}
	}
	if mark := len(w.pending); !decl.Damaged && !class.Is(types.Partial) {
		w.throwsDeclared(decl) // the default constructor's super()
		w.requireDeclared(mark, nil, "")
	}
}

// initializers walks the static or the instance initializers and field initializers.
func (w *walker) initializers(decl *syntax.ClassDecl, static bool) {
	for _, member := range decl.Members {
		w.body = body{reached: types.Yes, statement: member}
		switch member := member.(type) {
		case *syntax.EnumConstant:
			if static {
				w.invocation(member, member.Args, member.Body)
			}
		case *syntax.VarDecls:
			for _, field := range member.Vars {
				if v, ok := w.SymbolOf(field).(*types.Var); ok && v.Is(types.Static) == static {
					w.expr(field.Init)
				}
			}
		case *syntax.Initializer:
			if member.Static == static {
				w.initializer(member)
			}
		}
	}
}

// initializer follows JLS 8.6 and 8.7.
func (w *walker) initializer(decl *syntax.Initializer) {
	block := w.Body(decl.Body)
	if w.code(block); w.surely(types.No) && !w.troubled(block.Span()) {
		start := decl.Span()
		start.End = block.Start + 1
		w.errorAt(start, "initializer.must.be.able.to.complete.normally", "an initializer must be able to get to its end")
	}
}

// thrownByAllConstructors returns what the instance initializers may throw (JLS 11.2.3).
func (w *walker) thrownByAllConstructors(decl *syntax.ClassDecl) (allowed []types.Type) {
	first := true
	for _, member := range decl.Members {
		m, _ := w.SymbolOf(member).(*types.Method)
		if m == nil || m.Name != names.Init || m.Decl() == nil || m.Decl().Body == nil {
			continue
		}
		if call, _ := syntax.ExplicitCall(w.Body(m.Decl().Body)); call != nil && !call.Super {
			continue
		}
		if first {
			allowed, first = m.Throws, false
		} else {
			allowed = types.CommonThrows(allowed, m.Throws)
		}
	}
	return allowed
}

// method follows JLS 8.4.7, for a constructor too.
func (w *walker) method(decl *syntax.MethodDecl, m *types.Method) {
	around, block, why := w.enterBody(), w.Body(decl.Body), "the method does not declare it with 'throws'"
	if w.quiet = w.Lacks(decl, info.Nests|info.Throws); decl.Result == nil {
		why = "the constructor does not declare it with 'throws'"
		w.throwsDeclared(decl) // an implicit super()
	}
	if w.code(block); w.surely(types.Yes) && decl.Result != nil && m.Result != types.Void && !w.mayHaveMeantReturn(decl, block) {
		w.errorAt(syntax.LastCharacter(block), "missing.ret.stmt", "'%s' must return %s, but can get here without a 'return'", m.Name, m.Result)
	}
	w.requireDeclared(around.pending, w.mayThrow(decl, m), why)
	w.leaveBody(around)
}

// mayHaveMeantReturn reports whether an error that has been reported could explain a missing return: a result type
// that was meant to be "void", or "retrun x;".
func (w *walker) mayHaveMeantReturn(decl *syntax.MethodDecl, block *syntax.Block) bool {
	if types.IsUnknown(w.TypeOf(decl.Result)) {
		return true
	}
	if len(block.Stmts) == 0 {
		return false
	}
	last, ok := block.Stmts[len(block.Stmts)-1].(*syntax.VarDecls)
	return ok && last.Vars[0].Init == nil && w.troubled(last.Span())
}

// mayThrow returns what the body of a method can throw: what it declares, and what Lombok's @SneakyThrows allows.
func (w *walker) mayThrow(decl *syntax.MethodDecl, m *types.Method) []types.Type {
	if !w.Lombok {
		return m.Throws
	}
	allowed := slices.Clip(m.Throws)
	listed, all := lombok.SneakyThrows(w.File, decl)
	if all {
		return append(allowed, w.Universe.Type(types.ThrowableClass))
	}
	for _, written := range listed {
		allowed = append(allowed, w.TypeOf(written))
	}
	return allowed
}
