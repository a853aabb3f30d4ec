package maven

import (
	"cmp"
	"path/filepath"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// CoordinatesOf names a file in a repository, which has GROUP/ARTIFACT/VERSION/ARTIFACT-VERSION.pom beside it.
// Only the POM tells where the group's folders start. The result is zero for any other file.
func CoordinatesOf(path string) plan.Coordinates {
	dir := filepath.Dir(path)
	artifact, version := filepath.Base(filepath.Dir(dir)), filepath.Base(dir)
	pom, _ := readXML(filepath.Join(dir, artifact+"-"+version+".pom"))
	group := cmp.Or(pom.value("groupId"), pom.value("parent", "groupId"))
	if group == "" || isUnresolved(group) {
		return plan.Coordinates{}
	}
	return plan.Coordinates{Group: group, Artifact: artifact, Version: version}
}
