package classfile

// Module is what a module-info.class tells a compiler (JVMS 4.7.25). Its package names are dotted.
type Module struct {
	Name     string
	Flags    Flags
	Requires []Requirement
	Exports  []Export
}

// Requirement is a requires directive.
type Requirement struct {
	Module string
	Flags  Flags
}

// Export is an exports directive. To is empty if the package is exported to all.
type Export struct {
	Package string
	To      []string
}

func (r *reader) module() *Module {
	m := &Module{Name: r.moduleName(), Flags: Flags(r.u2())}
	r.take(2) // the version
	m.Requires = table(r, func() Requirement {
		requirement := Requirement{Module: r.moduleName(), Flags: Flags(r.u2())}
		r.take(2)
		return requirement
	})
	m.Exports = table(r, func() Export {
		name := r.packageName()
		r.take(2)
		return Export{Package: name, To: table(r, r.moduleName)}
	})
	return m
}
