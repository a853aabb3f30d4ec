package java

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lint"
	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/javacargs"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
)

// lintSettings reads the options about warnings among javac's arguments.
func lintSettings(arguments []string) (lint.Settings, error) {
	var options []lint.Option
	for _, argument := range javacargs.Split(arguments) {
		options = append(options, lint.Option{Name: argument.Name, Value: argument.Value})
	}
	return lint.Parse(options)
}

// warnings tells which to give for the files of a module.
func (m *module) warnings(want sema.Want) lint.Settings {
	settings := m.lintSettings()
	if want&sema.WantHints != 0 {
		settings.Hints = lint.Unused | lint.Deprecation | lint.Removal
	}
	return settings
}

// findLintSettings passes over a key that ambit does not know, since it may be a newer javac's.
func (m *module) findLintSettings() lint.Settings {
	settings, _ := lintSettings(m.Arguments)
	settings.Compiler, settings.API = m.Toolchain, builtin.Newest
	settings.InSameRun = func(f *syntax.File) bool {
		return m.Tool == project.NoTool || m.program.project.ModuleOf(f.Source.Path) == m.Module
	}
	if jdk := m.program.jdk; jdk != nil {
		settings.API = jdk.Release
	}
	settings.API = cmp.Or(m.apiRelease(), settings.API)
	if m.grantsOptions() {
		// What was not understood of the build may turn a key off. Only the user's own -Werror is certain then.
		own, _ := lintSettings(m.program.request.Arguments)
		settings.Werror = own.Werror
	}
	return settings
}

// ignoredWarnings lists the keys of -Xlint that some module asks for and that ambit does not check.
func (p *program) ignoredWarnings() []string {
	var keys []string
	for _, m := range p.requestedModules() {
		keys = append(keys, m.warnings(0).Ignored...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
