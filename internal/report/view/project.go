package view

import (
	"fmt"
	"strconv"

	"github.com/ambit/ambit/sema"
)

// Project appends the modules that were found, and what is missing.
func (p Printer) Project(out []byte, project *sema.Project) []byte {
	out = fmt.Appendf(out, "%s\n", p.paint(strong, "project "+Safe(p.nearPath(project.Root))))
	out = p.fact(out, "build", project.Build)
	out = p.fact(out, "platform", project.Platform)
	for _, module := range project.Modules {
		out = fmt.Appendf(out, "\n%s\n", p.paint(strong, "module "+Safe(module.Name)))
		if module.BuildFile != "" {
			out = p.fact(out, "build file", p.nearPath(module.BuildFile))
		}
		if module.Release != 0 {
			out = p.fact(out, "release", strconv.Itoa(module.Release))
		}
		out = p.fact(out, "encoding", module.Encoding)
		for _, root := range module.Roots {
			out = p.fact(out, "root", p.nearPath(root))
		}
		for _, name := range module.Requires {
			out = p.fact(out, "requires", name)
		}
		for _, entry := range module.ClassPath {
			out = p.fact(out, "class path", p.nearPath(entry))
		}
	}
	out = p.section(out, "Left out by the build", each(each(project.Skipped, p.nearPath), Safe))
	out = p.section(out, "Missing", each(project.Missing.Artifacts, Safe))
	out = p.section(out, "May be missing", each(project.Missing.Gaps, Safe))
	out = p.section(out, "To fetch what is missing", each(project.Missing.Fetch, Safe))
	return p.section(out, "Could not be read", each(project.Missing.Problems, p.Problem))
}

// Problem returns a problem's place and message.
func (p Printer) Problem(problem sema.Problem) string {
	switch {
	case problem.Path == "":
		return Safe(problem.Message)
	case problem.Line == 0:
		return Safe(p.nearPath(problem.Path) + ": " + problem.Message)
	}
	return Safe(fmt.Sprintf("%s:%d: %s", p.nearPath(problem.Path), problem.Line, problem.Message))
}

type jsonProject struct {
	Root     string        `json:"root"`
	Build    string        `json:"build"`
	Platform string        `json:"platform"`
	Modules  []jsonModule  `json:"modules"`
	Skipped  []string      `json:"skipped"`
	Missing  []string      `json:"missing"`
	Gaps     []string      `json:"gaps"`
	Fetch    []string      `json:"fetch"`
	Problems []jsonProblem `json:"problems"`
}

type jsonModule struct {
	Name      string   `json:"name"`
	BuildFile string   `json:"buildFile,omitzero"`
	Release   int      `json:"release,omitzero"`
	Encoding  string   `json:"encoding,omitzero"`
	Roots     []string `json:"roots"`
	Requires  []string `json:"requires"`
	ClassPath []string `json:"classPath"`
}

type jsonProblem struct {
	Path    string `json:"path,omitzero"`
	Line    int    `json:"line,omitzero"`
	Message string `json:"message"`
	Broken  bool   `json:"broken"`
}

// ProjectJSON appends what Project does, as one object.
func (p Printer) ProjectJSON(out []byte, project *sema.Project) []byte {
	return appendJSON(out, jsonProject{
		Root:     p.nearPath(project.Root),
		Build:    project.Build,
		Platform: project.Platform,
		Modules: each(project.Modules, func(m sema.ProjectModule) jsonModule {
			return jsonModule{
				m.Name, p.nearPath(m.BuildFile), m.Release, m.Encoding,
				each(m.Roots, p.nearPath), append([]string{}, m.Requires...), each(m.ClassPath, p.nearPath),
			}
		}),
		Missing: append([]string{}, project.Missing.Artifacts...),
		Skipped: each(project.Skipped, p.nearPath),
		Gaps:    append([]string{}, project.Missing.Gaps...),
		Fetch:   append([]string{}, project.Missing.Fetch...),
		Problems: each(project.Missing.Problems, func(problem sema.Problem) jsonProblem {
			return jsonProblem{p.nearPath(problem.Path), problem.Line, problem.Message, problem.Broken}
		}),
	})
}
