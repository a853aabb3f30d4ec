package lookup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Importable returns a few public top-level classes with the given name that the file could import.
func Importable(env *Env, name names.Name) []*types.Class {
	return importableFrom(env, env.File.Package.Universe.PackagesWith(name), name)
}

func importableFrom(env *Env, packages []string, name names.Name) []*types.Class {
	const most = 5
	u := env.File.Package.Universe
	var found []*types.Class
	for _, path := range packages {
		if c := u.Package(path).Class(name); c != nil && path != "" && c.Is(types.Public) && env.File.Hidden(c) == "" {
			found = append(found, c)
		}
	}
	preference := func(c *types.Class) int {
		return slices.Index([]bool{c.File != nil, c.Package.Path == "java.util", strings.HasPrefix(c.Package.Path, "java."), true}, true)
	}
	slices.SortStableFunc(found, func(a, b *types.Class) int { return preference(a) - preference(b) })
	return found[:min(len(found), most)]
}

// maxAdvised is how many errors of one file get suggestions, which take a search each.
const maxAdvised = 100

// advise adds the import that is missing, or else what the name may have been meant to be.
func (r *Resolver) advise(d *diag.Diagnostic, env *Env, use Use) {
	if r.Info.Unadvised || len(r.Info.Diagnostics) > maxAdvised {
		return
	}
	name := use.Name.Name
	if use.Within == nil && use.Package == nil && use.mayBeClass() {
		adviseImports(d, env.File, Importable(env, name))
	}
	r.explainObject(d, use)
	r.adviseMember(d, env, use)
	if d.Fixes != nil {
		return
	}
	if near := nearestName(env, use); near != "" {
		adviseSpelling(d, use.Name.Span(), near)
	}
}

// nearestName returns the name that was most likely meant, or "". To look a name up costs far more than to compare it,
// so it first tries the nearest spelling alone.
func nearestName(env *Env, use Use) string {
	typed := use.Name.Name.String()
	nearest := diag.Nearest(typed, func(yield func(string) bool) {
		goOn := true
		namesNear(env, use, func(spelling string) bool {
			goOn = goOn && yield(spelling)
			return false
		})
	})
	if nearest == "" || len(namesNear(env, use, func(spelling string) bool { return spelling == nearest })) > 0 {
		return nearest
	}
	return diag.Nearest(typed, slices.Values(namesNear(env, use, func(string) bool { return true })))
}

func adviseImports(d *diag.Diagnostic, file *File, classes []*types.Class) {
	for _, c := range classes {
		d.Note(c.Location(), "is \"import "+c.QualifiedName()+";\" missing?")
		d.Fixes = append(d.Fixes, diag.Fix{Title: "Import " + c.QualifiedName(), Edits: AddImports(file.Syntax, NewImport{Name: c.QualifiedName()})})
	}
}

func adviseSpelling(d *diag.Diagnostic, at source.Span, meant string) {
	d.Notes = append(d.Notes, diag.Note{Message: "did you mean " + meant + "?"})
	d.Fixes = append(d.Fixes, diag.Fix{Title: "Change to " + meant, Edits: []diag.Edit{{Span: at, Text: meant}}})
}

// largePackage is the number of classes from which a misspelt name must at least start with the right letter.
const largePackage = 400

// classesLike returns the classes of a package that a name is worth comparing with.
func classesLike(pkg *types.Package, name string) []string {
	all := pkg.ClassNames()
	if len(all) < largePackage || name == "" {
		return all
	}
	initial, _ := utf8.DecodeRuneInString(name)
	from, _ := slices.BinarySearch(all, string(unicode.ToUpper(initial)))
	to, _ := slices.BinarySearch(all, string(unicode.ToUpper(initial)+1))
	return all[from:max(from, to)]
}

// namesNear lists the wanted names that could stand where one was not found.
func namesNear(env *Env, use Use, wanted func(string) bool) (all []string) {
	addClasses := func(pkg *types.Package) {
		for _, name := range classesLike(pkg, use.Name.Name.String()) {
			if wanted(name) {
				all = append(all, name)
			}
		}
	}
	wantedName := func(name names.Name) bool { return wanted(name.String()) }
	var nearby []Member
	switch {
	case use.Package != nil:
		addClasses(use.Package)
	case use.Within != nil:
		nearby = env.Members(use.Within.Type(), false, wantedName)
	default:
		if nearby = env.InScope(wantedName); use.mayBeClass() {
			addClasses(env.File.Package)
			for _, pkg := range env.File.onDemand().packages {
				addClasses(pkg)
			}
			// A class that is imported by name may be missing, and is then no symbol.
			for _, imp := range env.File.Syntax.Imports {
				if single, ok := imp.Name.(*syntax.Select); ok && !imp.OnDemand && !imp.Static && wantedName(single.Name.Name) {
					all = append(all, single.Name.Name.String())
				}
			}
		}
	}
	suits := [...]bool{Variables: use.What == "variable", Types: use.mayBeClass(), Methods: use.What == "method"}
	for _, m := range nearby {
		if suits[NamespaceOf(m.Symbol)] {
			all = append(all, m.Base().Name.String())
		}
	}
	return all
}
