package gradle

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// invocation is a call whose arguments have been evaluated.
type invocation struct {
	frame *frame
	name  string
	// target is the receiver as it was written, and bare tells that none was.
	target *node
	bare   bool
	// isEffect tells that the call is made for what it does, and not for what it returns.
	isEffect  bool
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
	c := &invocation{frame: f, name: callee.text, isEffect: n == e.statement}
	c.isEffect = c.isEffect || slices.ContainsFunc([]string{"add", "set", "remove", "srcDir", "extendsFrom", "exclude"}, func(verb string) bool {
		return strings.HasPrefix(c.name, verb) && c.name != "setOf"
	})
	var receiver value = f.receiver
	switch callee.kind {
	case memberNode:
		receiver, c.target = e.eval(f, callee.items[0]), callee.items[0]
	case nameNode:
		c.bare = true
	default:
		called := e.eval(f, callee)
		if function, ok := called.(ref); ok {
			receiver, c.name = function, "invoke" // configurations["api"] { ... }
		} else if c.name, c.bare = e.known(called), true; c.name == "" { // "integrationTestImplementation"(...)
			receiver, c.bare = nil, false
		}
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
	case *dependency:
		e.refineDependency(receiver, c)
		return receiver
	case *closure:
		return e.invoke(f, receiver, nil, c.arguments...)
	case *pluginRequest:
		return e.refineRequest(receiver, c)
	case ref:
		return e.callRef(receiver, c)
	}
	if c.block != nil {
		e.guess(c)
	}
	if c.isEffect || c.hasOtherBlock() {
		e.skipUnknown(f)
	}
	return nil
}

// guess runs a call's block although nothing tells on what, or whether at all, so that its effects are noticed.
func (e *evaluator) guess(c *invocation) {
	doubtful := c.frame.nested()
	doubtful.doubtful = true
	e.invoke(doubtful, c.block, nil)
}

// hasOtherBlock reports whether an argument other than the last is a closure, which is never run.
func (c *invocation) hasOtherBlock() bool {
	return slices.ContainsFunc(c.arguments, func(v value) bool {
		_, ok := v.(*closure)
		return ok
	})
}

// callFunction handles the scripts' own functions, and those that need no receiver.
func (e *evaluator) callFunction(c *invocation) (value, bool) {
	f := c.frame
	switch defined := e.name(f, c.name).(type) {
	case *closure:
		if c.block != nil {
			c.arguments = append(c.arguments, c.block)
		}
		if c.labelled != nil && strings.HasSuffix(f.script, ".kts") {
			for _, name := range strings.Split(defined.body.text, ",")[min(len(c.arguments), strings.Count(defined.body.text, ",")+1):] {
				c.arguments = append(c.arguments, c.labelled[name])
			}
		}
		return e.invoke(f, defined, f.receiver, c.arguments...), true
	case ref:
		if isPlace := slices.Contains(extensions, c.name) || f.holder(c.name) != nil; isPlace && c.block != nil && len(c.arguments) == 0 {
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
	case "listOf", "emptyList", "setOf", "arrayOf", "mutableListOf", "mutableSetOf":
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
	if f.target != nil && (c.isEffect || c.block != nil) {
		e.refineDependency(f.target, c)
		return nil, true
	}
	return nil, false
}

// configure runs a call's block, if it has one, on a place.
func (e *evaluator) configure(place ref, c *invocation) value {
	if c.block != nil {
		if place.path == "pluginManagement" {
			e.inPluginManagement = true
			defer func() { e.inPluginManagement = false }()
		}
		e.invoke(c.frame, c.block, place, place)
		if place.path == "plugins" {
			e.applyRequests(c.frame, place.project)
		}
	}
	return place
}

// enter runs a call's block on a place that the call names. Unless the place is known, the call may do anything.
func (e *evaluator) enter(place ref, c *invocation) value {
	first, _, _ := strings.Cut(place.path, ".")
	switch {
	case c.block == nil && c.isEffect, c.block != nil && !followedPlaces[first] && !slices.ContainsFunc(strings.Split(place.path, "."), isCompileTask), c.hasOtherBlock():
		e.skip(c.frame, place)
	case c.block == nil && e.hasOwnClasses && (c.bare || slices.ContainsFunc(c.arguments, isProject)):
		e.skip(c.frame, place)
	}
	return e.configure(place, c)
}

// followedPlaces are the members of a project in whose blocks each statement is looked at.
var followedPlaces = setOf("sourceSets configurations dependencies plugins pluginManager java testing dependencyManagement dependencyResolutionManagement apply")

func isProject(v value) bool {
	r, ok := v.(ref)
	return ok && r.path == ""
}

// The wildcards stand in a path for all the members of a container, and for some that are not known.
const (
	allMembers  = "*"
	someMembers = "?"
)

func isWildcard(name string) bool { return name == allMembers || name == someMembers }

func isContainer(r ref) bool {
	return r.path == "tasks" || r.path == "configurations" || r.path == "sourceSets" || r.path == "testing.suites"
}

func (e *evaluator) callRef(r ref, c *invocation) value {
	for _, handle := range []func(ref, *invocation) (value, bool){e.callMachine, e.callProject, e.callPlugins, e.declare, e.callContainer, e.callProperty} {
		if result, handled := handle(r, c); handled {
			return result
		}
	}
	if c.name == "from" && isJarTask(r) && len(c.arguments) == 0 {
		c.arguments, c.block = list{nil}, nil
	}
	if len(c.arguments) > 0 && c.block == nil && c.isEffect {
		e.callSetter(r, c)
		return r.member(c.name)
	}
	return e.enter(r.member(c.name), c)
}

// callContainer handles the ways to reach the tasks, configurations and source sets.
func (e *evaluator) callContainer(r ref, c *invocation) (value, bool) {
	first := e.known(c.argument(0))
	switch c.name {
	case "doLast", "doFirst":
		if slices.ContainsFunc(strings.Split(r.path, "."), isCompileTask) && c.name == "doFirst" {
			return e.configure(r, c), true
		}
		if e.statement.weighty && c.name == "doFirst" {
			e.skipUnknown(c.frame)
		}
		return r, true
	case "withType", "the", "getByType":
		return e.enterIfBlock(e.ofType(r, c.argument(0)), c), true
	case "matching":
		if isContainer(r) {
			return r.member(someMembers), true
		}
		return ref{r.project, r.path + "." + someMembers}, true
	case "configure", "configureEach", "all", "each", "forEach", "apply", "whenTaskAdded", "whenObjectAdded", "invoke":
		if len(c.arguments) == 1 {
			r = e.ofType(r, c.argument(0))
		} else if isContainer(r) && c.name != "apply" && c.name != "invoke" {
			r = r.member(allMembers)
		}
		return e.enterIfBlock(r, c), true
	case "named", "getByName", "findByName", "create", "register", "maybeCreate", "getAt", "get", "getByPath":
		if r.path == "ext" {
			return r.project.property(first), true
		}
		if r.path == "extensions" {
			r.path = ""
		}
		e.mention(r.member(cmp.Or(first, someMembers)))
		return e.enterIfBlock(r.member(cmp.Or(first, someMembers)), c), true
	case "creating", "getting", "registering", "existing":
		e.mention(r.member(e.delegated))
		return e.configure(r.member(e.delegated), c), true
	}
	return nil, false
}

func (e *evaluator) enterIfBlock(place ref, c *invocation) value {
	if c.block == nil && !c.hasOtherBlock() {
		return place
	}
	return e.enter(place, c)
}

// callProperty handles the methods of Gradle's properties and collections.
func (e *evaluator) callProperty(r ref, c *invocation) (value, bool) {
	first := e.known(c.argument(0))
	switch c.name {
	case "gradleProperty":
		return r.project.optional(first), true
	case "of", "toVersion":
		return c.argument(0), true
	case "map", "flatMap":
		if c.block != nil && strings.HasPrefix(r.path, "sourceSets.") {
			return e.invoke(c.frame, c.block, nil, r), true
		}
		return nil, c.block != nil
	case "compilerFor":
		return e.configure(r.member("compilerFor"), c), true
	case "set", "add", "addAll", "convention", "value", "assign":
		if r.path == "ext" {
			e.set(c.frame, r.member(first), c.argument(1), false)
		} else if strings.HasPrefix(c.name, "add") {
			e.set(c.frame, r, c.arguments, true)
		} else {
			e.set(c.frame, r, c.argument(0), false)
		}
		return nil, true
	}
	return nil, false
}

// ofType follows withType(X) and configure<X>.
func (e *evaluator) ofType(r ref, kind value) ref {
	named, _ := kind.(ref)
	switch name := named.path[strings.LastIndexByte(named.path, '.')+1:]; {
	case name == "JavaPluginExtension" || name == "JavaPluginConvention":
		return ref{r.project, "java"}
	case name == "SourceSetContainer":
		return ref{r.project, "sourceSets"}
	case name == "DependencyManagementExtension":
		return ref{r.project, "dependencyManagement"}
	case name == "PublishingExtension" || name == "SigningExtension" || name == "SpotlessExtension" || name == "MavenPublishBaseExtension":
		return ref{r.project, "publishing"}
	case r.path == "testing.suites":
		return r.member(allMembers)
	default:
		return r.member(cmp.Or(name, someMembers))
	}
}

// callProject handles the methods of a project, and of the settings.
func (e *evaluator) callProject(r ref, c *invocation) (value, bool) {
	if !c.bare && r.path != "" {
		return nil, false
	}
	p, first := r.project, e.text(c.argument(0))
	switch c.name {
	case "project", "findProject":
		return e.projectCall(p, c), true
	case "subprojects", "allprojects":
		c.arguments = list{e.projectMember(p, c.name)}
		fallthrough
	case "configure":
		targets := e.flatten(c.argument(0))
		if slices.ContainsFunc(targets, func(v value) bool { _, isPlace := v.(ref); return !isPlace }) && len(c.arguments) > 0 {
			e.open(c.frame, e.root, plan.Anything, "which projects a block of the Gradle scripts configures is not known")
		}
		handled := false
		for _, target := range targets {
			if place, ok := target.(ref); ok && place.path == "" {
				e.configure(place, c)
				handled = true
			}
		}
		return nil, handled || len(targets) == 0
	case "afterEvaluate":
		if c.block != nil && !p.evaluated {
			p.afterwards = append(p.afterwards, c)
			return nil, true
		}
		fallthrough
	case "beforeEvaluate":
		return e.configure(ref{project: p}, c), true
	case "task":
		return e.callContainer(ref{p, "tasks"}, &invocation{frame: c.frame, name: "create", arguments: c.arguments, block: c.block})
	case "hasProperty":
		return isPresent(p.optional(first)), true
	case "file", "uri":
		if strings.Contains(first, "://") {
			return strings.TrimPrefix(first, "file://"), true
		}
		return plan.Resolve(p.dir, strings.TrimPrefix(first, "file:")), true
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
		return p.optional(first), true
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
		if c.labelled == nil && c.block == nil {
			e.skipUnknown(c.frame)
		}
		e.apply(c.frame, p, c.labelled)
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
			if c.block != nil {
				e.open(c.frame, e.root, plan.Anything, "which projects a block of the Gradle scripts configures is not known")
			}
			return nil
		}
	}
	if c.labelled["configuration"] != nil || len(c.arguments) > 1 {
		d := &dependency{project: p, sourceSet: "main", doubt: "what a configuration of " + p.name + " holds is up to its build"}
		switch configuration := e.known(c.labelled["configuration"]) + e.known(c.argument(1)); {
		case strings.Contains(strings.ToLower(configuration), "test"):
			d.sourceSet = "test"
		case configuration == "default":
			d.withClassPath = true
		}
		return d
	}
	return e.configure(ref{project: p}, c)
}
