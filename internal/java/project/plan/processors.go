package plan

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// quietProcessors are the packages of the annotation processors that write no class that source code names. Lombok is
// one, since ambit knows its members.
var quietProcessors = []string{
	"lombok.launch.", "com.google.auto.service.", "org.openjdk.jmh.", "org.springframework.boot.", "org.springframework.context.index.",
	"org.apache.logging.log4j.", "org.kohsuke.metainf_services.", "picocli.codegen.", "org.checkerframework.",
}

// ProcessorEffect tells what the annotation processor with a binary name may do.
func ProcessorEffect(class string) Aspect {
	switch {
	case strings.HasPrefix(class, "manifold."):
		return Sources | Verdict
	case slices.ContainsFunc(quietProcessors, func(pkg string) bool { return strings.HasPrefix(class, pkg) }):
		return 0
	}
	return Sources
}

// quietArtifacts are those of quietProcessors, and the compiler plugins that only check.
var quietArtifacts = strings.Fields(`
	org.projectlombok:lombok org.projectlombok:lombok-mapstruct-binding com.google.auto.service:auto-service org.openjdk.jmh:jmh-generator-annprocess
	org.springframework.boot:spring-boot-configuration-processor org.springframework.boot:spring-boot-autoconfigure-processor
	org.springframework:spring-context-indexer org.apache.logging.log4j:log4j-core org.kohsuke.metainf-services:metainf-services
	info.picocli:picocli-codegen org.checkerframework:checker com.google.errorprone:error_prone_core com.uber.nullaway:nullaway
	com.google.guava:guava-beta-checker`)

// ProcessorGaps tells what an artifact that a build names as an annotation processor puts in doubt.
func ProcessorGaps(c Coordinates, hasRun bool, path string, line int) []Gap {
	gap := Gap{Affects: Sources, Reason: "the annotation processor " + c.Artifact + " has not run", Path: path, Line: line}
	switch {
	case c.Group == "systems.manifold":
		gap.Affects, gap.Reason = Sources|Verdict, c.Artifact+" changes what the sources mean"
	case strings.HasPrefix(c.Artifact, "jabel-"):
		gap.Affects, gap.Reason = Release, c.Artifact+" changes the language level"
	case hasRun || slices.Contains(quietArtifacts, c.Group+":"+c.Artifact):
		return nil
	}
	return []Gap{gap}
}

// LooksLikeProcessor guesses by its name whether a jar that is not on this machine is an annotation processor.
func LooksLikeProcessor(c Coordinates) bool {
	known := []string{"auto-value", "auto-factory", "freebuilder", "hibernate-jpamodelgen", "micronaut-inject-java", "derive4j", "joda-beans"}
	return slices.Contains(known, c.Artifact) || c.Group == "org.immutables" || c.Group == "systems.manifold" ||
		slices.ContainsFunc(strings.Split(c.Artifact, "-"), func(word string) bool {
			return slices.Contains([]string{"processor", "processors", "apt", "ap", "compiler", "codegen", "generator", "gen"}, word)
		})
}

// ProvidesProcessor reports whether the project in dir lists an annotation processor of its own, or may have
// AutoService do so.
func ProvidesProcessor(dir string, usesAutoService bool) bool {
	found := IsFile(Resolve(dir, "src/main/resources/META-INF/services/javax.annotation.processing.Processor"))
	if !found && usesAutoService {
		_ = filepath.WalkDir(Resolve(dir, "src/main/java"), func(path string, _ fs.DirEntry, _ error) error {
			found = found || strings.HasSuffix(path, "Processor.java")
			return nil
		})
	}
	return found
}

// HasJava reports whether there is a Java file anywhere under dir.
func HasJava(dir string) bool { return HasFile(dir, ".java") }

// HasFile reports whether there is a file with an extension anywhere under dir.
func HasFile(dir, extension string) bool {
	found := false
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if found = err == nil && strings.HasSuffix(path, extension); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}
