package check

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// CodeNoMain is the code of the one error for which the course gives no position.
const CodeNoMain = "no.main"

// declareClasses fills the global scope, and links each class to its parent.
func (c *checker) declareClasses(program *syntax.Program) {
	var classes []*Symbol
	for _, def := range program.Classes {
		class := c.newSymbol(def, def.Name, sema.Class, nil)
		class.Flags, class.Of = modifierTraits[def.Modifier], &Type{Class: class}
		classes = append(classes, class)
		if earlier, ok := c.global.Own(class.Ident); ok {
			c.conflict(class, earlier)
			c.reject(c.global, class)
			c.rejected = append(c.rejected, func() { class.Super = c.findClass(def.Parent, def.Pos) })
		} else {
			c.define(c.global, class)
		}
	}
	for _, class := range c.global.All() {
		def := class.Node.(*syntax.ClassDef)
		class.Super = c.findClass(def.Parent, def.Pos)
	}
	c.breakCycles(classes)
	c.endPass()
	c.orderClasses(classes)
}

// breakCycles climbs from each class through its ancestors, and cuts any link that leads back into the same climb.
func (c *checker) breakCycles(classes []*Symbol) {
	byName := slices.SortedStableFunc(slices.Values(classes), func(a, b *Symbol) int { return cmp.Compare(a.Ident, b.Ident) })
	climber := map[*Symbol]*Symbol{}
	for _, start := range byName {
		for class := start; class != nil && climber[class] == nil; class = class.Super {
			climber[class] = start
			if climber[class.Super] == start {
				c.errorAt(class.Pos, "cyclic.inheritance", "illegal class inheritance (should be acyclic)")
				class.Super = nil
			}
		}
	}
}

// orderClasses lists the classes in source order, except that parents come first.
func (c *checker) orderClasses(classes []*Symbol) {
	listed := map[*Symbol]bool{}
	for _, class := range classes {
		var lineage []*Symbol
		for ; class != nil && !listed[class]; class = class.Super {
			listed[class] = true
			lineage = append(lineage, class)
		}
		for _, class := range slices.Backward(lineage) {
			if class.Super != nil && class.Super.depth == source.MaxNesting {
				c.unit.TooDeep(class.Where.Span) // a lookup would pass through all of these scopes
				class.Super = nil
			} else if class.Super != nil {
				class.depth = class.Super.depth + 1
			}
			c.Classes = append(c.Classes, class)
		}
	}
}

func (c *checker) declareMembers(class *Symbol) {
	def := class.Node.(*syntax.ClassDef)
	class.Scope = c.scopes.Open(c.global, symtab.Named, langkit.Header{Kind: "class", Name: class.Ident, Extent: def.Span, Owner: class})
	if class.Super != nil {
		c.scopes.Inherit(class.Scope, class.Super.Scope)
		class.unimplemented = class.Super.unimplemented
	}
	for _, member := range def.Members {
		c.context = context{scope: class.Scope, class: class}
		switch member := member.(type) {
		case *syntax.FieldDef:
			c.declareField(member)
		case *syntax.MethodDef:
			c.declareMethod(member)
		}
	}
	if class.unimplemented > 0 && !class.IsAbstract() {
		d := c.errorAt(class.Pos, "not.abstract", "'%s' is not abstract and does not override all abstract methods", class.Ident)
		if !c.unit.Muted() {
			method := firstUnimplemented(class)
			d.Note(method.Where.Location, "'"+method.Ident+"' has no body")
		}
	}
	class.Scope.Close()
}

func firstUnimplemented(class *Symbol) *Symbol {
	for name, member := range class.Scope.Reachable() {
		if member.IsAbstract() && nearestMember(class, name) == member {
			return member
		}
	}
	return nil
}

// nearestMember finds a name among the members that a class has so far, own or inherited. It leaves no trace.
func nearestMember(class *Symbol, name string) *Symbol {
	for ; class != nil; class = class.Super {
		if member, ok := class.Scope.Own(name); ok {
			return member
		}
	}
	return nil
}

// prior returns what the name of a new member means already, and whether that is inherited.
func (c *checker) prior(name string) (prior *Symbol, inherited bool) {
	if member := nearestMember(c.class, name); member != nil {
		return member, member.owner() != c.class
	}
	class, _ := c.global.Own(name)
	return class, false
}

func (c *checker) declareField(def *syntax.FieldDef) {
	field := c.newSymbol(def, def.Name, sema.Field, c.class)
	field.Of = c.resolve(def.Type)
	prior, inherited := c.prior(field.Ident)
	if inherited && prior.Is == sema.Field {
		c.unit.Duplicate(def.Name.Span, prior, "field.override", "overriding variable is not allowed for var '%s'", field.Ident)
		c.reject(c.scope, field)
		return
	}
	c.declareVariable(field, prior)
}

func (c *checker) declareMethod(def *syntax.MethodDef) {
	method := c.newSymbol(def, def.Name, sema.Method, c.class)
	method.Flags = modifierTraits[def.Modifier]
	prior, inherited := c.prior(method.Ident)
	if prior != nil && (!inherited || !mayOverride(method, prior)) {
		c.conflict(method, prior)
		c.rejectMethod(method, c.declareFormals, c.declareBody)
		return
	}

	c.resolveSignature(method)
	if prior != nil && !method.Of.fits(prior.Of) {
		c.errorAt(def.Pos, "bad.override", "overriding method '%s' doesn't match the type signature in class '%s'", method.Ident, prior.In.Name()).
			Note(prior.Where.Location, "the overridden method has the type "+prior.Of.Notation())
		c.declareFormals(method)
		method.Scope.Close()
		c.rejectMethod(method, func(method *Symbol) { c.scopes.Enter(method.Scope) }, c.declareBody)
		return
	}
	method.Super = prior
	c.define(c.class.Scope, method)
	if method.IsAbstract() {
		c.class.unimplemented++
	}
	if prior != nil && prior.IsAbstract() {
		c.class.unimplemented--
	}
	c.declareFormals(method)
	c.declareBody(method)
}

func mayOverride(method, prior *Symbol) bool {
	return prior.Is == sema.Method && !prior.IsStatic() && !method.IsStatic() && (prior.IsAbstract() || !method.IsAbstract())
}

// rejectMethod puts off the steps that are left, since the course does not look further at a rejected method.
func (c *checker) rejectMethod(method *Symbol, steps ...func(*Symbol)) {
	if method.Of == nil {
		c.rejected = append(c.rejected, func() { c.resolveSignature(method) })
	}
	c.reject(c.class.Scope, method)
	c.rejected = append(c.rejected, func() {
		for _, step := range steps {
			step(method)
		}
	})
}

// inside sets the context to that of a method's formal scope.
func (c *checker) inside(method *Symbol) {
	c.context = context{scope: method.Scope, class: method.owner(), method: method, function: method}
}

// resolveSignature gives a method its type, which it needs before it can be defined in its class.
func (c *checker) resolveSignature(method *Symbol) {
	def := method.Node.(*syntax.MethodDef)
	result := c.resolve(def.Result)
	method.Of = funcType(c.resolveParams(def.Params), result)
}

// declareFormals opens a method's scope, which declareBody closes.
func (c *checker) declareFormals(method *Symbol) {
	def, class := method.Node.(*syntax.MethodDef), method.owner()
	method.Scope = c.scopes.Open(class.Scope, symtab.Function, langkit.Header{Kind: "method", Name: method.Ident, Extent: def.Span, Owner: method})
	c.inside(method)
	if !method.IsStatic() {
		method.This = &Symbol{Pos: def.Pos, ready: true, Symbol: langkit.Symbol[*Type]{
			Ident: "this", Is: sema.Parameter, Flags: sema.Local | sema.Implicit | sema.ReadOnly,
			In: method, Where: method.Where, Of: class.Of,
		}}
		c.define(method.Scope, method.This)
	}
	c.declareParams(def.Params, method.Of.Params)
}

func (c *checker) declareBody(method *Symbol) {
	c.inside(method)
	if body := method.Node.(*syntax.MethodDef).Body; body != nil {
		c.declareIn(body)
	}
	method.Scope.Close()
}

func (c *checker) findMain() {
	var at source.Span
	if class, ok := c.global.Own("Main"); ok {
		main, ok := class.Scope.Own("main")
		if ok && !class.IsAbstract() && main.IsStatic() && main.Of.equals(funcType(nil, Void)) {
			c.Main = main
			return
		}
		at = class.Where.Span
	}
	c.unit.Errorf(at, CodeNoMain, "no legal Main class named 'Main' was found").
		Note(source.Location{}, "a class Main that is not abstract must itself declare 'static void main()'")
}
