// Package modules works out which packages a Java module can use (JLS 7.3, 7.7).
package modules

import (
	"sync"

	"github.com/ambit/ambit/internal/java/classes/classfile"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/syntax"
)

// Module is what a compiler needs to know of a named module. It is immutable.
type Module struct {
	Name     string
	Requires []Requirement
	// Exports maps a package to the modules that it is exported to, or to nil if it is exported to all.
	Exports map[string][]string
	// automatic holds the classes of an automatic module, which exports them all.
	automatic classpath.Root
}

// Requirement is a requires directive. A compiler treats "requires static" like any other.
type Requirement struct {
	Module     string
	Transitive bool
}

// Automatic reports whether the module is a jar without a module declaration (JLS 7.7.1).
func (m *Module) Automatic() bool { return m.automatic != nil }

func (m *Module) exportsToAll(pkg string) bool {
	targets, ok := m.Exports[pkg]
	return ok && targets == nil || m.Automatic()
}

func (m *Module) hasAPI() bool {
	for pkg := range m.Exports {
		if m.exportsToAll(pkg) {
			return true
		}
	}
	return false
}

// FromSource returns the module that a module-info.java declares.
func FromSource(decl *syntax.ModuleDecl) *Module {
	m := &Module{Name: syntax.Dotted(decl.Name), Exports: map[string][]string{}}
	for _, d := range decl.Directives {
		switch d.Kind {
		case syntax.Requires:
			m.Requires = append(m.Requires, Requirement{Module: syntax.Dotted(d.Name), Transitive: d.Transitive})
		case syntax.Exports:
			var targets []string
			for _, target := range d.Targets {
				targets = append(targets, syntax.Dotted(target))
			}
			m.Exports[syntax.Dotted(d.Name)] = targets
		}
	}
	return m
}

// FromRoot returns the module in a jar, a class folder or a platform. A jar without a declaration is an automatic
// module; for anything else without one the result is nil.
func FromRoot(root classpath.Root) (*Module, error) {
	data, err := root.Read("", "module-info")
	if err != nil {
		return nil, err
	}
	if data != "" {
		file, err := classfile.Parse(data)
		if err != nil {
			return nil, &classpath.Error{Path: root.Path(), Entry: "module-info.class", Err: err}
		}
		if file.Module != nil {
			return fromClassFile(file.Module), nil
		}
	}
	if jar, ok := root.(*classpath.Jar); ok {
		return &Module{Name: jar.AutomaticModuleName(), automatic: jar}, nil
	}
	return nil, nil
}

// A Cache shares the modules of jars and platforms between compilations. The nil Cache remembers nothing.
type Cache struct{ byRoot sync.Map }

// FromRoot is the package's FromRoot, which reads each sound root once.
func (c *Cache) FromRoot(root classpath.Root) (*Module, error) {
	if c == nil {
		return FromRoot(root)
	}
	if known, ok := c.byRoot.Load(root); ok {
		return known.(*Module), nil
	}
	m, err := FromRoot(root)
	if err == nil {
		c.byRoot.Store(root, m)
	}
	return m, err
}

func fromClassFile(declared *classfile.Module) *Module {
	m := &Module{Name: declared.Name, Exports: make(map[string][]string, len(declared.Exports))}
	for _, r := range declared.Requires {
		m.Requires = append(m.Requires, Requirement{Module: r.Module, Transitive: r.Flags&classfile.Transitive != 0})
	}
	for _, e := range declared.Exports {
		m.Exports[e.Package] = e.To
	}
	return m
}
