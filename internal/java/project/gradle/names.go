package gradle

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// extensions are the members of a project that keep their meaning in any nested block.
var extensions = []string{"sourceSets", "configurations", "tasks", "dependencies", "ext", "extra", "plugins", "pluginManager", "layout", "providers", "projects"}

func (e *evaluator) name(f *frame, name string) value {
	if holder := f.holder(name); holder != nil {
		return holder.variables[name]
	}
	project := ref{project: f.receiver.project}
	switch {
	case name == "true" || name == "false":
		return name == "true"
	case name == "null":
		return null{}
	case (name == "name" || name == "path") && isNamed(f.receiver):
		return e.member(f.receiver, name)
	case name == "project" || name == "settings":
		return project
	case name == "this" || name == "delegate":
		return f.receiver
	case name == "dependencies" && slices.ContainsFunc([]string{"testing.", "dependencyManagement", "configurations.", "shadowJar", "tasks.shadowJar"}, func(prefix string) bool {
		return strings.HasPrefix(f.receiver.path, prefix)
	}), name == "sourceSets" && (f.receiver.path == "kotlin" || f.receiver.path == "android"),
		name == "plugins" && (f.receiver.path == "gradlePlugin" || f.receiver.path == "protobuf"):
		return f.receiver.member(name)
	case slices.Contains(extensions, name) || e.catalogs[name] != nil:
		return e.member(project, name)
	}
	if v := e.projectMember(project.project, name); v != nil {
		return v
	}
	return e.member(f.receiver, name)
}

// isNamed reports whether a place has a name of its own, which hides that of its project.
func isNamed(r ref) bool {
	first, rest, _ := strings.Cut(r.path, ".")
	return rest != "" && (first == "tasks" || first == "configurations" || first == "sourceSets") || isCompileTask(first)
}

// projectMember returns what a project or the scripts define under a name, or nil.
func (e *evaluator) projectMember(p *project, name string) value {
	switch name {
	case "project":
		return ref{project: p}
	case "rootProject":
		return ref{project: e.root}
	case "parent":
		if p.parent != nil {
			return ref{project: p.parent}
		}
	case "name":
		return p.name
	case "path":
		return p.path
	case "projectDir":
		return p.dir
	case "rootDir", "settingsDir":
		return e.root.dir
	case "buildDir":
		return filepath.Join(p.dir, "build")
	case "subprojects", "allprojects", "children":
		projects := list{}
		for _, other := range e.projects {
			if other == p && name == "allprojects" || other.parent == p || name != "children" && other.parent.isUnder(p) {
				projects = append(projects, ref{project: other})
			}
		}
		return projects
	}
	return p.property(name)
}

func (e *evaluator) member(receiver value, name string) value {
	switch receiver := receiver.(type) {
	case table:
		return receiver[name]
	case list:
		if len(receiver) == 0 || name == "size" || name == "empty" {
			return nil
		}
		spread := make(list, len(receiver))
		for i, item := range receiver {
			if _, nested := item.(list); !nested {
				spread[i] = e.member(item, name)
			}
		}
		e.steps += len(spread)
		return spread
	case null:
		if name == "isPresent" || name == "present" {
			return false
		}
		return receiver
	case string:
		return fileMember(receiver, name)
	case *dependency:
		if receiver.project != nil && name == "dependencyProject" {
			return ref{project: receiver.project}
		}
	case ref:
		return e.refMember(receiver, name)
	}
	return nil
}

func fileMember(path, name string) value {
	switch name {
	case "isPresent", "present":
		return true
	case "name":
		return filepath.Base(path)
	case "parent", "parentFile":
		return filepath.Dir(path)
	case "path", "absolutePath", "canonicalPath", "absoluteFile", "asFile", "majorVersion", "orNull":
		return path
	}
	return nil
}

func (e *evaluator) refMember(r ref, name string) value {
	switch {
	case name == "extra" || name == "properties" && r.path == "" || name == "ext":
		return ref{r.project, "ext"}
	case r.path == "ext":
		return r.project.property(name)
	case name == "name" && isNamed(r):
		if names := strings.Split(r.path, "."); len(names) == 2 && names[0] != "tasks" && !isWildcard(names[1]) {
			return names[1]
		}
		return nil
	case strings.HasSuffix(name, "ConfigurationName") && strings.HasPrefix(r.path, "sourceSets.") && strings.Count(r.path, ".") == 1:
		return configurationOf(strings.TrimPrefix(r.path, "sourceSets."), strings.TrimSuffix(name, "ConfigurationName"))
	case name == "class":
		return r.member(name)
	case strings.HasSuffix(r.path, ".class"):
		return ref{r.project, strings.TrimSuffix(r.path, ".class")}
	case r.path == "layout" && name == "projectDirectory":
		return r.project.dir
	case r.path == "layout" && name == "buildDirectory":
		return filepath.Join(r.project.dir, "build")
	case slices.Contains([]string{"creating", "getting", "registering", "existing"}, name):
		e.mention(r.member(e.delegated))
		return r.member(e.delegated)
	case strings.HasPrefix(name, "VERSION_") && strings.HasSuffix(r.path, "JavaVersion"):
		return strings.ReplaceAll(strings.TrimPrefix(name, "VERSION_"), "_", ".")
	case name == "BOM_COORDINATES":
		return springBOM + ":" + r.project.pluginVersion(springBoot)
	case r.path == "":
		if v := e.projectMember(r.project, name); v != nil {
			return v
		}
	}
	return r.member(name)
}

func (e *evaluator) index(receiver, key value) value {
	if items, ok := receiver.(list); ok {
		if i, err := strconv.Atoi(e.known(key)); err == nil && i >= 0 && i < len(items) {
			return items[i]
		}
	}
	if name := e.known(key); name != "" {
		return e.member(receiver, name)
	}
	return nil
}

// refText returns the version that a place in a catalog names, or "".
func (e *evaluator) refText(r ref) string {
	name, rest, _ := strings.Cut(r.path, ".")
	if c := e.catalogs[name]; c != nil {
		if alias, ok := strings.CutPrefix(rest, "versions."); ok {
			return c.versions[alias].likeliest()
		}
		if library, ok := c.libraries[rest]; ok {
			return strings.TrimSuffix(library.String()+":"+library.version.likeliest(), ":")
		}
		if library, ok := c.libraries[strings.TrimSuffix(rest, ".module")]; ok {
			return library.String()
		}
		if library, ok := c.libraries[strings.TrimSuffix(rest, ".version")]; ok {
			return library.version.likeliest()
		}
	}
	return ""
}
