package java

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// A catalog names symbols as scip-java does, so that indexes from the two can refer to each other.
type catalog struct {
	program *program
	// jars names each entry of the class paths.
	jars map[string]func() project.Coordinates
	// signatures holds, for each compilation with --release that reads the JDK's own classes, the API as javac
	// would read it from ct.sym. That lists overloads in another order, and no private ones.
	signatures map[*types.Universe]*types.Universe
	// pinned keeps those compilations from being dropped and made again, with another universe.
	pinned []*compilation
}

var _ sema.Publisher = (*program)(nil)

func (p *program) Catalog() sema.Catalog {
	c := &catalog{program: p, jars: map[string]func() project.Coordinates{}, signatures: map[*types.Universe]*types.Universe{}}
	var signatures *types.Universe
	for _, m := range p.requestedModules() {
		for _, jar := range m.Dependencies().Jars {
			c.jars[jar.Path] = sync.OnceValue(func() project.Coordinates { return project.CoordinatesOf(jar) })
		}
		// A compilation that fails is reported with each of its files.
		if compiled, err := m.compilation(); err == nil && m.Release != 0 && compiled.binaries.Platform.Complete {
			if signatures == nil {
				signatures = p.signatures(compiled.binaries.Platform.Release)
			}
			c.signatures[cmp.Or(compiled.binaries.Standard, compiled.universe)], c.pinned = signatures, append(c.pinned, compiled)
		}
	}
	return c
}

// signatures returns the classes of the built-in API, which is made from ct.sym, or nil if it lacks the release.
func (p *program) signatures(release int) *types.Universe {
	platform, err := p.classes.Platform(nil, release)
	if err != nil {
		return nil
	}
	return &types.Universe{Release: release, Loaders: []types.Loader{&loader.Loader{Platform: platform, Report: p.report}}}
}

func (c *catalog) Namespace() (scheme, manager string) { return "scip-java", "maven" }

func (c *catalog) Analyze(ctx context.Context, path string) (*sema.Analysis, error) {
	compiled, tree, err := c.program.open(ctx, path)
	if err != nil {
		return nil, err
	}
	return c.index(compiled, info.New(compiled.universe, tree))
}

// Lend is like Analyze, but reuses the analysis's memory once use has returned.
func (c *catalog) Lend(ctx context.Context, path string, use func(*sema.Analysis)) error {
	compiled, tree, err := c.program.open(ctx, path)
	if err != nil {
		return err
	}
	b := benches.Get().(*bench)
	in := b.takeInfo(compiled.universe, tree)
	analysis, err := c.index(compiled, in)
	if err == nil {
		use(analysis)
	}
	b.info = in
	benches.Put(b)
	return err
}

func (c *catalog) index(compiled *compilation, in *info.Info) (*sema.Analysis, error) {
	text := in.File.Text() // Asked for first, it serves the bodies too.
	_, file, _ := c.program.locate(text.Path)
	if err := file.verify(); err != nil {
		return nil, err
	}
	in.ForgoScopes()
	view := compiled.attribute(in, nil)
	return &sema.Analysis{File: text, Unknown: unknownNames(in), Occurrences: view.IndexOccurrences()}, nil
}

func (c *catalog) IsRoot(s sema.Symbol) bool {
	class, ok := present.Unwrap(s).(*types.Class)
	return ok && class.Known == types.ObjectClass
}

func (c *catalog) Export(s sema.Symbol) (sema.Export, bool) {
	symbol := present.Unwrap(s)
	if !present.Exported(symbol) {
		return sema.Export{Name: s.Name()}, s.Kind() == sema.Module
	}
	export := sema.Export{Name: symbol.Base().Name.String()}
	switch symbol := symbol.(type) {
	case *types.Method:
		export.Overload = c.overload(symbol)
	case *types.Class:
		if symbol.Outer == nil {
			export.Artifact = c.artifact(symbol)
		}
	}
	return export, true
}

// overload counts the methods of the same name that come before m in its class.
func (c *catalog) overload(m *types.Method) int {
	if api := c.signatures[m.Owner.Universe()]; api != nil && m.Owner.File == nil {
		if twin := twinOf(m.Owner, api); twin != nil {
			id := present.Symbol(m).ID()
			if i := slices.IndexFunc(twin.Named(m.Name), func(m *types.Method) bool { return present.Symbol(m).ID() == id }); i >= 0 {
				return i
			}
		}
	}
	return max(slices.Index(m.Owner.Named(m.Name), m), 0)
}

// twinOf returns the class of the same name in another universe, or nil.
func twinOf(c *types.Class, in *types.Universe) *types.Class {
	if c.Outer == nil {
		return in.Package(c.Package.Path).Class(c.Name)
	}
	if outer := twinOf(c.Outer, in); outer != nil {
		return outer.MemberClass(c.Name)
	}
	return nil
}

func (c *catalog) artifact(class *types.Class) sema.Artifact {
	if class.File != nil {
		return c.sourceArtifact(class)
	}
	root, platform := loader.Supplier(class)
	switch {
	case platform != nil:
		return jdkArtifact(platform.Release)
	case root != nil && c.jars[root.Path()] != nil:
		return mavenArtifact(c.jars[root.Path()]())
	}
	return sema.Artifact{}
}

func (c *catalog) sourceArtifact(class *types.Class) sema.Artifact {
	m, _, err := c.program.locate(class.File.Source.Path)
	if err != nil {
		return sema.Artifact{}
	}
	if m.Coordinates == (project.Coordinates{}) && class.Module != "" {
		// The JDK's own sources define what other indexes refer to.
		if platform, _, err := m.platforms(); err == nil && platform.Module(class.Module) != nil {
			return jdkArtifact(platform.Release)
		}
	}
	return mavenArtifact(m.Coordinates)
}

func jdkArtifact(release int) sema.Artifact {
	return sema.Artifact{Name: "jdk", Version: strconv.Itoa(release)}
}

func mavenArtifact(c project.Coordinates) sema.Artifact {
	if c.Group == "" || c.Artifact == "" {
		return sema.Artifact{}
	}
	return sema.Artifact{Name: "maven/" + c.Group + "/" + c.Artifact, Version: c.Version}
}
