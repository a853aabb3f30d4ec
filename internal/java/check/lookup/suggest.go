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

// Importable returns a few public top-level classes with the given name that the file could import.
func Importable(env *Env, name names.Name) []*types.Class {
	const most = 5
	u := env.File.Package.Universe
	var found []*types.Class
	for _, path := range u.PackagesWith(name) {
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

// ImportEdit returns the edit that adds an import to a file, in order among those that it has.
func ImportEdit(file *syntax.File, class string) diag.Edit {
	newline := "\n"
	if strings.Contains(file.Source.Text, "\r\n") {
		newline = "\r\n"
	}
	line := "import " + class + ";"
	insert := func(at source.Pos, text string) diag.Edit {
		return diag.Edit{Span: source.Span{Start: at, End: at}, Text: text}
	}
	for _, imp := range file.Imports {
		if !imp.Static && !imp.Module && syntax.Dotted(imp.Name) > class {
			return insert(imp.Start, line+newline)
		}
	}
	switch {
	case len(file.Imports) > 0:
		return insert(file.Imports[len(file.Imports)-1].End, newline+line)
	case file.Package != nil:
		return insert(file.Package.End, newline+newline+line)
	}
	return insert(0, line+newline+newline)
}

// namesNear lists what a name that was not found could have been meant to be.
func namesNear(env *Env, use Use) []string {
	var all []string
	membersOf := func(c *types.Class) {
		for _, owner := range c.Ancestors() {
			all = appendMembers(all, owner, use.What)
		}
	}
	if use.Within != nil {
		membersOf(use.Within)
		return all
	}
	for e := env; e != nil; e = e.Parent {
		if e.Kind == Variable && use.What == "variable" || e.Kind == LocalType && use.What == "class" {
			all = append(all, e.Name.String())
		} else if e.Kind == Body {
			membersOf(e.Class)
		}
	}
	if use.What == "method" || !isCapitalized(use.Name.Name) && use.What != "class" {
		return all
	}
	for _, imp := range env.File.Syntax.Imports {
		if s, ok := imp.Name.(*syntax.Select); ok && !imp.OnDemand {
			all = append(all, s.Name.Name.String())
		}
	}
	for _, pkg := range env.File.onDemand().packages {
		all = append(all, pkg.ClassNames()...)
	}
	return append(all, env.File.Package.ClassNames()...)
}

func appendMembers(all []string, c *types.Class, what string) []string {
	switch what {
	case "class":
		for _, member := range c.MemberClasses() {
			all = append(all, member.Name.String())
		}
	case "variable":
		for _, field := range c.Members().Fields {
			all = append(all, field.Name.String())
		}
	default:
		for _, m := range c.Members().Methods {
			all = append(all, m.Name.String())
		}
	}
	return all
}
