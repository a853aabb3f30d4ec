package fixes

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
)

// unknown offers the ways to give a name a meaning.
func (f *fixer) unknown(p *assist.Place) {
	name, ok := p.Around(0).(*syntax.Ident)
	if !ok || compose.Innermost[*syntax.Import](p.Place) != nil || compose.Innermost[*syntax.PackageDecl](p.Place) != nil {
		return
	}
	imports := f.byTrial(Imports(p))
	for _, imp := range imports {
		title := "Import " + imp.Name
		if imp.Static {
			title = "Import static " + imp.Name
		}
		f.offer(title, func(d *compose.Draft) { d.AddImport(imp) })
		if len(imports) == 1 {
			f.prefer()
		}
	}
	if len(imports) > 0 && f.mayLackImports(2) {
		f.add(f.importAction(sema.QuickFix, "Add all missing imports"))
	}
	switch use := useOf(p).(type) {
	case *syntax.Call:
		f.createMethod(p, use, use.X)
	case *syntax.MethodRef:
		f.createMethod(p, use, use.X)
	case *syntax.Select:
		if !p.IsType(use) {
			f.createField(p, name, use.X)
		}
	case *syntax.Ident:
		if isImported(p.File, name.Name) {
			return
		}
		if !p.IsType(use) && !looksLikeClass(name.Name) {
			f.createLocal(p, name)
			f.createField(p, name, nil)
		}
		if p.IsType(use) || looksLikeClass(name.Name) {
			f.createClass(p, name)
		}
	}
}

// useOf returns the expression or type whose own name is at a place.
func useOf(p *assist.Place) syntax.Node {
	name := p.Around(0)
	switch parent := p.Around(1).(type) {
	case *syntax.Select:
		if name == &parent.Name {
			return parent
		}
	case *syntax.Call:
		if name == &parent.Name {
			return parent
		}
	case *syntax.MethodRef:
		if name == &parent.Name {
			return parent
		}
	case *syntax.AnnotationArg:
		if name == parent.Name {
			return parent
		}
	}
	return name
}

func looksLikeClass(name names.Name) bool {
	text := name.String()
	return compose.Capitalized(text) == text && strings.ToUpper(text) != text && unicode.IsLetter([]rune(text)[0])
}

func isImported(file *syntax.File, name names.Name) bool {
	return slices.ContainsFunc(file.Imports, func(imp *syntax.Import) bool {
		qualified, ok := imp.Name.(*syntax.Select)
		return ok && !imp.OnDemand && qualified.Name.Name == name
	})
}

// Imports lists those that would give the unknown simple name at a place a meaning, the likeliest first.
func Imports(p *assist.Place) (found []lookup.NewImport) {
	name, ok := p.Around(0).(*syntax.Ident)
	if !ok || isImported(p.File, name.Name) {
		return nil
	}
	statics := func(call *syntax.Call) {
		for _, host := range p.Hosts(name.Name, call) {
			found = append(found, lookup.NewImport{Name: host.QualifiedName() + "." + name.Name.String(), Static: true})
		}
	}
	switch use := useOf(p).(type) {
	case *syntax.Call:
		if use.X == nil {
			statics(use)
		}
	case *syntax.Ident:
		if p.Env.FindType(name.Name) == nil && (p.IsType(use) || isQualifier(p)) {
			for _, class := range p.Importable(name.Name) {
				found = append(found, lookup.NewImport{Name: class.QualifiedName()})
			}
		}
		if !p.IsType(use) {
			statics(nil)
		}
	}
	return found
}

// isQualifier reports whether a dot or "::" follows the name at a place.
func isQualifier(p *assist.Place) bool {
	switch parent := p.Around(1).(type) {
	case *syntax.Select, *syntax.MethodRef, *syntax.This, *syntax.Super:
		return true
	case *syntax.Call:
		return parent.X == p.Around(0)
	}
	return false
}
