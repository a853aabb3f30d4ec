package plan

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// LooksLikeProcessor reports whether a jar on the class path is, by its name, an annotation processor.
func LooksLikeProcessor(c Coordinates) bool {
	known := []string{"auto-value", "auto-factory", "dagger-compiler", "freebuilder", "hibernate-jpamodelgen", "micronaut-inject-java", "derive4j", "vertx-codegen", "joda-beans"}
	return slices.Contains(known, c.Artifact) || c.Group == "org.immutables" || strings.HasPrefix(c.Group, "systems.manifold") ||
		strings.HasSuffix(c.Artifact, "-processor") || strings.HasSuffix(c.Artifact, "-processors") || strings.HasSuffix(c.Artifact, "-apt")
}

// WritesClasses reports whether an annotation processor may write classes that source code names. Lombok does
// not count, since ambit knows its members.
func WritesClasses(c Coordinates) bool {
	harmless := []string{"lombok", "error_prone", "nullaway", "jmh-generator", "spring-boot-", "spring-context-indexer", "auto-service", "checker", "jabel", "log4j-core", "metainf-services", "picocli-codegen", "guava-beta-checker"}
	return !slices.ContainsFunc(harmless, func(prefix string) bool { return strings.HasPrefix(c.Artifact, prefix) })
}

// HasJava reports whether there is a Java file anywhere under dir.
func HasJava(dir string) bool {
	found := false
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if found = err == nil && strings.HasSuffix(path, ".java"); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}
