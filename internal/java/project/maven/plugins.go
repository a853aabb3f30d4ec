package maven

import (
	"cmp"
	"slices"
)

// plugin is what the layers of a model say about one build plugin.
type plugin struct {
	// settings are configuration elements, the one that takes precedence first.
	settings   []*element
	executions []*execution
	model      *model
}

// execution is a run of some goals of a plugin. Its settings end with the plugin's.
type execution struct {
	id, phase string
	goals     []string
	settings  []*element
	model     *model
}

// declarations yields the plugin elements at a path of each layer, less those that a parent keeps to itself.
func (m *model) declarations(path ...string) []*element {
	var found []*element
	for _, layer := range m.layers {
		for _, e := range layer.list(path...) {
			if e.path == m.pom.path || e.value("inherited") != "false" {
				found = append(found, e)
			}
		}
	}
	return found
}

// pluginNames lists the artifacts of the plugins that the build runs.
func (m *model) pluginNames() []string {
	var names []string
	for _, e := range m.declarations("build", "plugins") {
		if name := m.expand(e.value("artifactId")); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (m *model) plugin(artifact string) *plugin {
	others := func(e *element) bool { return e.value("artifactId") != artifact }
	p := &plugin{model: m}
	declared := slices.DeleteFunc(m.declarations("build", "plugins"), others)
	if artifact == "maven-compiler-plugin" {
		for _, goal := range []string{"compile", "testCompile"} {
			p.executions = append(p.executions, &execution{id: "default-" + goal, goals: []string{goal}, model: m})
		}
	} else if len(declared) == 0 {
		return p // management alone runs nothing
	}
	for _, e := range append(declared, slices.DeleteFunc(m.declarations("build", "pluginManagement", "plugins"), others)...) {
		p.settings = append(p.settings, e.get("configuration"))
		for _, listed := range e.list("executions") {
			id := cmp.Or(listed.value("id"), "default")
			i := slices.IndexFunc(p.executions, func(run *execution) bool { return run.id == id })
			if i < 0 {
				i, p.executions = len(p.executions), append(p.executions, &execution{id: id, model: m})
			}
			run := p.executions[i]
			run.phase = cmp.Or(run.phase, m.expand(listed.value("phase")))
			run.settings = append(run.settings, listed.get("configuration"))
			for _, goal := range listed.list("goals") {
				run.goals = append(run.goals, goal.text)
			}
		}
	}
	for _, run := range p.executions {
		run.settings = append(run.settings, p.settings...)
	}
	return p
}

// runs returns the executions of a goal that are not switched off.
func (p *plugin) runs(goal string) []*execution {
	return slices.DeleteFunc(slices.Clone(p.executions), func(run *execution) bool {
		return !slices.Contains(run.goals, goal) || run.phase == "none"
	})
}

// value returns a setting, or "" if it is absent or uses an undefined property.
func (e *execution) value(name string) string {
	for _, configuration := range e.settings {
		if raw := configuration.value(name); raw != "" {
			if value := e.model.expand(raw); !isUnresolved(value) {
				return value
			}
			break
		}
	}
	return ""
}

// list returns the items of a setting.
func (e *execution) list(name string) []*element {
	var items []*element
	appends := false
	for _, configuration := range slices.Backward(e.settings) {
		if setting := configuration.get(name); setting != nil {
			if appends = appends || setting.appends; !appends {
				items = nil
			}
			items = append(items, setting.children...)
			if setting.text != "" {
				items = append(items, setting)
			}
		}
	}
	return items
}

func (e *execution) values(name string) []string {
	var values []string
	for _, item := range e.list(name) {
		if value := e.model.expand(item.text); value != "" && !isUnresolved(value) {
			values = append(values, value)
		}
	}
	return values
}
