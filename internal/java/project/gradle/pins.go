package gradle

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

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
			if text, isText := p.property(name).(string); !isSetting(name) && (isText || strings.HasSuffix(name, ".version")) {
				properties[name] = cmp.Or(strings.ReplaceAll(text, unknownMark, "?"), "?")
			}
		}
	}
	return properties
}
