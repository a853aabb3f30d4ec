package project

import (
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/internal/java/project/maven"
)

// CoordinatesOf names a jar. Where no build does, its place in a Maven repository or in Gradle's cache may.
func CoordinatesOf(jar Jar) Coordinates {
	if jar.Coordinates != (Coordinates{}) {
		return jar.Coordinates
	}
	// Gradle's cache has GROUP/ARTIFACT/VERSION/HASH/FILE.
	_, cached, _ := strings.Cut(filepath.ToSlash(jar.Path), "/modules-2/files-2.1/")
	if parts := strings.Split(cached, "/"); len(parts) == 5 {
		return Coordinates{Group: parts[0], Artifact: parts[1], Version: parts[2]}
	}
	return maven.CoordinatesOf(jar.Path)
}
