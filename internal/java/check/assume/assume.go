// Package assume finds all that rests on an assumed name, and keeps that from being an error.
//
// Inside a class with a missing supertype, lookup binds a class name to the class that it knows, though the supertype
// may have a member class that shadows it. Attribution then goes on as if that were certain. So a member found in that
// class is assumed as well, and so is a choice among overloads for an argument of it, and what these give in turn.
// Spread follows that through a file after attribution. Between files it travels in types.AssumedType and Header.Assumed.
package assume

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// A reach tells how far the assumptions of one file go.
type reach struct {
	*info.Info
	// names holds the starts of the assumed names.
	names map[source.Pos]bool
	// unbound tells, for the end of each name that was not found, whether it was looked for in an assumed class.
	// It is nil if there are no errors to weigh.
	unbound map[source.Pos]bool
	// locals holds the local variables whose types are assumed, and the anonymous classes whose supertypes are.
	locals map[types.Symbol]bool
	// parts lists the statements and declarations, each before those inside it.
	parts []*part

	part   *part
	class  *types.Class
	method *types.Method
}

// A part is a statement or a declaration, without those that are nested in it.
type part struct {
	node  syntax.Node
	outer *part
	// rests tells that it uses something that is assumed, and holds that it or a part inside it does.
	rests, holds bool
}

// Spread adds to in.Assumed the names whose meaning follows from those that it has, and sorts it.
func Spread(in *info.Info) {
	if in.Universe.Incomplete() && in.MeetsAssumption() {
		follow(in, nil)
	}
}

func follow(in *info.Info, unbound map[source.Pos]bool) *reach {
	r := &reach{Info: in, names: map[source.Pos]bool{}, unbound: unbound, locals: map[types.Symbol]bool{}, part: &part{}}
	for _, name := range in.Assumed {
		r.names[name.Start] = true
	}
	for _, class := range in.File.Classes {
		r.visit(class)
	}
	slices.SortFunc(in.Assumed, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	in.Assumed = slices.Compact(in.Assumed)
	return r
}

// Soften turns each error that rests on an assumption into a warning. It comes after all the checks.
func Soften(in *info.Info) {
	if !in.Universe.Incomplete() || !diag.HasErrors(in.Diagnostics) {
		return
	}
	r := follow(in, map[source.Pos]bool{})
	for i := range in.Diagnostics {
		if d := &in.Diagnostics[i]; d.Severity == diag.Error && r.restsOn(d) {
			d.Severity = diag.Warning
			d.Notes = append(d.Notes, diag.Note{Message: "this is an error, unless a missing supertype has a member class that changes one of these types"})
			// The assumption may be in another file. This one must not pass for proven.
			if len(in.Assumed) == 0 {
				in.Assume(d.Span)
			}
		}
	}
}

// typeless are the starts of the codes of errors that no type could take away. Any other is taken to depend on types.
var typeless = []string{
	"already.defined", "var.might.", "var.not.initialized", "final.parameter.", "cant.ref.non.effectively.final", "unreachable.stmt",
	"missing.ret.stmt", "missing.meth.body", "abstract.meth.cant.have.body", "mod.not.allowed.here", "illegal.combination.of.modifiers",
	"break.outside.", "cont.outside.", "undef.label", "label.already.in.use", "duplicate.default.label", "class.public.should.be.in.file",
}

func (r *reach) restsOn(d *diag.Diagnostic) bool {
	hasCode := func(start string) bool { return strings.HasPrefix(d.Code, start) }
	if slices.ContainsFunc(typeless, hasCode) {
		return false
	}
	if inAssumedClass, isName := r.unbound[d.End]; isName && hasCode("cant.resolve") {
		return inAssumedClass
	}
	at := r.partAt(d.Start)
	if at == nil {
		return false
	}
	switch at.node.(type) {
	case *syntax.Return, *syntax.Yield, *syntax.Catch:
		// These hand a value to, or take one from, a statement further out.
		for out := at; out != nil && !isMember(out.node); out = out.outer {
			if out.rests {
				return true
			}
		}
	}
	if !hasCode("unreported.exception") && !hasCode("except.") {
		return at.rests
	}
	// What is thrown in one statement is caught or declared in another.
	for at.outer.node != nil && !isMember(at.node) {
		at = at.outer
	}
	return at.holds
}

func isMember(n syntax.Node) bool {
	switch n.(type) {
	case *syntax.MethodDecl, *syntax.Initializer, *syntax.ClassDecl:
		return true
	}
	return false
}

// partAt returns the innermost part around a position, or nil.
func (r *reach) partAt(at source.Pos) *part {
	for _, p := range slices.Backward(r.parts) {
		if span := p.node.Span(); span.Start <= at && at < span.End {
			return p
		}
	}
	return nil
}
