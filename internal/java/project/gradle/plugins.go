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
	kotlinJVM        = "org.jetbrains.kotlin.jvm"
	springBOM        = "org.springframework.boot:spring-boot-dependencies"
)

// pluginRequest is a line of a plugins block.
type pluginRequest struct {
	id, version string
	unapplied   bool
	at          *node
}

// callPlugins handles the calls that apply plugins, or ask about them.
func (e *evaluator) callPlugins(r ref, c *invocation) (value, bool) {
	if r.path != "plugins" && r.path != "pluginManager" && r.path != "apply" && !strings.HasPrefix(r.path, "plugins.withType.") {
		return nil, false
	}
	p, id := r.project, e.pluginID(c.argument(0))
	if awaited, ok := strings.CutPrefix(r.path, "plugins.withType."); ok {
		id, c.name = awaited, "withId"
	}
	request := &pluginRequest{id: id, unapplied: e.inPluginManagement, at: e.statement}
	switch c.name {
	case "from":
		e.apply(c.frame, p, table{"from": c.argument(0)})
		return nil, true
	case "apply", "plugin":
		e.apply(c.frame, p, table{"plugin": c.argument(0)})
		return nil, true
	case "hasPlugin":
		if p.applied[id] || !p.isUnknown() && !strings.Contains(id, unknownMark) {
			return p.applied[id], true
		}
		return nil, true
	case "withId", "withPlugin", "withType":
		switch {
		case c.block == nil:
			return ref{p, "plugins.withType." + id}, true
		case p.applied[id] || strings.Contains(id, unknownMark) || strings.HasSuffix(id, "Plugin"):
			e.runWaiting(p, c, !p.applied[id])
		default:
			p.waiting[id] = append(p.waiting[id], c)
		}
		return nil, true
	case "kotlin":
		request.id = "org.jetbrains.kotlin." + e.text(c.argument(0))
	case "alias":
		place, _ := c.argument(0).(ref)
		if name, alias, _ := strings.Cut(place.path, ".plugins."); e.catalogs[name] != nil {
			request.version = e.catalogs[name].plugins[alias].version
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
	requests, block := e.requests, e.statement
	e.requests = nil
	for _, request := range requests {
		if request.version != "" {
			p.plugins[request.id] = request.version
		}
		if e.statement = request.at; !request.unapplied {
			e.applyPlugin(f, p, request.id)
		}
	}
	e.statement = block
}

// apply handles "apply plugin:" and "apply from:".
func (e *evaluator) apply(f *frame, p *project, what table) {
	if plugin, given := what["plugin"]; given {
		e.applyPlugin(f, p, e.pluginID(plugin))
	}
	if from, given := what["from"]; given {
		if path := plan.Resolve(p.dir, e.known(from)); plan.IsFile(path) {
			e.runScript(path, p, f.doubtful)
		} else {
			e.open(f, p, plan.Anything, "a script that the build applies is not at hand")
		}
	}
}

// understood are the plugins that add neither sources nor dependencies, and those whose additions are followed.
var understood = setOf(`
	java java-base java-library java-library-distribution java-platform java-test-fixtures jvm-test-suite jvm-toolchains application base war ear idea
	eclipse eclipse-wtp maven maven-publish ivy-publish signing distribution jacoco jacoco-report-aggregation test-report-aggregation checkstyle pmd
	codenarc project-report build-dashboard version-catalog groovy scala org.jetbrains.kotlin.jvm org.jetbrains.kotlin.plugin.spring
	org.jetbrains.kotlin.plugin.jpa org.jetbrains.dokka org.springframework.boot io.spring.dependency-management io.spring.javaformat io.spring.nohttp
	io.freefair.lombok org.gradle.test-retry org.gradle.toolchains.foojay-resolver-convention com.gradle.develocity com.gradle.enterprise
	com.gradle.build-scan com.gradle.common-custom-user-data-gradle-plugin com.diffplug.spotless com.diffplug.gradle.spotless org.sonarqube
	com.github.spotbugs com.github.ben-manes.versions com.github.hierynomus.license com.vanniktech.maven.publish io.github.gradle-nexus.publish-plugin
	biz.aQute.bnd.builder ru.vyarus.animalsniffer net.ltgt.errorprone net.ltgt.nullaway org.asciidoctor.jvm.convert org.cyclonedx.bom
	org.graalvm.buildtools.native org.owasp.dependencycheck org.jreleaser me.champeau.jmh me.champeau.gradle.jmh me.champeau.gradle.japicmp
	com.google.cloud.tools.jib com.github.johnrengelman.shadow com.gradleup.shadow com.adarshr.test-logger info.solidsoft.pitest
	com.gorylenko.gradle-git-properties com.vanniktech.maven.publish.base io.codearte.nexus-staging jvm-ecosystem`)

// broughtBy gives the plugin that each one applies.
var broughtBy = map[string]string{
	"java-library": "java", "application": "java", "war": "java", "groovy": "java", "scala": "java", kotlinJVM: "java", "java-test-fixtures": "java",
	"java-gradle-plugin": "java-library", "java-library-distribution": "java-library", "java": "java-base", "java-base": "base",
}

// pluginID returns the one spelling of a plugin that is named by an id or by its class.
func (e *evaluator) pluginID(v value) string {
	id := e.text(v)
	if class, ok := v.(ref); ok && id == unknownMark {
		if catalog, alias, found := strings.Cut(strings.TrimSuffix(class.path, ".pluginId"), ".plugins."); found && e.catalogs[catalog] != nil {
			return e.catalogs[catalog].plugins[alias].id
		}
		id = class.path[strings.LastIndexByte(class.path, '.')+1:]
	}
	if core := strings.TrimPrefix(id, "org.gradle."); understood[core] {
		return core
	}
	return cmp.Or(map[string]string{
		"JavaPlugin": "java", "JavaLibraryPlugin": "java-library", "JavaBasePlugin": "java-base", "MavenPublishPlugin": "maven-publish",
		"SigningPlugin": "signing", "JacocoPlugin": "jacoco", "kotlin": kotlinJVM,
	}[id], id)
}

func (e *evaluator) applyPlugin(f *frame, p *project, id string) {
	if p.applied[id] {
		return
	}
	if p.applied[id] = true; broughtBy[id] != "" {
		e.applyPlugin(f, p, broughtBy[id])
	}
	switch {
	case e.conventions[id] != "":
		e.runScript(e.conventions[id], p, f.doubtful)
	case isAndroidPlugin(id):
		e.open(f, p, plan.Sources|plan.Resolution|plan.Release, "of an Android build, only the plain parts of the debug variant are read")
	case id == springBoot || id == springManagement:
		e.followed(f, p, plan.Resolution)
	case id == kotlinJVM:
		e.depend(f, p.configuration("api"), []*dependency{notation("org.jetbrains.kotlin:kotlin-stdlib:" + cmp.Or(p.pluginVersion(id), "+"))})
	case !understood[id]:
		e.open(f, p, plan.Anything, "the Gradle plugin "+cmp.Or(strings.ReplaceAll(id, unknownMark, "?"), "?")+" is not followed")
	}
	waiting := p.waiting[id]
	delete(p.waiting, id)
	for _, c := range waiting {
		e.runWaiting(p, c, f.doubtful)
	}
}

func (e *evaluator) runWaiting(p *project, c *invocation, doubtful bool) {
	f := c.frame.nested()
	f.doubtful = f.doubtful || doubtful
	e.invoke(f, c.block, ref{project: p})
}

// findConventions lists the plugins that are written as scripts, in buildSrc and in the included builds.
func (e *evaluator) findConventions() {
	e.conventions = map[string]string{}
	for _, dir := range append(slices.Clip(e.included), filepath.Join(e.root.dir, "buildSrc")) {
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil //nolint:nilerr // a plugin that is not found is reported as unread
			}
			relative := filepath.ToSlash(path[len(dir):])
			inSources := strings.Contains(relative, "/src/main/")
			if entry.IsDir() && !inSources && (entry.Name() == "build" || entry.Name()[0] == '.' || strings.Count(relative, "/") > 4) {
				return fs.SkipDir
			}
			if id, ok := strings.CutSuffix(strings.TrimSuffix(entry.Name(), ".kts"), ".gradle"); ok && inSources {
				_, folder, _ := strings.Cut(filepath.ToSlash(filepath.Dir(relative))+"/", "/src/main/kotlin/")
				e.conventions[id], e.conventions[strings.ReplaceAll(folder, "/", ".")+id] = path, path
			} else if inSources && !entry.IsDir() && !slices.Contains(e.composed, dir) {
				e.hasOwnClasses = true
			}
			return nil
		})
	}
}
