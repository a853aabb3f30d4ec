package cli

import (
	"runtime/debug"
	"strings"
)

// version is set by the linker in a release.
var version string

// Version names this build: its release or, failing that, the version that Go derived from the commit.
func Version() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version[1:]
	}
	return "0.0.0-devel"
}
