package gradle

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// invocation is a call whose arguments have been evaluated.
type invocation struct {
	frame *frame
	line  int
	name  string
	// bare tells that no receiver was written.
	bare      bool
	arguments list
	labelled  table
	// block is the trailing closure, or nil.
	block *closure
}

func (c *invocation) argument(i int) value {
	if i < len(c.arguments) {
		return c.arguments[i]
	}
	return nil
}

func (e *evaluator) call(f *frame, n *node) value {
	callee := n.items[0]
	c := &invocation{frame: f, line: n.line, name: callee.text}
	var receiver value = f.receiver
	switch callee.kind {
	case memberNode:
		receiver = e.eval(f, callee.items[0])
	case nameNode:
		c.bare = true
	default:
		c.name, c.bare = e.known(e.eval(f, callee)), true // "integrationTestImplementation"(...)
	}
	c.arguments, c.labelled = e.arguments(f, n.items[1:])
	if last := len(c.arguments) - 1; last >= 0 {
		if block, ok := c.arguments[last].(*closure); ok {
			c.block, c.arguments = block, c.arguments[:last]
		}
	}
	if c.bare {
		if result, handled := e.callFunction(c); handled {
			return result
		}
	}
	if result, handled := e.callAnything(receiver, c); handled {
		return result
	}
	switch receiver := receiver.(type) {
	case string:
		return e.callString(receiver, c)
	case list:
		return e.callList(receiver, c)
	case table:
		return e.callTable(receiver, c)
	case *pluginRequest:
		return e.refineRequest(receiver, c)
	case ref:
		return e.callRef(receiver, c)
	}
	if c.block != nil && (c.name == "each" || c.name == "forEach" || c.name == "eachDir") {
		e.guess(c) // so that what it includes or depends on is reported as unread
	}
	return nil
}

func (e *evaluator) guess(c *invocation) {
	doubtful := c.frame.nested()
	doubtful.doubtful = true
	e.invoke(doubtful, c.block, nil)
}

// callFunction handles the scripts' own functions, and those that need no receiver.
func (e *evaluator) callFunction(c *invocation) (value, bool) {
	f := c.frame
	switch defined := e.name(f, c.name).(type) {
	case *closure:
		return e.invoke(f, defined, ref{project: f.receiver.project, path: f.receiver.path}, c.arguments...), true
	case ref:
		if isContainer := slices.Contains(extensions, c.name) || f.holder(c.name) != nil; isContainer && c.block != nil {
			return e.configure(defined, c), true
		}
		if defined.path == "ext" && e.delegated != "" {
			defined.project.properties[e.delegated] = c.argument(0)
			return c.argument(0), true
		}
		if name, ok := strings.CutPrefix(defined.path, "configurations."); ok && f.holder(c.name) != nil {
			c.name = name
		}
	}
	switch c.name {
	case "listOf", "setOf", "arrayOf", "mutableListOf", "mutableSetOf":
		return append(list{}, c.arguments...), true
	case "mapOf", "mutableMapOf":
		all := table{}
		for _, pair := range c.arguments {
			entry, _ := pair.(table)
			maps.Copy(all, entry)
		}
		return all, true
	case "File":
		path := f.receiver.project.dir
		for _, part := range c.arguments {
			path = plan.Resolve(path, e.text(part))
		}
		return path, true
	case "with":
		if c.block != nil {
			return e.invoke(f, c.block, c.argument(0), c.argument(0)), true
		}
	}
	if f.target != nil {
		e.refineDependency(f.target, c)
		return nil, true
	}
	return nil, false
}

// callAnything handles the conversions and scoping functions that make no difference here.
func (e *evaluator) callAnything(receiver value, c *invocation) (value, bool) {
	switch c.name {
	case "get", "toString", "asProvider", "toInt", "toInteger", "trim", "getOrNull", "toList", "toSet", "toTypedArray", "toFile", "toPath", "asInt":
		return receiver, len(c.arguments) == 0 && !c.bare
	case "let", "also", "with", "run", "tap":
		if c.block != nil {
			return e.invoke(c.frame, c.block, receiver, receiver), true
		}
	case "getOrElse", "orElse":
		if e.known(receiver) == "" {
			return c.argument(0), true
		}
		return receiver, true
	}
	return nil, false
}

func (e *evaluator) callString(s string, c *invocation) value {
	a := e.known(c.argument(0))
	if strings.Contains(s, unknownMark) || len(c.arguments) > 0 && a == "" {
		return nil
	}
	switch c.name {
	case "startsWith":
		return strings.HasPrefix(s, a)
	case "endsWith":
		return strings.HasSuffix(s, a)
	case "contains":
		return strings.Contains(s, a)
	case "equals":
		return s == a
	case "removePrefix":
		return strings.TrimPrefix(s, a)
	case "removeSuffix":
		return strings.TrimSuffix(s, a)
	case "replace":
		if b := e.text(c.argument(1)); a != "" && strings.Count(s, a)*len(b) < maxSize {
			return strings.ReplaceAll(s, a, b)
		}
	case "dir", "file", "resolve":
		return plan.Resolve(s, a)
	case "isDirectory":
		return plan.IsDir(s)
	case "exists":
		return plan.IsDir(s) || plan.IsFile(s)
	case "getName":
		return filepath.Base(s)
	case "listFiles", "eachDir":
		folders := list{}
		for _, dir := range plan.Subfolders(s) {
			folders = append(folders, dir)
		}
		if c.name == "eachDir" {
			return e.callList(folders, c)
		}
		return folders
	}
	return nil
}

func (e *evaluator) callList(items list, c *invocation) value {
	if c.name == "contains" {
		return e.contains(items, c.argument(0))
	}
	if c.block == nil {
		return nil
	}
	results := list{}
	for _, item := range items {
		e.steps++
		result := e.invoke(c.frame, c.block, nil, item)
		switch c.name {
		case "findAll", "filter", "matching", "filterNot":
			if truthOf(result) != (c.name == "filterNot") {
				results = append(results, item)
			}
		case "collect", "map":
			results = append(results, result)
		}
	}
	return results
}

func (e *evaluator) callTable(entries table, c *invocation) value {
	if c.block != nil {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			e.steps++
			e.invoke(c.frame, c.block, nil, key, entries[key])
		}
		return nil
	}
	if c.name == "get" || c.name == "getValue" {
		return entries[e.known(c.argument(0))]
	}
	return nil
}

// configure runs a call's block, if it has one, on a place.
func (e *evaluator) configure(place ref, c *invocation) value {
	if c.block != nil {
		e.invoke(c.frame, c.block, place, place)
		if place.path == "plugins" {
			e.applyRequests(c.frame, place.project)
		}
	}
	return place
}

func (e *evaluator) callRef(r ref, c *invocation) value {
	if c.bare || r.path == "" {
		if result, handled := e.callProject(r, c); handled {
			return result
		}
	}
	if result, handled := e.declare(r, c); handled {
		return result
	}
	first := e.known(c.argument(0))
	switch c.name {
	case "doLast", "doFirst":
		return nil
	case "withId", "withPlugin":
		return e.configure(ref{project: r.project}, c)
	case "withType", "the":
		return e.configure(e.ofType(r, c.argument(0)), c)
	case "configure", "configureEach", "all", "each", "forEach", "apply", "matching":
		if len(c.arguments) == 1 {
			r = e.ofType(r, c.argument(0))
		}
		return e.configure(r, c)
	case "named", "getByName", "findByName", "create", "register", "maybeCreate", "getAt", "get":
		if r.path == "ext" {
			return r.project.property(first)
		}
		e.mention(r.member(first))
		return e.configure(r.member(first), c)
	case "creating", "getting", "registering", "existing":
		return e.configure(r.member(e.delegated), c)
	case "gradleProperty":
		return r.project.property(first)
	case "of", "toVersion":
		return c.argument(0)
	case "set", "add", "addAll", "convention":
		if r.path == "ext" {
			e.set(c.frame, r.member(first), c.argument(1), false, c.line)
		} else if strings.HasPrefix(c.name, "add") {
			e.set(c.frame, r, c.arguments, true, c.line)
		} else {
			e.set(c.frame, r, c.argument(0), false, c.line)
		}
		return nil
	}
	if len(c.arguments) > 0 && c.block == nil {
		e.callSetter(r, c)
	}
	return e.configure(r.member(c.name), c)
}

// ofType follows withType(X) and configure<X>.
func (e *evaluator) ofType(r ref, kind value) ref {
	named, _ := kind.(ref)
	switch name := named.path[strings.LastIndexByte(named.path, '.')+1:]; {
	case r.path == "plugins":
		return ref{project: r.project}
	case name == "JavaPluginExtension":
		return ref{r.project, "java"}
	case name == "SourceSetContainer":
		return ref{r.project, "sourceSets"}
	default:
		return r.member(name)
	}
}

// callProject handles the methods of a project, and of the settings.
func (e *evaluator) callProject(r ref, c *invocation) (value, bool) {
	p, first := r.project, e.text(c.argument(0))
	switch c.name {
	case "project", "findProject":
		return e.projectCall(p, c), true
	case "subprojects", "allprojects":
		c.arguments = list{e.projectMember(p, c.name)}
		fallthrough
	case "configure":
		targets := e.flatten(c.argument(0))
		if len(targets) == 1 && targets[0] == nil && len(c.arguments) > 0 {
			e.unread(c.frame, p, c.line, "which projects this block configures")
		}
		handled := false
		for _, target := range targets {
			if place, ok := target.(ref); ok && place.path == "" {
				e.configure(place, c)
				handled = true
			}
		}
		return nil, handled || len(targets) == 0
	case "afterEvaluate", "beforeEvaluate":
		return e.configure(ref{project: p}, c), true
	case "file":
		return plan.Resolve(p.dir, first), true
	case "files":
		files := list{}
		for _, item := range e.flatten(c.arguments) {
			if path, ok := item.(string); ok {
				item = plan.Resolve(p.dir, path)
			}
			files = append(files, item)
		}
		return files, true
	case "fileTree":
		return e.fileTree(p, c), true
	case "property", "findProperty", "getProperty":
		return p.property(first), true
	case "include", "includeFlat", "includeBuild":
		if !e.inSettings || r.path != "" && r.path != "pluginManagement" {
			return nil, false
		}
		e.include(c)
		return nil, true
	case "apply":
		if !c.bare && c.labelled == nil {
			return nil, false
		}
		e.apply(c.frame, p, c.line, c.labelled)
		return e.configure(ref{p, "apply"}, c), true
	}
	return nil, false
}

func (e *evaluator) projectCall(from *project, c *invocation) value {
	path := c.argument(0)
	if named, ok := path.(table); ok {
		c.labelled, path = named, nil
	}
	if path == nil {
		path = c.labelled["path"]
	}
	p := from
	if path != nil || len(c.arguments) > 0 {
		if p = e.find(from, e.text(path)); p == nil {
			return nil
		}
	}
	if configuration := e.known(c.labelled["configuration"]) + e.known(c.argument(1)); strings.Contains(strings.ToLower(configuration), "test") {
		return &dependency{project: p, sourceSet: "test"}
	}
	return e.configure(ref{project: p}, c)
}
