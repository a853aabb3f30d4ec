package lookup

import (
	"fmt"

	"github.com/ambit/ambit/diag"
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
	// Package is the one that was searched for a qualified name, or nil.
	Package *types.Package
	// Qualifies tells that a dot follows the name, so that a class would do in place of a variable.
	Qualifies bool
	// Access is the *syntax.Select or *syntax.Call that a qualified field or method is named in, or nil.
	Access syntax.Expr
	// Assigned tells that the name is given a value.
	Assigned bool
}

// receiver returns what qualifies a field or a method, or nil.
func (use Use) receiver() syntax.Expr {
	switch access := use.Access.(type) {
	case *syntax.Select:
		return access.X
	case *syntax.Call:
		return access.X
	}
	return nil
}

func (use Use) mayBeClass() bool {
	return use.What == "class" || use.Qualifies && isCapitalized(use.Name.Name)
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
	if found.Assumed {
		r.Info.Assume(use.Name.Span())
	}
	name := use.Name.Name
	switch found.Problem {
	case Unknown:
		if found.Rival == nil {
			r.Suspect(env, use)
		}
	case Absent:
		r.absent(env, use)
	case Ambiguous:
		d := r.errorf(use.At, "ref.ambiguous", "%s is ambiguous", name)
		for _, s := range []types.Symbol{found.Symbol, found.Rival} {
			d.Note(s.Base().Location(), "it could be "+Describe(s))
		}
	case Inaccessible:
		r.adviseMember(r.Inaccessible(found.Symbol, use.At), env, use)
	case NotStatic:
		r.errorf(use.At, "non-static.cant.be.ref", "%s is not static, so it cannot be used in a static context", Describe(found.Symbol)).
			Note(found.Symbol.Base().Location(), "declared here")
	case TooEarly:
		r.errorf(use.At, "cant.ref.before.ctor.called", "%s cannot be used before the superclass's constructor is called", name)
	}
}

// Inaccessible reports the use of a symbol that its modifiers keep out of reach.
func (r *Resolver) Inaccessible(s types.Symbol, at syntax.Node) *diag.Diagnostic {
	code, why := "not.def.public.cant.access", "not public, so it cannot be used outside its package"
	if s.Base().Is(types.Private) {
		code, why = "report.access", "private"
	} else if s.Base().Is(types.Protected) {
		code, why = "report.access", "protected"
	}
	return r.errorf(at, code, "%s is %s", Describe(s), why).Note(s.Base().Location(), "declared here")
}

// Describe names a symbol for a message, as in "field Point.x".
func Describe(s types.Symbol) string {
	switch s := s.(type) {
	case *types.Class:
		return s.KindName() + " " + s.QualifiedName()
	case *types.Method:
		if s.IsConstructor() {
			return "constructor " + s.Declared()
		}
		return "method " + s.Qualified()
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

// notFound returns javac's key and the message for a name that is not declared.
func (r *Resolver) notFound(env *Env, use Use) (code, message string) {
	code, what, place := "cant.resolve", use.What, ""
	switch {
	case use.Package != nil:
		place = " in package " + use.Package.Path
	case use.Access != nil && isArray(r.Info.TypeOf(use.receiver())):
		place = " in " + r.Info.TypeOf(use.receiver()).String()
	case use.Within != nil:
		place = " in " + use.Within.String()
	case use.Qualifies && MayNameVariable(use.Name.Name).No():
		what = "class"
	case use.Qualifies && use.mayBeClass():
		what = "class or variable"
	}
	_, onThis := use.receiver().(*syntax.This)
	if (place != "" || env.Class != nil && !env.Class.Is(types.Anonymous)) && (!onThis || use.What == "method") {
		code += ".location"
	}
	if use.What == "method" {
		code += ".args"
	}
	if _, ok := use.At.(*syntax.MethodRef); ok {
		code = "invalid.mref"
	}
	return code, fmt.Sprintf("cannot find %s %s%s", what, use.Name.Name, place)
}

func isArray(t types.Type) bool {
	_, ok := t.(*types.Array)
	return ok
}

func (r *Resolver) absent(env *Env, use Use) {
	if use.Name.Name != 0 {
		code, message := r.notFound(env, use)
		r.advise(r.errorf(use.At, code, "%s", message), env, use)
	}
}

// missingFromPackage handles a name whose qualifier was taken for pkg, which has no such class.
func (r *Resolver) missingFromPackage(env *Env, pkg *types.Package, e *syntax.Select) {
	exists, use := pkg.Exists(), Use{At: e, Name: &e.Name, What: "class", Package: pkg}
	open := pkg.MayLackClasses()
	if r.unbound(&e.Name); !exists {
		// The qualifier was taken for a package only because it was nothing else.
		if first := r.UnbindPackage(e.X); first != nil && isCapitalized(first.Name) {
			use = Use{At: first, Name: first, What: "class"}
			open = r.SimpleType(env, first.Name).Problem == Unknown || open && first != e.X
		}
	}
	if !open {
		r.Absences++
	}
	switch {
	case r.Info == nil:
	case open:
		r.Suspect(env, use)
	case exists:
		r.absent(env, use)
	case use.At == e.X:
		r.advise(r.errorf(e, "doesnt.exist", "cannot find a class or package %s", use.Name.Name), env, use)
	default:
		r.errorf(e, "doesnt.exist", "package %s does not exist", pkg.Path)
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
