package syntax

// EachChild calls visit for each node directly under n, in source order.
func EachChild(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *Program:
		each(visit, n.Classes...)
	case *ClassDef:
		each(visit, n.Members...)
	case *FieldDef:
		visit(n.Type)
	case *MethodDef:
		visit(n.Result)
		each(visit, n.Params...)
		each(visit, n.Body)
	case *ArrayType:
		visit(n.Elem)
	case *FuncType:
		visit(n.Result)
		each(visit, n.Params...)
	case *Block:
		each(visit, n.Stmts...)
	case *LocalDef:
		each(visit, n.Type)
		each(visit, n.Init)
	case *Assign:
		each(visit, n.Target, n.Value)
	case *ExprStmt:
		visit(n.X)
	case *If:
		visit(n.Cond)
		each(visit, n.Then, n.Else)
	case *While:
		each[Node](visit, n.Cond, n.Body)
	case *For:
		each[Node](visit, n.Init, n.Cond, n.Update, n.Body)
	case *Return:
		each(visit, n.Value)
	case *Print:
		each(visit, n.Args...)
	case *Select:
		each(visit, n.Receiver)
	case *Index:
		each(visit, n.Array, n.Index)
	case *Call:
		visit(n.Callee)
		each(visit, n.Args...)
	case *Unary:
		visit(n.X)
	case *Binary:
		visit(n.X)
		visit(n.Y)
	case *NewArray:
		each[Node](visit, n.Elem, n.Length)
	case *InstanceOf:
		visit(n.X)
	case *Cast:
		visit(n.X)
	case *Lambda:
		each(visit, n.Params...)
		visit(n.Body)
	}
}

// each visits the nodes that are present.
func each[N interface {
	Node
	comparable
}](visit func(Node), nodes ...N) {
	var absent N
	for _, n := range nodes {
		if n != absent {
			visit(n)
		}
	}
}
