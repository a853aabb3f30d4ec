package syntax

// A value is a token that was matched, or a node that was built.
type value struct {
	token Token
	node  Node
}

// An action reads its values from left to right and builds a node. After an error some of them are missing, so each
// way of reading has a stand-in to give.
type action func(ll *llParser) Node

var actions = map[string]action{
	"class": func(ll *llParser) Node {
		modifier, class, name := ll.optional(KwAbstract), ll.read(KwClass), ll.read(Identifier)
		var parent Token
		if ll.sees(KwExtends) {
			ll.read(KwExtends)
			parent = ll.read(Identifier)
		}
		ll.read(LeftBrace)
		return ll.classDef(modifier, class, name, parent, list[Member](ll), ll.final())
	},
	"member": func(ll *llParser) Node {
		modifier := ll.optional(KwStatic, KwAbstract)
		t, name := ll.typ(), ll.read(Identifier)
		if !ll.sees(LeftParen) {
			return ll.fieldDef(t, name, ll.read(Semicolon))
		}
		params := parenthesized[*LocalDef](ll)
		if modifier.Kind == KwAbstract {
			return ll.methodDef(modifier, t, name, params, nil, ll.final().End)
		}
		body := ll.body(ll.stmt())
		return ll.methodDef(modifier, t, name, params, body, body.End)
	},
	"decl": func(ll *llParser) Node { return ll.localDef(ll.typ(), ll.read(Identifier)) },

	"basic":     func(ll *llParser) Node { return ll.basicType(ll.take()) },
	"classType": func(ll *llParser) Node { return ll.classType(ll.take(), ll.read(Identifier)) },
	"arrayType": func(ll *llParser) Node { return ll.arrayType(ll.typ(), ll.final()) },
	"funcType":  func(ll *llParser) Node { return ll.funcType(ll.typ(), parenthesized[Type](ll), ll.final()) },

	"block":     func(ll *llParser) Node { return ll.block(ll.take(), list[Stmt](ll), ll.final()) },
	"terminate": func(ll *llParser) Node { return terminate(ll.stmt(), ll.final()) },
	"skip":      func(ll *llParser) Node { return ll.skipStmt() },
	"break":     func(ll *llParser) Node { return ll.breakStmt(ll.take(), ll.final()) },
	"return": func(ll *llParser) Node {
		keyword := ll.take()
		result, _ := next[Expr](ll)
		return ll.returnStmt(keyword, result, ll.final())
	},
	"print": func(ll *llParser) Node { return ll.printStmt(ll.take(), parenthesized[Expr](ll), ll.final()) },
	"if": func(ll *llParser) Node {
		keyword, cond, then := ll.take(), ll.condition(), ll.stmt()
		if !ll.sees(KwElse) {
			return ll.ifStmt(keyword, cond, then, nil)
		}
		ll.read(KwElse)
		return ll.ifStmt(keyword, cond, then, ll.stmt())
	},
	"while": func(ll *llParser) Node { return ll.whileStmt(ll.take(), ll.condition(), ll.stmt()) },
	"for": func(ll *llParser) Node {
		keyword, _ := ll.take(), ll.read(LeftParen)
		init, _ := ll.stmt(), ll.read(Semicolon)
		cond, _ := ll.expr(), ll.read(Semicolon)
		update, _ := ll.stmt(), ll.read(RightParen)
		return ll.forStmt(keyword, init, cond, update, ll.stmt())
	},
	"local": func(ll *llParser) Node {
		def, _ := next[*LocalDef](ll)
		if !ll.sees(Becomes) {
			return def
		}
		return initialize(def, ll.take(), ll.expr())
	},
	"var": func(ll *llParser) Node {
		return initialize(ll.varDef(ll.take(), ll.read(Identifier)), ll.read(Becomes), ll.expr())
	},
	"assign": func(ll *llParser) Node {
		x := ll.expr()
		if !ll.sees(Becomes) {
			return ll.exprStmt(x)
		}
		switch x.(type) {
		case *Select, *Index:
		default:
			ll.fail("only a variable, a field or an element can be assigned to")
		}
		return ll.assign(x, ll.take(), ll.expr())
	},

	"lambda": func(ll *llParser) Node {
		keyword, params := ll.take(), parenthesized[*LocalDef](ll)
		if block, ok := next[*Block](ll); ok {
			return ll.lambda(keyword, params, block)
		}
		ll.read(Arrow)
		return ll.lambda(keyword, params, ll.expr())
	},
	"binary": func(ll *llParser) Node { return ll.binary(ll.expr(), ll.take(), ll.expr()) },
	"unary":  func(ll *llParser) Node { return ll.unary(ll.take(), ll.expr()) },
	// If nothing came of the parenthesis, this makes it a Bad operand.
	"operand": func(ll *llParser) Node { return ll.expr() },
	"cast": func(ll *llParser) Node {
		first, _, class, _ := ll.take(), ll.read(KwClass), ll.read(Identifier), ll.read(RightParen)
		return ll.cast(first, class, ll.expr())
	},
	"parenthesize": func(ll *llParser) Node { return parenthesize(ll.take(), ll.expr(), ll.final()) },
	"index":        func(ll *llParser) Node { return ll.index(ll.expr(), ll.take(), ll.expr(), ll.final()) },
	"select": func(ll *llParser) Node {
		receiver, _ := ll.expr(), ll.read(Dot)
		return ll.selectMember(receiver, ll.read(Identifier))
	},
	"call":    func(ll *llParser) Node { return ll.call(ll.expr(), ll.take(), list[Expr](ll), ll.final()) },
	"literal": func(ll *llParser) Node { return ll.literal(ll.take(), ll.final()) },
	"name":    func(ll *llParser) Node { return ll.bareName(ll.take()) },
	"new": func(ll *llParser) Node {
		keyword := ll.take()
		if ll.sees(Identifier) {
			return ll.newObject(keyword, ll.take(), ll.final())
		}
		elem, _ := ll.typ(), ll.read(LeftBracket)
		return ll.newArray(keyword, elem, ll.expr(), ll.read(RightBracket))
	},
	"instanceof": func(ll *llParser) Node {
		keyword, _ := ll.take(), ll.read(LeftParen)
		x, _ := ll.expr(), ll.read(Comma)
		return ll.instanceOf(keyword, x, ll.read(Identifier), ll.final())
	},
}

// take reads a token that must be there, since it predicted the alternative.
func (ll *llParser) take() Token {
	t := ll.rest[0].token
	ll.rest = ll.rest[1:]
	return t
}

// final looks at the token that ends the alternative.
func (ll *llParser) final() Token { return ll.values[len(ll.values)-1].token }

func (ll *llParser) sees(k Kind) bool { return len(ll.rest) > 0 && ll.rest[0].token.Kind == k }

func (ll *llParser) read(k Kind) Token {
	if ll.sees(k) {
		return ll.take()
	}
	return ll.standIn(k)
}

// optional reads one of some tokens, or gives the zero Token.
func (ll *llParser) optional(kinds ...Kind) Token {
	for _, k := range kinds {
		if ll.sees(k) {
			return ll.take()
		}
	}
	return Token{}
}

// standIn returns an empty token at the place that the action has read up to.
func (ll *llParser) standIn(k Kind) Token {
	t := ll.missing(k)
	if len(ll.rest) > 0 {
		t.Start = ll.rest[0].token.Start
		if n := ll.rest[0].node; n != nil {
			t.Start = start(n)
		}
		t.End = t.Start
	}
	return t
}

func (ll *llParser) nothing() Place {
	t := ll.standIn(EOF)
	return ll.from(t, t.End)
}

// next reads a node of the given sort, if one comes next.
func next[N Node](ll *llParser) (node N, ok bool) {
	if len(ll.rest) > 0 {
		if node, ok = ll.rest[0].node.(N); ok {
			ll.rest = ll.rest[1:]
		}
	}
	return node, ok
}

func (ll *llParser) typ() Type {
	if t, ok := next[Type](ll); ok {
		return t
	}
	return &Bad{ll.nothing()}
}

func (ll *llParser) expr() Expr {
	if x, ok := next[Expr](ll); ok {
		return x
	}
	return &Bad{ll.nothing()}
}

func (ll *llParser) stmt() Stmt {
	if s, ok := next[Stmt](ll); ok {
		return s
	}
	return &Skip{ll.nothing()}
}

func (ll *llParser) condition() Expr {
	_, cond, _ := ll.read(LeftParen), ll.expr(), ll.read(RightParen)
	return cond
}

// list reads nodes of one sort, and any commas between them.
func list[N Node](ll *llParser) []N {
	var nodes []N
	for {
		if node, ok := next[N](ll); ok {
			nodes = append(nodes, node)
		} else if ll.sees(Comma) {
			ll.take()
		} else {
			return nodes
		}
	}
}

func parenthesized[N Node](ll *llParser) []N {
	_, nodes, _ := ll.read(LeftParen), list[N](ll), ll.read(RightParen)
	return nodes
}
