package lint

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// uses sums up what a file's code and comments mention.
type uses struct {
	// read holds what is used other than by being assigned or, for a method or class, from inside itself.
	// Mentioned holds all that is named at all.
	read, mentioned map[types.Symbol]bool
	// simple holds the meanings of the names that an import could have brought in. That of an unknown one is nil.
	simple map[names.Name][]types.Symbol
	// unknown holds the names that could not be bound, and documented those that doc comments refer to.
	unknown, documented map[names.Name]bool
	// quoted holds the words in string literals, by which reflection and frameworks find members.
	quoted map[string]bool
}

// unused reports the imports, local variables and private members that nothing uses. Only this file can name them.
func (l *linter) unused() {
	if diag.HasErrors(l.SyntaxErrors()) {
		return // The use may be in what did not parse.
	}
	u := l.gatherUses()
	for _, imp := range l.File.Imports {
		if !l.mayBeNeeded(imp, u) {
			d := l.warnAt(Unused, imp.Span(), "unused.import", "this import is not used")
			d.Fixes = []diag.Fix{l.removal("Remove the import", imp.Span())}
		}
	}
	for _, class := range l.Classes {
		l.unusedMembers(class, u)
	}
	l.Inspect(l.File, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Block:
			l.unusedLocals(n.Stmts, u)
		case *syntax.Case:
			l.unusedLocals(n.Body, u)
		}
		return true
	})
}

func (l *linter) gatherUses() *uses {
	u := &uses{
		read: map[types.Symbol]bool{}, mentioned: map[types.Symbol]bool{}, simple: map[names.Name][]types.Symbol{},
		unknown: map[names.Name]bool{}, documented: map[names.Name]bool{}, quoted: map[string]bool{},
	}
	qualified, assigned := map[*syntax.Ident]bool{}, map[*syntax.Ident]bool{}
	l.Inspect(l.File, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Import:
			return false
		case *syntax.Select:
			qualified[&n.Name] = true
		case *syntax.MethodRef:
			qualified[&n.Name] = true
		case *syntax.Call:
			qualified[&n.Name] = n.X != nil
		case *syntax.ExprStmt:
			// The value of an assignment that is no statement is a use.
			if assign, ok := n.X.(*syntax.Assign); ok && assign.Op == syntax.NoOp {
				if name, ok := syntax.Unparen(assign.X).(*syntax.Ident); ok {
					assigned[name] = true
				}
			}
		case *syntax.New, *syntax.ConstructorCall, *syntax.EnumConstant:
			if u.note(l.SymbolOf(n), n, false); l.SymbolOf(n) == nil {
				u.unknown[names.Init] = true
			}
		case *syntax.Ident:
			l.noteName(u, n, qualified[n], assigned[n])
		case *syntax.Literal:
			if n.Kind == syntax.StringLit {
				for word := range strings.FieldsFuncSeq(l.ValueOf(n).String(), func(r rune) bool { return !syntax.IsIdentifierPart(r) }) {
					u.quoted[word] = true
				}
			}
		}
		u.noteDoc(l.File.Text(), syntax.DocSpan(n))
		return true
	})
	for _, call := range l.Implied {
		u.note(call.Method, nil, false)
	}
	return u
}

func (l *linter) noteName(u *uses, id *syntax.Ident, qualified, assigned bool) {
	s := l.SymbolOf(id)
	if s != nil && s.Base().File == l.File && s.Base().NameSpan == id.Span() {
		return
	}
	if !qualified && !slices.Contains(u.simple[id.Name], s) {
		u.simple[id.Name] = append(u.simple[id.Name], s)
	}
	if u.note(s, id, assigned); s == nil {
		u.unknown[id.Name] = true
	}
}

func (u *uses) note(s types.Symbol, at syntax.Node, assigned bool) {
	if s == nil {
		return
	}
	u.mentioned[s] = true
	_, isVar := s.(*types.Var)
	if decl := s.Base().Node; !assigned && (isVar || at == nil || decl == nil || !decl.Span().Encloses(at.Span())) {
		u.read[s] = true
	}
}

func (u *uses) noteDoc(src *source.File, doc source.Span) {
	if doc.End <= doc.Start {
		return
	}
	for _, ref := range syntax.DocRefs(src, doc) {
		if u.documented[ref.Member.Name] = true; len(ref.Type) > 0 {
			u.documented[ref.Type[0].Name] = true
		}
		for _, param := range ref.Params {
			u.documented[param.Names[0].Name] = true
		}
	}
}

// mayBeNeeded reports whether some name may get its meaning from an import.
func (l *linter) mayBeNeeded(imp *syntax.Import, u *uses) bool {
	if single, ok := imp.Name.(*syntax.Select); ok && !imp.OnDemand && !imp.Module {
		name := single.Name.Name
		return u.documented[name] || slices.ContainsFunc(u.simple[name], func(s types.Symbol) bool {
			if imp.Static {
				return s == nil || s.Base().Is(types.Static)
			}
			_, isClass := s.(*types.Class)
			return s == nil || isClass
		})
	}
	var offers func(name names.Name, s types.Symbol) bool
	switch from := l.Referent(imp.Name).(type) {
	case *types.Package:
		offers = func(name names.Name, s types.Symbol) bool {
			class := from.Class(name)
			return class != nil && (s == nil || s == types.Symbol(class)) || s == nil && from.MayLackClasses()
		}
	case *types.Class:
		offers = func(name names.Name, s types.Symbol) bool {
			return s == nil || lookup.OwnerOf(s) != nil && from.Inherits(lookup.OwnerOf(s))
		}
	default:
		return true
	}
	for name, meanings := range u.simple {
		if slices.ContainsFunc(meanings, func(s types.Symbol) bool { return offers(name, s) }) {
			return true
		}
	}
	for name := range u.documented {
		if name != 0 && u.simple[name] == nil && offers(name, nil) {
			return true
		}
	}
	return false
}

// marked reports whether a declaration has an annotation that may tell some tool to use it.
func (l *linter) marked(annotations []*syntax.Annotation) bool {
	return slices.ContainsFunc(annotations, func(a *syntax.Annotation) bool {
		class, ok := l.Referent(a.Type).(*types.Class)
		return !ok || class.Package.Path != "java.lang"
	})
}

func (l *linter) unusedMembers(class *types.Class, u *uses) {
	// A tool that is told of a class may use all that is in it, and so may native code.
	for around := class; around != nil; around = around.Outer {
		if l.marked(around.Decl().Annotations) || slices.ContainsFunc(around.Members().Methods, func(m *types.Method) bool { return m.Is(types.Native) }) {
			return
		}
	}
	for _, member := range class.Decl().Members {
		switch member := member.(type) {
		case *syntax.VarDecls:
			for _, decl := range member.Vars {
				if field, ok := l.SymbolOf(decl).(*types.Var); ok && l.isUnusedMember(field, decl.Annotations, u) && field.Name != versionName && field.Name != persistentName {
					l.unusedVariable("unused.field", "private field", field, member, u)
				}
			}
		case *syntax.MethodDecl:
			if m, ok := l.SymbolOf(member).(*types.Method); ok && l.isUnusedMember(m, member.Annotations, u) {
				l.unusedMethod(member, m, u)
			}
		case *syntax.ClassDecl:
			if inner, ok := l.SymbolOf(member).(*types.Class); ok && l.isUnusedMember(inner, member.Annotations, u) && !l.hasMarkedMember(member) {
				d := l.warn(Unused, member, "unused.class", "the private %s %s is never used", inner.KindName(), inner.Name)
				d.Fixes = []diag.Fix{l.removal("Remove "+inner.Name.String(), withDoc(member))}
			}
		}
	}
}

func (l *linter) hasMarkedMember(decl *syntax.ClassDecl) bool {
	return slices.ContainsFunc(decl.Members, func(member syntax.Member) bool {
		m, ok := member.(*syntax.MethodDecl)
		return ok && l.marked(m.Annotations)
	})
}

func (l *linter) isUnusedMember(s types.Symbol, annotations []*syntax.Annotation, u *uses) bool {
	e := s.Base()
	return e.Is(types.Private) && !e.Is(types.Duplicate) && !u.read[s] && !u.unknown[e.Name] && !u.quoted[e.Name.String()] && !l.marked(annotations)
}

func (l *linter) unusedMethod(decl *syntax.MethodDecl, m *types.Method, u *uses) {
	_, isHook := hooks[m.Name.String()]
	switch {
	case isHook || slices.ContainsFunc(decl.Params, func(p *syntax.VarDecl) bool { return l.marked(p.Annotations) }):
	case !m.IsConstructor():
		// JUnit's @MethodSource without a name means the method with the name of the test.
		if !slices.ContainsFunc(m.Owner.Named(m.Name), func(other *types.Method) bool { return other.Decl() != nil && l.marked(other.Decl().Annotations) }) {
			d := l.warn(Unused, decl, "unused.method", "the private method %s is never used", m)
			if !u.documented[m.Name] {
				d.Fixes = []diag.Fix{l.removal("Remove "+m.String(), withDoc(decl))}
			}
		}
	case len(m.Params) > 0 && !m.Is(types.Canonical):
		// One without parameters is there to keep a class from being instantiated. Removing the last would add one.
		l.warn(Unused, decl, "unused.constructor", "the private constructor %s is never used", m)
	}
}

func (l *linter) unusedLocals(list []syntax.Stmt, u *uses) {
	for _, s := range list {
		if decls, ok := s.(*syntax.VarDecls); ok {
			for _, decl := range decls.Vars {
				v, ok := l.SymbolOf(decl).(*types.Var)
				if ok && !u.read[v] && !u.unknown[v.Name] && !saysUnused(v.Name) && !l.marked(decl.Annotations) {
					l.unusedVariable("unused.local", "local variable", v, decls, u)
				}
			}
		}
	}
}

// saysUnused reports whether a name is one by which a result is dropped on purpose.
func saysUnused(name names.Name) bool {
	return name == names.Underscore || strings.HasPrefix(name.String(), "unused") || strings.HasPrefix(name.String(), "ignore")
}

// unusedVariable offers to remove a variable only if nothing else goes with it. Reflection can read a field that is only
// assigned, and an instance field is part of what is serialized.
func (l *linter) unusedVariable(code, what string, v *types.Var, decls *syntax.VarDecls, u *uses) {
	if u.mentioned[v] {
		if v.Kind != types.Field {
			l.warn(Unused, v.Node, code, "the %s %s is assigned, but never read", what, v.Name)
		}
		return
	}
	d, init := l.warn(Unused, v.Node, code, "the %s %s is never used", what, v.Name), decls.Vars[0].Init
	inert := init == nil || syntax.IsNull(init) || l.IsConstant(init).Yes()
	if len(decls.Vars) == 1 && inert && (v.Kind != types.Field || v.Is(types.Static) && !u.documented[v.Name]) {
		d.Fixes = []diag.Fix{l.removal("Remove "+v.Name.String(), withDoc(decls))}
	}
}

func withDoc(decl syntax.Node) source.Span {
	span := decl.Span()
	if doc := syntax.DocSpan(decl); doc.End > doc.Start {
		span.Start = min(span.Start, doc.Start)
	}
	return span
}

// removal deletes a span, and its lines if nothing else is on them.
func (l *linter) removal(title string, span source.Span) diag.Fix {
	text := l.File.Text().Text
	before, after := strings.TrimRight(text[:span.Start], " \t"), strings.TrimLeft(text[span.End:], " \t")
	rest := strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
	if (before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")) && len(rest) < len(after) {
		span = source.Span{Start: source.Pos(len(before)), End: source.Pos(len(text) - len(rest))}
	}
	return diag.Fix{Title: title, Edits: []diag.Edit{{Span: span}}}
}
