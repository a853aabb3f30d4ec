package gradle

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// resolution works out one class path. Which version of a module wins depends on the whole graph, and the graph on
// the versions, so it is walked again until no version changes.
type resolution struct {
	*Build
	consumer
	// pinned versions override all others, and enforced ones all but those.
	pinned, enforced map[module]string
	substitutes      map[module]*dependency
	selected         map[module]string

	// The rest belongs to one walk.
	wishes map[module][]wish
	// taken are the versions that were walked.
	taken   map[module]string
	visited map[visit]*reach
	// reached holds the same for the sets of projects, which are many in a large build. It is by their numbers.
	reached []reach
	queue   []request
	path    plan.ClassPath
}

// A visit is what a dependency puts on the class path.
type visit struct {
	module
	classifier, sourceSet string
	platform              bool
}

// reach tells how something has been reached so far. What it brings along is left out only if every path excludes it.
type reach struct {
	seen, entered bool
	excluded      []plan.Coordinates
}

// request is a dependency to visit, with what is excluded on the way to it.
type request struct {
	*dependency
	excluded []plan.Coordinates
}

func (b *Build) classPath(p *project, set string, by consumer) plan.ClassPath {
	b.mu.Lock()
	defer b.mu.Unlock()
	r := &b.spare
	*r = resolution{Build: b, consumer: by, selected: map[module]string{}, enforced: map[module]string{}, reached: r.reached, queue: r.queue}
	needed, name := p.needed(set), configurationOf(set, "compileClasspath")
	missing, intransitive := r.pin(p, name, needed)
	const maxWalks = 50
	for walks := 0; ; walks++ {
		r.walk(needed, p.exclusions(name), intransitive)
		if !r.reselect() {
			break
		}
		if walks == maxWalks {
			r.doubt(new(dependency), plan.Resolution, "the versions of the dependencies do not settle")
			break
		}
	}
	r.path.Missing = append(r.path.Missing, missing...)
	if len(r.path.Missing) > 0 && len(r.path.Jars) > 0 && (missing != nil || r.lacksMetadata()) {
		r.doubt(new(dependency), plan.Versions, "a missing POM may ask for other versions of the jars that are here")
	}
	return r.path
}

func (r *resolution) lacksMetadata() bool {
	for m, version := range r.taken {
		if r.component(m.at(version)).missing != nil {
			return true
		}
	}
	return false
}

func (r *resolution) doubt(d *dependency, affects plan.Aspect, reason string) {
	r.path.Gaps = append(r.path.Gaps, plan.Gap{Affects: affects, Reason: reason, Path: d.script, Line: d.line})
}

func (r *resolution) walk(needed []*dependency, excluded []plan.Coordinates, intransitive bool) {
	r.wishes, r.taken, r.visited, r.path, r.queue = map[module][]wish{}, map[module]string{}, map[visit]*reach{}, plan.ClassPath{}, r.queue[:0]
	clear(r.reached)
	for _, d := range needed {
		r.queue = append(r.queue, request{d, excluded})
	}
	for i := 0; i < len(r.queue); i++ {
		if r.visit(r.queue[i]); intransitive {
			r.queue = r.queue[:len(needed)]
		}
	}
}

// reselect chooses each module's version by the wishes of the last walk, and reports whether any is another now.
func (r *resolution) reselect() (changed bool) {
	for m, walked := range r.taken {
		version, guessed := r.choose(m)
		if r.selected[m], changed = version, changed || version != walked; guessed && m.name != "lombok" {
			r.doubt(new(dependency), plan.Resolution, "a later "+m.name+" than was downloaded may be meant")
		}
	}
	return changed
}

func (r *resolution) choose(m module) (version string, guessed bool) {
	wishes := r.wishes[m]
	if pinned := cmp.Or(r.pinned[m], r.enforced[m]); pinned != "" {
		wishes = []wish{{require: pinned}}
	}
	return choose(wishes, func() []string { return r.store.Versions(m.group, m.name) })
}

// visit adds a dependency to the class path, and queues those that it brings along.
func (r *resolution) visit(q request) {
	if q.name != "" {
		if excludes(q.excluded, q.module) {
			return
		}
		q.dependency = r.substitute(q.dependency)
	}
	if q.doubt != "" {
		r.doubt(q.dependency, plan.Resolution, q.doubt)
	}
	switch {
	case q.project != nil:
		r.visitProject(q)
	case q.file != "" && (plan.IsFile(q.file) || plan.IsDir(q.file)):
		r.path.Jars = append(r.path.Jars, plan.Jar{Path: q.file})
	case q.file != "":
		r.doubt(q.dependency, plan.Libraries, "the file "+filepath.Base(q.file)+" is not there")
	case q.name == "":
		r.doubt(q.dependency, plan.Sources|plan.Resolution, "a dependency in the Gradle scripts is not known")
	default:
		if !slices.Contains(r.wishes[q.module], q.version) {
			r.wishes[q.module] = append(r.wishes[q.module], q.version)
		}
		if q.forced && r.enforced[q.module] == "" {
			r.enforced[q.module] = q.version.likeliest()
		}
		if !q.constraint {
			r.visitModule(q)
		}
	}
}

// substitute applies the rules of the resolution strategy, and then puts the project of an included build for its module.
func (r *resolution) substitute(d *dependency) *dependency {
	if to := r.substitutes[d.module]; to != nil {
		other := *d
		other.module, other.version, other.project, other.sourceSet, other.doubt = to.module, to.version, to.project, cmp.Or(d.sourceSet, to.sourceSet), to.doubt
		d = &other
	}
	if p := cmp.Or(r.provided[d.module], r.provided[module{name: d.name}]); p != nil && d.project == nil {
		other := *d
		if other.project, other.sourceSet = p, cmp.Or(d.sourceSet, "main"); r.provided[d.module] == nil {
			other.doubt = "the group of the included project " + p.name + " is not known"
		}
		d = &other
	}
	return d
}

func excludes(excluded []plan.Coordinates, m module) bool {
	return slices.ContainsFunc(excluded, func(e plan.Coordinates) bool {
		return (e.Group == "*" || e.Group == m.group) && (e.Artifact == "*" || e.Artifact == m.name)
	})
}

// enter queues what a dependency brings along, unless an earlier path to it has left out no more than this one does.
func (r *resolution) enter(q request, at *reach, edges func() []*dependency) {
	if q.intransitive || at.entered && len(at.excluded) == 0 {
		return
	}
	excluded := q.excluded
	if len(q.exclusions) > 0 {
		excluded = slices.Concat(excluded, q.exclusions)
	}
	if at.entered {
		if !slices.ContainsFunc(at.excluded, func(e plan.Coordinates) bool { return !excludes(excluded, moduleOf(e)) }) {
			return
		}
		var common []plan.Coordinates
		for _, e := range slices.Concat(at.excluded, excluded) {
			if excludes(at.excluded, moduleOf(e)) && excludes(excluded, moduleOf(e)) && !slices.Contains(common, e) {
				common = append(common, e)
			}
		}
		excluded = common
	}
	at.entered, at.excluded = true, excluded
	for _, next := range edges() {
		if q.platform && q.forced && !next.forced {
			enforced := *next
			enforced.forced, next = true, &enforced
		}
		r.queue = append(r.queue, request{next, excluded})
	}
}

func (r *resolution) visitProject(q request) {
	set := q.project.sourceSets[q.sourceSet]
	if set == nil {
		r.doubt(q.dependency, plan.Sources|plan.Resolution, q.project.name+" has no source set "+q.sourceSet+" that is known")
		return
	}
	if q.constraint || len(q.excluded) > 0 && !q.outputOnly && excludes(q.excluded, moduleOf(set.unit.Coordinates)) {
		return
	}
	if 2*set.number+1 >= len(r.reached) {
		r.reached = append(r.reached, make([]reach, 2*set.number+2-len(r.reached))...)
	}
	at := &r.reached[2*set.number]
	if !at.seen {
		at.seen, r.path.Siblings = true, append(r.path.Siblings, set.unit)
	}
	if q.withClassPath {
		r.enter(q, &r.reached[2*set.number+1], func() []*dependency { return q.project.needed(q.sourceSet) })
	} else if !q.outputOnly {
		r.enter(q, at, set.exports)
	}
}

func (r *resolution) visitModule(q request) {
	version, walked := r.taken[q.module]
	if !walked {
		if version = r.selected[q.module]; version == "" {
			version, _ = r.choose(q.module)
		}
		r.taken[q.module] = version
	}
	key, c := visit{q.module, q.classifier, q.sourceSet, q.platform}, q.at(version)
	if r.visited[key] == nil {
		r.visited[key] = new(reach)
	}
	at, found := r.visited[key], r.component(c)
	v := found.pick(q.dependency, r.consumer)
	if !at.seen {
		at.seen = true
		r.addFiles(q.dependency, c, found, v)
	}
	switch {
	case v == nil:
	case v.AvailableAt != nil:
		moved := *q.dependency
		moved.module, moved.version = module{v.AvailableAt.Group, v.AvailableAt.Module}, wish{require: v.AvailableAt.Version}
		r.enter(request{&dependency{}, q.excluded}, at, func() []*dependency { return []*dependency{&moved} })
	default:
		r.enter(q, at, v.edges)
	}
}

func (r *resolution) addFiles(d *dependency, c plan.Coordinates, found *component, v *variant) {
	if v == nil {
		if path := r.store.inFlatFolder(c, d.classifier, cmp.Or(d.extension, "jar")); path != "" {
			r.path.Jars = append(r.path.Jars, plan.Jar{Path: path})
			return
		}
		if path := r.store.Locate(c, d.classifier, "jar"); path != "" && !d.platform {
			r.path.Jars = append(r.path.Jars, plan.Jar{Path: path, Coordinates: c})
		}
		r.path.Missing = append(r.path.Missing, c)
		return
	}
	if r.path.Missing = append(r.path.Missing, found.missing...); found.doubt != "" {
		r.doubt(new(dependency), plan.Resolution, found.doubt)
	}
	if d.platform || v.AvailableAt != nil {
		return
	}
	paths, complete := v.files(r.store, c, d)
	for _, path := range paths {
		r.path.Jars = append(r.path.Jars, plan.Jar{Path: path, Coordinates: c})
	}
	if !complete {
		r.path.Missing = append(r.path.Missing, c)
	}
}

// pin takes the versions that Spring's dependency management, forcing and locking fix, the strongest last, and the
// rest of the resolution strategy. It returns the BOMs that are missing.
func (r *resolution) pin(p *project, name string, needed []*dependency) (missing []plan.Coordinates, intransitive bool) {
	r.pinned, r.substitutes = map[module]string{}, map[module]*dependency{}
	missing = r.pinManaged(p, needed)
	for _, c := range []*configuration{p.configurations[allMembers], p.configurations[name]} {
		if c == nil {
			continue
		}
		for _, forced := range c.forced {
			r.pinned[forced.module] = forced.version.require
		}
		for from, to := range c.substitutes {
			r.substitutes[from] = to
		}
		intransitive = intransitive || c.intransitive
	}
	for _, line := range readLines(filepath.Join(p.dir, "gradle.lockfile")) {
		locked, configurations, _ := strings.Cut(line, "=")
		if d := notation(locked); slices.Contains(strings.Split(configurations, ","), name) {
			r.pinned[d.module] = d.version.require
		}
	}
	return missing, intransitive
}

// pinManaged follows Spring's dependency management plugin: the project's properties override those of a BOM, a later
// BOM overrides an earlier one, and a version that the project declares overrides them all.
func (r *resolution) pinManaged(p *project, needed []*dependency) (missing []plan.Coordinates) {
	managed := p.managed
	if p.applied[springBoot] && (p.applied[springManagement] || len(managed) > 0) {
		bom := notation(springBOM + ":" + p.pluginVersion(springBoot))
		bom.platform = true
		managed = append([]*dependency{bom}, managed...)
	}
	if len(managed) == 0 {
		return nil
	}
	library := r.library.With(p.versionProperties())
	for _, d := range managed {
		if !d.platform {
			continue
		}
		bom := library.Describe(d.at(d.version.require))
		if bom == nil {
			missing = append(missing, d.at(d.version.require))
			continue
		}
		missing = append(missing, bom.Missing...)
		for _, entry := range bom.Management() {
			r.pinned[moduleOf(entry.Coordinates)] = entry.Version
		}
	}
	for _, d := range slices.Concat(managed, needed) {
		if version := d.version.likeliest(); version != "" && !d.platform && !d.constraint && (r.pinned[d.module] != "" || slices.Contains(managed, d)) {
			r.pinned[d.module] = version
		}
	}
	return missing
}

// versionProperties returns the properties that may override a BOM's. One whose value is not known names no version
// that there is.
func (p *project) versionProperties() map[string]string {
	properties := map[string]string{}
	for at := p; at != nil; at = at.parent {
		for name := range at.properties {
			if name != "version" && strings.HasSuffix(name, "version") {
				text, _ := p.property(name).(string)
				properties[name] = cmp.Or(strings.ReplaceAll(text, unknownMark, "?"), "?")
			}
		}
	}
	return properties
}
