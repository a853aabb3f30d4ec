package project_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
)

var (
	seed           = flag.Uint64("seed", 1, "the seed of the random builds")
	randomProjects = flag.Int("projects", 12, "how many projects a random build has")
)

const apiAttributes = `"org.gradle.category":"library","org.gradle.usage":"java-api","org.gradle.libraryelements":"jar"`

func variantJSON(name, attributes, file, more string) string {
	return fmt.Sprintf(`{"name":%q,"attributes":{%s},"files":[{"name":%q,"url":%q}]%s}`, name, attributes, filepath.Base(file), file, more)
}

var gradleLibraries = []library{
	{name: "c", version: "1.0"}, {name: "c", version: "1.0-rc1"}, {name: "c", version: "1.5"}, {name: "c", version: "2.0"},
	{name: "a", version: "1", pom: "<dependencies>" + dependencyXML("c", "2.0", "") + "</dependencies>"},
	{name: "moved", version: "1", pom: "<packaging>pom</packaging><distributionManagement><relocation>" + coordinatesXML("c", "1.5") + "</relocation></distributionManagement>"},
	{name: "cbom", version: "1", pom: "<packaging>pom</packaging><dependencyManagement><dependencies>" + dependencyXML("c", "1.5", "") + "</dependencies></dependencyManagement>"},
	{name: "aligned", version: "1", variants: variantJSON("api", apiAttributes, "aligned-1.jar",
		`,"dependencies":[{"group":"t","module":"cbom","version":{"requires":"1"},"attributes":{"org.gradle.category":"platform"}}]`)},
	{name: "split", version: "1", variants: variantJSON("runtime", strings.Replace(apiAttributes, "-api", "-runtime", 1), "split-1.jar",
		`,"dependencies":[{"group":"t","module":"a","version":{"requires":"1"}}]`) + "," +
		variantJSON("api", apiAttributes, "split-1.jar", `,"dependencyConstraints":[{"group":"t","module":"c","version":{"requires":"1.5"}}]`)},
	{name: "both", version: "1-jre"},
	{name: "both", version: "1-android", variants: variantJSON("android", apiAttributes+`,"org.gradle.jvm.environment":"android"`, "both-1-android.jar", "") + "," +
		variantJSON("jre", apiAttributes+`,"org.gradle.jvm.environment":"standard-jvm"`, "../1-jre/both-1-jre.jar", "")},
	{name: "multi-jvm", version: "1", variants: variantJSON("api", apiAttributes, "multi-jvm-1.jar", "")},
	{name: "multi", version: "1", variants: `{"name":"api","attributes":{` + apiAttributes +
		`},"available-at":{"url":"../../multi-jvm/1/multi-jvm-1.module","group":"t","module":"multi-jvm","version":"1"}}`},
}

// followedScripts must each leave a project closed, with Gradle's own class paths.
var followedScripts = []string{
	`dependencies { implementation 't:c:1.0', 't:c:1.0-rc1' }`,
	`dependencies { implementation 't:a:1', 't:c:1.0!!' }`,
	`dependencies { implementation 't:a:1'; implementation('t:c') { version { strictly '[1,2['; prefer '1.0' } } }`,
	`dependencies { implementation 't:c:[1.0,)', 't:c:1.5' }`,
	`dependencies { implementation('t:a:1') { transitive = false }; testImplementation 't:c:1.0' }`,
	`dependencies { implementation 't:a:1@jar'; compileOnly group: 't', name: 'c', version: '1.0' }`,
	`dependencies { implementation group: 't', name: 'a', version: '1', ext: 'jar' }`,
	`dependencies { api 't:moved:1' }`,
	`dependencies { implementation 't:aligned:1', 't:c' }`,
	`dependencies { implementation 't:split:1', 't:c:1.0' }`,
	`dependencies { implementation 't:both:1-android', 't:multi:1' }`,
	`dependencies { implementation enforcedPlatform('t:cbom:1'), 't:a:1' }`,
	`dependencies { implementation 't:c'; constraints { implementation 't:c:1.5' } }`,
	`dependencies { implementation 't:a:1' }; configurations.configureEach { exclude module: 'c' }`,
	`dependencies { implementation 't:a:1' }; configurations { testImplementation { exclude group: 't', module: 'c' } }`,
	`dependencies { implementation 't:a:1' }; configurations.compileClasspath.resolutionStrategy.force 't:c:1.0'`,
	`dependencies { implementation 't:a:1' }; configurations.all { resolutionStrategy.dependencySubstitution { substitute module('t:c') using module('t:c:1.5') } }`,
	`configurations { shade; compileOnly.extendsFrom shade }; dependencies { shade 't:c:1.0' }`,
	`configurations { compileOnly.extendsFrom shade }; dependencies { shade 't:c:1.0' }`,
	`def v = findProperty('absent') ?: '1.5'; if (hasProperty('absent')) v = '2.0'; dependencies { api "t:c:$v" }`,
	`def all = ['t:c:1.0']; all << 't:a:1'; all.each { dependencies.add('api', it) }`,
	`plugins.withId('war') { dependencies { api 't:a:1' } }; plugins.withId('java') { dependencies { api 't:c:1.0' } }`,
	`afterEvaluate { dependencies { api "t:c:$late" } }; ext.late = '1.5'`,
	`dependencies { implementation 't:included:1' }`,
	`[compileJava, compileTestJava]*.options*.encoding = 'UTF-8'`,
	`task hello(type: Copy) { from 'a'; into 'b'; doLast { println 'done' } }; test { useJUnitPlatform() }; jar { manifest { attributes a: 'b' } }`,
}

// unfollowedScripts must each leave it open.
var unfollowedScripts = []string{
	`dependencies { api 't:a:1' }; configurations.all { resolutionStrategy.eachDependency { it.useVersion '1' } }`,
	`dependencies { modules { module('t:c') { replacedBy 't:a' } } }`,
	`dependencies { components { all { it.status = 'release' } } }`,
	`dependencies { compileOnly gradleApi() }`,
	`dependencies { api "t:c:${1 * 1}.0", 't:a:1' }`,
	`dependencies { api('t:c:1.0') { version { reject '1.5' } } }`,
	`if (new Random().nextBoolean()) dependencies { api 't:c:1.0' }`,
	`if (new Random().nextBoolean()) return; dependencies { api 't:c:1.0' }`,
	`configurations.matching { it.name.size() > 3 }.all { exclude module: 'c' }`,
	`compileJava.source fileTree('more')`,
	`sourceSets.all { java.srcDir 'more' }`,
	`tasks.register('generate'); compileJava.dependsOn 'generate'`,
	`compileJava.options.compilerArgs += ['-Xbootclasspath/a:x.jar']`,
	`compileJava.doFirst { options.compilerArgs += ['--patch-module', 'a=b'] }`,
	`tasks.configureEach { if (it instanceof JavaCompile) it.options.release = 11 }`,
	`java.sourceCompatibility = JavaVersion.current()`,
	`switch (1) { case 1: dependencies.add('api', 't:c:1.0') }`,
	`class Own implements Plugin<Project> { void apply(Project p) { } }; apply plugin: Own`,
	`apply plugin: 'java-gradle-plugin'`,
}

func randomScript(random *rand.Rand, earlier int) string {
	var lines []string
	for _, i := range random.Perm(randomLibraries)[:3] {
		excluded := fmt.Sprintf(" { exclude module: 'r%d' }", random.IntN(randomLibraries))
		lines = append(lines, fmt.Sprintf("%s('t:r%d:%s')%s", pickOf(random, "api", "api", "implementation", "compileOnly", "testImplementation", "runtimeOnly"),
			i, pickOf(random, randomVersions...), pickOf(random, "", "", "", excluded, " { transitive = false }")))
	}
	if earlier > 0 {
		lines = append(lines, fmt.Sprintf("%s project(':random%d')", pickOf(random, "api", "implementation", "testImplementation"), random.IntN(earlier)))
	}
	lines = append(lines, pickOf(random, "", "", "api platform('t:bom:1')", "implementation enforcedPlatform('t:bom:1')", "constraints { api 't:r1:1.10' }"))
	return "dependencies {\n" + strings.Join(lines, "\n") + "\n}"
}

const printClassPaths = `
subprojects { apply plugin: 'java-library' }
tasks.register('show') {
  dependsOn subprojects.findAll { !it.name.startsWith('open') }.collect { it.path + ':show' }
}
subprojects {
  tasks.register('show') {
    doLast {
      ['compileClasspath', 'testCompileClasspath'].each { name ->
        println "$project.name $name " + project.configurations[name].files.findAll { it.path.contains('repository') }.collect { it.name }.sort().join(' ')
      }
    }
  }
}`

// writeGradleBuild makes a project of each script, over a repository that is a folder.
func writeGradleBuild(t *testing.T) string {
	top, random := t.TempDir(), rand.New(rand.NewPCG(*seed, 0))
	dir, repository := filepath.Join(top, "build"), filepath.Join(top, "repository")
	publishRandomLibraries(t, random, repository)
	for _, l := range gradleLibraries {
		l.publish(t, repository)
	}
	settings := "dependencyResolutionManagement { repositories { maven { url = uri('../repository') } } }\nincludeBuild '../included'\n"
	add := func(name, script string) {
		settings += "include '" + name + "'\n"
		put(t, filepath.Join(dir, name, "build.gradle"), script)
		put(t, filepath.Join(dir, name, "src/main/java/A.java"), "")
		put(t, filepath.Join(dir, name, "src/test/java/B.java"), "")
	}
	for i, script := range followedScripts {
		add(fmt.Sprint("closed", i), script)
	}
	for i, script := range unfollowedScripts {
		add(fmt.Sprint("open", i), script)
	}
	for i := range *randomProjects {
		add(fmt.Sprint("random", i), randomScript(random, i))
	}
	put(t, filepath.Join(dir, "settings.gradle"), settings)
	put(t, filepath.Join(dir, "build.gradle"), printClassPaths)
	put(t, filepath.Join(top, "included/settings.gradle"), "")
	put(t, filepath.Join(top, "included/build.gradle"), "plugins { id 'java-library' }\ngroup = 't'\ndependencies { api 't:c:1.5' }")
	return dir
}

func TestGradleProjectsAreClosedOnlyIfFollowed(t *testing.T) {
	dir := writeGradleBuild(t)
	for _, m := range load(t, dir, request(t, sema.Options{}, dir)).Modules {
		d := m.Dependencies()
		if wantOpen := strings.HasPrefix(m.Name, "open"); !m.Test && wantOpen != (d.Doubts() != 0) {
			script, _ := os.ReadFile(m.BuildFile)
			t.Errorf("%s\nmissing %v, gaps %v", script, d.Missing, d.Gaps)
		}
	}
}

func TestClassPathsMatchGradle(t *testing.T) {
	if testing.Short() {
		t.Skip("runs Gradle")
	}
	dir := writeGradleBuild(t)
	gradle := exec.CommandContext(t.Context(), testenv.Program(t, "gradle"), "--offline", "--no-daemon", "--quiet", "--configure-on-demand",
		"-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC", ":show")
	gradle.Dir, gradle.Env = dir, append(os.Environ(), "GRADLE_USER_HOME="+t.TempDir(), "JAVA_HOME="+testenv.JDK(t, "25"))
	out, err := gradle.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	lines, compared := strings.Split(strings.ReplaceAll(string(out), "\r", ""), "\n"), 0
	for _, m := range load(t, dir, request(t, sema.Options{}, dir)).Modules {
		name, configuration := filepath.Base(m.Dir), map[bool]string{false: "compileClasspath", true: "testCompileClasspath"}[m.Test]
		if strings.HasPrefix(name, "open") {
			continue
		}
		jars := slices.Sorted(slices.Values(each(m.Dependencies().Jars, func(jar project.Jar) string { return filepath.Base(jar.Path) })))
		prefix := name + " " + configuration + " "
		if compared++; !slices.Contains(lines, prefix+strings.Join(jars, " ")) {
			script, _ := os.ReadFile(m.BuildFile)
			t.Errorf("%s\n got %v\nwant %v", script, jars, slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, prefix) }))
		}
	}
	t.Logf("compared %d class paths", compared)
}
