package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/gradle"
	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/project/projectfile"
)

// buildMarkers are files that Maven's and Gradle's compile tasks write at each run, under the build folder.
var buildMarkers = []string{
	"maven-status/maven-compiler-plugin/compile/default-compile/inputFiles.lst", "maven-status/maven-compiler-plugin/testCompile/default-testCompile/inputFiles.lst",
	"tmp/compileJava/previous-compilation-data.bin", "tmp/compileTestJava/previous-compilation-data.bin",
}

// generatedDepth is how far below the build folder a root of generated sources can lie.
const generatedDepth = 5

// landmarks lists the files and folders that a build, a download or "ambit sync" would make or touch.
func (l *loader) landmarks() (paths []string) {
	for dir := range l.searched {
		if paths = append(paths, child(dir, projectfile.Name)); plan.IsDir(dir) {
			if cached, err := projectfile.CachePath(dir); err == nil {
				paths = append(paths, cached)
			}
		}
	}
	if path, err := filepath.Abs(l.Project); err == nil && l.Project != "" {
		paths = append(paths, path)
	}
	for _, entry := range l.ClassPath {
		if filepath.Base(entry) == "*" {
			paths = append(paths, filepath.Dir(entry))
		}
	}
	missing := map[Coordinates]bool{}
	for _, m := range l.project.Modules {
		if m.Requested {
			for _, artifact := range m.Dependencies().Missing {
				missing[artifact] = true
			}
		}
		if unit := l.units[m]; unit != nil {
			paths = append(paths, outputLandmarks(unit)...)
		}
	}
	if len(missing) > 0 {
		repository := maven.LocalRepository(l.project.root, maven.Options{Repository: l.machine.MavenRepository})
		for artifact := range missing {
			for _, dir := range append(repository.Folders(artifact), gradle.Folder(gradle.Options{Home: l.machine.GradleHome}, artifact)) {
				paths = append(paths, dir, filepath.Join(dir, artifact.Version))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func outputLandmarks(unit *plan.Unit) []string {
	paths := slices.DeleteFunc(slices.Concat(unit.Roots, unit.Generated), plan.IsDir)
	paths = append(paths, unit.ForeignClasses...)
	if unit.BuildDir == "" {
		return paths
	}
	if paths = append(paths, unit.BuildDir); !plan.IsDir(unit.BuildDir) {
		return paths
	}
	for _, marker := range buildMarkers {
		paths = append(paths, filepath.Join(unit.BuildDir, filepath.FromSlash(marker)))
	}
	level := slices.DeleteFunc(plan.Subfolders(unit.BuildDir), func(dir string) bool { return !strings.HasPrefix(filepath.Base(dir), "generated") })
	for range generatedDepth {
		var below []string
		for _, dir := range level {
			below = append(below, plan.Subfolders(dir)...)
		}
		paths, level = append(paths, level...), below
	}
	return paths
}
