package gradle

import (
	"cmp"
	"slices"
	"strings"
)

// A value is nil if it is unknown. Otherwise it is null, a string (numbers and files too), a bool, a list, a table, a
// *closure, a ref, a *dependency or a *pluginRequest.
type (
	value = any
	null  struct{}
	list  []value
	table map[string]value
)

// ref is a place in Gradle's object model, such as "sourceSets.main.java". The empty path is the project.
type ref struct {
	project *project
	path    string
}

func (r ref) member(name string) ref {
	if r.path == "" {
		return ref{r.project, name}
	}
	return ref{r.project, (r.path + "." + name)[:min(len(r.path)+1+len(name), 300)]}
}

type closure struct {
	body  *node
	frame *frame
}

// frame is a block being evaluated.
type frame struct {
	outer     *frame
	variables table
	// receiver is what the block configures, and target the dependency, if that is what it is.
	receiver ref
	target   *dependency
	script   string
	// doubtful tells that the block may not run at all.
	doubtful bool
	// mayHaveReturned tells that a return statement before this point may have been taken.
	mayHaveReturned bool
}

// The limits end scripts that multiply their work or their data.
const (
	maxSteps = 5_000_000
	maxSize  = 1 << 14
)

// evaluator holds the state of one reading of a build.
type evaluator struct {
	*Build
	steps, depth int
	active       map[*node]bool
	// returning tells that a return statement is leaving its closure.
	returning bool
	// delegated is the variable that Kotlin's "by" is declaring.
	delegated string
	requests  []*pluginRequest
	// byAccessor gives the projects by their lower-case accessors, such as "projects.mylib".
	byAccessor         map[string]*project
	inPluginManagement bool
	// statement is the innermost one that is being evaluated.
	statement *node
}

func (f *frame) nested() *frame {
	inner := *f
	inner.outer, inner.variables = f, nil
	return &inner
}

func (f *frame) define(name string, v value) {
	if f.variables == nil {
		f.variables = table{}
	}
	f.variables[name] = v
}

func (f *frame) holder(name string) *frame {
	for ; f != nil; f = f.outer {
		if _, found := f.variables[name]; found {
			break
		}
	}
	return f
}

func (e *evaluator) run(f *frame, block *node) (result value) {
	outer := e.statement
	defer func() { e.statement = outer }()
	for _, statement := range block.items {
		if e.statement = statement; statement.partial || statement.kind == unknownNode {
			e.skipUnknown(f)
		}
		if result = e.eval(f, statement); e.returning {
			break
		}
		// A bare name is a plugin in plugins {}, and declares a source set in sourceSets {}.
		if r, ok := result.(ref); ok && (statement.kind == nameNode || statement.kind == memberNode) {
			e.mention(r)
		}
	}
	if f.mayHaveReturned {
		return nil
	}
	return result
}

// invoke calls a closure. With a receiver, the closure configures that; otherwise it keeps its own.
func (e *evaluator) invoke(caller *frame, c *closure, receiver value, arguments ...value) value {
	// What ends a recursion is seldom known here, so a closure is not entered again.
	if e.active[c.body] {
		e.skipUnknown(caller)
		return nil
	}
	e.active[c.body] = true
	defer delete(e.active, c.body)
	f := c.frame.nested()
	f.doubtful, f.mayHaveReturned = caller.doubtful, false
	switch receiver := receiver.(type) {
	case ref:
		f.receiver, f.target = receiver, nil
		e.mention(receiver)
	case *dependency:
		f.target = receiver
	}
	for i, name := range strings.Split(cmp.Or(c.body.text, "it"), ",") {
		f.define(name, nil)
		if i < len(arguments) {
			f.define(name, arguments[i])
		}
	}
	defer func() { e.returning = false }()
	return e.run(f, c.body)
}

func (e *evaluator) eval(f *frame, n *node) value {
	if e.steps++; e.steps > maxSteps || e.depth > 5*maxDepth {
		e.steps = maxSteps
		return nil
	}
	e.depth++
	defer func() { e.depth-- }()
	switch n.kind {
	case literalNode:
		return n.text
	case templateNode:
		return e.template(f, n)
	case nameNode:
		return e.name(f, n.text)
	case memberNode:
		return e.member(e.eval(f, n.items[0]), n.text)
	case indexNode:
		return e.index(e.eval(f, n.items[0]), e.eval(f, n.items[1]))
	case callNode:
		return e.call(f, n)
	case listNode:
		items, labelled := e.arguments(f, n.items)
		if labelled != nil {
			return labelled
		}
		return append(list{}, items...)
	case binaryNode:
		return e.binary(f, n)
	case notNode:
		if truth, known := truthOf(e.eval(f, n.items[0])).(bool); known {
			return !truth
		}
	case assignNode:
		e.assign(f, n.items[0], n.text, e.eval(f, n.items[1]))
	case declareNode:
		f.define(n.text, e.eval(f, n.items[0]))
	case delegateNode:
		e.delegate(f, n)
	case ifNode:
		return e.branch(f, n)
	case blockNode:
		return &closure{n, f}
	case returnNode:
		result := e.eval(f, n.items[0])
		e.returning = true
		return result
	}
	return nil
}

// unknownMark stands for the part of a string that could not be worked out, so that the rest is still of use.
const unknownMark = "\x00"

// text returns v as a string, which holds unknownMark if it is not known in full.
func (e *evaluator) text(v value) string {
	switch v := v.(type) {
	case string:
		return v
	case ref:
		if s := e.refText(v); s != "" {
			return s
		}
	}
	return unknownMark
}

// known returns v as a string, or "" if any of it is unknown.
func (e *evaluator) known(v value) string {
	if s := e.text(v); !strings.Contains(s, unknownMark) {
		return s
	}
	return ""
}

func (e *evaluator) template(f *frame, n *node) value {
	var out strings.Builder
	for _, part := range n.items {
		if out.WriteString(e.text(e.eval(f, part))); out.Len() > maxSize {
			return nil
		}
	}
	return out.String()
}

func (e *evaluator) arguments(f *frame, nodes []*node) (positional list, labelled table) {
	for _, n := range nodes {
		if n.kind != labelledNode {
			positional = append(positional, e.eval(f, n))
			continue
		}
		if labelled == nil {
			labelled = table{}
		}
		labelled[n.text] = e.eval(f, n.items[0])
	}
	return positional, labelled
}

// flatten returns the values in nested lists, or v alone.
func (e *evaluator) flatten(v value) list {
	var flat list
	for stack := (list{v}); len(stack) > 0 && e.steps < maxSteps; e.steps++ {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		items, isList := top.(list)
		if !isList {
			flat = append(flat, top)
		}
		for _, item := range slices.Backward(items) {
			stack = append(stack, item)
		}
	}
	return flat[:min(len(flat), maxSize)]
}

// branch takes both branches of a condition that it cannot decide.
func (e *evaluator) branch(f *frame, n *node) value {
	truth, decided := truthOf(e.eval(f, n.items[0])).(bool)
	var result value
	for i, arm := range n.items[1:] {
		if decided && truth != (i == 0) {
			continue
		}
		inner := f.nested()
		inner.doubtful = f.doubtful || !decided
		if arm.kind == blockNode {
			result = e.run(inner, arm)
		} else {
			result = e.eval(inner, arm)
		}
		if inner.mayHaveReturned || e.returning && !decided {
			e.returning, f.doubtful, f.mayHaveReturned = false, true, true
		}
	}
	if !decided {
		return nil
	}
	return result
}

func (e *evaluator) binary(f *frame, n *node) value {
	left, right := e.eval(f, n.items[0]), e.eval(f, n.items[1])
	a, b := e.known(left), e.known(right)
	switch n.text {
	case "?:":
		if truthOf(left) == false {
			return right
		}
		return left
	case "to":
		return table{a: right}
	case "==", "!=":
		if a != "" && b != "" {
			return (a == b) == (n.text == "==")
		}
		if _, isNull := right.(null); isNull && isPresent(left) != nil {
			return isPresent(left) == (n.text == "!=")
		}
		if _, isNull := left.(null); isNull && isPresent(right) != nil {
			return isPresent(right) == (n.text == "!=")
		}
	case "<", ">", "<=", ">=":
		return compare(n.text, a, b)
	case "in":
		return e.contains(right, left)
	case "&&", "||":
		decisive := n.text == "||"
		if x, y := truthOf(left), truthOf(right); x == decisive || y == decisive {
			return decisive
		} else if x != nil && y != nil {
			return !decisive
		}
	case "<<":
		if r, ok := left.(ref); ok {
			e.set(f, r, right, true)
		} else if n.items[0].kind == nameNode {
			e.assign(f, n.items[0], "+=", list{right})
		} else {
			e.skipUnknown(f)
		}
		return left
	case "+":
		return e.add(left, right)
	case "-":
		if items, ok := left.(list); ok {
			return slices.DeleteFunc(slices.Clone(items), func(item value) bool { return e.contains(right, item) == true })
		}
	}
	return nil
}

// truthOf returns true, false or nil, by Groovy's rules.
func truthOf(v value) value {
	switch v := v.(type) {
	case bool:
		return v
	case null:
		return false
	case string:
		if v != "0" && !strings.Contains(v, unknownMark) {
			return v != ""
		}
	}
	return nil
}

func (e *evaluator) add(left, right value) value {
	if s, isString := left.(string); isString {
		if s += e.text(right); len(s) <= maxSize {
			return s
		}
		return nil
	}
	return e.flatten(list{left, right})
}

// contains returns true, false or nil.
func (e *evaluator) contains(items, wanted value) value {
	identity := func(v value) string {
		if r, ok := v.(ref); ok && r.path == "" {
			return r.project.path
		}
		return e.known(v)
	}
	var result value = false
	for _, item := range e.flatten(items) {
		if identity(item) == "" || identity(wanted) == "" {
			result = nil
		} else if identity(item) == identity(wanted) {
			return true
		}
	}
	return result
}

// assign handles "=", "+=" and "-=".
func (e *evaluator) assign(f *frame, target *node, operator string, v value) {
	var receiver value = f.receiver
	if f.target != nil {
		receiver = f.target
	}
	name := target.text
	switch target.kind {
	case nameNode:
		if holder := f.holder(name); holder != nil {
			holder.variables[name] = e.changed(holder.variables[name], operator, v, f.doubtful && !holder.doubtful)
			return
		}
		if p := f.receiver.project.definer(name); p != nil && f.target == nil && !isSetting(name) && (f.receiver.path == "" || operator != "=") {
			p.properties[name] = e.changed(p.properties[name], operator, v, f.doubtful)
			return
		}
	case memberNode:
		receiver = e.eval(f, target.items[0])
	case indexNode:
		receiver, name = e.eval(f, target.items[0]), e.known(e.eval(f, target.items[1]))
	default:
		receiver = nil
	}
	switch receiver := receiver.(type) {
	case table:
		receiver[name] = e.changed(receiver[name], operator, v, f.doubtful)
	case *dependency:
		e.refineDependency(receiver, &invocation{frame: f, name: name, arguments: list{v}})
	case ref:
		if operator == "-=" {
			e.callRef(receiver.member(name), &invocation{frame: f, name: "remove", arguments: list{v}, isEffect: true})
		} else {
			e.set(f, receiver.member(name), v, operator == "+=")
		}
	case list:
		for _, item := range receiver {
			if place, ok := item.(ref); ok && target.kind == memberNode && operator != "-=" {
				e.set(f, place.member(name), v, operator == "+=")
			} else {
				e.skipUnknown(f)
			}
		}
	case string: // the text of a file
	default:
		e.skipUnknown(f)
	}
}

// isSetting reports whether a name means one of Gradle's own properties, even where a script has defined it too.
func isSetting(name string) bool {
	return name == "version" || name == "group" || name == "sourceCompatibility" || name == "targetCompatibility"
}

// changed returns what a variable holds after an assignment, which may not have happened if it is doubtful.
func (e *evaluator) changed(old value, operator string, v value, doubtful bool) value {
	switch operator {
	case "+=":
		v = e.add(old, v)
	case "-=":
		v = e.add(old, nil)
	}
	if items, isList := v.(list); isList && doubtful {
		return append(slices.Clip(items), nil)
	}
	switch v.(type) {
	case string, bool, null, ref:
		if doubtful && (e.known(v) == "" || e.known(v) != e.known(old)) {
			return nil
		}
	}
	return v
}

// delegate handles Kotlin's "val x by project", "by extra(...)" and "by creating".
func (e *evaluator) delegate(f *frame, n *node) {
	e.delegated = n.text
	v := e.eval(f, n.items[0])
	e.delegated = ""
	if r, ok := v.(ref); ok && (r.path == "" || r.path == "ext" || r.path == "settings") {
		v = r.project.optional(n.text)
	}
	f.define(n.text, v)
}
