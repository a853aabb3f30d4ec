package syntax

import "github.com/ambit/ambit/source"

// The constructors that both parsers call. Each takes its parts in source order, and decides which token is the
// node's position.

func (p *parser) place(start, pos, end source.Pos) Place {
	p.nodes++
	return Place{Span: source.Span{Start: start, End: max(start, end)}, Pos: pos, ID: p.nodes - 1}
}

// from places a node that its first token stands for.
func (p *parser) from(first Token, end source.Pos) Place {
	return p.place(first.Start, first.Start, end)
}

func start(n Node) source.Pos { return n.Where().Start }
func end(n Node) source.Pos   { return n.Where().End }

func (p *parser) name(t Token) Name { return Name{Span: t.Span, Text: p.log.File.Slice(t.Span)} }

// modify applies an optional "static" or "abstract" to the declaration that starts at the given place.
func modify(modifier Token, at *Place) Modifier {
	switch modifier.Kind {
	case KwStatic:
		at.Start = modifier.Start
		return Static
	case KwAbstract:
		at.Start = modifier.Start
		return Abstract
	default:
		return Plain
	}
}

func (p *parser) finish(classes []*ClassDef) {
	var pos source.Pos
	if len(classes) > 0 {
		pos = classes[0].Pos
	}
	p.program = &Program{Place: p.place(0, pos, source.Pos(len(p.Text))), Classes: classes}
	p.program.Nodes = int(p.nodes)
}

func (p *parser) classDef(modifier, class, name, parent Token, members []Member, last Token) *ClassDef {
	def := &ClassDef{Place: p.from(class, last.End), Name: p.name(name), Parent: p.name(parent), Members: members}
	def.Modifier = modify(modifier, &def.Place)
	return def
}

func (p *parser) fieldDef(t Type, name, last Token) Member {
	return &FieldDef{p.place(start(t), name.Start, last.End), t, p.name(name)}
}

func (p *parser) methodDef(modifier Token, result Type, name Token, params []*LocalDef, body *Block, end source.Pos) Member {
	def := &MethodDef{Place: p.place(start(result), name.Start, end), Result: result, Name: p.name(name), Params: params, Body: body}
	def.Modifier = modify(modifier, &def.Place)
	return def
}

func (p *parser) basicType(keyword Token) Type {
	return &BasicType{p.from(keyword, keyword.End), keyword.Kind}
}

func (p *parser) classType(class, name Token) Type {
	return &ClassType{p.from(class, name.End), p.name(name)}
}

func (p *parser) arrayType(elem Type, last Token) Type {
	return &ArrayType{p.place(start(elem), start(elem), last.End), elem}
}

func (p *parser) funcType(result Type, params []Type, last Token) Type {
	return &FuncType{p.place(start(result), start(result), last.End), result, params}
}

func (p *parser) block(first Token, stmts []Stmt, last Token) *Block {
	return &Block{p.from(first, last.End), stmts}
}

// body makes a branch or a loop's body a block.
func (p *parser) body(s Stmt) *Block {
	if block, ok := s.(*Block); ok {
		return block
	}
	return &Block{p.place(start(s), s.Where().Pos, end(s)), []Stmt{s}}
}

func (p *parser) localDef(t Type, name Token) *LocalDef {
	return &LocalDef{Place: p.place(start(t), name.Start, name.End), Type: t, Name: p.name(name)}
}

func (p *parser) varDef(keyword, name Token) *LocalDef {
	return &LocalDef{Place: p.place(keyword.Start, name.Start, name.End), Name: p.name(name)}
}

func initialize(def *LocalDef, becomes Token, init Expr) Stmt {
	def.Becomes, def.Init, def.End = becomes.Start, init, end(init)
	return def
}

func (p *parser) assign(target Expr, becomes Token, value Expr) Stmt {
	return &Assign{p.place(start(target), becomes.Start, end(value)), target, value}
}

func (p *parser) exprStmt(x Expr) Stmt { return &ExprStmt{p.place(start(x), x.Where().Pos, end(x)), x} }

// skipStmt is called when the parser has looked at the token that follows the empty statement.
func (p *parser) skipStmt() Stmt { return &Skip{p.from(p.token, p.token.Start)} }

// terminate adds the semicolon to a simple statement.
func terminate(s Stmt, semicolon Token) Stmt {
	s.Where().End = max(end(s), semicolon.End)
	return s
}

func (p *parser) ifStmt(keyword Token, cond Expr, then, otherwise Stmt) Stmt {
	if otherwise == nil {
		return &If{p.from(keyword, end(then)), cond, p.body(then), nil}
	}
	return &If{p.from(keyword, end(otherwise)), cond, p.body(then), p.body(otherwise)}
}

func (p *parser) whileStmt(keyword Token, cond Expr, body Stmt) Stmt {
	return &While{p.from(keyword, end(body)), cond, p.body(body)}
}

func (p *parser) forStmt(keyword Token, init Stmt, cond Expr, update, body Stmt) Stmt {
	return &For{p.from(keyword, end(body)), init, cond, update, p.body(body)}
}

func (p *parser) breakStmt(keyword, last Token) Stmt { return &Break{p.from(keyword, last.End)} }

func (p *parser) returnStmt(keyword Token, value Expr, last Token) Stmt {
	return &Return{p.from(keyword, last.End), value}
}

func (p *parser) printStmt(keyword Token, args []Expr, last Token) Stmt {
	return &Print{p.from(keyword, last.End), args}
}

func (p *parser) literal(first, last Token) Expr {
	at := p.from(first, last.End)
	switch first.Kind {
	case Integer:
		value, _ := integerValue(p.log.File.Slice(first.Span)) // the lexer has reported a bad one
		return &IntLit{at, value}
	case StringLiteral:
		return &StringLit{at, p.log.File.Slice(first.Span)}
	default:
		return &Word{at, first.Kind}
	}
}

func (p *parser) bareName(name Token) Expr { return &Select{p.from(name, name.End), nil, p.name(name)} }

func (p *parser) selectMember(receiver Expr, name Token) Expr {
	return &Select{p.place(start(receiver), name.Start, name.End), receiver, p.name(name)}
}

func (p *parser) index(array Expr, open Token, index Expr, last Token) Expr {
	return &Index{p.place(start(array), open.Start, last.End), array, index}
}

func (p *parser) call(callee Expr, open Token, args []Expr, last Token) Expr {
	return &Call{p.place(start(callee), open.Start, last.End), callee, args}
}

func parenthesize(first Token, x Expr, last Token) Expr {
	x.Where().Span = source.Span{Start: first.Start, End: last.End}
	return x
}

func (p *parser) unary(op Token, x Expr) Expr { return &Unary{p.from(op, end(x)), op.Kind, x} }

func (p *parser) binary(x Expr, op Token, y Expr) Expr {
	return &Binary{p.place(start(x), op.Start, end(y)), op.Kind, x, y}
}

func (p *parser) newObject(keyword, class, last Token) Expr {
	return &NewObject{p.from(keyword, last.End), p.name(class)}
}

func (p *parser) newArray(keyword Token, elem Type, length Expr, last Token) Expr {
	return &NewArray{p.from(keyword, last.End), elem, length}
}

func (p *parser) instanceOf(keyword Token, x Expr, class, last Token) Expr {
	return &InstanceOf{p.from(keyword, last.End), x, p.name(class)}
}

func (p *parser) cast(first, class Token, x Expr) Expr {
	return &Cast{p.place(first.Start, x.Where().Pos, end(x)), x, p.name(class)}
}

func (p *parser) lambda(keyword Token, params []*LocalDef, body Node) Expr {
	return &Lambda{p.from(keyword, end(body)), params, body}
}
