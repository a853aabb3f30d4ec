package gradle

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
)

// declared returns the dependencies of some configurations and of those that they extend.
func (p *project) declared(names ...string) []*dependency {
	var found []*dependency
	seen := map[string]bool{}
	for ; len(names) > 0; names = names[1:] {
		if c := p.configurations[names[0]]; c != nil && !seen[names[0]] {
			seen[names[0]] = true
			found, names = append(found, c.dependencies...), slices.Concat(names, c.extends)
		}
	}
	return found
}

func configurationsOf(set string, kinds ...string) []string {
	for i, kind := range kinds {
		kinds[i] = configurationOf(set, kind)
	}
	return kinds
}

// exported returns what a source set passes on to those that are compiled against it.
func (p *project) exported(set string) []*dependency {
	found := p.declared(configurationsOf(set, "api", "compileOnlyApi", "compile")...)
	if set == "testFixtures" {
		found = append(found, &dependency{project: p, sourceSet: "main"})
	}
	return found
}

// needed returns what a source set is compiled against.
func (p *project) needed(set string) []*dependency {
	own := p.declared(configurationsOf(set, "compileClasspath", "compileOnly", "compileOnlyApi", "api", "implementation", "compile", "providedCompile")...)
	if set == "main" {
		return own
	}
	found := []*dependency{{project: p, sourceSet: "main"}}
	if p.sourceSets["testFixtures"] != nil && set != "testFixtures" {
		found = append(found, &dependency{project: p, sourceSet: "testFixtures"})
	}
	found = append(found, own...)
	// How other sets are wired is mostly up to plugins, which give them what the tests have.
	if set != "test" && set != "testFixtures" {
		found = append(append(found, &dependency{project: p, sourceSet: "test"}), p.declared("testImplementation", "testCompile")...)
	}
	return append(found, p.declared("implementation", "providedCompile")...)
}

// resolution works out one class path. The highest version that anything asks for wins, so the graph is walked
// again until no version rises.
type resolution struct {
	*Build
	// pinned versions override all others; selected ones only rise. Both are by "group:artifact".
	pinned, selected map[string]string
	rose             bool
	// tried lets each request raise a version once, so that the walks end even if odd versions have no order.
	tried map[plan.Coordinates]bool

	visited map[string]bool
	path    plan.ClassPath
}

// request is a dependency to visit, with what is excluded on the way to it.
type request struct {
	*dependency
	excluded []plan.Coordinates
}

func nameOf(c plan.Coordinates) string { return c.Group + ":" + c.Artifact }

func (b *Build) classPath(p *project, set string) plan.ClassPath {
	b.mu.Lock()
	defer b.mu.Unlock()
	r := &resolution{Build: b, pinned: map[string]string{}, selected: map[string]string{}, tried: map[plan.Coordinates]bool{}}
	needed := p.needed(set)
	missing := r.pin(p, set, needed)
	var excluded []plan.Coordinates
	for _, name := range append(configurationsOf(set, "implementation", "compileClasspath"), "*", "all") {
		if c := p.configurations[name]; c != nil {
			excluded = append(excluded, c.exclusions...)
		}
	}
	for first := true; first || r.rose; first = false {
		r.rose, r.visited, r.path = false, map[string]bool{}, plan.ClassPath{Missing: slices.Clone(missing)}
		var queue []request
		for _, d := range needed {
			queue = append(queue, request{d, excluded})
		}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, next := range r.visit(queue[0]) {
				queue = append(queue, request{next, slices.Concat(queue[0].excluded, queue[0].Exclusions)})
			}
		}
	}
	r.path.Gaps = slices.Concat(r.path.Gaps, p.gaps, b.root.gaps)
	if !isStandard(set) && set != "testFixtures" {
		r.path.Gaps = append(r.path.Gaps, plan.Gap{Affects: plan.Libraries, Reason: "the class path of the source set " + set + " is assumed to be that of the tests"})
	}
	if p.applied["io.freefair.lombok"] {
		r.path.Gaps = append(r.path.Gaps, plan.Gap{Affects: plan.Libraries, Reason: "the Gradle plugin io.freefair.lombok adds Lombok's jar"})
	}
	return r.path
}

// pin takes the versions that Spring's dependency management, forcing and locking fix, the strongest last. It
// returns the BOMs that are missing.
func (r *resolution) pin(p *project, set string, needed []*dependency) (missing []plan.Coordinates) {
	managed := p.managed
	if p.applied[springBoot] && (p.applied[springManagement] || len(managed) > 0) {
		bom := notation(springBOM + ":" + p.pluginVersion(springBoot))
		bom.platform = true
		managed = append([]*dependency{bom}, managed...)
	}
	for _, d := range managed {
		if !d.platform {
			r.pinned[nameOf(d.Coordinates)] = d.Version
		} else if bom := r.library.Describe(&d.Dependency); bom == nil {
			missing = append(missing, d.Coordinates)
		} else {
			missing = append(missing, bom.Missing...)
			for _, entry := range bom.Management {
				r.pinned[nameOf(entry.Coordinates)] = entry.Version
			}
		}
	}
	for _, d := range needed {
		if d.Version != "" && (d.strict || r.pinned[nameOf(d.Coordinates)] != "") {
			r.pinned[nameOf(d.Coordinates)] = r.pick(d.Coordinates)
		}
	}
	for _, forced := range p.forced {
		r.pinned[nameOf(forced)] = forced.Version
	}
	for _, line := range readLines(filepath.Join(p.dir, "gradle.lockfile")) {
		locked, configurations, _ := strings.Cut(line, "=")
		if d := notation(locked); slices.Contains(strings.Split(configurations, ","), configurationOf(set, "compileClasspath")) {
			r.pinned[nameOf(d.Coordinates)] = d.Version
		}
	}
	return missing
}

// pick turns a dynamic version into the highest that has been downloaded.
func (r *resolution) pick(c plan.Coordinates) string {
	prefix, dynamic := strings.CutSuffix(c.Version, "+")
	if strings.HasPrefix(c.Version, "latest.") {
		prefix, dynamic = "", true
	}
	if !dynamic {
		return maven.Pick(r.store, c).Version
	}
	versions := slices.DeleteFunc(r.store.Versions(c.Group, c.Artifact), func(v string) bool { return !strings.HasPrefix(v, prefix) })
	if len(versions) == 0 {
		return c.Version
	}
	return slices.MaxFunc(versions, maven.CompareVersions)
}

// want asks for at least a version, and returns the one that is selected so far.
func (r *resolution) want(c plan.Coordinates) string {
	name, version := nameOf(c), r.pick(c)
	if had := r.selected[name]; version != "" && (had == "" || maven.CompareVersions(version, had) > 0) && !r.tried[c] {
		r.selected[name], r.tried[c] = version, true
		r.rose = r.rose || r.visited[name]
	}
	return cmp.Or(r.pinned[name], r.selected[name])
}

// visit adds a dependency to the class path, and returns those that it brings along.
func (r *resolution) visit(q request) []*dependency {
	switch {
	case q.project != nil:
		return r.visitProject(q.dependency)
	case q.file != "":
		if plan.IsFile(q.file) || plan.IsDir(q.file) {
			r.path.Jars = append(r.path.Jars, plan.Jar{Path: q.file})
		} else {
			r.path.Gaps = append(r.path.Gaps, plan.Gap{Affects: plan.Libraries, Reason: "the file " + filepath.Base(q.file) + " is not there"})
		}
	case q.Artifact == "":
		if !r.visited[q.script] {
			r.visited[q.script] = true
			r.problems.Add(plan.Problem{Path: q.script, Line: q.line, Message: "cannot tell this dependency, and perhaps later ones, without running Gradle"})
		}
		r.path.Gaps = append(r.path.Gaps, plan.Gap{Affects: plan.Libraries, Reason: "some dependencies could not be read from the Gradle scripts"})
	case q.constraint:
		r.want(q.Coordinates)
	case !q.ExcludedBy(q.excluded):
		return r.visitArtifact(q.dependency)
	}
	return nil
}

func (r *resolution) visitProject(d *dependency) []*dependency {
	p, key := d.project, d.project.path+" "+d.sourceSet
	if d.withClassPath {
		key += " class path"
	}
	if r.visited[key] {
		return nil
	}
	r.visited[key] = true
	r.path.Gaps = append(r.path.Gaps, p.gaps...)
	if set := p.sourceSets[d.sourceSet]; set != nil {
		r.path.Siblings = append(r.path.Siblings, set.unit)
	}
	if d.withClassPath {
		return p.needed(d.sourceSet)
	}
	return p.exported(d.sourceSet)
}

func (r *resolution) visitArtifact(declared *dependency) []*dependency {
	d := declared.Dependency
	d.Version = r.want(d.Coordinates)
	if r.visited[d.Key()] {
		return nil
	}
	r.visited[d.Key()], r.visited[nameOf(d.Coordinates)] = true, true
	descriptor := r.library.Describe(&d)
	extension, classifier := d.File()
	jar := r.store.Locate(d.Coordinates, classifier, "jar")
	if jar != "" && !declared.platform {
		r.path.Jars = append(r.path.Jars, plan.Jar{Path: jar, Coordinates: d.Coordinates})
	}
	if descriptor == nil || jar == "" && !descriptor.Aggregate && !declared.platform && extension != "pom" {
		r.path.Missing = append(r.path.Missing, d.Coordinates)
	}
	if descriptor == nil {
		return nil
	}
	r.path.Missing = append(r.path.Missing, descriptor.Missing...)
	var next []*dependency
	if declared.platform {
		for _, entry := range descriptor.Management {
			if name := nameOf(entry.Coordinates); declared.strict && r.pinned[name] == "" {
				r.pinned[name], r.rose = entry.Version, r.rose || entry.Version != ""
			}
			r.want(entry.Coordinates)
		}
		return nil
	}
	for _, transitive := range descriptor.Dependencies {
		if transitive.Scope == "compile" && !transitive.Optional {
			next = append(next, &dependency{Dependency: transitive})
		}
	}
	return next
}
