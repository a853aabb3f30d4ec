package gradle

// Each statement of a script is followed, or is known to have no bearing on javac, or leaves its project open.

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// quietPlaces are the members of a project or of the settings whose configuration has no bearing on javac: those of
// Gradle itself, those of the plugins that are understood, and classes that scripts commonly call.
var quietPlaces = setOf(`
	description status defaultTasks repositories buildscript artifacts normalization wrapper logger logging println print printf mkdir delete copy
	require check error assert evaluationDependsOn evaluationDependsOnChildren buildCache enableFeaturePreview toolchainManagement pluginManagement
	dependencyLocking archivesBaseName base reporting components tasks ext clean assemble build test jar sourcesJar javadocJar javadoc groovydoc
	scaladoc processResources processTestResources application mainClassName mainClass applicationName applicationDefaultJvmArgs run startScripts
	distributions distZip distTar installDist war ear webAppDirName publishing publish publishToMavenLocal uploadArchives install signing idea eclipse
	jacoco jacocoTestReport jacocoTestCoverageVerification checkstyle checkstyleMain checkstyleTest pmd pmdMain pmdTest codenarc javaPlatform catalog
	springBoot bootJar bootWar bootRun bootBuildImage spotless spotlessApply spotlessCheck spotbugs spotbugsMain spotbugsTest sonar sonarqube
	dependencyUpdates dependencyCheck license nexusPublishing mavenPublishing animalsniffer asciidoctor asciidoctorj graalvmNative jreleaser jib jlink
	jmh shadowJar shadow testlogger lombok delombok pitest gitProperties nohttp develocity gradleEnterprise buildScan dokka dokkaHtml
	compileKotlin compileTestKotlin compileGroovy compileTestGroovy compileScala compileTestScala kotlin android gradlePlugin
	JavaVersion Class System Files Paths Properties Date Math Integer String Boolean Pattern Runtime Locale FileInputStream FileReader SimpleDateFormat`)

// weightyWords name what bears on javac. A statement that has one, and is not followed, counts even in a quiet place.
var weightyWords = setOf(`srcDir srcDirs setSrcDirs compilerArgs compilerArgumentProviders extendsFrom resolutionStrategy JavaCompile AbstractCompile`)

// isCompileTask reports whether a name is that of a task that runs javac, or of the type of such tasks.
func isCompileTask(name string) bool {
	return name == "JavaCompile" || name == "AbstractCompile" || strings.HasPrefix(name, "compile") && strings.HasSuffix(name, "Java")
}

func isWeighty(word string) bool { return weightyWords[word] || isCompileTask(word) }

// compileTaskParts are the members by which a task of no known type may be taken for one that runs javac.
var compileTaskParts = setOf("options classpath source sourceCompatibility javaCompiler")

// quietOptions are the members of a compile task, and of its options, that make no difference to a verdict.
var quietOptions = setOf(`
	targetCompatibility debug isDebug debugOptions fork isFork forkOptions incremental isIncremental incrementalAfterFailure verbose isVerbose
	warnings isWarnings listFiles failOnError isFailOnError errorprone nullaway headerOutputDirectory javaModuleVersion javaModuleMainClass
	description group inputs outputs mustRunAfter shouldRunAfter finalizedBy doLast enabled onlyIf logging logger println`)

// quietParts are the members of a source set, a configuration or the java extension of which the same is true.
var quietParts = setOf(`
	resources runtimeClasspath output description visible isVisible canBeResolved isCanBeResolved canBeConsumed isCanBeConsumed canBeDeclared
	cacheChangingModulesFor cacheDynamicVersionsFor failOnVersionConflict failOnDynamicVersions failOnChangingVersions failOnNonReproducibleResolution
	activateDependencyLocking withSourcesJar withJavadocJar targetCompatibility vendor disableAutoTargetJvm manifest targets testType
	repositories repositoriesMode rulesMode generatedPomCustomization`)

// bearing tells what an effect on a place, which is not followed, may change. It is zero for a quiet place.
func (e *evaluator) bearing(r ref) plan.Aspect {
	names := strings.Split(r.path, ".")
	has := func(set map[string]bool, among []string) bool {
		return slices.ContainsFunc(among, func(name string) bool { return set[name] })
	}
	if task := slices.IndexFunc(names, isCompileTask); task >= 0 {
		switch last := names[len(names)-1]; {
		case slices.Contains(names, "forkOptions") && slices.Contains([]string{"executable", "javaHome"}, last):
			return plan.Release
		case has(quietOptions, names[task:]):
			return 0
		case last == "dependsOn":
			return plan.Sources
		}
		return plan.Anything
	}
	switch first := names[0]; {
	case first == "configurations" && !has(quietParts, names):
		return plan.Resolution
	case slices.Contains([]string{"configurations", "sourceSets", "java", "testing", "dependencyResolutionManagement", "dependencyManagement"}, first):
		if has(quietParts, names) {
			return 0
		}
	case first == "tasks" && len(names) > 1 && isWildcard(names[1]) && has(compileTaskParts, names):
	case first == "dependencies":
		return plan.Resolution
	case quietPlaces[first] || r.project.tasks[first] || first == "targetCompatibility" || first == "gradle" && has(setOf("taskGraph buildFinished startParameter"), names):
		if !has(weightyWords, names) {
			return 0
		}
	}
	return plan.Anything
}

// skip notes that an effect on a place is not followed.
func (e *evaluator) skip(f *frame, r ref) {
	e.open(f, r.project, e.bearing(r), "a statement of the Gradle scripts is not followed")
}

// skipUnknown notes that the statement at hand is not followed, and that nothing tells what it acts on.
func (e *evaluator) skipUnknown(f *frame) {
	if f.receiver.path == "" || e.bearing(f.receiver) != 0 || e.statement.weighty {
		e.open(f, f.receiver.project, plan.Anything, "a statement of the Gradle scripts is not followed")
	}
}

// open leaves a project open, for a reason that lies in the statement at hand.
func (e *evaluator) open(f *frame, p *project, affects plan.Aspect, reason string) {
	if affects != 0 {
		p.gap(plan.Gap{Affects: affects, Reason: reason, Path: f.script, Line: e.statement.line})
	}
}

// followed notes that an effect has been applied. If it is under a condition that is not decided, it may not happen.
func (e *evaluator) followed(f *frame, p *project, affects plan.Aspect) {
	if f.doubtful {
		e.open(f, p, affects, "a condition in the Gradle scripts cannot be decided")
	}
}

// gap keeps the first few reasons, and any further one that puts more in doubt.
func (p *project) gap(gap plan.Gap) {
	const enough = 3
	if !slices.Contains(p.gaps, gap) && (len(p.gaps) < enough || gap.Affects&^plan.Doubts(p.gaps) != 0 || gap.Affects == plan.Anything && !p.isUnknown()) {
		p.gaps = append(p.gaps, gap)
	}
}

// isUnknown reports whether logic that was not followed may have done anything at all to the project.
func (p *project) isUnknown() bool {
	return p != nil && (slices.ContainsFunc(p.gaps, isBoundless) || p.parent.isUnknown())
}

func isBoundless(gap plan.Gap) bool { return gap.Affects&plan.Anything == plan.Anything }

// allGaps adds those of the projects above, whose logic often configures the ones below.
func (p *project) allGaps() []plan.Gap {
	gaps := slices.Clone(p.gaps)
	for above := p.parent; above != nil; above = above.parent {
		if i := slices.IndexFunc(above.gaps, isBoundless); i >= 0 {
			gaps = append(gaps, above.gaps[i])
		}
	}
	return gaps
}
