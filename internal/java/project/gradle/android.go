package gradle

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

func isAndroidPlugin(id string) bool {
	return id == "com.android.application" || id == "com.android.library" || id == "com.android.test" || id == "android" || id == "android-library"
}

func (p *project) isAndroid() bool {
	return p.applied["com.android.library"] || p.applied["com.android.application"] || plan.IsFile(filepath.Join(p.dir, "src", "main", "AndroidManifest.xml"))
}

// setAndroid reports whether it follows a setting of the android extension.
func (e *evaluator) setAndroid(f *frame, p *project, names []string, v value, adds bool) bool {
	switch setting := strings.Join(names, "."); {
	case setting == "compileSdk" || setting == "compileSdkVersion":
		p.compileSDK = strings.TrimPrefix(e.known(v), "android-")
	case setting == "compileOptions.sourceCompatibility":
		p.source = e.level(f, p, v)(p.source)
	case len(names) > 2 && names[0] == "sourceSets" && !isWildcard(names[1]):
		return e.setSources(f, p, names[1], strings.Join(names[2:], "."), v, adds)
	default:
		return false
	}
	return true
}

// debugSets gives, for a source set, the one that the debug variant compiles with it.
var debugSets = map[string]string{"main": "debug", "test": "testDebug", "androidTest": "androidTestDebug"}

// debugVariants gives the name of the folders that the Android plugin writes for a source set.
var debugVariants = map[string]string{"main": "debug", "test": "debugUnitTest", "androidTest": "debugAndroidTest"}

// addDebugVariant gives a unit the sources of the debug variant, and what the Android plugin has generated for that.
func (p *project) addDebugVariant(unit *plan.Unit, set string) {
	// It is compiled against Android's own API, whatever the toolchain.
	unit.Source, unit.Toolchain, unit.UnknownAPI = cmp.Or(unit.Source, unit.Toolchain), 0, true
	variant := debugVariants[set]
	if variant == "" {
		return
	}
	if debug := p.sourceSets[debugSets[set]]; debug != nil {
		unit.Roots = append(unit.Roots, debug.roots...)
	}
	for _, layout := range []string{"source/buildConfig/*", "source/kapt/*", "aidl_source_output_dir/*", "ap_generated_sources/*", "data_binding_base_class_source_out/*"} {
		unit.Roots = append(unit.Roots, plan.Resolve(unit.BuildDir, "generated/"+strings.Replace(layout, "*", variant, 1)))
	}
	unit.Classes = filepath.Join(unit.BuildDir, "intermediates", "javac", variant)
	unit.ForeignClasses = []string{filepath.Join(unit.BuildDir, "tmp", "kotlin-classes", variant)}
}

// addAndroidJars puts Android's API before the class path, and then the R classes that a build has left.
func (b *Build) addAndroidJars(p *project, unit *plan.Unit, path *plan.ClassPath) {
	var jars []plan.Jar
	sdk := cmp.Or(readProperties(filepath.Join(b.root.dir, "local.properties"))["sdk.dir"], os.Getenv("ANDROID_HOME"), os.Getenv("ANDROID_SDK_ROOT"))
	version := p.compileSDK
	platforms := filepath.Join(plan.Resolve(b.root.dir, sdk), "platforms")
	if p.compileSDK == "" && sdk != "" {
		for _, dir := range plan.Subfolders(platforms) {
			version = higher(version, strings.TrimPrefix(filepath.Base(dir), "android-"))
		}
	}
	if api := filepath.Join(platforms, "android-"+version, "android.jar"); sdk != "" && plan.IsFile(api) {
		jars = append(jars, plan.Jar{Path: api, Settled: p.compileSDK != ""})
	} else {
		path.Gaps = append(path.Gaps, plan.Gap{Affects: plan.Libraries, Reason: "Android's API was not found through ANDROID_HOME or local.properties"})
	}
	seen := map[string]bool{}
	for _, visible := range append([]*plan.Unit{unit}, path.Siblings...) {
		if !seen[visible.BuildDir] {
			seen[visible.BuildDir], jars = true, append(jars, resourceClasses(visible.BuildDir)...)
		}
	}
	path.Jars = append(jars, path.Jars...)
}

// resourceClasses finds the R.jar of the debug variant. The folders around it differ between versions of the plugin.
func resourceClasses(buildDir string) (jars []plan.Jar) {
	for _, dir := range plan.Subfolders(filepath.Join(buildDir, "intermediates")) {
		if name := filepath.Base(dir); strings.HasPrefix(name, "compile_") && strings.HasSuffix(name, "r_class_jar") {
			_ = filepath.WalkDir(filepath.Join(dir, "debug"), func(path string, _ fs.DirEntry, _ error) error {
				if filepath.Base(path) == "R.jar" {
					jars = append(jars, plan.Jar{Path: path})
				}
				return nil
			})
		}
	}
	return jars
}
