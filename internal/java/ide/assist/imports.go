package assist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// commonHosts are classes whose static members are often imported. The project's own imports add to them.
var commonHosts = []string{
	"java.util.Objects", "java.util.stream.Collectors", "java.util.Collections", "java.util.Arrays", "java.util.Comparator",
	"java.lang.Math", "java.nio.charset.StandardCharsets", "java.util.concurrent.TimeUnit", "java.util.function.Function",
	"java.util.function.Predicate", "java.util.concurrent.CompletableFuture", "java.lang.annotation.ElementType", "java.lang.annotation.RetentionPolicy",
	"org.junit.jupiter.api.Assertions", "org.junit.jupiter.api.Assumptions", "org.junit.Assert", "org.testng.Assert",
	"org.assertj.core.api.Assertions", "com.google.common.truth.Truth", "org.hamcrest.MatcherAssert", "org.hamcrest.Matchers",
	"org.mockito.Mockito", "org.mockito.ArgumentMatchers", "com.google.common.base.Preconditions",
}

// rarerHosts are searched for a whole name, but would crowd the proposals for a part of one.
var rarerHosts = []string{
	"java.lang.String", "java.lang.System", "java.lang.Integer", "java.lang.Long", "java.lang.Double", "java.lang.Float", "java.lang.Character",
	"java.lang.Boolean", "java.lang.Byte", "java.lang.Short", "java.lang.Thread", "java.util.Optional", "java.util.List", "java.util.Map",
	"java.util.Locale", "java.nio.file.Files", "java.nio.file.StandardOpenOption", "java.time.Duration",
}

// maxSearchedFiles is the most files whose declarations are searched for one name.
const maxSearchedFiles = 40

// classNamed returns the class with a canonical name, or nil.
func (p *Place) classNamed(canonical string) *types.Class {
	dot := strings.LastIndexByte(canonical, '.')
	if c := p.Universe.TopLevel(canonical); c != nil || dot < 0 {
		return c
	}
	if outer := p.classNamed(canonical[:dot]); outer != nil {
		return outer.MemberClass(names.Of(canonical[dot+1:]))
	}
	return nil
}

// hosts lists the classes that static members are likely to be imported from.
func (p *Place) hosts() (found []*types.Class) {
	for _, name := range slices.Concat(p.Project.Usage().hosts, commonHosts) {
		if c := p.classNamed(name); compose.CanName(p.Env, c) && !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	return found
}

// owners lists the classes that could have a member of some name, besides the hosts: those that the file mentions,
// and those of the project that seem to declare it.
func (p *Place) owners(name names.Name) (found []*types.Class) {
	var add func(*types.Class)
	add = func(c *types.Class) {
		if compose.CanName(p.Env, c) && c.Package.Path != "" && !slices.Contains(found, c) {
			found = append(found, c)
			for _, inner := range c.MemberClasses() {
				add(inner)
			}
		}
	}
	words := wordingOf(p.File.Source, p.File.Release).words
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if isCapitalized(word) {
			c, _ := p.Env.FindType(word).(*types.Class)
			add(c)
		}
	}
	paths := p.Project.Usage().declaring(name)
	for _, path := range paths[:min(len(paths), maxSearchedFiles)] {
		for _, c := range p.Project.ClassesIn(path) {
			add(c)
		}
	}
	// The order of names differs from run to run.
	slices.SortFunc(found, func(a, b *types.Class) int { return strings.Compare(a.BinaryName, b.BinaryName) })
	return found
}

func isCapitalized(name names.Name) bool {
	first, _ := utf8.DecodeRuneInString(name.String())
	return unicode.IsUpper(first)
}

// Importable lists the classes that a simple name would mean with an import, the likeliest first.
func (p *Place) Importable(name names.Name) (found []*types.Class) {
	add := func(c *types.Class) {
		if compose.CanName(p.Env, c) && !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	for listing := range p.Project.Packages() {
		if listing.Package != "" && slices.Contains(listing.Classes, name) {
			add(p.Universe.Package(listing.Package).Class(name))
		}
	}
	slices.SortFunc(found, func(a, b *types.Class) int {
		return cmp.Or(preference(a.Package.Path, false, a.File != nil)-preference(b.Package.Path, false, b.File != nil), strings.Compare(a.BinaryName, b.BinaryName))
	})
	usage := p.Project.Usage()
	for _, qualified := range usage.importsOf(name) {
		add(p.classNamed(qualified))
	}
	for _, owner := range p.owners(name) {
		add(owner.MemberClass(name))
	}
	uses := func(c *types.Class) int32 { return usage.imports[lookup.NewImport{Name: c.QualifiedName()}] }
	slices.SortStableFunc(found, func(a, b *types.Class) int { return cmp.Compare(uses(b), uses(a)) })
	return found
}

// Hosts lists the classes from which a static field can be imported or, given a call, a method that could take its
// arguments. The likeliest comes first.
func (p *Place) Hosts(name names.Name, call *syntax.Call) (found []*types.Class) {
	candidates := slices.Concat(p.hosts(), p.owners(name))
	for _, qualified := range slices.Concat(p.Project.Usage().qualifiersOf(name), rarerHosts) {
		if c := p.classNamed(qualified); compose.CanName(p.Env, c) {
			candidates = append(candidates, c)
		}
	}
	for _, host := range candidates {
		if len(host.Named(name)) == 0 && host.Field(name) == nil || slices.Contains(found, host) {
			continue
		}
		members := p.importableFrom(host, func(other names.Name) bool { return other == name })
		if slices.ContainsFunc(members, func(m member) bool {
			return call == nil && !m.isMethod() || call != nil && m.isMethod() && p.mayTake(m, call.Args, -1)
		}) {
			found = append(found, host)
		}
	}
	uses := func(c *types.Class) int32 {
		return p.Project.Usage().imports[lookup.NewImport{Name: c.QualifiedName() + "." + name.String(), Static: true}]
	}
	slices.SortStableFunc(found, func(a, b *types.Class) int { return cmp.Compare(uses(b), uses(a)) })
	return found
}

// importableFrom lists the static fields and methods that a class declares and an import can name (JLS 7.5.3).
func (p *Place) importableFrom(host *types.Class, wanted func(names.Name) bool) []member {
	return keep(p.members(receiver{typ: host.Type(), isName: true}, wanted), func(m member) bool {
		e := m.Base()
		return lookup.OwnerOf(m.Symbol) == host && !m.isType() && e.Is(types.Static) && (e.Is(types.Public) || !e.Is(types.Private) && host.Package == p.Env.File.Package)
	})
}
