package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/sema"
)

// topFolder returns the folder that holds every build and everything that was asked about.
func (l *loader) topFolder() string {
	dirs := slices.Concat(l.tops, l.Paths)
	if len(dirs) == 0 {
		return ""
	}
	for dir := range ancestors(dirs[0]) {
		if plan.IsDir(dir) && !slices.ContainsFunc(dirs, func(other string) bool { return !within(other, dir) }) {
			return dir
		}
	}
	return ""
}

// Describe lists the modules that were asked about, and those that they see. The caller fills in the platform.
func (p *Project) Describe() *sema.Project {
	description := &sema.Project{Root: p.root, Build: string(NoTool), Skipped: p.Skipped, Landmarks: p.landmarks()}
	shown := map[*Module]bool{}
	for _, m := range p.Modules {
		if m.Requested {
			shown[m] = true
			for _, sibling := range m.Dependencies().Siblings.InOrder() {
				shown[sibling] = true
			}
		}
	}
	names, uses := map[*Module]string{}, map[string]int{}
	for _, m := range p.Modules {
		if names[m] = m.Name; uses[m.Name] > 0 {
			names[m] += " #" + strconv.Itoa(uses[m.Name]+1)
		}
		uses[m.Name]++
	}
	for _, m := range p.Modules {
		if !shown[m] {
			continue
		}
		if description.Build == string(NoTool) {
			description.Build = string(m.Tool)
		}
		module := sema.ProjectModule{
			Name: names[m], BuildFile: m.BuildFile, Roots: m.Roots, Release: cmp.Or(m.Release, m.Source, m.Toolchain), Encoding: m.EncodingName,
		}
		for _, sibling := range m.Dependencies().Siblings.InOrder() {
			module.Requires = append(module.Requires, names[sibling])
		}
		for _, jar := range m.Dependencies().Jars {
			module.ClassPath = append(module.ClassPath, jar.Path)
		}
		description.Modules = append(description.Modules, module)
	}
	description.Missing = p.Missing()
	return description
}

// describeGap gives the reason, and the line of the build file that it comes from.
func (p *Project) describeGap(gap Gap) string {
	if gap.Line == 0 {
		return gap.Reason
	}
	path := filepath.Base(gap.Path)
	if within(gap.Path, p.root) {
		path = strings.Join(segments(gap.Path, p.root), "/")
	}
	return gap.Reason + " (" + path + ":" + strconv.Itoa(gap.Line) + ")"
}

// Missing tells what the modules that were asked about lack.
func (p *Project) Missing() sema.Missing {
	var missing sema.Missing
	for _, m := range p.Modules {
		if !m.Requested {
			continue
		}
		d := m.Dependencies()
		for _, artifact := range d.Missing {
			missing.Artifacts, missing.Fetch = append(missing.Artifacts, artifact.String()), append(missing.Fetch, d.Fetch)
		}
		for _, gap := range d.Gaps {
			missing.Gaps = append(missing.Gaps, p.describeGap(gap))
		}
		if len(d.Gaps) > 0 && d.Generate != "" {
			missing.Fetch = append(missing.Fetch, d.Generate)
		}
	}
	for _, list := range []*[]string{&missing.Artifacts, &missing.Fetch, &missing.Gaps} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	for _, problem := range p.Problems() {
		missing.Problems = append(missing.Problems, sema.Problem(problem))
	}
	return missing
}
