package lookup

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

// A name that something missing may declare is no error. But doubt must not hide mistakes, so where there is a likelier
// story, a forgotten import or a slip of the finger, it gets a warning with its fix. Most unknown names are right, so
// these tests are stricter than those for the advice under an error.

// A suspect is a use of an unknown name.
type suspect struct {
	Use
	env *Env
	// group is the same for the uses of one name in one place to look.
	group int32
	// order counts the suspects before it.
	order int32
}

type suspectKey struct {
	name   names.Name
	within *types.Class
	pkg    *types.Package
}

// suspicions are the unknown names of a file, until Warn. A fresh clone has them by the thousand, so the memory is reused.
type suspicions struct {
	suspects []suspect
	groups   map[suspectKey]int32
	// slips gives, for a package that does not exist, the project's own that are one slip from it. It outlasts the file.
	slips map[*types.Package][]string
	// selected is what selectedMembers has found, or nil.
	selected map[source.Pos][]names.Name
}

// Suspect notes a name that was left unknown, for Warn.
func (r *Resolver) Suspect(env *Env, use Use) {
	if use.Name.Name == 0 {
		return
	}
	if r.groups == nil {
		r.groups = map[suspectKey]int32{}
	}
	key := suspectKey{use.Name.Name, use.Within, use.Package}
	group, ok := r.groups[key]
	if !ok {
		group = int32(len(r.groups))
		r.groups[key] = group
	}
	r.suspects = append(reuse.Grow(r.suspects, 1), suspect{use, env, group, int32(len(r.suspects))})
}

// Warn reports the suspects that look like mistakes, each at its first use, if that is wanted. It forgets them all.
func (r *Resolver) Warn(wanted bool) {
	if wanted {
		slices.SortFunc(r.suspects, func(a, b suspect) int {
			return int(cmp.Or(a.group-b.group, a.Name.Start-b.Name.Start, a.order-b.order))
		})
		for rest := slices.CompactFunc(r.suspects, func(a, b suspect) bool { return a.group == b.group && a.Name == b.Name }); len(rest) > 0; {
			end := 1
			for end < len(rest) && rest[end].group == rest[0].group {
				end++
			}
			r.warn(rest[:end])
			rest = rest[end:]
		}
	}
	clear(r.suspects)
	clear(r.groups)
	r.suspects, r.selected = r.suspects[:0], nil
}

func (r *Resolver) warn(uses []suspect) {
	first := uses[0]
	name, file := first.Name.Name, first.env.File
	simple := first.Within == nil && first.Package == nil
	if simple && (file.importsMention(name) || first.What == "method" && first.env.hasMethodAround(name)) {
		return
	}
	var d diag.Diagnostic
	if simple && first.mayBeClass() {
		adviseImports(&d, file, r.forgottenImports(uses))
	}
	// A slip is seldom made twice, unless in the name of a class, which gets copied.
	if d.Fixes == nil && (len(uses) == 1 || first.mayBeClass()) {
		if meant := r.slipOf(uses); meant != "" {
			adviseSpelling(&d, first.Name.Span(), meant)
		} else if first.Package != nil {
			r.advisePackage(&d, first)
		}
	}
	if unbuilt := file.Package.Universe.Unbuilt; d.Fixes == nil || unbuilt != nil && unbuilt(name.String()) {
		return
	}
	d.Location, d.Severity = r.Info.Location(first.Name.Span()), diag.Warning
	d.Code, d.Message = r.notFound(first.env, first.Use)
	d.Message += ", unless it is in code that is missing"
	r.Info.Diagnostics = append(r.Info.Diagnostics, d)
}

// importsMention reports whether an import names something by a name, or goes through a class of that name.
func (f *File) importsMention(name names.Name) bool {
	for _, imp := range f.Syntax.Imports {
		for s, ok := imp.Name.(*syntax.Select); ok && !imp.Module; s, ok = s.X.(*syntax.Select) {
			if s.Name.Name == name && (isCapitalized(name) || s == imp.Name && !imp.OnDemand) {
				return true
			}
		}
	}
	return false
}

// hasMethodAround reports whether a class further out has a method that a missing supertype may only be shadowing.
func (e *Env) hasMethodAround(name names.Name) bool {
	for level := range e.Levels {
		if len(MethodsOf(level.Class, name)) > 0 {
			return true
		}
	}
	return false
}

// forgottenImports returns the classes that a simple name is likelier to mean than one that is missing.
func (r *Resolver) forgottenImports(uses []suspect) []*types.Class {
	env, name := uses[0].env, uses[0].Name.Name
	u := env.File.Package.Universe
	// The more ways there are for a missing class to have the name, the likelier a candidate must be.
	imported, inherited := env.File.onDemand().brokenTypes, false
	for level := range env.Levels {
		inherited = inherited || level.Class.MayHideMembers()
	}
	packages := everydayPackages
	if !imported {
		packages = slices.Concat(u.SourcePackagesWith(name), packages, []string{"java.util.function"})
	}
	if !imported && !inherited {
		for _, path := range u.PackagesWith(name) {
			if strings.HasPrefix(path, "java.") || env.File.importsFrom(path) {
				packages = append(packages, path)
			}
		}
	}
	return slices.DeleteFunc(importableFrom(env, slices.Compact(slices.Sorted(slices.Values(packages))), name), func(c *types.Class) bool {
		if c.Is(types.Deprecated) && c.File == nil || r.contradict(uses, c) {
			return true
		}
		// Many a library has a Path or a Timer of its own, and few have a BigDecimal. Many a class has a Tab or an Item.
		return isOneWord(c.Name.String()) && (imported || inherited && c.File != nil) && !r.confirm(uses, c)
	})
}

func isOneWord(name string) bool { return strings.LastIndexFunc(name, unicode.IsUpper) == 0 }

// everydayPackages are those of the platform that most programs use. Too many libraries have their own Function and
// Supplier for java.util.function to be among them.
var everydayPackages = []string{
	"java.io", "java.math", "java.net", "java.nio.charset", "java.nio.file", "java.text", "java.time", "java.util",
	"java.util.concurrent", "java.util.concurrent.atomic", "java.util.regex", "java.util.stream",
}

func (f *File) importsFrom(pkg string) bool {
	return slices.ContainsFunc(f.Syntax.Imports, func(imp *syntax.Import) bool {
		single, ok := imp.Name.(*syntax.Select)
		return ok && syntax.Dotted(single.X) == pkg
	})
}

// advisePackage offers the project's own package that has the class, if that is one slip from the one written.
func (r *Resolver) advisePackage(d *diag.Diagnostic, s suspect) {
	qualified, ok := s.At.(*syntax.Select)
	own, _, _ := strings.Cut(s.env.File.Package.Path, ".")
	if !ok || !strings.HasPrefix(s.Package.Path, own+".") || s.Package.Exists() {
		return
	}
	u := s.Package.Universe
	slips, ok := r.slips[s.Package]
	if !ok {
		for path := range u.Loaders[0].PackageNames() {
			if isSlip(s.Package.Path, path) {
				slips = append(slips, path)
			}
		}
		if slices.Sort(slips); r.slips == nil {
			r.slips = map[*types.Package][]string{}
		}
		r.slips[s.Package] = slips
	}
	for _, path := range slips {
		if u.Package(path).Class(s.Name.Name) != nil {
			adviseSpelling(d, source.Span{Start: qualified.Start, End: qualified.X.Span().End}, path)
			return
		}
	}
}
