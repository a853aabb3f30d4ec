package maven

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/lazy"
)

// Store is a place where downloaded artifacts are kept.
type Store interface {
	// Locate returns the path of an artifact's file, or "" if it is not there.
	Locate(c plan.Coordinates, classifier, extension string) string
	// Versions lists the versions of an artifact that are there.
	Versions(group, artifact string) []string
}

// Remembering returns a Store that looks for each file once, however many modules use it. It is not safe for
// concurrent use.
func Remembering(store Store) Store { return remembering{store, map[artifactFile]string{}} }

type remembering struct {
	Store
	paths map[artifactFile]string
}

type artifactFile struct {
	plan.Coordinates
	classifier, extension string
}

func (r remembering) Locate(c plan.Coordinates, classifier, extension string) string {
	key := artifactFile{c, classifier, extension}
	path, known := r.paths[key]
	if !known {
		path = r.Store.Locate(c, classifier, extension)
		r.paths[key] = path
	}
	return path
}

// Local is the folders of a repository in Maven's layout, in the order in which they are searched.
type Local []string

// timestamp ends the version of a snapshot that was deployed.
var timestamp = lazy.Regexp(`-\d{8}\.\d{6}-\d+$`)

// Locate implements Store.
func (l Local) Locate(c plan.Coordinates, classifier, extension string) string {
	if c.Version == "" {
		return ""
	}
	for _, top := range l {
		dir := filepath.Join(folderOf(top, c.Group, c.Artifact), timestamp().ReplaceAllString(c.Version, "-SNAPSHOT"))
		if path := filepath.Join(dir, FileName(c, classifier, extension)); plan.IsFile(path) {
			return path
		}
		if base, ok := strings.CutSuffix(c.Version, "-SNAPSHOT"); ok {
			ending := FileName(plan.Coordinates{}, classifier, extension)[1:]
			for _, path := range slices.Backward(plan.FilesIn(dir, ending)) {
				if timestamp().ReplaceAllString(strings.TrimSuffix(filepath.Base(path), ending), "") == c.Artifact+"-"+base {
					return path
				}
			}
		}
	}
	return ""
}

// Versions implements Store. A folder without a POM is what a failed download leaves.
func (l Local) Versions(group, artifact string) []string {
	var versions []string
	for _, top := range l {
		for _, dir := range plan.Subfolders(folderOf(top, group, artifact)) {
			if plan.FilesIn(dir, ".pom") != nil {
				versions = append(versions, filepath.Base(dir))
			}
		}
	}
	return versions
}

func folderOf(top, group, artifact string) string {
	return filepath.Join(top, strings.ReplaceAll(group, ".", "/"), artifact)
}

// FileName returns the name of an artifact's file.
func FileName(c plan.Coordinates, classifier, extension string) string {
	if classifier != "" {
		classifier = "-" + classifier
	}
	return c.Artifact + "-" + c.Version + classifier + "." + extension
}

func isRange(version string) bool {
	return version != "" && (version[0] == '[' || version[0] == '(') || version == "LATEST" || version == "RELEASE"
}

func allows(wanted, version string) bool {
	if !isRange(wanted) {
		return wanted == version
	}
	constraint, err := semver.Maven.ParseConstraint(wanted)
	return wanted == "LATEST" || wanted == "RELEASE" || err == nil && constraint.Match(version)
}

// isOpen reports whether a range allows more than one version.
func isOpen(wanted string) bool {
	return strings.Contains(wanted, ",") || !strings.HasPrefix(wanted, "[")
}

// highest returns the highest of the versions that are accepted, or "".
func highest(versions []string, accepts func(string) bool) (best string) {
	for _, version := range versions {
		if accepts(version) && (best == "" || semver.Maven.Compare(version, best) > 0) {
			best = version
		}
	}
	return best
}

// pick turns a range into the highest version in it that the store has. Any other version stays as it is.
func pick(store Store, c plan.Coordinates) plan.Coordinates {
	if wanted := c.Version; isRange(wanted) {
		c.Version = cmp.Or(highest(store.Versions(c.Group, c.Artifact), func(v string) bool { return allows(wanted, v) }), wanted)
	}
	return c
}
