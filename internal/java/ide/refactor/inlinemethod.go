package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// inlineMethod inlines every call of a method, and removes it.
func (f *file) inlineMethod(decl *syntax.MethodDecl) error {
	m := f.SymbolOf(decl).(*types.Method)
	if overridden := m.Overridden(); len(overridden) > 0 {
		return f.refuse(&decl.Name, "%s overrides a method of %s, so it has to stay", m.Name, overridden[0].Owner)
	}
	users, err := f.work.users(m)
	if err != nil {
		return err
	}
	if err := f.checkInlinable(m, m.Owner, users); err != nil {
		return err
	}
	calls := 0
	for _, user := range users {
		user.doubtNamesakes(m)
		for _, id := range collect[*syntax.Ident](user, user.File) {
			if _, isMethod := user.SymbolOf(id).(*types.Method); !isMethod || declarationOf(user.SymbolOf(id)) != declarationOf(m) {
				continue
			}
			if call, ok := user.parents[id].(*syntax.Call); ok {
				if calls, err = calls+1, user.expand(call, f); err != nil {
					return err
				}
			} else if is[*syntax.MethodRef](user.parents[id]) {
				return user.refuse(id, "a method reference cannot be inlined; make it a lambda first")
			}
		}
	}
	if calls == 0 {
		return f.refuse(&decl.Name, "nothing calls %s", m.Name)
	}
	f.draft.Delete(compose.Extent(decl))
	return f.work.addDependents(m)
}

// inlineCall inlines one call, and leaves the method.
func (f *file) inlineCall(call *syntax.Call) error {
	m := f.SymbolOf(&call.Name).(*types.Method)
	home, err := f.work.open(m.File.Source.Path)
	if err != nil {
		return err
	}
	var users []*file
	receiver := f.receiverClass(call, m)
	if receiver != nil {
		if users, err = f.work.users(m); err != nil {
			return err
		}
	}
	if err := home.checkInlinable(m, receiver, users); err != nil {
		return err
	}
	return f.expand(call, home)
}

func isOverridable(m *types.Method) bool {
	return !m.Is(types.Static|types.Private|types.Final) && !m.Owner.Is(types.Final) && !m.IsConstructor()
}

// checkInlinable returns the reason why a call of a method of this file may run other code than its body. See
// receiverClass for receiver.
func (f *file) checkInlinable(m *types.Method, receiver *types.Class, users []*file) error {
	decl := nodeAt[*syntax.MethodDecl](f, m.Decl().Span())
	switch {
	case m.Is(types.Synchronized):
		return f.refuse(&decl.Name, "%s is synchronized", m.Name)
	case f.Body(decl.Body).Damaged:
		return f.refuse(&decl.Name, "%s has a syntax error", m.Name)
	}
	if receiver != nil && isOverridable(m) {
		family, err := f.work.familyOf(m, users)
		if err != nil {
			return err
		}
		for _, other := range family {
			// A class can implement an interface with a method that it inherits from elsewhere.
			if !sameMethod(other, m) && !other.Is(types.Abstract) && !overrides(m, other) && (receiver.Is(types.Interface) || descends(other.Owner, receiver)) {
				return f.refuse(&decl.Name, "a call of %s may run the method of %s instead", m.Name, other.Owner)
			}
		}
		f.note(&decl.Name, "nothing in this project overrides %s, but code outside it could", m.Name)
	}
	f.doubtAnnotations(decl, "may add to what a call does")
	return nil
}

// An expansion puts a method's body in the place of one call.
type expansion struct {
	*transplant
	call *syntax.Call
	body *syntax.Block
}

func (f *file) expand(call *syntax.Call, home *file) error {
	inv := f.InvocationOf(call)
	if inv == nil {
		return f.refuse(call, "the types of this call are not known")
	}
	decl := inv.Method.Decl()
	if decl = nodeAt[*syntax.MethodDecl](home, decl.Span()); inv.Method.Is(types.Static) && f.isValue(call.X) && !f.effectsOf(call.X).harmless() {
		return f.refuse(call.X, "this would no longer be evaluated")
	}
	x := &expansion{call: call, body: home.Body(decl.Body)}
	x.transplant = &transplant{
		caller: f, home: home, site: call, receiver: call.X, inv: inv, method: home.SymbolOf(decl).(*types.Method), code: x.body,
		to: destination{file: f, node: call, env: f.envAt(call), draft: f.draft},
	}
	if f == home && decl.Span().Encloses(call.Span()) {
		return f.refuse(call, "%s calls itself", inv.Method.Name)
	}
	if slices.ContainsFunc(f.pending, func(r rewrite) bool { return r.Encloses(call.Span()) }) {
		return f.refuse(call, "this call is inside another of the same method; inline it by itself first")
	}
	if err := x.findReceiver(); err != nil {
		return err
	}
	x.findArguments(listOf(f, call, call.Args, 0).nodes)
	if err := x.relocateNames(); err != nil {
		return err
	}
	value := x.loneExpression()
	variables := x.bindArguments(value != nil)
	if value != nil && len(variables) == 0 && (!x.isDiscarded() || isStatementExpression(value)) {
		f.replace(call.Span(), x.result(value))
		return nil
	}
	p, err := f.preludeFor(call, f.effectsOf(call))
	if err != nil {
		return err
	}
	p.statements = append(p.statements, variables...)
	return x.asStatements(p)
}

func isStatementExpression(e syntax.Expr) bool {
	step, ok := e.(*syntax.Unary)
	return is[*syntax.Call](e) || is[*syntax.New](e) || is[*syntax.Assign](e) || ok && (step.Op == syntax.Inc || step.Op == syntax.Dec)
}

// loneExpression returns the expression that is all of the body, or nil.
func (x *expansion) loneExpression() syntax.Expr {
	if len(x.body.Stmts) == 1 {
		return expressionOf(x.body.Stmts[0])
	}
	return nil
}

func expressionOf(s syntax.Stmt) syntax.Expr {
	switch s := s.(type) {
	case *syntax.Return:
		return s.X
	case *syntax.ExprStmt:
		return s.X
	}
	return nil
}

// isDiscarded reports whether nothing uses the call's result.
func (x *expansion) isDiscarded() bool {
	lambda, ok := x.caller.parents[x.call].(*syntax.Lambda)
	return is[*syntax.ExprStmt](x.caller.parents[x.call]) || ok && x.caller.ResultOf(lambda) == types.Void
}

func (x *expansion) result(value syntax.Expr) string {
	if x.isDiscarded() {
		return x.home.copy(value.Span(), x.rewrites)
	}
	if x.home.ValueOf(value).Valid() && x.caller.constancyMatters(x.call) {
		x.caller.doubt(x.call, "the code around this may do something else with a constant")
	}
	return x.home.moved(value, x.rewrites, x.inv.Result, x.to)
}

// bindArguments writes each argument where the body uses it, if it is then evaluated to the same effect. It returns the
// declarations of variables for the others.
func (x *expansion) bindArguments(isExpression bool) (declarations []string) {
	ordered := slices.DeleteFunc(slices.Clone(x.arguments), x.isFree)
	inPlace := isExpression && x.keepOrder(ordered) && !x.needsNullCheck()
	for _, a := range x.arguments {
		if inPlace || !slices.Contains(ordered, a) {
			for _, use := range a.uses {
				x.bind(a, use, x.caller.moved(a.values[0], nil, a.declared, x.destinationOf(a, use)))
			}
			continue
		}
		base := compose.NameFor(x.call.X, a.declared)
		if a.param != nil {
			base = a.param.Name.String()
		}
		name := x.caller.fresh(base, x.call)
		for _, use := range a.uses {
			x.bind(a, use, name)
		}
		declarations = append(declarations, x.to.typeName(a.declared)+" "+name+" = "+x.initializer(a)+";")
		if a.param == nil {
			x.self = name
		}
	}
	if x.needsNullCheck() {
		receiver := x.self
		if receiver == "" {
			receiver = x.caller.copy(x.call.X.Span(), nil)
		}
		declarations = append(declarations, x.to.draft.Named(x.to.env, "java.util.Objects")+".requireNonNull("+receiver+");")
	}
	return declarations
}

func (x *expansion) initializer(a *argument) string {
	var values []string
	for _, value := range a.values {
		values = append(values, x.caller.copy(value.Span(), nil))
	}
	if a.spread {
		return "new " + x.to.typeName(types.Erasure(a.declared)) + " {" + strings.Join(values, ", ") + "}"
	}
	return values[0]
}

// isFree reports whether an argument can be evaluated at each of its uses, whenever those are.
func (x *expansion) isFree(a *argument) bool {
	body := x.home.effectsOf(x.body)
	if a.spread || !a.harmless() || slices.Contains(body.writes, a.param) || a.conflicts(body) ||
		slices.ContainsFunc(x.arguments, func(other *argument) bool { return other != a && other.conflicts(a.effects) }) {
		return false
	}
	value := syntax.Unparen(a.values[0])
	isShort := is[*syntax.Ident](value) || is[*syntax.Literal](value) || is[*syntax.This](value) || is[*syntax.Select](value) || is[*syntax.ClassLit](value)
	if len(a.uses) > 1 && (a.creates || !isShort) {
		return false
	}
	mutable := a.looks() || x.caller.readsMutable(a.effects)
	return !slices.ContainsFunc(a.uses, func(use syntax.Expr) bool {
		c := x.home.courseTo(use, x.body)
		return c.deferred && (mutable || a.creates) || c.repeated && a.creates || x.caller.ValueOf(value).Valid() && x.home.constancyMatters(use)
	})
}

// keepOrder reports whether the body uses some arguments once each, in their order, before it does anything else.
func (x *expansion) keepOrder(arguments []*argument) bool {
	last := source.Pos(-1)
	for _, a := range arguments {
		if len(a.uses) != 1 || a.spread || a.uses[0].Span().Start < last || slices.Contains(x.home.effectsOf(x.body).writes, a.param) {
			return false
		}
		c := x.home.courseTo(a.uses[0], x.body)
		if last = a.uses[0].Span().Start; !c.isStraight() || x.home.effectsOf(c.earlier...).conflicts(a.effects) || x.caller.ValueOf(a.values[0]).Valid() {
			return false
		}
	}
	return true
}

// needsNullCheck reports whether the body could do something before it fails on a receiver that is null (JLS 15.12.4.4).
func (x *expansion) needsNullCheck() bool {
	if len(x.arguments) == 0 || x.arguments[0].param != nil || x.caller.isNonNullHere(x.call.X) {
		return false
	}
	return !slices.ContainsFunc(x.arguments[0].uses, func(use syntax.Expr) bool {
		c := x.home.courseTo(use, x.body)
		dereferenced := !is[*syntax.This](use) || x.home.precedenceAt(use) == arrayCreation
		return dereferenced && c.isStraight() && !x.home.effectsOf(c.earlier...).conflicts(effects{mayMeetNull: true})
	})
}

// asStatements writes the body before the call's statement, or in its place.
func (x *expansion) asStatements(p *prelude) error {
	f, statements := x.caller, x.body.Stmts
	isOwnStatement := x.isDiscarded() && (p.anchor == f.parents[x.call] || p.anchor == x.call)
	if x.isDiscarded() && !isOwnStatement {
		return f.refuse(x.call, "no statements can stand in the place of this call")
	}
	returns := x.home.returnsIn(x.body)
	var last *syntax.Return
	if len(statements) > 0 {
		last, _ = statements[len(statements)-1].(*syntax.Return)
	}
	target := f.TargetTypeOf(x.call)
	switch {
	case is[*syntax.Return](f.parents[x.call]) && target != nil && (sameType(target, x.inv.Result) || !isConverted(x.inv.Result, target)):
		p.replaceAnchor(x.copyOf(statements))
	case isOwnStatement && len(returns) == 0:
		p.replaceAnchor(x.copyOf(statements))
	case isOwnStatement && len(returns) == 1 && last != nil:
		p.replaceAnchor(x.copyOf(statements[:len(statements)-1]), x.discard(last.X))
	case len(returns) == 1 && last != nil && (!f.courseTo(x.call, p.anchor).repeated || x.home.effectsOf(last.X).repeatable()):
		p.write(slices.DeleteFunc([]string{x.copyOf(statements[:len(statements)-1])}, func(code string) bool { return code == "" })...)
		f.replace(x.call.Span(), x.result(last.X))
	default:
		x.withLabel(p, returns, last, isOwnStatement)
	}
	return nil
}

// copyOf returns the first statements of the body, with the comments before them.
func (x *expansion) copyOf(statements []syntax.Stmt) string {
	if len(statements) == 0 {
		return ""
	}
	span := source.Span{Start: x.body.Start + 1, End: statements[len(statements)-1].Span().End}
	text := x.home.File.Source.Slice(span)
	if first, rest, _ := strings.Cut(text, "\n"); strings.HasPrefix(strings.TrimSpace(first), "//") {
		text = rest
	}
	span.Start = span.End - source.Pos(len(strings.TrimLeft(text, " \t\r\n")))
	return x.home.copy(span, x.rewrites)
}

// discard returns a statement that evaluates a result which nothing uses, or "" if none is needed.
func (x *expansion) discard(value syntax.Expr) string {
	switch {
	case value == nil || x.home.effectsOf(value).harmless():
		return ""
	case isStatementExpression(value):
		return x.home.copy(value.Span(), x.rewrites) + ";"
	}
	return x.to.typeName(x.inv.Result) + " " + x.caller.fresh("unused", x.call) + " = " + x.home.copy(value.Span(), x.rewrites) + ";"
}

// withLabel turns each return into a break out of a block.
func (x *expansion) withLabel(p *prelude, returns []*syntax.Return, last *syntax.Return, isOwnStatement bool) {
	label, result := x.caller.fresh(x.inv.Method.Name.String(), x.call), ""
	if x.inv.Result != types.Void {
		result = x.caller.fresh("result", x.call)
		p.statements = append(p.statements, x.to.typeName(x.inv.Result)+" "+result+";")
	}
	for _, r := range returns {
		opening, leaving := "", ";\nbreak "+label+";"
		if r == last {
			leaving = ";"
		} else if !compose.HoldsStatements(x.home.parents[r]) {
			opening, leaving = "{ ", "; break "+label+"; }"
		}
		if r.X == nil {
			x.rewrites = append(x.rewrites, rewrite{r.Span(), "break " + label + ";"})
			continue
		}
		value := r.X.Span()
		// These go first, since a rewrite of the value may start at the same place.
		x.rewrites = slices.Insert(x.rewrites, 0, rewrite{source.Span{Start: r.Start, End: value.Start}, opening + result + " = "}, rewrite{source.Span{Start: value.End, End: r.End}, leaving})
	}
	block := label + ": " + compose.Block(x.copyOf(x.body.Stmts))
	if isOwnStatement {
		p.replaceAnchor(block)
		return
	}
	p.write(block)
	x.caller.replace(x.call.Span(), result)
}
