package assist

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// Catalog lists what a compilation may have, without loading it.
type Catalog interface {
	// Packages yields each package's name, perhaps twice, and whether the package has sources.
	Packages() iter.Seq2[string, bool]
	// Classes returns the likely names of a package's top-level classes.
	Classes(pkg string) []string
}

// maxClasses is the most classes that are loaded to be proposed for a simple name.
const maxClasses = 60

// preference is lower for the packages that a user is likelier to mean.
func preference(pkg string, own, hasSource bool) int {
	platform := strings.HasPrefix(pkg, "javax.") || strings.HasPrefix(pkg, "jdk.") || strings.Contains("."+pkg, ".sun.")
	common := strings.HasPrefix(pkg, "java.") && !strings.HasPrefix(pkg, "java.awt")
	return slices.Index([]bool{own, pkg == "java.lang", hasSource, pkg == "java.util", common, !platform, true}, true)
}

// classes proposes the top-level classes of all packages, each with the import that it needs.
func (c *completer) classes(suits func(types.Symbol) bool) {
	type candidate struct {
		pkg, name  string
		fit        sema.Fit
		preference int
	}
	var candidates []candidate
	for pkg, hasSource := range c.catalog.Packages() {
		if own := pkg == c.File.PackageName; own || pkg != "" && (c.word != "" || pkg == "java.lang") {
			for _, name := range c.catalog.Classes(pkg) {
				if fit := sema.FitOf(c.word, name); fit != sema.NoFit {
					candidates = append(candidates, candidate{pkg, name, fit, preference(pkg, own, hasSource)})
				}
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(int(b.fit)-int(a.fit), a.preference-b.preference, len(a.name)-len(b.name), strings.Compare(a.name, b.name), strings.Compare(a.pkg, b.pkg))
	})
	c.Partial = true
	limit, hidden := len(c.Items)+maxClasses, map[string]bool{}
	for _, candidate := range candidates {
		if len(c.Items) == limit {
			return
		} else if hidden[candidate.pkg] {
			continue
		}
		class := c.Universe.Package(candidate.pkg).Class(names.Of(candidate.name))
		if hidden[candidate.pkg] = class != nil && c.env.File.Hidden(class) != ""; !c.canName(class) || c.offered[class] || !suits(class) {
			continue
		}
		switch c.env.FindType(class.Name) {
		case class:
			c.offer([]member{{Symbol: class, distance: nearClass}})
		case nil:
			c.offer([]member{{Symbol: class, distance: nearClass + 1 + candidate.preference}})
			c.Items[len(c.Items)-1].Edits = []diag.Edit{lookup.ImportEdit(c.File, class.QualifiedName())}
		}
	}
}

func (p *Place) canName(class *types.Class) bool {
	return class != nil && !class.Is(types.Implicit) && p.env.File.Hidden(class) == "" && new(lookup.Resolver).ClassAccessible(p.env, class)
}

func (c *completer) classesOf(pkg *types.Package) {
	for _, name := range c.catalog.Classes(pkg.Path) {
		if name := names.Of(name); c.fits(name) && c.canName(pkg.Class(name)) {
			c.offer([]member{{Symbol: pkg.Class(name)}})
		}
	}
}

func (c *completer) subpackages(parent *types.Package) {
	prefix := parent.Qualify("")
	for pkg := range c.catalog.Packages() {
		if rest, ok := strings.CutPrefix(pkg, prefix); ok && rest != "" {
			if first, _, _ := strings.Cut(rest, "."); c.fits(names.Of(first)) {
				c.offer([]member{{Symbol: parent.Sub(names.Of(first)), distance: 2 * nearClass}})
			}
		}
	}
}

// Imports returns a fix for each top-level class that the unknown simple name at the place could mean.
func (p *Place) Imports() (fixes []diag.Fix) {
	name, ok := p.simpleName()
	if !ok || p.env.FindType(name) != nil {
		return nil
	}
	for _, class := range lookup.Importable(p.env, name) {
		fixes = append(fixes, diag.Fix{Title: "Import " + class.QualifiedName(), Edits: []diag.Edit{lookup.ImportEdit(p.File, class.QualifiedName())}})
	}
	return fixes
}
