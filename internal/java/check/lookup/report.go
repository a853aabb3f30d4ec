package lookup

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Use describes a name that has been looked up.
type Use struct {
	// At is the node that errors are reported on.
	At   syntax.Node
	Name *syntax.Ident
	// What is "class", "variable" or "method".
	What string
	// Within is the class that was searched for a qualified name, or nil.
	Within *types.Class
	// OnThis tells that the qualifier is "this", for which javac has other keys.
	OnThis bool
}

func (r *Resolver) errorf(n syntax.Node, code, format string, args ...any) *diag.Diagnostic {
	if r.Info == nil {
		return &diag.Diagnostic{}
	}
	return r.Info.Errorf(n, code, format, args...)
}

func (r *Resolver) unbound(id *syntax.Ident) {
	if r.Info != nil {
		r.Info.SetSymbol(id.Number, nil)
		r.Info.Unbound(id.Span())
	}
}

// Record binds a name to what was found, and reports any problem with it.
func (r *Resolver) Record(env *Env, found Found, use Use) {
	if found.Symbol != nil && found.Problem != Ambiguous {
		r.Info.SetSymbol(use.Name.Number, found.Symbol)
	} else {
		r.unbound(use.Name)
	}
	name := use.Name.Name
	switch found.Problem {
	case Absent:
		r.absent(env, use)
	case Ambiguous:
		d := r.errorf(use.At, "ref.ambiguous", "%s is ambiguous", name)
		for _, s := range []types.Symbol{found.Symbol, found.Rival} {
			d.Note(s.Base().Location(), "it could be "+Describe(s))
		}
	case Inaccessible:
		r.Inaccessible(found.Symbol, use.At)
	case NotStatic:
		r.errorf(use.At, "non-static.cant.be.ref", "%s is not static, so it cannot be used in a static context", Describe(found.Symbol)).
			Note(found.Symbol.Base().Location(), "declared here")
	case TooEarly:
		r.errorf(use.At, "cant.ref.before.ctor.called", "%s cannot be used before the superclass's constructor is called", name)
	}
}

// Inaccessible reports the use of a symbol that its modifiers keep out of reach.
func (r *Resolver) Inaccessible(s types.Symbol, at syntax.Node) {
	code, why := "not.def.public.cant.access", "not public, so it cannot be used outside its package"
	if s.Base().Is(types.Private) {
		code, why = "report.access", "private"
	} else if s.Base().Is(types.Protected) {
		code, why = "report.access", "protected"
	}
	r.errorf(at, code, "%s is %s", Describe(s), why).Note(s.Base().Location(), "declared here")
}

// Describe names a symbol for a message, as in "field Point.x".
func Describe(s types.Symbol) string {
	switch s := s.(type) {
	case *types.Class:
		return s.KindName() + " " + s.QualifiedName()
	case *types.Method:
		if s.IsConstructor() {
			return "constructor " + s.String()
		}
		return fmt.Sprintf("method %s.%s", s.Owner, s)
	case *types.Var:
		if s.Kind == types.Field && s.Owner != nil {
			return fmt.Sprintf("field %s.%s", s.Owner, s.Name)
		}
		return "variable " + s.Name.String()
	case *types.TypeVar:
		return "type variable " + s.Name.String()
	}
	return s.Base().Name.String()
}

func (r *Resolver) absent(env *Env, use Use) {
	name, code, place := use.Name.Name, "cant.resolve", ""
	if name == 0 {
		return
	}
	if use.Within != nil {
		place = " in " + use.Within.String()
	}
	if (use.Within != nil || env.Class != nil && !env.Class.Is(types.Anonymous)) && !use.OnThis {
		code += ".location"
	}
	if use.What == "method" {
		code += ".args"
	}
	if _, ok := use.At.(*syntax.MethodRef); ok {
		code = "invalid.mref"
	}
	d := r.errorf(use.At, code, "cannot find %s %s%s", use.What, name, place)
	if len(r.Info.Diagnostics) <= maxAdvised {
		r.advise(d, env, use)
	}
}

// MissingFromPackage reports that pkg, which the qualifier spells, has no class called id.
func (r *Resolver) MissingFromPackage(env *Env, pkg *types.Package, qualifier syntax.Expr, at syntax.Node, id *syntax.Ident) {
	if r.Info == nil {
		return
	}
	r.unbound(id)
	u := pkg.Universe
	if pkg.Exists() {
		if !pkg.MayLackClasses() {
			d := r.errorf(at, "cant.resolve.location", "cannot find class %s in package %s", id.Name, pkg.Path)
			suggest(d, id, pkg.ClassNames())
		}
		return
	}
	// The qualifier was taken for a package only because it was nothing else.
	first := r.UnbindPackage(qualifier)
	if first != nil && first == qualifier && isCapitalized(first.Name) {
		if r.SimpleType(env, first.Name).Problem != Unknown {
			d := r.errorf(at, "doesnt.exist", "cannot find a class or package %s", first.Name)
			r.advise(d, env, Use{At: first, Name: first, What: "class"})
		}
		return
	}
	unsure := first != nil && isCapitalized(first.Name) && r.SimpleType(env, first.Name).Problem == Unknown
	if !u.MissingSources && !u.MissingJars && !unsure {
		r.errorf(at, "doesnt.exist", "package %s does not exist", pkg.Path)
	}
}

// UnbindPackage takes back the meaning of names that were assumed to be packages, and returns the first of them.
func (r *Resolver) UnbindPackage(e syntax.Expr) *syntax.Ident {
	for {
		switch name := e.(type) {
		case *syntax.Ident:
			r.unbound(name)
			return name
		case *syntax.Select:
			r.unbound(&name.Name)
			e = name.X
		default:
			return nil
		}
	}
}

func isCapitalized(name names.Name) bool {
	first, _ := utf8.DecodeRuneInString(name.String())
	return unicode.IsUpper(first)
}

// maxAdvised is how many errors of one file get suggestions, which take a search each.
const maxAdvised = 100

// advise adds the import that is missing, or else a near spelling.
func (r *Resolver) advise(d *diag.Diagnostic, env *Env, use Use) {
	if use.Within == nil && use.What != "method" && isCapitalized(use.Name.Name) {
		classes := Importable(env, use.Name.Name)
		for _, c := range classes {
			d.Note(c.Location(), "is \"import "+c.QualifiedName()+";\" missing?")
			d.Fixes = append(d.Fixes, diag.Fix{Title: "Import " + c.QualifiedName(), Edits: []diag.Edit{ImportEdit(env.File.Syntax, c.QualifiedName())}})
		}
		if len(classes) > 0 {
			return
		}
	}
	suggest(d, use.Name, namesNear(env, use))
}

func suggest(d *diag.Diagnostic, id *syntax.Ident, candidates []string) {
	if near := diag.Nearest(id.Name.String(), slices.Values(candidates)); near != "" {
		d.Notes = append(d.Notes, diag.Note{Message: "did you mean " + near + "?"})
		d.Fixes = append(d.Fixes, diag.Fix{Title: "Change to " + near, Edits: []diag.Edit{{Span: id.Span(), Text: near}}})
	}
}
