package gradle

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// resolution works out one class path. Which version of a module wins depends on the whole graph, and the graph on
// the versions, so it is walked again until no version changes.
type resolution struct {
	*Build
	consumer
	detail plan.Detail
	// pinned versions override all others, and enforced ones all but those.
	pinned, enforced map[module]string
	substitutes      map[module]*dependency
	selected         map[module]string

	// The rest belongs to one walk.
	wishes map[module][]wish
	// taken are the versions that were walked.
	taken   map[module]string
	visited map[visit]*reach
	path    plan.ClassPath
	room
}

// room is the memory that each walk passes on to the next.
type room struct {
	// walks counts them.
	walks int
	// reached is like visited for the sets of projects, which are many in a large build. It is by their numbers.
	reached []setReach
	// queuedIn has the last walk that queued a plain request for each set.
	queuedIn []int
	queue    []request
	siblings []*plan.Unit
	// requested are the libraries that this walk has queued with nothing excluded on the way.
	requested plan.BitSet
	// passedOn is by the numbers of the sets too.
	passedOn []passedOn
}

// A setReach is the record of a source set and that of its class path. Those of an earlier walk are void.
type setReach struct {
	walk           int
	set, classPath reach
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
	// plain stands for both where the dependency plainly names a source set, and nothing is excluded.
	plain *sourceSet
}

func (b *Build) classPath(p *project, set string, by consumer, detail plan.Detail) plan.ClassPath {
	b.mu.Lock()
	defer b.mu.Unlock()
	r := &b.spare
	*r = resolution{Build: b, consumer: by, detail: detail, selected: map[module]string{}, enforced: map[module]string{}, room: r.room}
	needed, name := p.needed(set), configurationOf(set, "compileClasspath")
	missing, intransitive := r.pin(p, name, needed)
	if intransitive {
		r.detail = plan.Whole
	}
	r.passedOn = append(r.passedOn, make([]passedOn, *r.sets-len(r.passedOn))...)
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
	r.path.Siblings, r.path.Missing = slices.Clone(r.siblings), append(r.path.Missing, missing...)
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
	r.walks, r.siblings, r.requested = r.walks+1, r.siblings[:0], r.requested[:0]
	r.reached, r.queuedIn = slices.Grow(r.reached[:0], *r.sets)[:*r.sets], slices.Grow(r.queuedIn[:0], *r.sets)[:*r.sets]
	for _, d := range needed {
		r.queue = append(r.queue, request{dependency: d, excluded: excluded})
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
	if q.plain != nil {
		r.see(q.plain, false)
		r.enterWhole(q.plain)
		return
	}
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
		r.queue = append(r.queue, request{dependency: next, excluded: excluded})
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
	r.see(set, q.outputOnly)
	switch at := r.reachOf(set); {
	case q.withClassPath:
		r.enter(q, &at.classPath, func() []*dependency { return q.project.needed(q.sourceSet) })
	case q.isPlain() && len(q.excluded) == 0:
		r.enterWhole(set)
	case !q.outputOnly:
		r.enter(q, &at.set, func() []*dependency { return set.exports().all })
	}
}

// see puts a source set on the class path.
func (r *resolution) see(set *sourceSet, outputOnly bool) {
	if at := &r.reachOf(set).set; !at.seen {
		at.seen, r.siblings = true, append(r.siblings, set.unit)
		if !outputOnly && set.isRepackaged() {
			r.path.Gaps = append(r.path.Gaps, set.project.repackaged)
		}
	}
}

// enterWhole is enter for a path that leaves nothing out. In a large build nearly every path is one, and nearly
// every edge leads to a project or a library that is on its way already.
func (r *resolution) enterWhole(set *sourceSet) {
	at := &r.reachOf(set).set
	if at.entered && len(at.excluded) == 0 {
		return
	}
	at.entered, at.excluded = true, nil
	if r.detail == plan.Abridged && r.bundleOf(set) != nil && r.requested.HasAll(r.bundleOf(set).Libraries) {
		r.path.Bundles = append(r.path.Bundles, r.bundleOf(set))
		return
	}
	exported, libraries := set.exports(), r.librariesOf(set)
	for i, number := range exported.numbers {
		if number < 0 {
			r.requestOnce(exported.all[i], libraries[i])
		} else if r.queuedIn[number] != r.walks {
			r.queuedIn[number], r.queue = r.walks, append(r.queue, request{plain: exported.sets[i]})
		}
	}
}

// requestOnce queues a dependency, unless it repeats a request for a library. A substitute may bring a doubt that names
// the line of each.
func (r *resolution) requestOnce(d *dependency, library int) {
	if library >= 0 && r.requested.Has(library) {
		return
	}
	if r.queue = append(r.queue, request{dependency: d}); library >= 0 && r.substitute(d) == d {
		r.requested.Add(library)
	}
}

func (r *resolution) reachOf(set *sourceSet) *setReach {
	at := &r.reached[set.number]
	if at.walk != r.walks {
		*at = setReach{walk: r.walks}
	}
	return at
}

// exports are what a source set passes on to those that are compiled against it.
type exports struct {
	once sync.Once
	all  []*dependency
	// sets has the source set that each of them plainly names, or nil. Numbers has its number, or -1.
	sets    []*sourceSet
	numbers []int32
}

func (s *sourceSet) exports() *exports {
	e := &s.exported
	e.once.Do(func() {
		e.all = s.project.exported(s.name)
		e.sets, e.numbers = make([]*sourceSet, len(e.all)), slices.Repeat([]int32{-1}, len(e.all))
		for i, d := range e.all {
			if d.project != nil && d.name == "" && d.isPlain() && d.project.sourceSets[d.sourceSet] != nil {
				e.sets[i] = d.project.sourceSets[d.sourceSet]
				e.numbers[i] = int32(e.sets[i].number)
			}
		}
	})
	return e
}

// isPlain reports whether a dependency on a project takes all that it exports, and nothing else.
func (d *dependency) isPlain() bool {
	return !d.outputOnly && !d.withClassPath && !d.intransitive && !d.constraint && !d.forced && d.exclusions == nil && d.doubt == ""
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
		r.enter(request{dependency: &dependency{}, excluded: q.excluded}, at, func() []*dependency { return []*dependency{&moved} })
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
		if path := r.located.Locate(c, d.classifier, "jar"); path != "" && !d.platform {
			r.path.Jars = append(r.path.Jars, plan.Jar{Path: path, Coordinates: c, Behind: len(r.path.Absent)})
		} else if !d.platform {
			r.path.Absent = append(r.path.Absent, c)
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
		r.path.Jars = append(r.path.Jars, plan.Jar{Path: path, Coordinates: c, Behind: len(r.path.Absent)})
	}
	if !complete {
		r.path.Missing, r.path.Absent = append(r.path.Missing, c), append(r.path.Absent, c)
	}
}
