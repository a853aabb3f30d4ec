package record

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/project/javacargs"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/project/projectfile"
)

// A run is one recorded run of javac, on its way to being a module.
type run struct {
	projectfile.Module
	// files are the sources that javac was given, and entries all that it was to find classes in.
	files, entries []string
	// outputs are the folders and archives under which other runs see this one.
	outputs []string
	// patches tells that the sources join a Java module that is declared elsewhere.
	patches bool
}

// assemble makes a project file of what the recorders wrote, or returns nil if they saw no run.
func assemble(r Request, recorded entries, inputs map[string]string) *projectfile.File {
	var runs []*run
	for _, e := range recorded {
		if e.one("name") != "" {
			if next := readRun(e); len(next.Roots) > 0 {
				runs = append(runs, next)
			}
		}
	}
	if runs = oneForEachRoot(runs); len(runs) == 0 {
		return nil
	}
	nameApart(runs)
	writers := map[string][]*run{}
	for _, one := range runs {
		for _, output := range one.outputs {
			writers[output] = append(writers[output], one)
		}
	}
	file := &projectfile.File{Version: projectfile.Version, Root: r.Root, Build: r.Tool, Inputs: inputs}
	unpacked := withUnpackedClasses(writers)
	for _, one := range runs {
		one.link(writers, unpacked, r.Root)
		file.Modules = append(file.Modules, one.Module)
	}
	for _, path := range recorded.all("input") {
		if _, known := inputs[path]; !known {
			inputs[path] = projectfile.Digest(path)
		}
	}
	return file
}

func readRun(e entry) *run {
	r := &run{outputs: slices.Concat(e["output"], e["otherOutput"], e["archive"]), Module: projectfile.Module{
		Name: e.one("name"), Coordinates: e.one("coordinates"), Dir: e.one("dir"), BuildFile: e.one("buildFile"),
		BuildDir: e.one("buildDir"), Test: e.one("test") == "true", Failed: e.one("failed") == "true",
		Roots: e["root"], Includes: e["include"], Excludes: e["exclude"], Classes: e.one("output"),
		OtherClasses: slices.DeleteFunc(e["otherOutput"], func(dir string) bool { return dir == e.one("output") }),
	}}
	// Up to release 8, a JVM's home is a folder inside its JDK.
	if jdk, err := classpath.FindJDK(strings.TrimSuffix(e.one("jdk"), string(filepath.Separator)+"jre")); err == nil && jdk != nil {
		r.JDK = jdk.Release
	}
	if compiler := e.one("compiler"); compiler != "" && !strings.HasPrefix(compiler, "javac") {
		r.Doubts = append(r.Doubts, r.Name+" is compiled by "+compiler+", not by javac")
	}
	for _, argument := range javacargs.Split(e["argument"]) {
		r.take(argument)
	}
	r.findRoots()
	return r
}

// take sorts an argument of javac into the module's fields.
func (r *run) take(a javacargs.Argument) {
	paths := func(list string) (absolute []string) {
		for _, path := range filepath.SplitList(list) {
			if path != "" {
				absolute = append(absolute, plan.Resolve(r.Dir, path))
			}
		}
		return absolute
	}
	switch a.Name {
	case "":
		if strings.HasSuffix(a.Value, ".java") {
			r.files = append(r.files, plan.Resolve(r.Dir, a.Value))
		}
	case "--class-path", "--module-path":
		r.entries = append(r.entries, paths(a.Value)...)
	case "--patch-module":
		_, list, _ := strings.Cut(a.Value, "=")
		r.entries, r.patches = append(paths(list), r.entries...), true
	case "--processor-path", "--processor-module-path":
		r.ProcessorPath = append(r.ProcessorPath, slices.DeleteFunc(paths(a.Value), func(path string) bool { return !plan.Exists(path) })...)
	case "--source-path", "-s":
		r.Roots = append(r.Roots, paths(a.Value)...)
	default:
		if a.Effect != javacargs.None {
			r.Options = append(r.Options, a.Words...)
		}
	}
}

// findRoots adds the roots of the files that the build passed from elsewhere, and tells which roots are generated.
func (r *run) findRoots() {
	var roots []string
	for _, root := range r.Roots {
		if root = plan.Resolve(r.Dir, root); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	for _, file := range r.files {
		if !slices.ContainsFunc(roots, func(root string) bool { return projectfile.Within(file, root) }) {
			roots = append(roots, rootOf(file))
		}
	}
	r.Roots = roots
	for _, root := range roots {
		if projectfile.Within(root, r.BuildDir) && plan.HasJava(root) {
			r.Generated = append(r.Generated, root)
		}
	}
}

// rootOf returns the folder named "java" above a file, or else the file's own: a root need not match the packages.
func rootOf(file string) string {
	marker := string(filepath.Separator) + "java" + string(filepath.Separator)
	if at := strings.LastIndex(file, string(filepath.Separator)+"src"+string(filepath.Separator)); at >= 0 {
		if length := strings.Index(file[at:], marker); length >= 0 {
			return file[:at+length+len(marker)-1]
		}
	}
	return filepath.Dir(file)
}

// oneForEachRoot keeps, of several runs over the same first root, the one with the most files. Builds repeat a run
// for another release, or to add a module-info.java. The result does not depend on the order in which they ran.
func oneForEachRoot(runs []*run) []*run {
	slices.SortFunc(runs, func(a, b *run) int {
		return cmp.Or(cmp.Compare(a.Dir, b.Dir), cmp.Compare(a.Roots[0], b.Roots[0]), cmp.Compare(len(b.files), len(a.files)), cmp.Compare(a.Name, b.Name))
	})
	var kept []*run
	for _, r := range runs {
		if last := len(kept) - 1; last >= 0 && kept[last].Dir == r.Dir && kept[last].Roots[0] == r.Roots[0] {
			kept[last].absorb(r)
		} else {
			kept = append(kept, r)
		}
	}
	return kept
}

// absorb lets r stand for another run over its root. It takes on that run's files too, if they have the same
// options or are only package declarations.
func (r *run) absorb(other *run) {
	r.outputs = append(r.outputs, other.outputs...)
	hasCode := slices.ContainsFunc(other.files, func(path string) bool { return filepath.Base(path) != "package-info.java" })
	if !hasCode || slices.Equal(r.Options, other.Options) {
		r.Excludes = slices.DeleteFunc(r.Excludes, func(pattern string) bool { return slices.Contains(other.Includes, pattern) })
		if len(r.Includes) > 0 {
			r.Includes = append(r.Includes, other.Includes...)
		}
	}
}

func nameApart(runs []*run) {
	uses := map[string]int{}
	for _, r := range runs {
		if uses[r.Name]++; uses[r.Name] > 1 {
			r.Name += " #" + strconv.Itoa(uses[r.Name])
		}
	}
}

// link replaces the entries that other runs write by those runs, so that their sources are seen as they are now.
// A folder with unpacked classes stays as well.
func (r *run) link(writers map[string][]*run, unpacked map[string]bool, top string) {
	// With a module-info.java, javac takes the classes in its output folder to be the module's own.
	if !r.Test && slices.ContainsFunc(r.files, func(path string) bool { return filepath.Base(path) == "module-info.java" }) {
		r.entries, r.patches = append(r.entries, r.Classes), true
	}
	for _, entry := range r.entries {
		others, written := writers[entry]
		for _, other := range others {
			// Of two runs into one folder, the smaller adds to the larger.
			addsToThis := other.Classes == r.Classes && len(other.files) < len(r.files)
			if other == r || addsToThis || slices.Contains(r.Siblings, other.Name) {
				continue
			}
			r.Siblings = append(r.Siblings, other.Name)
			if other.Dir == r.Dir && !other.Test && r.Main == "" && (r.Test || r.patches) {
				r.Main = other.Name
			}
		}
		// A build passes folders that it never fills, but an archive that is absent is one that it failed to make.
		isLost := !plan.Exists(entry) && r.Failed && projectfile.Within(entry, top) && filepath.Ext(entry) == ".jar"
		if (!written || unpacked[entry]) && !slices.Contains(r.ClassPath, entry) && (isLost || hasClasses(entry)) {
			r.ClassPath = append(r.ClassPath, entry)
		}
	}
}

// hasClasses reports whether an entry of a class path is an archive, or a folder with a class file.
func hasClasses(entry string) bool {
	if plan.IsFile(entry) {
		return filepath.Ext(entry) != ".pom"
	}
	return plan.HasFile(entry, ".class")
}
