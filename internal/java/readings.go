package java

// An open module can be read in several ways: its build may choose another release, pass more options, pick other
// versions of the jars, or generate other code than an earlier build left. Names are bound under the likeliest
// reading. An error needs certainty, so a file that has one is analysed again under the others, and keeps only the
// errors of the reading that is kindest to it. A file without errors costs nothing more.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A reading is one way to compile the modules of a program. The zero reading is the likeliest.
type reading struct {
	// withoutStale leaves out what an earlier build wrote and may no longer hold.
	withoutStale bool
	// granted passes whichever options the code needs, and withoutJars leaves out the jars whose versions are in doubt.
	granted, withoutJars bool
	// withoutShadowed leaves out the packages of jars that an absent jar before them is likely to have too.
	withoutShadowed bool
	// withoutInternals leaves out the packages that are no part of the JDK's API, and differ between JDKs.
	withoutInternals bool
	// laterAPI lets the JDK have more than the newest API that is at hand.
	laterAPI bool
	// backports lets a missing jar have classes of a later JDK.
	backports bool
	// release is the one whose API is used, and whose language too if that is in doubt.
	release int
}

// under returns the same snapshot under another reading.
func (p *program) under(r reading) *program {
	other, known := p.readings.Load(r)
	if !known {
		fresh := &program{request: p.request, jdk: p.jdk, classes: p.classes, sources: p.sources, project: p.project, packages: new(sync.Map), reading: r}
		other, _ = p.readings.LoadOrStore(r, fresh)
	}
	return other.(*program)
}

// options returns a module's options under the reading.
func (r reading) options(of *project.Module) project.Compiler {
	c := of.Compiler
	if r == (reading{}) {
		return c
	}
	doubts := of.Dependencies().Doubts()
	c.Preview = c.Preview || r.granted && doubts.Has(plan.Options)
	switch {
	case r.release == 0:
	case doubts.Has(plan.Release) || cmp.Or(c.Release, c.Source, c.Toolchain) == 0:
		c.Release, c.Source, c.Toolchain = 0, 0, r.release
	case c.Release == 0 && c.Toolchain == 0:
		c.Toolchain = r.release
	}
	return c
}

// apply takes from a module's dependencies what the reading leaves out.
func (r reading) apply(m *module, d *project.Dependencies) {
	if r.withoutStale && len(m.staleInSight()) > 0 {
		d.Gaps = append(d.Gaps, project.Gap{Affects: plan.Sources})
		d.Jars = slices.DeleteFunc(slices.Clone(d.Jars), func(jar project.Jar) bool {
			return slices.ContainsFunc(m.staleInSight(), func(o project.Output) bool { return o.Dir == jar.Path })
		})
	}
	if r.withoutJars && d.Doubts().Has(plan.Versions) {
		d.Missing = slices.Clone(d.Missing)
		for _, jar := range d.Jars {
			if !jar.Settled {
				d.Missing = append(d.Missing, project.CoordinatesOf(jar))
			}
		}
		d.Jars = slices.DeleteFunc(slices.Clone(d.Jars), func(jar project.Jar) bool { return !jar.Settled })
	}
	if r.laterAPI && m.outrunsAPI() {
		d.Gaps = append(d.Gaps, project.Gap{Affects: plan.Libraries | plan.Sources})
	}
	if r.withoutInternals || r.granted && d.Doubts().Has(plan.Options) {
		d.Gaps = append(d.Gaps, project.Gap{Affects: plan.Libraries})
	}
}

// grantsOptions reports whether every package counts as exported to the module.
func (m *module) grantsOptions() bool {
	return m.program.reading.granted && m.Dependencies().Doubts().Has(plan.Options)
}

// otherReadings lists the readings under which a file's errors may go away, the likelier first.
func (m *module) otherReadings(analysis *sema.Analysis) []reading {
	doubts := m.Dependencies().Doubts()
	var all []reading
	var base reading
	if base.backports = m.mayLackBackport(); base.backports {
		all = append(all, base)
	}
	if base.withoutShadowed = len(m.shadowedByAbsent()) > 0; base.withoutShadowed {
		all = append(all, base)
	}
	if base.granted = doubts.Has(plan.Options); base.granted {
		all = append(all, base)
	}
	base.withoutStale, base.withoutJars = len(m.staleInSight()) > 0, doubts.Has(plan.Versions) && len(m.Dependencies().Jars) > 0
	if base.withoutStale || base.withoutJars {
		all = append(all, base)
	}
	if base.laterAPI = m.outrunsAPI(); base.laterAPI {
		all = append(all, base)
	}
	if doubts.Has(plan.Release) && m.program.request.Release == 0 && m.needsLaterLanguage(analysis) {
		all = nil // Those that follow include them, and each costs a second set of symbols.
	}
	if m.program.request.Release != 0 || m.Tool == project.NoTool && !doubts.Has(plan.Release) {
		return all
	}
	atHand := builtin.Newest
	if jdk := m.program.jdk; jdk != nil {
		atHand = jdk.Release
	}
	base.withoutInternals = m.Release == 0 && mentionsInternals(analysis.File.Text) &&
		(base.granted || !slices.ContainsFunc(analysis.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == "package.not.visible" }))
	if base.withoutInternals && m.Toolchain != 0 && m.Toolchain != atHand {
		all = append(all, base)
	}
	// A build that names no JDK was written for some JDK from its language level on, and perhaps fails on a later one.
	// The internals that it uses may also be those of a later one.
	for _, release := range []int{builtin.Newest, 21, 17, 11, 8} {
		if doubts.Has(plan.Release) || m.Release == 0 && m.Toolchain == 0 && m.Source <= release && (release < atHand || release > atHand && base.withoutInternals) {
			base.release = release
			all = append(all, base)
		}
	}
	return all
}

// mayLackBackport reports whether a missing jar could add a class to a package of the JDK. Before there were modules,
// javac took those from the class path too. No JVM loads them from there, so they can only stand for a later JDK's.
func (m *module) mayLackBackport() bool {
	platform, _, err := m.platforms()
	return err == nil && platform.Release < firstWithModules && m.Dependencies().Doubts().Has(plan.Libraries)
}

// backports returns the classes that the reading adds to the end of the module's class path.
func (m *module) backports() []classpath.Root {
	if m.program.reading.backports && m.mayLackBackport() {
		if newest, err := m.program.classes.Platform(nil, builtin.Newest); err == nil {
			return newest.Roots()
		}
	}
	return nil
}

// needsLaterLanguage reports whether all of a file's errors are about features that no option brings to its release.
func (m *module) needsLaterLanguage(analysis *sema.Analysis) bool {
	return !syntax.HasPreviews(m.level) && !slices.ContainsFunc(errorsOf(analysis), func(d diag.Diagnostic) bool {
		return !strings.HasPrefix(d.Code, "feature.not.supported")
	})
}

func mentionsInternals(text string) bool {
	return strings.Contains(text, "sun.") || strings.Contains(text, "jdk.internal.")
}

// settleDoubt takes from the analysis of a file the errors that are not certain, and warns of what may be one.
func (p *program) settleDoubt(ctx context.Context, m *module, path string, analysis *sema.Analysis) error {
	if p.reading != (reading{}) {
		return nil
	}
	m.warnOfUndecoded(analysis)
	if m.namesStaleClass(analysis.File) {
		other, err := p.under(reading{withoutStale: true}).Analyze(ctx, path, 0)
		if err != nil {
			return err
		}
		addUnknown(analysis, other.Unknown)
	}
	if !diag.HasErrors(analysis.Diagnostics) {
		return nil
	}
	if m.isStale(path) || m.Dependencies().Doubts().Has(plan.Verdict) {
		withdraw(analysis, nil, "")
		return nil
	}
	if reason := m.unknownPreview(analysis); reason != "" {
		withdraw(analysis, nil, reason)
		return nil
	}
	for _, r := range m.otherReadings(analysis) {
		other, err := p.under(r).Analyze(ctx, path, 0)
		if err != nil {
			return err
		}
		if errs := errorsOf(other); len(errs) < len(errorsOf(analysis)) {
			if withdraw(analysis, errs, m.reasonFor(r)); len(errs) == 0 {
				break
			}
		}
	}
	if gaps := m.Dependencies().Gaps; plan.Doubts(gaps).Has(plan.Built) {
		withdraw(analysis, nil, gaps[slices.IndexFunc(gaps, func(gap project.Gap) bool { return gap.Affects.Has(plan.Built) })].Reason)
	}
	return nil
}

// reasonFor tells why a reading is possible, where the errors that it takes away deserve a warning. They do not if
// the code simply shows what its build must be passing: an option, or a release that was only guessed.
func (m *module) reasonFor(r reading) string {
	d, aspect := m.Dependencies(), plan.Versions
	switch {
	case r == (reading{backports: true}):
		if d.Doubts().Has(plan.Release) || slices.ContainsFunc(d.Missing, plan.LooksLikeBackport) {
			return ""
		}
		return "at release 8 a jar that is missing may have this class of a later JDK"
	case r.laterAPI:
		return fmt.Sprintf("the code is for release %d, and no JDK at hand has its API", m.wantedRelease())
	case r.release != 0 && cmp.Or(m.Release, m.Source, m.Toolchain) != 0 && len(d.Missing) == 0:
		aspect = plan.Release
	case r.release != 0 || r.withoutInternals || !r.withoutStale && !r.withoutJars:
		return ""
	case r.withoutStale:
		return m.staleGap()
	}
	if i := slices.IndexFunc(d.Gaps, func(gap project.Gap) bool { return gap.Affects.Has(aspect) }); i >= 0 {
		return d.Gaps[i].Reason
	}
	return ""
}

func errorsOf(analysis *sema.Analysis) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(analysis.Diagnostics), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// withdraw leaves an analysis with the certain errors. The places of the others count as unchecked, and get a
// warning if there is a reason to give.
func withdraw(analysis *sema.Analysis, certain []diag.Diagnostic, reason string) {
	kept := map[source.Span]bool{}
	for _, d := range certain {
		kept[d.Span] = true
	}
	var unchecked []source.Span
	for _, d := range analysis.Diagnostics {
		if d.Severity != diag.Error {
			certain = append(certain, d)
		} else if !kept[d.Span] {
			if unchecked = append(unchecked, d.Span); reason != "" {
				d.Severity, d.Notes = diag.Warning, append(slices.Clip(d.Notes), diag.Note{Message: "this may not be an error, since " + reason})
				certain = append(certain, d)
			}
		}
	}
	diag.Sort(certain)
	analysis.Diagnostics = certain
	addUnknown(analysis, unchecked)
}

func addUnknown(analysis *sema.Analysis, spans []source.Span) {
	all := slices.Concat(analysis.Unknown, spans)
	slices.SortStableFunc(all, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	analysis.Unknown = slices.CompactFunc(all, func(a, b source.Span) bool { return a.Start == b.Start })
}
