package maven

import "github.com/ambit/ambit/internal/java/project/plan"

// Folders returns those that the versions of an artifact are downloaded into. They need not exist.
func (l Local) Folders(c plan.Coordinates) (dirs []string) {
	for _, top := range l {
		dirs = append(dirs, folderOf(top, c.Group, c.Artifact))
	}
	return dirs
}
