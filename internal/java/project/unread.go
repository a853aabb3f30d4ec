package project

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/source"
)

// adopt lets the sources in a root that no build compiles see the module that they lie in.
func (p *plainRoots) adopt(root string, d *Dependencies) {
	if host := p.hostOf(root); host != nil {
		around := host.Dependencies()
		d.Siblings = listSiblings(slices.Concat(d.Siblings.InOrder(), []*Module{host}, around.Siblings.InOrder()))
		d.Missing, d.Fetch, d.Gaps, d.Generate, d.Outputs = around.Missing, around.Fetch, around.Gaps, around.Generate, around.Outputs
		if len(p.ClassPath) == 0 {
			d.Jars, d.Absent = slices.Concat(d.Jars, around.Jars), around.Absent
		}
		return
	}
	if len(p.ClassPath) > 0 {
		return
	}
	if top := p.topOf(root); top != "" {
		d.Gaps = []Gap{{Affects: plan.Anything, Reason: "the build in " + filepath.Base(top) + " does not say how these sources are compiled"}}
		return
	}
	if d.Gaps = p.refusedFor(root); d.Gaps != nil {
		return
	}
	if d.Gaps = p.unreadBuildAround(root); d.Gaps != nil && within(root, parent(d.Gaps[0].Path)) &&
		slices.ContainsFunc(segments(root, parent(d.Gaps[0].Path)), func(name string) bool { return inputFolder().MatchString(name) }) {
		d.Gaps = append(slices.Clip(d.Gaps), Gap{Affects: plan.Verdict, Reason: "a build may not compile what lies among its resources"})
	}
}

// inputFolder matches the usual names of the folders whose files a build reads as data.
var inputFolder = lazy.Regexp(`(?i)^(test[-_]?)?(resources?|data|fixtures?|templates?|inputs?)$|^test[-_]?files$`)

func (p *plainRoots) hostOf(root string) (host *Module) {
	for _, m := range p.project.Modules {
		if m.Tool == NoTool {
			break // those with a build come first
		}
		if within(root, m.Dir) && (host == nil || len(m.Dir) > len(host.Dir) || m.Dir == host.Dir && m.Test && !host.Test) {
			host = m
		}
	}
	return host
}

// unreadBuilds are the files of the build tools that ambit does not read.
var unreadBuilds = []string{
	"MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel", ".buckconfig", "build.sbt", "build.sc", "build.mill", "ivy.xml", "project.clj", "deps.edn",
	"Android.bp", "Android.mk", "AndroidManifest.xml", "pants.toml", "bnd.bnd",
}

var (
	antCompiles = lazy.Regexp(`<(javac|import|include|ant|subant)\s`)
	// ideLibrary matches an entry of Eclipse's .classpath, or of IntelliJ's .iml, that brings in more than the JDK.
	ideLibrary = lazy.Regexp(`kind="(lib|var)"|kind="src" path="/|path="[^"]*(JUNIT|USER_LIBRARY|MAVEN|[Gg]radle|requiredPlugins|\.jst\.|JAVAFX|ANDROID)|<orderEntry type="(module-)?library"`)
)

// unreadBuildAround looks from dir upwards, to the top of the repository, for a build that ambit does not read.
func (p *plainRoots) unreadBuildAround(dir string) []Gap {
	if known, ok := p.unread.Load(dir); ok {
		return known.([]Gap)
	}
	var gaps []Gap
	if !isShared(dir) {
		if gaps = unreadBuildIn(dir); gaps == nil && !plan.Exists(child(dir, ".git")) {
			gaps = p.unreadBuildAround(parent(dir))
		}
	}
	p.unread.Store(dir, gaps)
	return gaps
}

func unreadBuildIn(dir string) []Gap {
	entries, _ := os.ReadDir(dir)
	var gaps []Gap
	for _, entry := range entries {
		name := entry.Name()
		holds := func(pattern *regexp.Regexp) bool {
			file, err := source.Read(child(dir, name), nil)
			return err == nil && pattern.MatchString(file.Text)
		}
		gap := Gap{Affects: plan.Anything, Path: child(dir, name)}
		switch {
		case entry.IsDir():
			continue
		case slices.Contains(unreadBuilds, name):
			gap.Reason = "ambit does not read " + name + " builds, so their jars need --classpath"
		case name == "build.xml" && holds(antCompiles()):
			gap.Affects, gap.Reason = plan.Anything&^plan.Versions, "ambit does not read Ant builds, so their jars may need --classpath"
		case (name == ".classpath" || strings.HasSuffix(name, ".iml")) && holds(ideLibrary()):
			gap.Affects, gap.Reason = plan.Libraries|plan.Release, "ambit does not read an IDE's libraries, so they may need --classpath"
		default:
			continue
		}
		gaps = append(gaps, gap)
	}
	return plan.SortGaps(gaps)
}
