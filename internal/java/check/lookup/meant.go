package lookup

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// This file explains the members that are not found though they are spelled right: those of another type, or of
// another way to declare it.

// adviseMember offers the accessor that a qualified name without arguments stands for: size() for length, length for
// size() on an array, name() for name or getName(), and getName() for name.
func (r *Resolver) adviseMember(d *diag.Diagnostic, env *Env, use Use) {
	if call, ok := use.Access.(*syntax.Call); use.Access == nil || use.Assigned || ok && len(call.Args) > 0 {
		return
	}
	name, written := use.Name.Name.String(), source.Span{Start: use.Name.Start, End: use.Access.Span().End}
	site := types.UpperBound(r.Info.TypeOf(use.receiver()))
	meant := []string{name}
	switch property, isGetter := strings.CutPrefix(name, "get"); {
	case name == "length" || name == "size":
		if isArray(site) {
			adviseSpelling(d, written, "length")
			return
		}
		meant = []string{"length", "size"}
	case isGetter && property != "":
		meant = append(meant, strings.ToLower(property[:1])+property[1:])
	default:
		capital := strings.ToUpper(name[:1]) + name[1:]
		meant = append(meant, "get"+capital, "is"+capital)
	}
	for _, name := range meant {
		if slices.ContainsFunc(r.MethodsIn(env, site, names.Of(name)).List, func(m *types.Method) bool {
			return len(m.Params) == 0 && m.Result != types.Void && env.Accessible(&m.Entity, m.Owner, types.ClassOf(site))
		}) {
			adviseSpelling(d, written, name+"()")
			return
		}
	}
}

// explainObject tells why the receiver of a member that Object lacks is an Object, if its type is not written.
func (r *Resolver) explainObject(d *diag.Diagnostic, use Use) {
	v, _ := r.Info.Referent(use.receiver()).(*types.Var)
	if v == nil || v.Kind != types.Parameter || !types.IsClass(v.Type, types.ObjectClass) {
		return
	}
	if decl, ok := v.Node.(*syntax.VarDecl); ok && decl.Type == nil {
		name := v.Name.String()
		d.Note(v.Location(), name+" is an Object, because nothing gave it another type; write one, as in (String "+name+") ->")
	}
}
