package project

import "github.com/ambit/ambit/sema"

// Empty returns a module without sources that has the user's options, for questions about libraries alone.
func Empty(options sema.Options) *Module {
	l := &loader{Request: sema.Request{Options: options}, project: &Project{}}
	m := &Module{Tool: NoTool}
	l.add(m, func() []File { return nil }, func() *Dependencies { return &Dependencies{Jars: l.userJars()} })
	return m
}
