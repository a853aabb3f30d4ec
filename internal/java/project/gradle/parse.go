package gradle

import (
	"slices"
	"strings"
)

type nodeKind uint8

// The kinds of node, and what each keeps in its text and its items.
const (
	unknownNode  nodeKind = iota
	literalNode           // the value
	templateNode          // items: the parts
	nameNode              // the name
	memberNode            // the name; the receiver
	callNode              // items: what is called, then the arguments, a trailing block included
	indexNode             // items: the receiver and the key
	listNode              // items, which are all labelled in a map
	labelledNode          // the label; the value
	binaryNode            // the operator; the operands
	notNode               // the operand
	assignNode            // the operator; the target and the value
	declareNode           // the name; the value
	delegateNode          // the name; what follows Kotlin's "by"
	ifNode                // items: the condition and two branches
	blockNode             // the parameters, joined by commas; the statements
	returnNode            // the value
	nothingNode           // a statement that has no effect, such as an import
)

type node struct {
	kind  nodeKind
	text  string
	line  int
	items []*node
	// Of a statement, weighty tells that it has one of the weighty words, and partial that its end was not understood.
	weighty, partial bool
}

// parse returns a script as a block, and the first fault that it found.
func parse(text string, kotlin bool) (script *node, faultLine int, fault string) {
	s := &scanner{text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), line: 1, kotlin: kotlin}
	script = (&parser{kotlin: kotlin}).block(token{inner: s.tokens(0)})
	return script, s.faultLine, s.faultReason
}

// parser reads the tokens of one group. What it does not understand becomes an unknownNode, up to the line's end.
type parser struct {
	tokens []token
	kotlin bool
	depth  int
}

func (p *parser) inside(group token) *parser {
	return &parser{tokens: group.inner, kotlin: p.kotlin, depth: p.depth + 1}
}

func (p *parser) peek(ahead int) token {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return token{}
}

func (p *parser) next() token {
	t := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *parser) at(texts ...string) bool { return slices.Contains(texts, p.peek(0).text) }

func (p *parser) accept(texts ...string) bool {
	found := p.at(texts...)
	if found {
		p.next()
	}
	return found
}

func (p *parser) atEnd() bool { return p.peek(0).kind == endToken || p.peek(0).kind == breakToken }

func (p *parser) skipBreaks() {
	for p.peek(0).kind == breakToken {
		p.next()
	}
}

// continuesWith skips line breaks if one of the texts follows them.
func (p *parser) continuesWith(texts ...string) bool {
	for ahead := range 20 {
		if t := p.peek(ahead); t.kind != breakToken {
			if slices.Contains(texts, t.text) {
				p.tokens = p.tokens[ahead:]
			}
			break
		}
	}
	return p.at(texts...)
}

func (p *parser) block(group token) *node {
	in, block := p.inside(group), &node{kind: blockNode, line: group.line}
	in.skipBreaks()
	end := slices.IndexFunc(in.tokens, func(t token) bool {
		return t.kind != wordToken && !slices.Contains([]string{",", ":", ".", "<", ">"}, t.text)
	})
	if end >= 0 && in.tokens[end].text == "->" {
		block.text, in.tokens = p.parameters(in.tokens[:end]), in.tokens[end+1:]
	}
	for in.skipBreaks(); len(in.tokens) > 0; in.skipBreaks() {
		tokens := in.tokens
		statement := in.statement()
		for !in.atEnd() {
			statement.partial = statement.kind != nothingNode
			in.next()
		}
		statement.line, statement.weighty = tokens[0].line, slices.ContainsFunc(tokens[:len(tokens)-len(in.tokens)], token.isWeighty)
		block.items = append(block.items, statement)
	}
	return block
}

// whole reads a group that holds one expression.
func (p *parser) whole(group token) *node {
	if items := p.inside(group).arguments(true); len(items) == 1 {
		return items[0]
	}
	return &node{}
}

// parameters picks the names out of "a: A, b: B" or "A a, B b".
func (p *parser) parameters(tokens []token) string {
	var names []string
	name, settled := "", false
	for _, t := range append(slices.Clip(tokens), token{text: ","}) {
		switch {
		case t.text == ",":
			names, name, settled = append(names, name), "", false
		case t.text == ":" || t.text == "=":
			settled = true
		case t.kind == wordToken && !settled:
			name = t.text
		}
	}
	return strings.Join(names, ",")
}

func (p *parser) statement() *node {
	line := p.peek(0).line
	for p.accept("@") {
		for p.next(); p.accept(":", "."); {
			p.next()
		}
		if p.accept("("); p.atEnd() {
			return &node{kind: nothingNode}
		}
	}
	declares := false
	for p.peek(1).kind == wordToken && p.accept("def", "val", "var", "fun", "void", "final", "static", "private", "const", "internal") {
		declares = true
	}
	switch {
	case p.at("import", "package", "class", "interface", "enum", "object", "abstract", "open", "data", "throw", "assert") &&
		(p.peek(1).kind == wordToken || p.at("assert")):
		return &node{kind: nothingNode}
	case p.at("task") && (p.peek(1).kind == wordToken || p.peek(1).kind == stringToken):
		return p.task()
	case p.accept("return"):
		return &node{kind: returnNode, line: line, items: []*node{p.expression()}}
	case p.accept("try"):
		return p.attempt()
	case p.at("for"):
		return p.loop()
	case declares || p.atTypedDeclaration():
		return p.declaration()
	}
	target := p.expression()
	if p.at("=", "+=", "-=") {
		operator := p.next().text
		p.skipBreaks()
		return &node{kind: assignNode, text: operator, line: line, items: []*node{target, p.expression()}}
	}
	// Groovy's calls without parentheses, and Kotlin's infix calls: id 'x' version '1' apply false.
	for links := 0; !p.atEnd() && p.peek(0).kind != operatorToken && links < maxDepth; links++ {
		if target.kind == callNode {
			target = &node{kind: memberNode, text: p.next().text, line: line, items: []*node{target}}
		}
		target = &node{kind: callNode, line: line, items: append([]*node{target}, p.arguments(false)...)}
	}
	return target
}

// task reads Groovy's "task name(type: T) { ... }" as "tasks.create('name') { ... }".
func (p *parser) task() *node {
	line := p.next().line
	name := p.primary()
	if name.kind == nameNode {
		name.kind = literalNode
	}
	create := &node{kind: memberNode, text: "create", items: []*node{{kind: nameNode, text: "tasks"}}}
	call := &node{kind: callNode, line: line, items: []*node{create, name}}
	if p.accept("("); p.accept("<<") {
		p.accept("{") // an action
	} else if p.continuesWith("{") {
		call.items = append(call.items, p.block(p.next()))
	}
	return call
}

// attempt reads "try { ... } catch (...) { ... }" as branches of which nothing tells which run.
func (p *parser) attempt() *node {
	n := &node{kind: ifNode, items: []*node{{}, p.body()}}
	for p.continuesWith("catch", "finally") {
		p.next()
		p.accept("(")
		n.items = append(n.items, p.body())
	}
	return n
}

func (p *parser) atTypedDeclaration() bool {
	first := p.peek(0)
	return first.kind == wordToken && first.text != "" && 'A' <= first.text[0] && first.text[0] <= 'Z' &&
		(p.peek(1).kind == wordToken || p.peek(1).text == "<" && !p.kotlin)
}

// declaration reads a variable or a function, after its modifiers.
func (p *parser) declaration() *node {
	n := &node{kind: declareNode, line: p.peek(0).line, items: []*node{{}}}
	parameters, typed, function := "", false, false
	for !p.atEnd() && !p.at("=", "by", "{") {
		switch t := p.next(); {
		case t.text == ":":
			typed = true
		case t.text == "(" && !typed:
			parameters, typed, function = p.parameters(t.inner), true, true
		case t.kind == wordToken && !typed:
			n.text = t.text
		}
	}
	if p.at("by") {
		n.kind = delegateNode
	}
	if function {
		p.continuesWith("{")
	}
	if p.accept("=", "by") {
		p.skipBreaks()
		if n.items[0] = p.expression(); function {
			n.items[0] = &node{kind: blockNode, text: parameters, items: []*node{n.items[0]}}
		}
	} else if p.at("{") {
		n.items[0] = p.block(p.next())
		n.items[0].text = parameters
	}
	return n
}

// loop reads "for (x in list) body" as "list.each { x -> body }".
func (p *parser) loop() *node {
	line := p.next().line
	header := p.inside(p.next())
	split := slices.IndexFunc(header.tokens, func(t token) bool { return t.text == "in" || t.text == ":" && !p.kotlin })
	body := p.body()
	body.text, header.tokens = p.parameters(header.tokens[:max(split, 0)]), header.tokens[split+1:]
	each := &node{kind: memberNode, text: "each", line: line, items: []*node{header.expression()}}
	return &node{kind: callNode, line: line, items: []*node{each, body}}
}

// body reads a block or a single statement.
func (p *parser) body() *node {
	if p.skipBreaks(); p.at("{") {
		return p.block(p.next())
	}
	if p.depth++; p.depth > maxDepth {
		return &node{kind: blockNode}
	}
	defer func() { p.depth-- }()
	tokens := p.tokens
	statement := p.statement()
	if len(tokens) > 0 {
		statement.line = tokens[0].line
	}
	statement.weighty = slices.ContainsFunc(tokens[:min(len(tokens)-len(p.tokens), maxDepth)], token.isWeighty)
	return &node{kind: blockNode, items: []*node{statement}}
}

// arguments reads expressions between commas: all that are in a group, or else up to the end of the line.
func (p *parser) arguments(grouped bool) []*node {
	var list []*node
	for p.skipBreaks(); !p.atEnd(); p.skipBreaks() {
		if label := p.peek(0); p.peek(1).text == ":" || p.peek(1).text == "=" && p.kotlin {
			p.tokens = p.tokens[2:]
			if p.skipBreaks(); label.kind == stringToken && len(label.inner) == 1 {
				label = label.inner[0]
			}
			list = append(list, &node{kind: labelledNode, text: label.text, items: []*node{p.expression()}})
		} else {
			list = append(list, p.expression())
		}
		for grouped && len(p.tokens) > 0 && !p.at(",") {
			if p.next().kind != breakToken {
				list[len(list)-1] = &node{}
			}
		}
		if !p.accept(",") {
			break
		}
	}
	return list
}

func (p *parser) expression() *node {
	if p.depth++; p.depth > maxDepth {
		p.depth--
		p.next()
		return &node{}
	}
	defer func() { p.depth-- }()
	n := p.binary(0)
	if !p.kotlin && p.continuesWith("?") {
		p.next()
		p.skipBreaks()
		yes := p.expression()
		p.continuesWith(":")
		p.accept(":")
		p.skipBreaks()
		return &node{kind: ifNode, line: n.line, items: []*node{n, yes, p.expression()}}
	}
	return n
}

var precedence = [][]string{{"||"}, {"&&"}, {"==", "!=", "in", "<", ">", "<=", ">=", "=~", "==~"}, {"?:"}, {"to", "<<"}, {"+", "-"}}

func (p *parser) binary(level int) *node {
	if level == len(precedence) {
		if p.accept("!") {
			return &node{kind: notNode, items: []*node{p.postfix()}}
		}
		return p.postfix()
	}
	left := p.binary(level + 1)
	for p.at(precedence[level]...) {
		operator := p.next()
		p.skipBreaks()
		left = &node{kind: binaryNode, text: operator.text, line: operator.line, items: []*node{left, p.binary(level + 1)}}
	}
	return left
}

func (p *parser) postfix() *node {
	n := p.primary()
	for {
		t := p.peek(0)
		switch {
		case p.continuesWith(".", "?.", "*.", "::"):
			p.next()
			if p.skipBreaks(); p.peek(0).kind == stringToken {
				n = &node{kind: indexNode, line: t.line, items: []*node{n, p.primary()}}
			} else {
				n = &node{kind: memberNode, text: p.next().text, line: t.line, items: []*node{n}}
			}
		case t.text == "(":
			n = &node{kind: callNode, line: t.line, items: append([]*node{n}, p.inside(p.next()).arguments(true)...)}
		case t.text == "[" && !t.spaced:
			n = &node{kind: indexNode, line: t.line, items: []*node{n, p.whole(p.next())}}
		case t.text == "{":
			if n.kind != callNode {
				n = &node{kind: callNode, line: t.line, items: []*node{n}}
			}
			n.items = append(n.items, p.block(p.next()))
		case t.text == "<" && !t.spaced && p.peek(1).kind == wordToken && p.peek(2).text == ">":
			// withType<JavaCompile> means withType(JavaCompile); other type arguments do not matter.
			if argument := p.peek(1).text; n.text == "withType" || n.text == "the" || n.text == "configure" {
				n = &node{kind: callNode, line: t.line, items: []*node{n, {kind: nameNode, text: argument}}}
			}
			if p.tokens = p.tokens[3:]; n.kind == callNode && p.at("(") && len(p.peek(0).inner) == 0 {
				p.next()
			}
		case p.accept("!!"):
		case p.accept("as"):
			p.next()
			if p.kotlin {
				p.accept("?")
			}
		default:
			return n
		}
	}
}

func (p *parser) primary() *node {
	if p.atEnd() {
		return &node{}
	}
	p.accept("new")
	t := p.next()
	n := &node{text: t.text, line: t.line}
	switch {
	case t.text == "if":
		n.kind, n.items = ifNode, []*node{p.whole(p.next()), p.body(), {kind: nothingNode}}
		if p.continuesWith("else") {
			p.next()
			n.items[2] = p.body()
		}
	case t.kind == wordToken:
		n.kind = nameNode
	case t.kind == numberToken:
		n.kind = literalNode
	case t.kind == stringToken:
		n.kind = templateNode
		for _, part := range t.inner {
			if part.kind == groupToken {
				n.items = append(n.items, p.whole(part))
			} else {
				n.items = append(n.items, &node{kind: literalNode, text: part.text})
			}
		}
	case t.text == "(":
		return p.whole(t)
	case t.text == "[":
		n.kind, n.items = listNode, p.inside(t).arguments(true)
		if len(t.inner) == 1 && t.inner[0].text == ":" {
			n.items = []*node{{kind: labelledNode, items: []*node{{}}}}
		}
	case t.text == "{":
		return p.block(t)
	}
	return n
}
