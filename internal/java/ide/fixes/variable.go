package fixes

import (
	"math"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func (f *fixer) createLocal(p *assist.Place, name *syntax.Ident) {
	member, _ := p.Member()
	if block := compose.Innermost[*syntax.Block](p.Place); block == nil || member == nil || !member.Span().Encloses(block.Span()) || isLabel(p) {
		return
	}
	f.offerBest("Create local variable '"+name.Name.String()+"'", func(yield func(*compose.Draft) bool) {
		outermost := p.Path[slices.IndexFunc(p.Path, func(n syntax.Node) bool { _, ok := n.(*syntax.Block); return ok })]
		uses := slices.DeleteFunc(f.usesOf(name, outermost.Span()), func(use *assist.Place) bool { return useOf(use) != use.Around(0) })
		if len(uses) == 0 {
			uses = append(uses, f.inWhole(name.Start))
		}
		var known clues
		for _, use := range uses {
			known.read(use, use.Around(0))
		}
		first := uses[0]
		holder, statement := statementAround(first, uses[len(uses)-1].At)
		assign, _ := first.Around(1).(*syntax.Assign)
		assigned := assign != nil && assign.Op == syntax.NoOp && assign.X == first.Around(0)
		env := f.inWhole(statement.Span().Start).Env
		for _, t := range known.guesses(first) {
			d := compose.NewDraft(f.File)
			t, _ = compose.Writable(env, t)
			switch declared := d.Type(env, t) + " "; {
			case assigned && first.Around(2) == statement && first.At == statement.Span().Start:
				d.Insert(first.At, declared)
			case assigned:
				d.InsertBefore(holder, statement, declared+name.Name.String()+";")
			default:
				d.InsertBefore(holder, statement, declared+name.Name.String()+" = "+compose.Zero(t)+";")
			}
			if !yield(d) {
				return
			}
		}
	})
}

// statementAround returns the innermost statement around a place whose list of statements reaches a later position.
func statementAround(p *assist.Place, last source.Pos) (holder syntax.Node, statement syntax.Stmt) {
	for i, n := range p.Path[:len(p.Path)-1] {
		if inner, ok := p.Path[i+1].(syntax.Stmt); ok && compose.HoldsStatements(n) && (holder == nil || n.Span().Contains(last)) {
			holder, statement = n, inner
		}
	}
	return holder, statement
}

func isLabel(p *assist.Place) bool {
	c, ok := p.Around(1).(*syntax.Case)
	return ok && c.Guard != p.Around(0)
}

// home returns the class that a missing member belongs in, given what qualifies its name, and whether it must be
// static. For a simple name, that is the innermost class around all its uses. It is nil if it has no source.
func (f *fixer) home(p *assist.Place, name *syntax.Ident, qualifier syntax.Expr) (class *types.Class, static bool) {
	if qualifier == nil {
		for level := range p.Env.Levels {
			class, static = level.Class, level.Static || level.Prologue
			if !class.Is(types.Anonymous) && !slices.ContainsFunc(f.Analysis.Unknown, func(use source.Span) bool {
				return f.File.Source.Slice(use) == name.Name.String() && class.Outermost().Node.Span().Encloses(use) && !class.Node.Span().Encloses(use)
			}) {
				break
			}
		}
	} else if class, static = p.Referent(qualifier).(*types.Class); !static {
		class = types.ClassOf(p.TypeOf(qualifier))
	}
	if class == nil || class.Decl() == nil || class.Is(types.Annotation) {
		return nil, false
	}
	return class, static
}

// accessFor returns the least access that lets code at a place use a member of a class.
func accessFor(p *assist.Place, class *types.Class) types.Flags {
	switch inside := p.Env.Class; {
	case class.Is(types.Interface):
		return 0
	case inside != nil && inside.Outermost() == class.Outermost():
		return types.Private
	case class.Package == p.Env.File.Package:
		return 0
	}
	return types.Public
}

// memberTitle names the class too, where that is not the one around the place.
func memberTitle(p *assist.Place, what string, class *types.Class) string {
	if class == p.Env.Class {
		return "Create " + what
	}
	return "Create " + what + " in '" + class.String() + "'"
}

func (f *fixer) createField(p *assist.Place, name *syntax.Ident, qualifier syntax.Expr) {
	class, static := f.home(p, name, qualifier)
	text := name.Name.String()
	isConstant := strings.ToUpper(text) == text
	if isLabel(p) {
		if enum := types.ClassOf(p.TypeOf(syntax.Unparen(p.Around(2).(*syntax.Switch).Selector))); enum != nil && enum.Is(types.Enum) {
			f.createConstant(p, text, enum)
			return
		}
	}
	if class == nil {
		return
	} else if class.Is(types.Enum) && qualifier != nil && static && isConstant {
		f.createConstant(p, text, class)
	}
	what := "field '" + text + "'"
	if static = static || isConstant || class.Is(types.Record|types.Interface); isConstant {
		what = "constant '" + text + "'"
	}
	f.offerBest(memberTitle(p, what, class), func(yield func(*compose.Draft) bool) {
		within, earliest := f.File.Span(), source.Pos(math.MaxInt32)
		var known clues
		uses := f.usesOf(name, within)
		if len(uses) == 0 {
			uses = append(uses, f.inWhole(name.Start))
		}
		for _, use := range uses {
			if _, isCall := useOf(use).(*syntax.Call); !isCall {
				known.read(use, useOf(use))
			}
			if _, inField := first(use.Member()).(*syntax.VarDecls); class.File == f.File && (inField || use.Env.Method == nil) {
				earliest = min(earliest, use.At)
			}
			static = static || use.Env.Static && use.Env.Class == class && useOf(use) == use.Around(0)
		}
		flags := accessFor(p, class)
		if static && !class.Is(types.Interface) {
			flags |= types.Static
		}
		isFinal := isConstant && len(known.given) == 0
		if isFinal && !class.Is(types.Interface) {
			flags |= types.Final
		}
		env := f.Table.EnvOf(class).Member(nil, static)
		for _, t := range known.guesses(f.inWhole(name.Start)) {
			d := compose.NewDraft(class.File)
			t, _ = compose.Writable(env, t)
			code := strings.TrimSpace(syntax.Modifier(flags).String() + " " + d.Type(env, t) + " " + text)
			switch {
			case isFinal && types.IsClass(t, types.StringClass):
				code += ` = ""`
			case isFinal && t == types.Int && slices.ContainsFunc(uses, isLabel):
				// Another case is likely to have zero.
				code += " = -1"
			case isFinal || class.Is(types.Interface):
				code += " = " + compose.Zero(t)
			}
			if d.AddField(class.Decl(), earliest, code+";"); !yield(d) {
				return
			}
		}
	})
}

func first[A, B any](a A, _ B) A { return a }

func (f *fixer) createConstant(p *assist.Place, name string, enum *types.Class) {
	decl := enum.Decl()
	if decl == nil {
		return
	}
	f.add(compose.Offer(enum.File, sema.QuickFix, memberTitle(p, "enum constant '"+name+"'", enum), func(d *compose.Draft) {
		code := name
		if constructor := simplest(enum.Named(names.Init)); constructor != nil && len(constructor.Params) > 0 {
			code += "(" + d.Zeros(f.Table.EnvOf(enum), constructor.Params) + ")"
		}
		var last *syntax.EnumConstant
		for _, member := range decl.Members {
			if constant, ok := member.(*syntax.EnumConstant); ok {
				last = constant
			}
		}
		switch src := enum.File.Source; {
		case last == nil:
			d.Insert(decl.Lbrace+1, "\n\t"+code)
		case src.Line(last.Start) == src.Line(decl.Members[0].Span().Start) && (last != decl.Members[0] || src.Line(last.Start) == src.Line(decl.Lbrace)):
			d.Insert(last.End, ", "+code)
		default:
			d.Splice(source.Span{Start: last.End, End: last.End}, d.Layout(",\n"+code, d.Margin(last.Start)))
		}
	}))
}

// simplest returns the method with the fewest parameters, or nil.
func simplest(methods []*types.Method) *types.Method {
	if len(methods) == 0 {
		return nil
	}
	return slices.MinFunc(methods, func(a, b *types.Method) int { return len(a.Params) - len(b.Params) })
}
