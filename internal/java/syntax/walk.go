package syntax

import "github.com/ambit/ambit/source"

// Inspect calls visit on n and, if it returns true, on each node under n, once and in source order. The modifiers
// and type that the variables of a VarDecls share come under the first. A Deferred block has nothing under it.
func Inspect(n Node, visit func(Node) bool) {
	w := walker{enters: visit}
	w.visit("", n)
}

// Children calls visit on each node right under n, in source order.
func Children(n Node, visit func(Node)) {
	w := walker{takes: func(_ string, child Node) { visit(child) }}
	w.children(n)
}

// A walker lists the children of a node, each with its role.
type walker struct {
	// Either takes is given each child, or enters is and tells whether to go on under it.
	takes  func(role string, child Node)
	enters func(child Node) bool
	// later is a variable that follows first in one declaration.
	first, later *VarDecl
	// shared is the type that has been visited under an earlier variable.
	shared Expr
}

func (w *walker) visit(role string, n Node) {
	if w.takes != nil {
		w.takes(role, n)
	} else if w.enters(n) {
		w.children(n)
	}
}

func (w *walker) node(role string, n Node) {
	if n != nil {
		w.visit(role, n)
	}
}

func each[T Node](w *walker, role string, list []T) {
	for _, n := range list {
		w.visit(role, n)
	}
}

func optional[T any, P interface {
	*T
	Node
}](w *walker, role string, n P) {
	if n != nil {
		w.visit(role, n)
	}
}

func (w *walker) children(n Node) {
	if !w.expressionChildren(n) && !w.statementChildren(n) && !w.typeChildren(n) {
		w.declarationChildren(n)
	}
}

func (w *walker) expressionChildren(n Node) bool {
	switch n := n.(type) {
	case *Ident, *Literal:
	case *BadExpr:
		each(w, "part", n.Parts)
	case *Select:
		w.node("qualifier", n.X)
		w.node("name", &n.Name)
	case *This:
		w.node("qualifier", n.Qualifier)
	case *Super:
		w.node("qualifier", n.Qualifier)
	case *ClassLit:
		w.node("type", n.Type)
	case *Paren:
		w.node("value", n.X)
	case *Call:
		w.node("qualifier", n.X)
		each(w, "type argument", n.TypeArgs)
		w.node("name", &n.Name)
		each(w, "argument", n.Args)
	case *ConstructorCall:
		w.node("outer", n.Outer)
		each(w, "type argument", n.TypeArgs)
		each(w, "argument", n.Args)
	case *New:
		w.node("outer", n.Outer)
		each(w, "type argument", n.TypeArgs)
		w.node("type", n.Type)
		each(w, "argument", n.Args)
		optional(w, "body", n.Body)
	case *NewArray:
		w.node("type", n.Type)
		each(w, "length", n.Dims)
		optional(w, "initializer", n.Init)
	case *ArrayInit:
		each(w, "element", n.Elems)
	case *Index:
		w.node("array", n.X)
		w.node("index", n.Index)
	case *Unary:
		w.node("operand", n.X)
	case *Binary:
		w.node("left", n.X)
		w.node("right", n.Y)
	case *Assign:
		w.node("target", n.X)
		w.node("value", n.Y)
	case *Conditional:
		w.node("condition", n.Cond)
		w.node("then", n.Then)
		w.node("else", n.Else)
	case *Cast:
		w.node("type", n.Type)
		w.node("operand", n.X)
	case *InstanceOf:
		w.node("operand", n.X)
		w.node("type", n.Type)
		w.node("pattern", n.Pattern)
	case *Lambda:
		each(w, "parameter", n.Params)
		w.node("body", n.Body)
	case *MethodRef:
		w.node("qualifier", n.X)
		each(w, "type argument", n.TypeArgs)
		w.node("name", &n.Name)
	case *TypePattern:
		w.node("variable", n.Var)
	case *RecordPattern:
		w.node("type", n.Type)
		each(w, "component", n.Components)
	default:
		return false
	}
	return true
}

func (w *walker) statementChildren(n Node) bool {
	switch n := n.(type) {
	case *BadStmt:
		each(w, "part", n.Parts)
	case *Block:
		each(w, "statement", n.Stmts)
	case *ExprStmt:
		w.node("expression", n.X)
	case *Labeled:
		w.node("label", &n.Label)
		w.node("body", n.Body)
	case *If:
		w.node("condition", n.Cond)
		w.node("then", n.Then)
		w.node("else", n.Else)
	case *While:
		w.node("condition", n.Cond)
		w.node("body", n.Body)
	case *Do:
		w.node("body", n.Body)
		w.node("condition", n.Cond)
	case *For:
		each(w, "init", n.Init)
		w.node("condition", n.Cond)
		each(w, "update", n.Update)
		w.node("body", n.Body)
	case *ForEach:
		w.node("variable", n.Var)
		w.node("source", n.X)
		w.node("body", n.Body)
	case *Switch:
		w.node("selector", n.Selector)
		each(w, "case", n.Cases)
	case *Case:
		each(w, "label", n.Labels)
		w.node("guard", n.Guard)
		each(w, "statement", n.Body)
	case *Break:
		optional(w, "label", n.Label)
	case *Continue:
		optional(w, "label", n.Label)
	case *Yield:
		w.node("value", n.X)
	case *Return:
		w.node("value", n.X)
	case *Throw:
		w.node("value", n.X)
	case *Assert:
		w.node("condition", n.Cond)
		w.node("message", n.Message)
	case *SynchronizedStmt:
		w.node("lock", n.Lock)
		w.node("body", n.Body)
	case *Try:
		each(w, "resource", n.Resources)
		w.node("body", n.Body)
		each(w, "catch", n.Catches)
		optional(w, "finally", n.Finally)
	case *Catch:
		w.node("parameter", n.Param)
		w.node("body", n.Body)
	default:
		return false
	}
	return true
}

func (w *walker) typeChildren(n Node) bool {
	switch n := n.(type) {
	case *ArrayType:
		if n.Elem != w.shared {
			w.node("element", n.Elem)
		}
		each(w, "annotation", n.Annotations)
	case *GenericType:
		w.node("type", n.Type)
		each(w, "argument", n.Args)
	case *WildcardType:
		w.node("bound", n.Bound)
	case *AnnotatedType:
		each(w, "annotation", n.Annotations)
		w.node("type", n.Type)
	case *UnionType:
		each(w, "alternative", n.Types)
	case *IntersectionType:
		each(w, "bound", n.Types)
	default:
		return false
	}
	return true
}

func (w *walker) declarationChildren(n Node) {
	switch n := n.(type) {
	case *File:
		optional(w, "package", n.Package)
		each(w, "import", n.Imports)
		optional(w, "module", n.Module)
		each(w, "class", n.Classes)
	case *PackageDecl:
		each(w, "annotation", n.Annotations)
		w.node("name", n.Name)
	case *Import:
		w.node("name", n.Name)
	case *ModuleDecl:
		each(w, "annotation", n.Annotations)
		w.node("name", n.Name)
		each(w, "directive", n.Directives)
	case *Directive:
		w.node("name", n.Name)
		each(w, "target", n.Targets)
	case *Annotation:
		w.node("type", n.Type)
		each(w, "argument", n.Args)
	case *AnnotationArg:
		optional(w, "name", n.Name)
		w.node("value", n.Value)
	case *ClassDecl:
		each(w, "annotation", n.Annotations)
		w.node("name", &n.Name)
		each(w, "type parameter", n.TypeParams)
		each(w, "component", n.Components)
		w.node("superclass", n.Extends)
		each(w, "interface", n.Implements)
		each(w, "permitted", n.Permits)
		each(w, "member", n.Members)
	case *TypeParam:
		each(w, "annotation", n.Annotations)
		w.node("name", &n.Name)
		each(w, "bound", n.Bounds)
	case *EnumConstant:
		each(w, "annotation", n.Annotations)
		w.node("name", &n.Name)
		each(w, "argument", n.Args)
		optional(w, "body", n.Body)
	case *MethodDecl:
		each(w, "annotation", n.Annotations)
		each(w, "type parameter", n.TypeParams)
		w.node("result", n.Result)
		w.node("name", &n.Name)
		optional(w, "receiver", n.Receiver)
		each(w, "parameter", n.Params)
		each(w, "thrown", n.Throws)
		w.node("default", n.Default)
		optional(w, "body", n.Body)
	case *Receiver:
		each(w, "annotation", n.Annotations)
		w.node("type", n.Type)
		w.node("name", n.Name)
	case *Initializer:
		w.node("body", n.Body)
	case *VarDecls:
		w.node("variable", n.Vars[0])
		for _, v := range n.Vars[1:] {
			w.first, w.later = n.Vars[0], v
			w.node("variable", v)
		}
	case *VarDecl:
		w.variableChildren(n)
	}
}

func (w *walker) variableChildren(v *VarDecl) {
	if v != w.later {
		each(w, "annotation", v.Annotations)
		w.node("type", v.Type)
	} else if shared := typeBefore(w.first.Type, w.first.Name.Start); v.Type != shared {
		w.shared = shared
		w.node("type", v.Type)
	}
	w.node("name", &v.Name)
	w.node("value", v.Init)
}

// typeBefore strips t of the dimensions that follow a variable's name.
func typeBefore(t Expr, name source.Pos) Expr {
	for {
		array, ok := t.(*ArrayType)
		if !ok || array.Lbrack < name {
			return t
		}
		t = array.Elem
	}
}
