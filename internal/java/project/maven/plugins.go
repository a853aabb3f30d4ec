package maven

import (
	"cmp"
	"slices"
)

// plugin is what the layers of a model say about one build plugin.
type plugin struct {
	configuration *element
	executions    []*execution
}

// execution is a run of some goals of a plugin. Its configuration includes the plugin's.
type execution struct {
	id, phase     string
	goals         []string
	configuration *element
	at            *element
	model         *model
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

func (m *model) plugin(artifact string) *plugin {
	others := func(e *element) bool { return m.expand(e.value("artifactId")) != artifact }
	p := &plugin{}
	declared := slices.DeleteFunc(m.declarations("build", "plugins"), others)
	if artifact == "maven-compiler-plugin" {
		for _, goal := range []string{"compile", "testCompile"} {
			p.executions = append(p.executions, &execution{id: "default-" + goal, goals: []string{goal}, at: m.pom, model: m})
		}
	} else if len(declared) == 0 {
		return p // management alone runs nothing
	}
	// What a layer inherits is merged first, and the management after that.
	var configurations [2]*element
	for i, level := range [][]*element{declared, slices.DeleteFunc(m.declarations("build", "pluginManagement", "plugins"), others)} {
		for _, e := range slices.Backward(level) {
			configurations[i] = e.get("configuration").over(configurations[i])
		}
		p.addExecutions(m, level)
	}
	p.configuration = configurations[0].over(configurations[1])
	for _, run := range p.executions {
		run.configuration = run.configuration.over(p.configuration)
	}
	return p
}

func (p *plugin) addExecutions(m *model, declarations []*element) {
	for _, e := range declarations {
		for _, listed := range e.list("executions") {
			if listed.path != m.pom.path && listed.value("inherited") == "false" {
				continue
			}
			id := cmp.Or(listed.value("id"), "default")
			i := slices.IndexFunc(p.executions, func(run *execution) bool { return run.id == id })
			if i < 0 {
				i, p.executions = len(p.executions), append(p.executions, &execution{id: id, at: listed, model: m})
			}
			run := p.executions[i]
			run.phase = cmp.Or(run.phase, m.expand(listed.value("phase")))
			run.configuration = run.configuration.over(listed.get("configuration"))
			for _, goal := range listed.list("goals") {
				run.goals = append(run.goals, goal.text)
			}
		}
	}
}

// runs returns the executions of a goal that are not switched off.
func (p *plugin) runs(goal string) []*execution {
	return slices.DeleteFunc(slices.Clone(p.executions), func(run *execution) bool {
		return !slices.Contains(run.goals, goal) || run.phase == "none"
	})
}

// list returns the items of a setting.
func (e *execution) list(name string) []*element {
	if setting := e.configuration.get(name); setting != nil && setting.text != "" {
		return []*element{setting}
	}
	return e.configuration.list(name)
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
