package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Zero returns the default value of a type (JLS 4.12.5), as it can be assigned.
func Zero(t types.Type) string {
	switch {
	case t == types.Boolean:
		return "false"
	case types.IsPrimitive(t):
		return "0"
	}
	return "null"
}

// Zeros returns arguments of default values. Their casts pick one overload.
func (d *Draft) Zeros(env *lookup.Env, params []types.Type) string {
	args := make([]string, len(params))
	for i, t := range params {
		if args[i] = Zero(t); t != types.Boolean && t != types.Int {
			t, _ = Writable(env, t)
			args[i] = "(" + d.Type(env, t) + ") " + args[i]
		}
	}
	return strings.Join(args, ", ")
}

// SuperCall returns the statement with which a new constructor calls one of a superclass, which may be nil, or "" if
// it needs none. It passes its own parameters on where one constructor takes them all, or where passed lists them,
// and else default values. It adds what the call throws to m.
func (d *Draft) SuperCall(env *lookup.Env, super types.Type, m *Method, passed []string) string {
	if class := types.ClassOf(super); class == nil || class.Is(types.Interface) || class.Known == types.EnumClass || class.Known == types.RecordClass {
		return ""
	}
	constructors := SuperConstructors(env, super)
	if len(constructors) == 0 {
		return ""
	}
	chosen, args := types.SignatureIn(super, constructors[0]), strings.Join(passed, ", ")
	for _, constructor := range constructors {
		sig := types.SignatureIn(super, constructor)
		takes := func(arg, param types.Type) bool { return env.File.Package.Universe.Loose(arg, param).Yes() }
		if passed == nil && args == "" && len(m.Params) > 0 && slices.EqualFunc(m.Params, sig.Params, takes) {
			chosen, args = sig, strings.Join(m.ParamNames, ", ")
		}
	}
	m.Throws = append(m.Throws, slices.DeleteFunc(slices.Clone(chosen.Throws), func(t types.Type) bool { return !types.IsChecked(t) })...)
	if len(chosen.Params) == 0 {
		return ""
	} else if args == "" {
		args = d.Zeros(env, chosen.Params)
	}
	return "super(" + args + ");"
}

// SuperConstructors lists those of a superclass that a subclass in a scope may call, by their number of parameters.
func SuperConstructors(env *lookup.Env, super types.Type) (found []*types.Method) {
	if class := types.ClassOf(super); class != nil {
		for _, m := range class.Named(names.Init) {
			if m.Is(types.Protected) || env.Accessible(&m.Entity, class, class) {
				found = append(found, m)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *types.Method) int { return len(a.Params) - len(b.Params) })
	return found
}

// AddConstructor gives the class whose body env is a constructor, after its others or else after its fields. Each field
// gets the parameter of its name, and a final one that has none gets its default value. See SuperCall for passed.
// The constructors that the class has without declaring them stay.
func (d *Draft) AddConstructor(env *lookup.Env, m Method, passed []string) {
	class := env.Class
	valueFor := func(field *types.Var) string {
		if i := slices.Index(m.ParamNames, field.Name.String()); i >= len(passed) && class.Universe().Loose(m.Params[i], field.Type).Possible() {
			return m.ParamNames[i]
		}
		return ""
	}
	var body []string
	if class.Is(types.Record) {
		var args []string
		for _, component := range class.Members().Components {
			if args = append(args, valueFor(component)); valueFor(component) == "" {
				args[len(args)-1] = d.Zeros(env, []types.Type{component.Type})
			}
		}
		body = append(body, "this("+strings.Join(args, ", ")+");")
	} else {
		if call := d.SuperCall(env, class.Header().Super, &m, passed); call != "" {
			body = append(body, call)
		}
		for _, field := range Assignable(class) {
			if value := valueFor(field); value != "" || field.Is(types.Final) {
				body = append(body, "this."+field.Name.String()+" = "+cmp.Or(value, Zero(field.Type))+";")
			}
		}
	}
	var after syntax.Member
	for _, member := range class.Decl().Members {
		method, isMethod := member.(*syntax.MethodDecl)
		_, isField := member.(*syntax.VarDecls)
		if _, afterConstructor := after.(*syntax.MethodDecl); isMethod && method.Result == nil || isField && !afterConstructor {
			after = member
		}
	}
	code := d.keepingImplicit(env, m, body)
	if after == nil {
		d.AddField(class.Decl(), 0, code)
	} else {
		d.AddMember(class.Decl(), after, code)
	}
}

// keepingImplicit writes a constructor so that it displaces none. A class has its default constructor only while it
// declares no other (JLS 8.8.9), and the same goes for those that Lombok derives from @Data, @Value and @Builder.
func (d *Draft) keepingImplicit(env *lookup.Env, m Method, body []string) string {
	code := d.Header(env, m) + " " + Block(body...)
	constructors := env.Class.Named(names.Init)
	if slices.ContainsFunc(constructors, lombok.IsDerived) {
		return "@" + d.Named(env, "lombok.experimental.Tolerate") + "\n" + code
	}
	i := slices.IndexFunc(constructors, IsDefault)
	if i < 0 || !defaultCompiles(env) {
		return code
	}
	kept := Method{Name: m.Name, Flags: constructors[i].Flags & types.Access}
	if env.Class.Is(types.Enum) {
		kept.Flags = 0
	}
	written := d.Header(env, kept) + " " + Block()
	if len(m.Params) == 0 {
		return written
	}
	return written + "\n\n" + code
}

// IsDefault reports whether a constructor is the one that the language gives a class that declares none.
func IsDefault(constructor *types.Method) bool {
	_, byLombok := constructor.Node.(*syntax.Annotation)
	return constructor.Is(types.Implicit) && !byLombok && !constructor.Owner.Is(types.Record)
}

// defaultCompiles reports whether a constructor with an empty body may be valid in the class whose body env is. If it
// is not, the class has an error that its first constructor is there to cure.
func defaultCompiles(env *lookup.Env) bool {
	class := env.Class
	inherited := SuperConstructors(env, class.Header().Super)
	needsNothing := func(m *types.Method) bool { return len(m.Params) == 0 || len(m.Params) == 1 && m.Is(types.Varargs) }
	return (class.Is(types.Enum) || len(inherited) == 0 || slices.ContainsFunc(inherited, needsNothing)) &&
		!slices.ContainsFunc(Assignable(class), func(field *types.Var) bool { return field.Is(types.Final) })
}

// Assignable lists the instance fields that a class declares and a constructor may assign (JLS 8.3.1.2).
func Assignable(class *types.Class) []*types.Var {
	initialized := assignedByInitializers(class)
	return slices.DeleteFunc(slices.Clone(class.Members().Fields), func(field *types.Var) bool {
		decl, written := field.Node.(*syntax.VarDecl)
		return !written || field.Is(types.Static|types.Implicit) || field.Is(types.Final) && (decl.Init != nil || initialized[field.Name])
	})
}

// assignedByInitializers returns the names to which a class assigns before any constructor's body runs (JLS 12.5).
func assignedByInitializers(class *types.Class) map[names.Name]bool {
	assigned, bodies := map[names.Name]bool{}, syntax.NewBodyParser(class.File)
	visit := func(n syntax.Node) bool {
		if assignment, ok := n.(*syntax.Assign); ok {
			switch target := syntax.Unparen(assignment.X).(type) {
			case *syntax.Ident:
				assigned[target.Name] = true
			case *syntax.Select:
				if _, onThis := target.X.(*syntax.This); onThis {
					assigned[target.Name.Name] = true
				}
			}
		}
		_, isClass := n.(*syntax.ClassDecl)
		return !isClass
	}
	for _, member := range class.Decl().Members {
		switch member := member.(type) {
		case *syntax.Initializer:
			if !member.Static {
				syntax.Inspect(bodies.Parse(member.Body), visit)
			}
		case *syntax.VarDecls:
			syntax.Inspect(member, visit)
		}
	}
	return assigned
}
