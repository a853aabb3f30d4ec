package rules

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (c *checker) stmts(list []syntax.Stmt) {
	for _, s := range list {
		c.stmt(s)
	}
}

func (c *checker) block(b *syntax.Block) {
	if b != nil {
		c.stmts(b.Stmts)
	}
}

func (c *checker) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		c.expr(s.X)
	case *syntax.VarDecls:
		c.variables(s, onLocal)
	case *syntax.Block:
		c.block(s)
	case *syntax.If:
		outer := c.mayBeLeftOut
		c.mayBeLeftOut = outer || c.ValueOf(s.Cond).Valid()
		c.expr(s.Cond)
		c.stmt(s.Then)
		c.stmt(s.Else)
		c.mayBeLeftOut = outer
	case *syntax.Return:
		c.returnInConstructor(s)
		c.expr(s.X)
	case *syntax.Throw:
		c.expr(s.X)
	case *syntax.Yield:
		c.expr(s.X)
	case *syntax.Labeled:
		c.stmt(s.Body)
	case *syntax.While:
		c.expr(s.Cond)
		c.stmt(s.Body)
	case *syntax.Do:
		c.stmt(s.Body)
		c.expr(s.Cond)
	case *syntax.For:
		c.stmts(s.Init)
		c.expr(s.Cond)
		c.stmts(s.Update)
		c.stmt(s.Body)
	case *syntax.ForEach:
		c.variable(s.Var, onLocal)
		c.expr(s.X)
		c.stmt(s.Body)
	case *syntax.Switch:
		c.switchBlock(s)
	case *syntax.Assert:
		c.expr(s.Cond)
		c.expr(s.Message)
	case *syntax.SynchronizedStmt:
		c.expr(s.Lock)
		c.block(s.Body)
	case *syntax.Try:
		c.try(s)
	case *syntax.ClassDecl:
		c.classDecl(s)
	}
}

func (c *checker) try(s *syntax.Try) {
	for _, resource := range s.Resources {
		if v, ok := resource.(*syntax.VarDecl); ok {
			c.variable(v, onLocal)
		} else {
			c.expr(resource.(syntax.Expr))
		}
	}
	c.block(s.Body)
	for _, catch := range s.Catches {
		c.variable(catch.Param, onParameter)
		c.block(catch.Body)
	}
	c.block(s.Finally)
}

// variables walks a declaration, whose variables share their modifiers and most of their type.
func (c *checker) variables(decls *syntax.VarDecls, site targets) {
	c.variable(decls.Vars[0], site)
	for _, v := range decls.Vars[1:] {
		for array, ok := v.Type.(*syntax.ArrayType); ok && array.Lbrack > v.Name.Start; array, ok = array.Elem.(*syntax.ArrayType) {
			c.typeAnnotations(array.Annotations)
		}
		c.expr(v.Init)
	}
}

func (c *checker) variable(v *syntax.VarDecl, site targets) {
	if site == onLocal {
		c.allowOnly(v, v.Flags, syntax.Final, "a local variable")
	}
	if len(v.Annotations) > 0 {
		if _, inferred := v.Type.(*syntax.VarType); !inferred || site == onParameter {
			site |= onTypeUse
		}
		c.declarationAnnotations(v.Annotations, site, v.Type)
	}
	c.typ(v.Type)
	c.expr(v.Init)
}

func (c *checker) exprs(list []syntax.Expr) {
	for _, e := range list {
		c.expr(e)
	}
}

// expr walks an expression, or a qualifier that may be a type. It may be nil.
func (c *checker) expr(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Ident:
		c.use(e, e)
	case nil:
	case *syntax.Literal:
		if e.End-e.Start > maxPoolText/maxBytesPerUnit {
			c.constantText(e)
		}
	case *syntax.Select:
		c.expr(e.X)
		c.use(e, &e.Name)
	case *syntax.Call:
		c.expr(e.X)
		c.use(&e.Name, &e.Name)
		c.lenientTypes(e.TypeArgs...)
		c.exprs(e.Args)
		c.argumentCasts(e)
	case *syntax.Binary:
		outer := c.mayBeLeftOut
		if c.ValueOf(e).Valid() {
			c.constantText(e)
			c.mayBeLeftOut = true
		}
		c.binary(e)
		c.mayBeLeftOut = outer
	case *syntax.Paren:
		c.expr(e.X)
	case *syntax.Assign:
		c.expr(e.X)
		c.expr(e.Y)
		c.insertedCast(e.Y, c.TypeOf(e.X))
	case *syntax.Unary:
		c.expr(e.X)
	case *syntax.Index:
		c.expr(e.X)
		c.expr(e.Index)
	case *syntax.Conditional:
		outer := c.mayBeLeftOut
		c.mayBeLeftOut = outer || c.ValueOf(e.Cond).Valid()
		c.expr(e.Cond)
		c.expr(e.Then)
		c.expr(e.Else)
		c.mayBeLeftOut = outer
	case *syntax.Cast:
		c.typ(e.Type)
		c.expr(e.X)
	case *syntax.New:
		c.instantiation(e)
	case *syntax.NewArray:
		c.typ(e.Type)
		c.exprs(e.Dims)
		if e.Init != nil {
			c.exprs(e.Init.Elems)
		}
	case *syntax.ArrayInit:
		c.exprs(e.Elems)
	case *syntax.InstanceOf:
		c.expr(e.X)
		c.typ(e.Type)
		c.pattern(e.Pattern)
	case *syntax.Lambda:
		c.lambda(e)
	case *syntax.MethodRef:
		c.expr(e.X)
		c.use(e, &e.Name)
		c.lenientTypes(e.TypeArgs...)
	case *syntax.ConstructorCall:
		c.constructorCall(e)
		c.expr(e.Outer)
		c.lenientTypes(e.TypeArgs...)
		c.exprs(e.Args)
	case *syntax.Switch:
		c.switchBlock(e)
	case *syntax.ClassLit:
		c.typ(e.Type)
	case *syntax.GenericType, *syntax.ArrayType, *syntax.AnnotatedType:
		c.typ(e)
	}
}

// binary loops down the left operands, since generated code joins thousands of strings.
func (c *checker) binary(e *syntax.Binary) {
	for {
		c.expr(e.Y)
		left, ok := e.X.(*syntax.Binary)
		if !ok {
			c.expr(e.X)
			return
		}
		e = left
	}
}

func (c *checker) lambda(e *syntax.Lambda) {
	for _, p := range e.Params {
		c.variable(p, onParameter)
	}
	outer := c.body
	c.construction = construction{}
	if b, ok := e.Body.(*syntax.Block); ok {
		c.block(b)
	} else {
		c.expr(e.Body.(syntax.Expr))
	}
	c.body = outer
}

func (c *checker) instantiation(e *syntax.New) {
	c.expr(e.Outer)
	c.lenientTypes(e.TypeArgs...)
	c.typ(e.Type)
	if e.Outer != nil {
		c.rawInner(e)
	}
	c.exprs(e.Args)
	if e.Body != nil {
		c.anonymousClass(e)
		if super := c.classNamed(e.Type); super != nil && super.Known == types.EnumClass {
			c.Errorf(e, "enum.no.subclassing", "only an enum declaration can extend Enum")
		} else if super != nil && super.Known == types.RecordClass {
			c.Errorf(e, "invalid.supertype.record", "only a record declaration can extend Record")
		}
	}
}

// use checks a name that refers to something.
func (c *checker) use(at syntax.Node, name *syntax.Ident) {
	if !c.initializesEnum && c.Uses&types.Preview == 0 && (c.class == nil || !c.class.Is(types.Local)) {
		return
	}
	switch s := c.SymbolOf(name).(type) {
	case *types.Var:
		if s.Kind != types.Field && s.Owner != c.class {
			c.capturedName(s)
		}
		if c.initializesEnum {
			c.staticInEnumInitializer(at, s)
		}
		if s.Is(types.Preview) {
			c.previewAPI(at, s)
		}
	case *types.Method:
		if s.Is(types.Preview) {
			c.previewAPI(at, s)
		}
	case *types.Class:
		if s.Is(types.Preview) {
			c.previewAPI(at, s)
		}
	}
}
