package refactor

import (
	"slices"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

func (f *file) inlineVariable(decl *syntax.VarDecl) error {
	v := f.SymbolOf(&decl.Name).(*types.Var)
	statement, ok := f.parents[decl].(*syntax.VarDecls)
	block := f.parents[statement]
	if !ok || !compose.HoldsStatements(block) {
		return f.refuse(&decl.Name, "%s belongs to its statement", v.Name)
	}
	member, _ := f.memberAround(decl)
	uses, own := f.usesOf(v, member), f.effectsInPlace(decl.Init)
	// Boxing makes an object (JLS 5.1.7).
	own.creates = own.creates || types.IsPrimitive(f.TypeOf(decl.Init)) && !types.IsPrimitive(v.Type)
	switch {
	case !f.EffectivelyFinal(v):
		return f.refuse(&decl.Name, "%s is assigned again", v.Name)
	case len(uses) == 0 && !own.harmless():
		return f.refuse(decl.Init, "%s is not used, so this would no longer be evaluated", v.Name)
	case len(uses) > 1 && !own.repeatable():
		return f.refuse(uses[1], "%s is used more than once, and its initializer would be evaluated each time", v.Name)
	case len(decl.Annotations) > 0 && f.Lombok:
		return f.refuse(decl.Annotations[0], "this annotation may stand for code")
	}
	check := ""
	for i, use := range uses {
		if !block.Span().Encloses(use.Span()) {
			return f.refuse(use, "%s is used in another case", v.Name)
		}
		// After the first use, the initializer has thrown whatever it throws.
		if err := f.checkDelay(decl, own.completed(), use); err != nil {
			return err
		} else if i == 0 && f.checkDelay(decl, own, use) != nil {
			if check = f.nullCheckFor(decl, use); check == "" {
				f.doubt(decl.Init, "if this throws an exception, it would do so later, or not at all")
			}
		}
		if value, _ := v.Constant(); !value.Valid() && f.ValueOf(decl.Init).Valid() && f.constancyMatters(use) {
			return f.refuse(use, "the code around this would do something else with a constant")
		}
		f.replace(use.Span(), f.moved(decl.Init, nil, v.Type, destination{file: f, node: use, env: f.envAt(use), draft: f.draft}))
	}
	switch i := slices.Index(statement.Vars, decl); {
	case check != "":
		f.replace(statement.Span(), check)
	case len(statement.Vars) == 1:
		f.draft.Delete(statement.Span())
	case i == 0:
		f.draft.Splice(source.Span{Start: decl.Name.Start, End: statement.Vars[1].Name.Start}, "")
	default:
		f.draft.Splice(source.Span{Start: statement.Vars[i-1].End, End: decl.End}, "")
	}
	return nil
}

// nullCheckFor returns a statement that throws all that an initializer could throw too late at a use, or else "". That is
// a check of the variable that it starts from, as in "s.length()".
func (f *file) nullCheckFor(decl *syntax.VarDecl, use *syntax.Ident) string {
	for _, x := range collect[syntax.Expr](f, decl.Init) {
		if f.variableOf(x) == nil || !f.isDereferenced(x) || len(f.parents[decl].(*syntax.VarDecls).Vars) > 1 {
			continue
		}
		rest, c := survey{file: f, inPlace: true, given: x}.of(decl.Init), f.courseTo(x, decl.Init)
		if c.isStraight() && !rest.alters() && !rest.mayFail && len(rest.writes) == 0 && f.checkDelay(decl, rest, use) == nil {
			f.note(x, "a check stays, so that this still fails here if it is null")
			return f.draft.Named(f.envAt(decl), "java.util.Objects") + ".requireNonNull(" + f.copy(x.Span(), nil) + ");"
		}
	}
	return ""
}

// checkDelay returns the reason why an initializer cannot be evaluated at a use instead.
func (f *file) checkDelay(decl *syntax.VarDecl, own effects, use *syntax.Ident) error {
	statement := f.parents[decl].(*syntax.VarDecls)
	c := f.courseTo(use, f.parents[statement])
	switch {
	case c.deferred && !own.timeless():
		return f.refuse(use, "the initializer would be evaluated only when this code is run")
	case c.repeated && !own.repeatable():
		return f.refuse(use, "the initializer would be evaluated in each round of the loop")
	case c.skippable && !own.harmless():
		return f.refuse(use, "the initializer would not always be evaluated, or only under a handler")
	}
	for _, later := range statement.Vars[slices.Index(statement.Vars, decl)+1:] {
		if later.End <= use.Start {
			c.earlier = append(c.earlier, later)
		}
	}
	for _, n := range slices.Concat(c.earlier, c.rounds) {
		if slices.Contains(c.rounds, n) {
			own = own.completed()
		}
		if n.Span().End > decl.End && n != statement && (survey{file: f, inPlace: true, moving: decl}).of(n).conflicts(own) {
			return f.refuse(n, "this would then be evaluated before the initializer of %s, and not after it", decl.Name.Name)
		}
	}
	return nil
}
