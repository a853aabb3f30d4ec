package assume

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// visit walks a node, which may be nil, and reports whether its type is assumed.
func (r *reach) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case nil, *syntax.Literal:
	case *syntax.Ident:
		return r.name(n, r.class, false)
	case *syntax.Select:
		return r.member(n.X, &n.Name)
	case *syntax.Call:
		return r.call(n)
	case *syntax.MethodRef:
		r.all(n.TypeArgs)
		r.choice(n.Name.Span(), r.SymbolOf(&n.Name), r.part.rests)
		return r.member(n.X, &n.Name)
	case *syntax.New:
		return r.creation(n)
	case *syntax.ConstructorCall:
		r.choice(n.Keyword, r.SymbolOf(n), r.children(n))
		r.mark(n.Keyword, n.Super && r.inheritsAssumed(r.class) && r.SymbolOf(n) != nil)
	case *syntax.Super:
		return r.touch(r.children(n) || r.inheritsAssumed(r.class))
	case *syntax.Cast:
		assumed := r.visit(n.Type)
		r.visit(n.X)
		return assumed
	case *syntax.Binary:
		return r.children(n) && types.IsPrimitive(r.TypeOf(n))
	case *syntax.Annotation:
		r.annotation(n)
	case *syntax.VarDecl:
		r.variable(n)
	case *syntax.Block:
		return r.block(n)
	case *syntax.ClassDecl:
		r.classDecl(n)
	case *syntax.MethodDecl:
		r.methodDecl(n)
	case *syntax.Switch:
		return r.switchBlock(n)
	case *syntax.ForEach:
		r.open(n)
		r.visit(n.X)
		r.visit(n.Var)
		r.visit(n.Body)
		r.close()
	case syntax.Stmt, *syntax.Catch, *syntax.Initializer, *syntax.EnumConstant:
		return r.statement(n)
	default:
		return r.children(n)
	}
	return false
}

func (r *reach) children(parent syntax.Node) (assumed bool) {
	syntax.Children(parent, func(n syntax.Node) { assumed = r.visit(n) || assumed })
	return assumed
}

// all visits lambdas and method references last, since their types come from the rest.
func (r *reach) all(list []syntax.Expr) (assumed bool) {
	for _, functions := range []bool{false, true} {
		for _, e := range list {
			if isFunction(e) == functions {
				assumed = r.visit(e) || assumed
			}
		}
	}
	return assumed
}

func isFunction(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Lambda, *syntax.MethodRef:
		return true
	}
	return false
}

func (r *reach) open(n syntax.Node) {
	r.part = &part{node: n, outer: r.part}
	r.parts = append(r.parts, r.part)
}

func (r *reach) close() {
	r.part.outer.holds = r.part.outer.holds || r.part.holds
	r.part = r.part.outer
}

// touch notes whether the present part uses something that is assumed, and returns that.
func (r *reach) touch(assumed bool) bool {
	if assumed {
		r.part.rests, r.part.holds = true, true
	}
	return assumed
}

func (r *reach) mark(name source.Span, assumed bool) {
	if r.touch(assumed) && !r.names[name.Start] {
		r.names[name.Start] = true
		r.Assume(name)
	}
}

// statement reports whether it hands on a value whose type is assumed.
func (r *reach) statement(n syntax.Node) bool {
	r.open(n)
	defer r.close()
	switch n.(type) {
	case *syntax.Return:
		r.touch(r.method != nil && r.givesAssumed(r.method))
	case *syntax.ExprStmt, *syntax.VarDecls, *syntax.Throw:
		r.children(n)
		return false
	}
	return r.children(n)
}

func (r *reach) block(b *syntax.Block) bool {
	if b.Deferred {
		if b = r.ParsedBody(b); b == nil {
			return false
		}
	}
	gives := r.children(b)
	// The statement around a lambda or a switch expression rests on what that gives.
	switch r.part.node.(type) {
	case *syntax.ExprStmt, *syntax.VarDecls, *syntax.Return:
		r.touch(gives)
	}
	return gives
}

func (r *reach) switchBlock(s *syntax.Switch) (gives bool) {
	if !s.IsExpr {
		r.open(s)
		defer r.close()
	}
	selector := r.visit(s.Selector)
	for _, c := range s.Cases {
		for _, label := range c.Labels {
			if id, ok := label.(*syntax.Ident); ok && selector {
				r.name(id, nil, true)
			}
		}
		gives = r.children(c) || gives
	}
	return r.touch(gives && s.IsExpr) || gives
}

func (r *reach) classDecl(decl *syntax.ClassDecl) {
	class, ok := r.SymbolOf(decl).(*types.Class)
	if !ok {
		return
	}
	outerClass, outerMethod := r.class, r.method
	r.class, r.method = class, nil
	r.open(decl)
	r.children(decl)
	// Whether it implements all that it must hangs on the signatures of all its methods.
	r.touch(r.inheritsAssumed(class) || slices.ContainsFunc(class.Ancestors(), func(c *types.Class) bool {
		return c.File != nil && slices.ContainsFunc(c.Members().Methods, hasAssumedType)
	}))
	r.close()
	r.class, r.method = outerClass, outerMethod
}

func hasAssumedType(m *types.Method) bool { return m.Is(types.AssumedType) }

func (r *reach) methodDecl(decl *syntax.MethodDecl) {
	m, ok := r.SymbolOf(decl).(*types.Method)
	if !ok {
		return
	}
	r.method = m
	r.open(decl)
	r.children(decl)
	r.touch(r.inheritsAssumed(r.class) || slices.ContainsFunc(r.class.Ancestors()[1:], func(c *types.Class) bool {
		return c.File != nil && slices.ContainsFunc(c.Named(m.Name), hasAssumedType)
	}))
	r.close()
	r.method = nil
}

func (r *reach) variable(decl *syntax.VarDecl) {
	for _, a := range decl.Annotations {
		r.annotation(a)
	}
	v := r.SymbolOf(decl)
	_, inferred := decl.Type.(*syntax.VarType)
	assumed := r.visit(decl.Type)
	if decl.Init == nil && (inferred || decl.Type == nil) {
		// It takes its type from around it: a lambda's parameter, or the variable of a loop or a pattern.
		assumed = r.part.rests
	}
	if given := r.visit(decl.Init); v != nil && (assumed || inferred && given) {
		r.locals[v] = true
	}
}

// annotation is a part of its own, so that "@Override" leaves the method that it stands on certain.
func (r *reach) annotation(a *syntax.Annotation) {
	r.part = &part{node: a, outer: &part{outer: r.part}}
	own := r.part
	assumed := r.visit(a.Type)
	for _, arg := range a.Args {
		if arg.Name != nil {
			r.name(arg.Name, nil, assumed)
		}
		r.visit(arg.Value)
	}
	if r.part = own.outer.outer; own.rests {
		r.parts = append(r.parts, own)
	}
}

// member visits a qualified name.
func (r *reach) member(qualifier syntax.Expr, name *syntax.Ident) bool {
	assumed := r.visit(qualifier)
	return r.name(name, types.ClassOf(r.TypeOf(qualifier)), assumed)
}

// name visits one that was looked up in a class, or from inside it. That may be nil, and may itself be assumed.
func (r *reach) name(id *syntax.Ident, in *types.Class, inAssumed bool) bool {
	s := r.SymbolOf(id)
	if s == nil {
		if r.unbound != nil {
			r.unbound[id.End] = r.touch(inAssumed || r.inheritsAssumed(in))
		}
		return false
	}
	if s.Base().NameSpan == id.Span() && s.Base().File == r.File {
		return false
	}
	owner := lookup.OwnerOf(s)
	assumed := inAssumed || r.names[id.Start] || owner != nil && owner != in && r.inheritsAssumed(in) && !lookup.IsFundamental(owner)
	r.mark(id.Span(), assumed)
	switch s := s.(type) {
	case *types.Var:
		r.touch(r.inheritsAssumed(types.ClassOf(s.Type)))
		return r.touch(assumed || s.Is(types.AssumedType) || r.locals[s])
	case *types.Method:
		r.touch(s.Is(types.AssumedType) || r.inheritsAssumed(types.ClassOf(s.Result)))
		return assumed || r.givesAssumed(s)
	case *types.Class:
		r.touch(r.inheritsAssumed(s))
	}
	return assumed
}

func (r *reach) givesAssumed(m *types.Method) bool {
	class, _ := m.Result.(*types.ClassType)
	return m.Is(types.AssumedType) && !types.IsPrimitive(m.Result) && (class == nil || !lookup.IsFundamental(class.Sym))
}

// inheritsAssumed reports whether a supertype of c, which may be nil, was named by an assumption.
func (r *reach) inheritsAssumed(c *types.Class) bool {
	return c != nil && c.File != nil && (r.locals[c] || c.AssumedSupers())
}

func (r *reach) call(e *syntax.Call) (assumed bool) {
	if e.X == nil {
		assumed = r.name(&e.Name, r.class, false)
	} else {
		assumed = r.member(e.X, &e.Name)
	}
	typeArgs := r.all(e.TypeArgs)
	args := r.all(e.Args)
	m, _ := r.SymbolOf(&e.Name).(*types.Method)
	return m != nil && (r.choice(e.Name.Span(), m, args) || assumed || (args || typeArgs) && types.MentionsVars(m.Result, m.TypeParams))
}

func (r *reach) creation(e *syntax.New) bool {
	outer := r.visit(e.Outer)
	// The constructor is the same whatever the type arguments are.
	class := e.Type
	if generic, ok := class.(*syntax.GenericType); ok {
		class = generic.Type
	}
	assumedClass := r.visit(class) || outer
	assumed := class != e.Type && r.visit(e.Type) || assumedClass
	r.mark(e.Keyword, assumedClass && r.SymbolOf(e) != nil)
	r.all(e.TypeArgs)
	args := r.all(e.Args)
	if r.choice(e.Keyword, r.SymbolOf(e), args); e.Body != nil {
		if body := r.SymbolOf(e.Body); body != nil && assumed {
			r.locals[body] = true
		}
		r.visit(e.Body)
	}
	return assumed || args && class != e.Type
}

// choice marks a method that won over overloads, if the types on either side are assumed, and reports whether it did.
func (r *reach) choice(at source.Span, s types.Symbol, assumedArgs bool) bool {
	m, ok := s.(*types.Method)
	if !ok || m.Owner == nil {
		return false
	}
	r.touch(m.Is(types.AssumedType))
	assumed := (assumedArgs || m.Is(types.AssumedType)) && len(m.Params) > 0 && hasRival(m)
	r.mark(at, assumed)
	return assumed
}

func hasRival(m *types.Method) bool {
	overloads := m.Owner.Named(m.Name)
	if !m.IsConstructor() {
		overloads = lookup.MethodsOf(m.Owner, m.Name)
	}
	return slices.ContainsFunc(overloads, func(other *types.Method) bool {
		return other != m && (len(other.Params) == len(m.Params) || other.Is(types.Varargs) || m.Is(types.Varargs))
	})
}
