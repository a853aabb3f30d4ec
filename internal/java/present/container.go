package present

import (
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Declarer is a types.Loader that knows the files that stand for packages and modules.
type Declarer interface {
	// PackageFile returns a package's package-info.java, or else its first file, or nil.
	PackageFile(pkg string) *syntax.File
	// ModuleFile returns a module's module-info.java, or nil.
	ModuleFile(module string) *syntax.File
}

func declaringFile(u *types.Universe, find func(Declarer, string) *syntax.File, name string) *syntax.File {
	for _, loader := range u.Loaders {
		if declarer, ok := loader.(Declarer); ok {
			if file := find(declarer, name); file != nil {
				return file
			}
		}
	}
	return nil
}

// lastName returns the last identifier of a simple or qualified name, or nil.
func lastName(name syntax.Expr) *syntax.Ident {
	switch name := name.(type) {
	case *syntax.Ident:
		return name
	case *syntax.Select:
		return &name.Name
	}
	return nil
}

type pkg struct{ it *types.Package }

func (p pkg) Name() string            { return p.it.Name.String() }
func (p pkg) Kind() sema.Kind         { return sema.Package }
func (p pkg) Traits() sema.Traits     { return 0 }
func (p pkg) ID() string              { return p.it.Path }
func (p pkg) Type() string            { return "" }
func (p pkg) ErasedType() string      { return "" }
func (p pkg) TypeSymbol() sema.Symbol { return nil }
func (p pkg) Signature() string       { return "package " + p.it.Path }
func (p pkg) Supers() []sema.Symbol   { return nil }

func (p pkg) Owner() sema.Symbol {
	if dot := strings.LastIndexByte(p.it.Path, '.'); dot >= 0 {
		return pkg{p.it.Universe.Package(p.it.Path[:dot])}
	}
	return nil
}

func (p pkg) file() *syntax.File {
	if file := declaringFile(p.it.Universe, Declarer.PackageFile, p.it.Path); file != nil && file.Package != nil && lastName(file.Package.Name) != nil {
		return file
	}
	return nil
}

func (p pkg) Declaration() sema.Declaration {
	file := p.file()
	if file == nil {
		return sema.Declaration{}
	}
	name := lastName(file.Package.Name).Span()
	return sema.Declaration{Location: source.Location{File: file.Text(), Span: name}, Extent: file.Package.Span()}
}

func (p pkg) Doc() string {
	if file := p.file(); file != nil {
		return syntax.DocText(file.Text(), file.Package.Doc)
	}
	return ""
}

func (p pkg) Members() []sema.Symbol {
	var members []sema.Symbol
	for _, name := range p.it.ClassNames() {
		if c := p.it.Class(names.Of(name)); c != nil && (c.File != nil || c.Is(types.Public)) {
			members = append(members, class{c})
		}
	}
	return members
}

type module struct {
	universe *types.Universe
	name     string
}

// Module returns the symbol of a module that exists.
func Module(u *types.Universe, name string) sema.Symbol { return module{u, name} }

func (m module) Name() string            { return m.name }
func (m module) Kind() sema.Kind         { return sema.Module }
func (m module) Traits() sema.Traits     { return 0 }
func (m module) ID() string              { return m.name + "/" }
func (m module) Owner() sema.Symbol      { return nil }
func (m module) Type() string            { return "" }
func (m module) ErasedType() string      { return "" }
func (m module) TypeSymbol() sema.Symbol { return nil }
func (m module) Signature() string       { return "module " + m.name }
func (m module) Members() []sema.Symbol  { return nil }
func (m module) Supers() []sema.Symbol   { return nil }

func (m module) Declaration() sema.Declaration {
	file := declaringFile(m.universe, Declarer.ModuleFile, m.name)
	if file == nil {
		return sema.Declaration{}
	}
	return sema.Declaration{Location: source.Location{File: file.Text(), Span: file.Module.Name.Span()}, Extent: file.Module.Span()}
}

func (m module) Doc() string {
	if file := declaringFile(m.universe, Declarer.ModuleFile, m.name); file != nil {
		return syntax.DocText(file.Text(), file.Module.Doc)
	}
	return ""
}
