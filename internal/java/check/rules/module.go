package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/classes/modules"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// module checks a module declaration (JLS 7.7).
func (c *checker) module(decl *syntax.ModuleDecl) {
	if c.fileName() != "module-info" {
		c.Errorf(decl, "module.decl.sb.in.module-info.java", "a module must be declared in module-info.java")
		return
	}
	c.annotationsOn(decl.Annotations, onModule, false)
	type subject struct {
		kind syntax.DirectiveKind
		name string
	}
	seen := map[subject]*syntax.Directive{}
	for _, d := range decl.Directives {
		key := subject{d.Kind, syntax.Dotted(d.Name)}
		if class := c.classNamed(d.Name); class != nil {
			key.name = class.QualifiedName()
		}
		if first := seen[key]; first != nil {
			c.Errorf(d.Name, repeatedDirective[d.Kind], "there is already a '%s %s'", d.Kind, key.name).Note(c.Location(first.Span()), "it is here")
			continue
		}
		seen[key] = d
		c.repeatedDirectiveTargets(d)
		switch service := c.classNamed(d.Name); {
		case d.Kind == syntax.Requires:
			c.requires(d, key.name, syntax.Dotted(decl.Name))
		case d.Kind == syntax.Opens && decl.Open:
			c.Errorf(d, "no.opens.unless.strong", "an open module already opens all its packages")
		case d.Kind == syntax.Exports && !c.Universe.MissingSources && !c.hasSources(key.name):
			c.Errorf(d.Name, "package.empty.or.not.found", "this module has no class in package %s", key.name)
		case d.Kind == syntax.Uses && service != nil && service.Is(types.Enum):
			c.Errorf(d.Name, "service.definition.is.enum", "an enum cannot be a service")
		case d.Kind == syntax.Provides && service != nil:
			for _, provider := range d.Targets {
				c.provider(provider, service)
			}
		}
	}
}

var (
	repeatedDirective = [...]string{
		syntax.Requires: "duplicate.requires", syntax.Exports: "conflicting.exports", syntax.Opens: "conflicting.opens",
		syntax.Uses: "duplicate.uses", syntax.Provides: "repeated.provides.for.service",
	}
	repeatedTarget = [...]string{
		syntax.Exports: "conflicting.exports.to.module", syntax.Opens: "conflicting.opens.to.module", syntax.Provides: "duplicate.provides",
	}
)

func (c *checker) repeatedDirectiveTargets(d *syntax.Directive) {
	seen := map[string]bool{}
	for _, target := range d.Targets {
		name := syntax.Dotted(target)
		if class := c.classNamed(target); class != nil {
			name = class.QualifiedName()
		}
		if seen[name] {
			c.Errorf(target, repeatedTarget[d.Kind], "%s is already listed", name)
		}
		seen[name] = true
	}
}

// requires checks a dependence (JLS 7.7.1).
func (c *checker) requires(d *syntax.Directive, name, self string) {
	const lastLenientRelease = 9
	if name == "java.base" && c.File.Release > lastLenientRelease {
		if d.Static {
			c.Errorf(d, "mod.not.allowed.here", "java.base cannot be required with 'static'")
		} else if d.Transitive {
			c.require(syntax.TransitiveBase, d, featuresTooNew, "'requires transitive java.base'")
		}
	}
	graph, ok := c.Universe.Modules.(*modules.Graph)
	switch {
	case name == self || ok && dependsOnModule(graph, name, self, map[string]bool{}):
		c.Errorf(d.Name, "cyclic.requires", "through %s, module %s depends on itself", name, self)
	case ok && graph.Absent(name):
		c.Errorf(d.Name, "module.not.found", "there is no module %s", name)
	}
}

func dependsOnModule(graph *modules.Graph, from, to string, seen map[string]bool) bool {
	if seen[from] {
		return false
	}
	seen[from] = true
	m := graph.Find(from)
	return m != nil && slices.ContainsFunc(m.Requires, func(r modules.Requirement) bool {
		return r.Module == to || dependsOnModule(graph, r.Module, to, seen)
	})
}

var nameProvider = names.Of("provider")

// provider checks a class that provides a service (JLS 7.7.4).
func (c *checker) provider(at syntax.Expr, service *types.Class) {
	class := c.classNamed(at)
	if class == nil || class.MayHideMembers() {
		return
	}
	var code, problem string
	switch factory, constructor := parameterless(class, nameProvider), parameterless(class, names.Init); {
	case !class.Is(types.Public):
		code, problem = "not.def.public", "it is not public"
	case class.Module != c.Universe.Module:
		code, problem = "service.implementation.not.in.right.module", "it is in another module"
	case factory != nil && factory.Is(types.Public) && factory.Is(types.Static):
		if types.Subtype(types.Erasure(factory.Result), service.Raw()).Possible() {
			return
		}
		code, problem = "service.implementation.provider.return.must.be.subtype.of.service.interface", "its provider() returns "+factory.Result.String()
	case !class.Inherits(service):
		code, problem = "service.implementation.must.be.subtype.of.service.interface", "it is no subtype of it, and has no public static provider()"
	case class.Is(types.Abstract):
		code, problem = "service.implementation.is.abstract", "it is abstract"
	case class.Is(types.Inner):
		code, problem = "service.implementation.is.inner", "it is an inner class"
	case constructor == nil:
		code, problem = "service.implementation.doesnt.have.a.no.args.constructor", "it has no constructor without parameters"
	case !constructor.Is(types.Public):
		code, problem = "service.implementation.no.args.constructor.not.public", "its constructor without parameters is not public"
	default:
		return
	}
	related(c.Errorf(at, code, "%s cannot provide %s: %s", class, service, problem), class, "it is declared here")
}
