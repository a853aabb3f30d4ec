package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// maxClasses is the most classes that are loaded to be proposed for a simple name.
const maxClasses = 60

// preference is lower for the packages that a user is likelier to mean.
func preference(pkg string, own, hasSource bool) int {
	platform := strings.HasPrefix(pkg, "javax.") || strings.HasPrefix(pkg, "jdk.") || strings.Contains("."+pkg, ".sun.")
	common := strings.HasPrefix(pkg, "java.") && !strings.HasPrefix(pkg, "java.awt")
	return slices.Index([]bool{own, pkg == "java.lang", hasSource, pkg == "java.util", common, !platform, true}, true)
}

// usualClasses are what "new" most often makes for an interface.
var usualClasses = []string{"java.util.ArrayList", "java.util.HashMap", "java.util.HashSet", "java.util.ArrayDeque", "java.util.TreeMap", "java.util.TreeSet"}

// classes proposes the top-level classes of all packages, each with the import that it needs. It judges them by
// their names first, since to load one costs far more.
func (c *suggester) classes() {
	type listed struct {
		pkg, name string
		fit       sema.Fit
		merit     float32
	}
	var all []listed
	for listing := range c.Project.Packages() {
		own := listing.Package == c.File.PackageName
		if !own && listing.Package == "" {
			continue
		}
		preferred := preference(listing.Package, own, listing.HasSource)
		for _, name := range listing.Classes {
			fit := sema.FitOf(c.word, name.String())
			if fit == sema.NoFit {
				continue
			}
			// With nothing typed, a class must have more to it than that it exists.
			if familiarity := c.familiarity(name); c.word != "" || own || familiarity > 0 {
				all = append(all, listed{listing.Package, name.String(), min(fit, sema.FitsStart), familiarity - float32(preferred)})
			}
		}
	}
	slices.SortFunc(all, func(a, b listed) int {
		return cmp.Or(cmp.Compare(b.fit, a.fit), cmp.Compare(b.merit, a.merit), len(a.name)-len(b.name), strings.Compare(a.name, b.name), strings.Compare(a.pkg, b.pkg))
	})
	c.partial = true
	limit, hidden := len(c.proposals)+maxClasses, map[string]bool{}
	for _, candidate := range all {
		if len(c.proposals) == limit {
			break
		} else if !hidden[candidate.pkg] {
			class := c.Universe.Package(candidate.pkg).Class(names.Of(candidate.name))
			hidden[candidate.pkg] = class != nil && c.Env.File.Hidden(class) != ""
			c.class(class)
		}
	}
	for _, t := range c.expected.Types {
		if class := types.ClassOf(elementOf(t)); class != nil && c.fits(class.Name) {
			c.class(class)
			for _, sub := range class.Header().Permitted {
				c.class(sub)
			}
		}
	}
	if c.creates() && len(c.expected.Types) > 0 {
		for _, name := range usualClasses {
			c.class(c.Universe.TopLevel(name))
		}
	}
}

// class proposes a class, which may be nil, by its simple name.
func (c *suggester) class(class *types.Class) {
	if class == nil || c.offered[class] || !c.fits(class.Name) || !compose.CanName(c.Env, class) || !c.suits(class) {
		return
	}
	switch c.Env.FindType(class.Name) {
	case class:
		c.offer(member{Symbol: class})
	case nil:
		p := c.offer(member{Symbol: class})
		p.spell = func(d *compose.Draft) string { return d.Class(c.Env, class) }
		p.marks[needsImport], p.marks[remotePackage] = 1, float32(preference(class.Package.Path, false, class.File != nil))
	}
}

func (c *suggester) classesOf(pkg *types.Package) {
	for listing := range c.Project.Packages() {
		if listing.Package != pkg.Path {
			continue
		}
		for _, name := range listing.Classes {
			if c.fits(name) && compose.CanName(c.Env, pkg.Class(name)) {
				c.offer(member{Symbol: pkg.Class(name)})
			}
		}
	}
}

func (c *suggester) subpackages(parent *types.Package) {
	prefix, seen := parent.Qualify(""), map[string]bool{}
	for listing := range c.Project.Packages() {
		if rest, ok := strings.CutPrefix(listing.Package, prefix); ok && rest != "" {
			if first, _, _ := strings.Cut(rest, "."); !seen[first] && c.fits(names.Of(first)) {
				seen[first] = true
				c.offer(member{Symbol: parent.Sub(names.Of(first))})
			}
		}
	}
}

// unimported proposes the static members of the class that a name before a dot would mean with an import.
func (c *suggester) unimported(name names.Name, suits func(member) bool) {
	if !isCapitalized(name) || c.Env.FindType(name) != nil {
		return
	}
	for _, class := range c.Importable(name) {
		members := keep(c.members(receiver{typ: class.Type(), isName: true}, c.fits), suits)
		for _, m := range members {
			c.offer(m).spell = func(d *compose.Draft) string {
				d.Import(class.QualifiedName())
				return m.Base().Name.String()
			}
		}
		if len(members) > 0 {
			return
		}
	}
}

// staticImports proposes the members that a static import would bring, unless their names mean something already.
func (c *suggester) staticImports() {
	const leastTyped = 2
	if len(c.word) < leastTyped {
		return
	}
	taken := map[string]bool{}
	for _, p := range c.proposals {
		taken[p.name] = true
	}
	wanted := func(name names.Name) bool {
		return sema.FitOf(c.word, name.String()) >= sema.FitsHumps && !taken[name.String()]
	}
	for _, host := range c.hosts() {
		for _, m := range c.importableFrom(host, wanted) {
			if !c.offered[m.Symbol] {
				p := c.offer(m)
				p.marks[needsStaticImport], p.origin = 1, host
				p.spell = func(d *compose.Draft) string {
					d.ImportStatic(host, m.Base().Name)
					return p.name
				}
			}
		}
	}
}

// constants proposes the constants that the expected types have of themselves, as an enum does.
func (c *suggester) constants() {
	for _, t := range c.expected.Types {
		class := types.ClassOf(t)
		if !compose.CanName(c.Env, class) || class.Known != types.NotKnown {
			continue
		}
		for i, m := range c.members(receiver{typ: class.Type(), isName: true}, c.fits) {
			if v, ok := m.Symbol.(*types.Var); ok && v.Is(types.Static) && v.Is(types.Final) && types.ClassOf(v.Type) == class && !c.offered[v] {
				p := c.offer(m)
				p.marks[isOwnConstant], p.marks[constantsBefore], p.origin = 1, scaled(int32(i)), class
				p.spell = func(d *compose.Draft) string { return d.Class(c.Env, class) + "." + p.name }
			}
		}
	}
}
