package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// An extraction turns an expression, or some statements in a row, into a method.
type extraction struct {
	*file
	nodes []syntax.Node
	span  source.Span
	// member holds the code, and class the member. env is the scope of the code.
	member syntax.Node
	class  *syntax.ClassDecl
	env    *lookup.Env
	// inputs become parameters, and locals are declared again. outputs get values that later code reads.
	inputs, locals, outputs []*types.Var
	result                  types.Type
}

func (f *file) newExtraction(nodes []syntax.Node) (*extraction, error) {
	x := &extraction{file: f, nodes: nodes, span: source.Span{Start: nodes[0].Span().Start, End: nodes[len(nodes)-1].Span().End}, env: f.envAt(nodes[0]), result: types.Void}
	if x.member, x.class = f.memberAround(nodes[0]); x.member == nil {
		return nil, f.refuse(nodes[0], "this is not in the body of a class")
	}
	writes := f.effectsOf(nodes...).writes
	for _, n := range nodes {
		for _, v := range f.Captured(n) {
			// What a local class captures, its new method sees too.
			if x.span.Encloses(v.NameSpan) || !x.member.Span().Encloses(v.NameSpan) && v.Method != x.env.Method || slices.Contains(x.inputs, v) || slices.Contains(x.locals, v) {
				continue
			}
			if x.needsValueOf(v) {
				x.inputs = append(x.inputs, v)
			} else {
				x.locals = append(x.locals, v)
			}
			if slices.Contains(writes, v) && x.isReadLater(v) {
				x.outputs = append(x.outputs, v)
			}
		}
	}
	for _, v := range x.outputs {
		if try := f.around(nodes[0], is[*syntax.Try]); try != nil && v.NameSpan.Start < try.Span().Start && !x.endsWithOnlyWrite(v) {
			return nil, f.refuse(nodes[0], "%s would not get its value if an exception cut the new method short", v.Name)
		}
	}
	for _, n := range nodes {
		for _, decl := range collect[*syntax.VarDecl](f, n) {
			if v, ok := f.SymbolOf(&decl.Name).(*types.Var); ok && v.Kind != types.Field && x.isReadLater(v) {
				x.outputs = append(x.outputs, v)
			}
		}
	}
	return x, nil
}

// assigned returns the variable that a node gives a value, if it is a plain assignment or such a statement.
func (x *extraction) assigned(n syntax.Node) (types.Symbol, syntax.Expr) {
	if statement, ok := n.(*syntax.ExprStmt); ok {
		n = statement.X
	}
	if assign, ok := n.(*syntax.Assign); ok && assign.Op == syntax.NoOp {
		return x.Referent(assign.X), assign.Y
	}
	return nil, nil
}

// needsValueOf reports whether the code can depend on the value that a variable has before it.
func (x *extraction) needsValueOf(v *types.Var) bool {
	decl, ok := v.Node.(*syntax.VarDecl)
	if value, _ := v.Constant(); ok && value.Valid() && len(x.Captured(decl.Init)) == 0 {
		return false // It must stay a constant.
	}
	if ok && v.Kind == types.LocalVar && decl.Init == nil && is[*syntax.VarDecls](x.parents[decl]) && !x.isInLoop(v) &&
		!slices.ContainsFunc(x.usesOf(v, x.member), func(id *syntax.Ident) bool { return id.Start < x.span.Start }) {
		return false
	}
	first := x.nodes[slices.IndexFunc(x.nodes, func(n syntax.Node) bool { return len(x.usesOf(v, n)) > 0 })]
	target, value := x.assigned(first)
	return target != v || len(x.usesOf(v, value)) > 0
}

func (x *extraction) endsWithOnlyWrite(v *types.Var) bool {
	last := len(x.nodes) - 1
	target, value := x.assigned(x.nodes[last])
	return target == v && !slices.Contains(x.effectsOf(append(slices.Clone(x.nodes[:last]), value)...).writes, v)
}

// isInLoop reports whether the code can run again while a variable keeps its value.
func (x *extraction) isInLoop(v *types.Var) bool {
	return x.around(x.nodes[0], func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.For:
			return v.NameSpan.Start < n.Body.Span().Start
		case *syntax.While, *syntax.Do, *syntax.ForEach:
			return v.NameSpan.Start < n.Span().Start
		}
		return false
	}) != nil
}

func (x *extraction) isReadLater(v *types.Var) bool {
	// A compact constructor stores its parameters at its end (JLS 8.10.4.2).
	if !x.span.Encloses(v.NameSpan) && (x.isInLoop(v) || !x.member.Span().Encloses(v.NameSpan)) {
		return true
	}
	return slices.ContainsFunc(x.usesOf(v, x.member), func(id *syntax.Ident) bool { return id.Start >= x.span.End })
}

func (f *file) extractExpression(e syntax.Expr) error {
	t, err := f.typeToHold(e)
	if err != nil {
		return err
	}
	x, err := f.newExtraction([]syntax.Node{e})
	switch {
	case err != nil:
		return err
	case len(x.outputs) > 0:
		return f.refuse(e, "this also gives %s a value that is used later", x.outputs[0].Name)
	case f.ValueOf(e).Valid() && f.constancyMatters(e):
		return f.refuse(e, "the code around this depends on its being a constant")
	}
	x.result = t
	body := f.take(syntax.Unparen(e).Span()) + ";"
	if is[*syntax.ArrayInit](e) {
		body = "new " + f.draft.Type(x.env, types.Erasure(t)) + " " + body
	}
	if t != types.Void {
		body = "return " + body
	}
	f.replaceOperand(e, x.addMethod(body))
	return nil
}

func (f *file) extractStatements(statements []syntax.Stmt) error {
	nodes := make([]syntax.Node, len(statements))
	for i, s := range statements {
		nodes[i] = s
	}
	x, err := f.newExtraction(nodes)
	if err != nil {
		return err
	}
	returns, jumps := x.exits()
	result, isLast := x.surroundings()
	completes := !reach.Completes(f.Info, statements...).No()
	if len(jumps) > 0 || len(returns) > 0 && completes && !isLast {
		return x.withFlag(append(jumps, returns...), completes)
	}
	body, before, after := f.take(x.span), "", ""
	switch {
	case len(returns) > 0 && len(x.outputs) > 0 && x.around(nodes[0], is[*syntax.Try]) != nil:
		return f.refuse(returns[0], "the new method would have to return both this and %s", x.outputs[0].Name)
	case !completes && result != nil && result != types.Void:
		x.result, before = result, "return "
	case !completes || len(returns) > 0 && isLast:
		if !isLast && result != nil {
			after = "\nreturn;"
		}
	case len(x.outputs) > 1:
		return f.refuse(nodes[0], "later code uses both %s and %s, and a method has only one result", x.outputs[0].Name, x.outputs[1].Name)
	case len(x.outputs) == 1:
		v := x.outputs[0]
		x.result, before = v.Type, v.Name.String()+" = "
		if body += "\nreturn " + v.Name.String() + ";"; x.span.Encloses(v.NameSpan) {
			if before = x.declaration(v) + " = "; v.Is(types.Final) {
				before = "final " + before
			}
		}
	}
	x.replaceBy(before+x.addMethod(body)+";"+after, after == "")
	return nil
}

// replaceBy puts statements in the place of the code. Unless they are a plain call, they may need braces.
func (x *extraction) replaceBy(code string, isPlain bool) {
	if parent := x.parents[x.nodes[0]]; !compose.HoldsStatements(parent) && (!isPlain || is[*syntax.Case](parent) || is[*syntax.Block](x.nodes[0])) {
		code = compose.Block(code)
	}
	x.replace(x.span, code)
}

// withFlag extracts code that can also be left by a jump. The method tells its caller whether to make that jump.
func (x *extraction) withFlag(exits []syntax.Stmt, completes bool) error {
	for _, exit := range exits {
		r, isReturn := exit.(*syntax.Return)
		switch {
		case isReturn && r.X != nil || is[*syntax.Yield](exit):
			return x.refuse(exit, "the code may give a result here, and may also go on")
		case x.text(exit) != x.text(exits[0]):
			return x.refuse(exit, "the code can be left in several ways, and a method has only one result")
		case len(x.outputs) > 0:
			return x.refuse(exit, "the new method would have to tell both of this jump and of %s", x.outputs[0].Name)
		}
		x.replace(exit.Span(), "return true;")
	}
	x.result = types.Boolean
	body, jump := x.take(x.span), x.copy(exits[0].Span(), nil)
	if !completes {
		x.replaceBy(x.addMethod(body)+";\n"+jump, false)
	} else {
		x.replaceBy("if ("+x.addMethod(body+"\nreturn false;")+") "+compose.Block(jump), false)
	}
	return nil
}

// exits lists the statements that leave the code.
func (x *extraction) exits() (returns, jumps []syntax.Stmt) {
	for _, root := range x.nodes {
		for _, r := range x.returnsIn(root) {
			returns = append(returns, r)
		}
		x.Inspect(root, func(n syntax.Node) bool {
			switch n.(type) {
			case *syntax.Break, *syntax.Continue, *syntax.Yield:
				if target := x.TargetOf(n.(syntax.Stmt)); target == nil || !x.span.Encloses(target.Span()) {
					jumps = append(jumps, n.(syntax.Stmt))
				}
			}
			return true
		})
	}
	return returns, jumps
}

func (f *file) returnsIn(root syntax.Node) (all []*syntax.Return) {
	f.Inspect(root, func(n syntax.Node) bool {
		if r, ok := n.(*syntax.Return); ok {
			all = append(all, r)
		}
		return !is[*syntax.Lambda](n) && !is[*syntax.ClassDecl](n)
	})
	return all
}

// surroundings returns the result type of the method or lambda around the code, or nil if there is none, and whether
// nothing in it runs after the code.
func (x *extraction) surroundings() (result types.Type, isLast bool) {
	isLast = true
	for n := x.nodes[len(x.nodes)-1]; ; n = x.parents[n] {
		switch parent := x.parents[n].(type) {
		case *syntax.Block:
			isLast = isLast && parent.Stmts[len(parent.Stmts)-1] == n
		case *syntax.If:
		case *syntax.Lambda:
			return x.ResultOf(parent), isLast
		case *syntax.MethodDecl:
			return x.env.Method.Result, isLast
		case nil, *syntax.ClassDecl:
			return nil, false
		default:
			isLast = false
		}
	}
}

func (x *extraction) typeName(t types.Type) string {
	written, _ := compose.Writable(x.env, t)
	return x.draft.Type(x.env, written)
}

func (x *extraction) declaration(v *types.Var) string {
	return x.typeName(v.Type) + " " + x.standIn(v.NameSpan, v.Name.String())
}

// addMethod writes the method, and returns its call.
func (x *extraction) addMethod(body string) string {
	name := compose.FreshName("extracted", x.mentionsName)
	var thrown []types.Type
	for _, n := range x.nodes {
		for _, t := range reach.Thrown(x.Info, n) {
			if !types.Handles(thrown, t).Yes() {
				thrown = append(slices.DeleteFunc(thrown, func(other types.Type) bool { return types.Subtype(other, t).Yes() }), t)
			}
		}
	}
	var params, arguments, statements, exceptions []string
	mentioned := append([]types.Type{x.result}, thrown...)
	for _, v := range x.inputs {
		params, arguments, mentioned = append(params, x.declaration(v)), append(arguments, v.Name.String()), append(mentioned, v.Type)
	}
	for _, v := range x.locals {
		statement := x.declaration(v) + ";"
		if value, _ := v.Constant(); value.Valid() {
			statement = "final " + x.declaration(v) + " = " + x.copy(v.Node.(*syntax.VarDecl).Init.Span(), nil) + ";"
		}
		statements, mentioned = append(statements, statement), append(mentioned, v.Type)
	}
	header := "private "
	if x.env.Static || x.around(x.nodes[0], is[*syntax.ConstructorCall]) != nil {
		header += "static "
	}
	header += x.typeParams(mentioned) + x.typeName(x.result) + " " + name + "(" + strings.Join(params, ", ") + ") "
	for _, t := range thrown {
		exceptions = append(exceptions, x.typeName(t))
	}
	if len(thrown) > 0 {
		header += "throws " + strings.Join(exceptions, ", ") + " "
	}
	x.draft.AddMember(x.class, x.member, header+compose.Block(append(statements, body)...))
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

// typeParams copies those of the method around the code, if the code or some types mention one.
func (x *extraction) typeParams(mentioned []types.Type) string {
	decl, ok := x.member.(*syntax.MethodDecl)
	if !ok || len(decl.TypeParams) == 0 {
		return ""
	}
	own := x.SymbolOf(decl).(*types.Method).TypeParams
	for _, n := range x.nodes {
		for _, id := range collect[*syntax.Ident](x.file, n) {
			if v, ok := x.SymbolOf(id).(*types.TypeVar); ok {
				mentioned = append(mentioned, v)
			}
		}
	}
	needed := make([]string, len(own))
	for i := 0; i < len(mentioned); i++ {
		written, _ := compose.Writable(x.env, mentioned[i])
		for j, v := range own {
			if needed[j] == "" && types.MentionsVars(written, own[j:j+1]) {
				needed[j], mentioned = x.copy(decl.TypeParams[j].Span(), nil), append(mentioned, types.Components(v.Bound())...)
			}
		}
	}
	if needed = slices.DeleteFunc(needed, func(text string) bool { return text == "" }); len(needed) == 0 {
		return ""
	}
	return "<" + strings.Join(needed, ", ") + "> "
}
