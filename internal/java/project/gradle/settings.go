package gradle

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// include handles include, includeFlat and includeBuild in the settings.
func (e *evaluator) include(c *invocation) {
	e.includeLines[e.statement.line] = true
	for _, item := range e.flatten(c.arguments) {
		given := e.known(item)
		switch {
		case given == "" || strings.Count(given, ":") > maxDepth || len(e.projects) > maxSize:
			e.unread(c.frame, e.root, e.statement.line, "which project is included")
			e.unlisted = e.unlisted || c.name == "include"
		case c.name == "includeBuild":
			if e.included = append(e.included, plan.Resolve(e.root.dir, given)); c.frame.receiver.path == "" {
				e.composed = append(e.composed, plan.Resolve(e.root.dir, given))
			}
			if c.block != nil {
				e.skipUnknown(c.frame)
			}
		default:
			if p := e.includePath(given); c.name == "includeFlat" {
				p.dir = plan.Resolve(filepath.Dir(e.root.dir), given)
			}
		}
	}
}

// includePath returns the project with a path such as "a:b", and adds it and those above it if they are new.
func (b *Build) includePath(given string) *project {
	at := b.root
	for name := range strings.SplitSeq(strings.Trim(given, ":"), ":") {
		path := strings.TrimSuffix(at.path, ":") + ":" + name
		if b.byPath[path] == nil {
			b.newProject(at, name, path).dir = plan.Resolve(b.root.dir, strings.ReplaceAll(path[1:], ":", "/"))
		}
		at = b.byPath[path]
	}
	return at
}

// includeFolders takes each folder under dir that has a build script, and is no build of its own, for a project.
func (b *Build) includeFolders(dir string, depth int) {
	const deepest = 3
	for _, sub := range plan.Subfolders(dir) {
		name := filepath.Base(sub)
		if name[0] == '.' || slices.Contains([]string{"src", "build", "buildSrc", "gradle", "node_modules"}, name) ||
			Script(sub, "settings") != "" || slices.Contains(b.included, sub) {
			continue
		}
		if cmp.Or(Script(sub, "build"), Script(sub, name)) != "" && !slices.ContainsFunc(b.projects, func(p *project) bool { return p.dir == sub }) {
			b.includePath(strings.ReplaceAll(sub[len(b.root.dir):], string(filepath.Separator), ":"))
		}
		if depth < deepest {
			b.includeFolders(sub, depth+1)
		}
	}
}

// place handles what the settings say of a project.
func (e *evaluator) place(f *frame, p *project, setting, text string) {
	switch {
	case setting != "name" && setting != "projectDir" && setting != "buildFileName":
		e.skip(f, ref{p, setting})
	case text == "" && setting != "name":
		e.unread(f, p, e.statement.line, "the "+setting+" of "+p.name)
	case setting == "projectDir" && p != e.root:
		p.dir = plan.Resolve(e.root.dir, text)
	case setting == "buildFileName":
		p.scriptName = text
	case setting == "name" && text != "":
		if p.name = text; p.parent != nil {
			p.path = strings.TrimSuffix(p.parent.path, ":") + ":" + text
			e.byPath[p.path] = p
		}
	}
}

// reportUnreached finds an include of a computed name in code that was not followed, such as a walk over folders.
func (e *evaluator) reportUnreached(path string, n *node) {
	if n == nil || e.unlisted {
		return
	}
	if n.kind == callNode && len(n.items) > 1 && n.items[0].kind == nameNode && n.items[0].text == "include" &&
		n.items[1].kind != literalNode && !e.includeLines[n.line] {
		e.unread(&frame{script: path}, e.root, n.line, "which project is included")
		e.unlisted = true
	}
	for _, item := range n.items {
		e.reportUnreached(path, item)
	}
}
