package gradle

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

const (
	springBoot       = "org.springframework.boot"
	springManagement = "io.spring.dependency-management"
	springBOM        = "org.springframework.boot:spring-boot-dependencies"
)

// pluginRequest is a line of a plugins block.
type pluginRequest struct {
	id, version string
	unapplied   bool
}

func (e *evaluator) requestPlugin(r ref, c *invocation) (value, bool) {
	request := &pluginRequest{id: e.text(c.argument(0)), unapplied: e.inSettings}
	switch c.name {
	case "from":
		e.apply(c.frame, r.project, c.line, table{"from": c.argument(0)})
		return nil, true
	case "apply", "plugin":
		e.apply(c.frame, r.project, c.line, table{"plugin": c.argument(0)})
		return nil, true
	case "kotlin":
		request.id = "org.jetbrains.kotlin." + request.id
	case "alias":
		place, _ := c.argument(0).(ref)
		if name, alias, _ := strings.Cut(place.path, ".plugins."); e.catalogs[name] != nil {
			request.id, request.version = e.catalogs[name].plugins[alias].id, e.catalogs[name].plugins[alias].version
		}
	case "id":
	default:
		return nil, false
	}
	e.requests = append(e.requests, request)
	return request, true
}

func (e *evaluator) refineRequest(request *pluginRequest, c *invocation) value {
	if c.name == "version" {
		request.version = e.known(c.argument(0))
	}
	request.unapplied = request.unapplied || c.name == "apply" && truthOf(c.argument(0)) == false
	return request
}

func (e *evaluator) applyRequests(f *frame, p *project) {
	requests := e.requests
	e.requests = nil
	for _, request := range requests {
		if request.version != "" {
			p.plugins[request.id] = request.version
		}
		if !request.unapplied {
			e.applyPlugin(f, p, request.id)
		}
	}
}

// apply handles "apply plugin:" and "apply from:".
func (e *evaluator) apply(f *frame, p *project, line int, what table) {
	if plugin, given := what["plugin"]; given {
		if class, ok := plugin.(ref); ok {
			plugin = class.path
		}
		e.applyPlugin(f, p, e.text(plugin))
	}
	if from, given := what["from"]; given {
		if path := plan.Resolve(p.dir, e.known(from)); plan.IsFile(path) {
			e.runScript(path, p, f.doubtful)
		} else {
			e.unread(f, p, line, "the script that is applied")
		}
	}
}

// harmless are the beginnings of the ids of plugins that add neither sources nor dependencies.
var harmless = []string{
	"java", "application", "base", "war", "ear", "idea", "eclipse", "maven", "ivy-publish", "signing", "distribution", "jacoco", "checkstyle", "pmd",
	"jvm-", "com.adarshr.", "org.shipkit.", "test-report-aggregation", "project-report", "version-catalog", "groovy", "scala", "kotlin", "org.jetbrains.kotlin.", "org.jetbrains.dokka",
	springBoot, springManagement, "io.spring.javaformat", "io.spring.nohttp", "org.gradle.", "com.gradle.", "com.diffplug.", "org.sonarqube", "com.github.spotbugs",
	"com.github.ben-manes.", "com.github.hierynomus.", "com.vanniktech.", "io.github.gradle-nexus.", "biz.aQute.", "ru.vyarus.animalsniffer", "net.ltgt.",
	"org.asciidoctor.", "org.cyclonedx.", "org.graalvm.", "org.owasp.", "org.jreleaser", "org.beryx.", "me.champeau.", "com.google.cloud.tools.jib",
	"com.github.johnrengelman.shadow", "com.gradleup.shadow", "io.freefair.lombok",
}

func (e *evaluator) applyPlugin(f *frame, p *project, id string) {
	if p.applied[id] {
		return
	}
	p.applied[id] = true
	if e.conventions == nil {
		e.findConventions()
	}
	switch {
	case e.conventions[id] != "":
		e.runScript(e.conventions[id], p, f.doubtful)
	case id == "java-gradle-plugin" || !slices.ContainsFunc(harmless, func(prefix string) bool { return strings.HasPrefix(id, prefix) }):
		p.gap("the Gradle plugin " + cmp.Or(strings.ReplaceAll(id, unknownMark, "?"), "?") + " may add sources or dependencies")
	}
}

// findConventions lists the plugins that are written as scripts, in buildSrc and in the included builds.
func (e *evaluator) findConventions() {
	e.conventions = map[string]string{}
	for _, dir := range append(e.included, filepath.Join(e.root.dir, "buildSrc")) {
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil //nolint:nilerr // a plugin that is not found is reported as unread
			}
			relative := filepath.ToSlash(path[len(dir):])
			if entry.IsDir() && (entry.Name() == "build" || entry.Name()[0] == '.' || strings.Count(relative, "/") > 6) {
				return fs.SkipDir
			}
			if id, ok := strings.CutSuffix(strings.TrimSuffix(entry.Name(), ".kts"), ".gradle"); ok && strings.Contains(relative, "/src/main/") {
				e.conventions[id] = path
			}
			return nil
		})
	}
}
