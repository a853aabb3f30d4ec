package gradle

import (
	"path/filepath"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Folder returns the one that the versions of an artifact are downloaded into. It need not exist.
func Folder(options Options, c plan.Coordinates) string {
	return filepath.Join(newCache("", options).dir, c.Group, c.Artifact)
}
