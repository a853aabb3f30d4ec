package project

import (
	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
)

// CoordinatesOf names a jar. Where no build does, its place in a Maven repository or in Gradle's cache may.
func CoordinatesOf(jar Jar) Coordinates {
	if jar.Coordinates != (Coordinates{}) {
		return jar.Coordinates
	}
	if cached, ok := plan.InGradleCache(jar.Path); ok {
		return cached
	}
	return maven.CoordinatesOf(jar.Path)
}
