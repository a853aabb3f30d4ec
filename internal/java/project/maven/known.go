package maven

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// setOf reads lines of a group and its artifacts into a set of "group:artifact".
func setOf(lines string) map[string]bool {
	set := map[string]bool{}
	for line := range strings.Lines(lines) {
		if words := strings.Fields(line); len(words) > 0 {
			for _, artifact := range words[1:] {
				set[words[0]+":"+artifact] = true
			}
		}
	}
	return set
}

// understood are the plugins and extensions that change neither sources nor classes, and those that this package follows.
var understood = setOf(`
org.apache.maven.plugins maven-compiler-plugin maven-toolchains-plugin maven-clean-plugin maven-resources-plugin maven-surefire-plugin
org.apache.maven.plugins maven-failsafe-plugin maven-jar-plugin maven-war-plugin maven-ear-plugin maven-ejb-plugin maven-source-plugin
org.apache.maven.plugins maven-javadoc-plugin maven-install-plugin maven-deploy-plugin maven-site-plugin maven-gpg-plugin maven-release-plugin
org.apache.maven.plugins maven-enforcer-plugin maven-checkstyle-plugin maven-pmd-plugin maven-invoker-plugin maven-remote-resources-plugin
org.apache.maven.plugins maven-jarsigner-plugin maven-scm-publish-plugin maven-surefire-report-plugin maven-jxr-plugin maven-changes-plugin
org.apache.maven.plugins maven-artifact-plugin maven-jdeps-plugin maven-help-plugin maven-eclipse-plugin
org.codehaus.mojo build-helper-maven-plugin flatten-maven-plugin animal-sniffer-maven-plugin versions-maven-plugin license-maven-plugin
org.codehaus.mojo buildnumber-maven-plugin findbugs-maven-plugin cobertura-maven-plugin clirr-maven-plugin tidy-maven-plugin properties-maven-plugin
org.springframework.boot spring-boot-maven-plugin
org.jacoco jacoco-maven-plugin
org.moditect moditect-maven-plugin
org.apache.felix maven-bundle-plugin
biz.aQute.bnd bnd-maven-plugin bnd-baseline-maven-plugin
org.apache.rat apache-rat-plugin
com.github.spotbugs spotbugs-maven-plugin
com.diffplug.spotless spotless-maven-plugin
com.mycila license-maven-plugin
com.spotify.fmt fmt-maven-plugin
com.coveo fmt-maven-plugin
net.revelc.code.formatter formatter-maven-plugin
net.revelc.code impsort-maven-plugin
io.spring.javaformat spring-javaformat-maven-plugin
com.github.ekryd.sortpom sortpom-maven-plugin
com.github.siom79.japicmp japicmp-maven-plugin
org.revapi revapi-maven-plugin
de.thetaphi forbiddenapis
org.gaul modernizer-maven-plugin
org.owasp dependency-check-maven
org.cyclonedx cyclonedx-maven-plugin
org.pitest pitest-maven
org.asciidoctor asciidoctor-maven-plugin
org.graalvm.buildtools native-maven-plugin
com.google.cloud.tools jib-maven-plugin
io.fabric8 docker-maven-plugin
pl.project13.maven git-commit-id-plugin
io.github.git-commit-id git-commit-id-maven-plugin
com.github.eirslett frontend-maven-plugin
org.sonatype.plugins nexus-staging-maven-plugin
org.sonatype.central central-publishing-maven-plugin
kr.motd.maven os-maven-plugin
org.apache.maven.wagon wagon-ssh wagon-ssh-external wagon-webdav-jackrabbit wagon-ftp wagon-http wagon-scm wagon-file
org.apache.maven.extensions maven-build-cache-extension
org.apache.maven.archetype archetype-packaging
com.gradle develocity-maven-extension gradle-enterprise-maven-extension common-custom-user-data-maven-extension`)

// quietGoals are the goals of other plugins that change neither sources nor classes.
var quietGoals = setOf(`
maven-dependency-plugin analyze analyze-only analyze-duplicate copy copy-dependencies properties build-classpath tree list resolve go-offline
maven-plugin-plugin descriptor addPluginArtifactMetadata`)

// The phases that do not come before javac first runs.
var (
	// middlePhases come before its run on the tests.
	middlePhases = strings.Fields("process-classes generate-test-sources process-test-sources generate-test-resources process-test-resources test-compile")
	// latePhases come after the jar is made, or belong to another lifecycle.
	latePhases = strings.Fields("none test pre-integration-test integration-test post-integration-test verify install deploy pre-clean clean post-clean pre-site site post-site site-deploy")
)

// followsCompiler reports whether an execution comes after javac's run on the main code, or on the tests.
func (e *execution) followsCompiler(test bool) bool {
	return slices.Contains(latePhases, e.phase) || e.phase == "process-test-classes" || strings.HasSuffix(e.phase, "package") ||
		!test && slices.Contains(middlePhases, e.phase)
}

// packagers are the plugins that run when the jar is made, unless a phase is given.
var packagers = []string{"maven-shade-plugin", "maven-assembly-plugin", "jarjar-maven-plugin", "proguard-maven-plugin"}

func (m *model) pluginName(e *element) string {
	return cmp.Or(m.expand(e.value("groupId")), "org.apache.maven.plugins") + ":" + m.expand(e.value("artifactId"))
}

func (m *model) extensionGaps(extensions []*element) (gaps []plan.Gap) {
	for _, e := range extensions {
		if !understood[m.pluginName(e)] {
			gaps = append(gaps, e.gap(plan.Anything, "the Maven extension "+m.expand(e.value("artifactId"))+" may change the build"))
		}
	}
	return gaps
}

// pluginGaps tells what the plugins that are not understood may do to the main code, to the tests, and to the jar.
func (m *model) pluginGaps() (main, test, jar []plan.Gap) {
	main = slices.Concat(m.gaps, m.extensionGaps(m.declarations("build", "extensions")))
	switch packaging := m.expand(m.pom.value("packaging")); packaging {
	case "", "jar", "war", "ejb", "rar", "bundle", "maven-plugin":
	case "pom", "bom", "ear", "maven-archetype":
		if !slices.ContainsFunc(m.plugin("maven-compiler-plugin").executions, func(run *execution) bool { return !strings.HasPrefix(run.id, "default-") }) {
			main = append(main, m.pom.get("packaging").gap(plan.Built, "the packaging "+packaging+" compiles nothing"))
		}
	default:
		main = append(main, m.pom.get("packaging").gap(plan.Anything, "the packaging "+packaging+" may change the build"))
	}
	seen := map[string]bool{}
	for _, e := range m.declarations("build", "plugins") {
		name, artifact := m.pluginName(e), m.expand(e.value("artifactId"))
		if seen[name] {
			continue
		}
		seen[name] = true
		p := m.plugin(artifact)
		if artifact == "maven-bundle-plugin" && slices.ContainsFunc(p.executions, embeds) || embeds(&execution{configuration: p.configuration}) {
			jar = append(jar, e.gap(plan.Libraries, "the jar of "+m.Artifact+" embeds other jars"))
		}
		if understood[name] {
			continue
		}
		if m.expand(e.value("extensions")) == "true" {
			main = append(main, m.extensionGaps([]*element{e})...)
		}
		writes := e.gap(plan.Sources, "the Maven plugin "+artifact+" may add sources or classes")
		for _, run := range p.executions {
			if !slices.ContainsFunc(run.goals, func(goal string) bool { return !quietGoals[artifact+":"+goal] }) {
				continue
			}
			switch phase := run.phase; {
			case slices.Contains(latePhases, phase):
			case slices.Contains(middlePhases, phase):
				if test = append(test, writes); phase == "process-classes" {
					jar = append(jar, writes)
				}
			case phase == "process-test-classes" || strings.HasSuffix(phase, "package") || phase == "" && slices.Contains(packagers, artifact):
				jar = append(jar, e.gap(plan.Sources, "the jar of "+m.Artifact+" may be repackaged by "+artifact))
			default:
				main = append(main, writes)
			}
		}
	}
	return main, append(test, main...), jar
}

func embeds(run *execution) bool {
	instructions := run.configuration.get("instructions")
	return instructions.get("Embed-Dependency") != nil || instructions.get("Private-Package") != nil
}
