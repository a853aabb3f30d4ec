package syntax

import "strconv"

// Part is one of the things that a node is shown to consist of.
type Part struct {
	Role string
	// Value is a string, a Node, a []Node, or nil for an optional part that is absent.
	Value any
}

var operatorNames = [kindCount]string{
	Plus: "ADD", Minus: "SUB", Star: "MUL", Slash: "DIV", Percent: "MOD", Equal: "EQ", NotEqual: "NE", Less: "LT",
	LessEqual: "LE", Greater: "GT", GreaterEqual: "GE", AndAnd: "AND", OrOr: "OR",
}

var keywordNodes = [kindCount]string{
	KwInt: "TInt", KwBool: "TBool", KwString: "TString", KwVoid: "TVoid",
	KwNull: "NullLit", KwThis: "This", KwReadInteger: "ReadInt", KwReadLine: "ReadLine",
}

// Outline returns the course's name for a node, and its parts in the course's order.
func Outline(n Node) (string, []Part) {
	switch n := n.(type) {
	case *Program:
		return "TopLevel", []Part{many("class", n.Classes)}
	case *ClassDef:
		parent := Part{Role: "extends"}
		if n.Parent.Text != "" {
			parent.Value = n.Parent.Text
		}
		return "ClassDef", n.Modifier.before(Part{"name", n.Name.Text}, parent, many("member", n.Members))
	case *FieldDef:
		return "VarDef", []Part{{"type", n.Type}, {"name", n.Name.Text}, {"value", nil}}
	case *MethodDef:
		return "MethodDef", n.Modifier.before(
			Part{"name", n.Name.Text}, Part{"result", n.Result}, many("parameter", n.Params), maybe("body", n.Body))

	case *BasicType:
		return keywordNodes[n.Keyword], nil
	case *ClassType:
		return "TClass", []Part{{"name", n.Name.Text}}
	case *ArrayType:
		return "TArray", []Part{{"element", n.Elem}}
	case *FuncType:
		return "TLambda", []Part{{"result", n.Result}, many("parameter", n.Params)}

	case *LocalDef:
		return "LocalVarDef", []Part{{"type", n.Type}, {"name", n.Name.Text}, {"value", n.Init}}
	case *Block:
		return "Block", []Part{many("", n.Stmts)}
	case *Assign:
		return "Assign", []Part{{"target", n.Target}, {"value", n.Value}}
	case *ExprStmt:
		return "ExprEval", []Part{{"", n.X}}
	case *Skip:
		return "Skip", nil
	case *If:
		return "If", []Part{{"condition", n.Cond}, {"then", n.Then}, maybe("else", n.Else)}
	case *While:
		return "While", []Part{{"condition", n.Cond}, {"body", n.Body}}
	case *For:
		return "For", []Part{{"init", n.Init}, {"condition", n.Cond}, {"update", n.Update}, {"body", n.Body}}
	case *Break:
		return "Break", nil
	case *Return:
		return "Return", []Part{{"value", n.Value}}
	case *Print:
		return "Print", []Part{many("argument", n.Args)}

	case *IntLit:
		return "IntLit", []Part{{"value", strconv.Itoa(int(n.Value))}}
	case *StringLit:
		return "StringLit", []Part{{"value", n.Spelling}}
	case *Word:
		if n.Keyword == KwTrue || n.Keyword == KwFalse {
			return "BoolLit", []Part{{"value", n.Keyword.String()}}
		}
		return keywordNodes[n.Keyword], nil
	case *Select:
		return "VarSel", []Part{{"receiver", n.Receiver}, {"name", n.Name.Text}}
	case *Index:
		return "IndexSel", []Part{{"array", n.Array}, {"index", n.Index}}
	case *Call:
		return "Call", []Part{{"callee", n.Callee}, many("argument", n.Args)}
	case *Unary:
		if n.Op == Bang {
			return "Unary", []Part{{"operator", "NOT"}, {"operand", n.X}}
		}
		return "Unary", []Part{{"operator", "NEG"}, {"operand", n.X}}
	case *Binary:
		return "Binary", []Part{{"operator", operatorNames[n.Op]}, {"left", n.X}, {"right", n.Y}}
	case *NewObject:
		return "NewClass", []Part{{"name", n.Class.Text}}
	case *NewArray:
		return "NewArray", []Part{{"element", n.Elem}, {"length", n.Length}}
	case *InstanceOf:
		return "ClassTest", []Part{{"operand", n.X}, {"name", n.Class.Text}}
	case *Cast:
		return "ClassCast", []Part{{"operand", n.X}, {"name", n.Class.Text}}
	case *Lambda:
		return "Lambda", []Part{many("parameter", n.Params), {"body", n.Body}}
	default:
		return "Bad", nil
	}
}

func (m Modifier) before(parts ...Part) []Part {
	switch m {
	case Static:
		return append([]Part{{"modifier", "STATIC"}}, parts...)
	case Abstract:
		return append([]Part{{"modifier", "ABSTRACT"}}, parts...)
	default:
		return parts
	}
}

func many[N Node](role string, nodes []N) Part {
	list := make([]Node, len(nodes))
	for i, n := range nodes {
		list[i] = n
	}
	return Part{role, list}
}

func maybe(role string, block *Block) Part {
	if block == nil {
		return Part{Role: role}
	}
	return Part{role, block}
}
