package gradle

// A component is read from its .module file, by the Gradle Module Metadata specification 1.1, or else from its POM.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// A component is one version of a module.
type component struct {
	variants []*variant
	// missing are the POMs that it needs, its own included, and that are not on this machine.
	missing []plan.Coordinates
	// doubt tells why the variants may not be the real ones.
	doubt string
}

// A variant is one of the forms in which a component is offered.
type variant struct {
	Attributes   map[string]any
	Capabilities []struct{ Group, Name string }
	Files        []struct{ Name, URL string }
	AvailableAt  *struct{ Group, Module, Version string } `json:"available-at"`
	Dependencies []publishedDependency
	Constraints  []publishedDependency `json:"dependencyConstraints"`

	// dir holds the .module file. For a POM it is empty, and packaging tells of the one file.
	dir, packaging string
	edges          func() []*dependency
}

type publishedDependency struct {
	Group, Module string
	Version       struct {
		Requires, Prefers, Strictly string
		Rejects                     []string
	}
	Excludes                []struct{ Group, Module string }
	Attributes              map[string]any
	RequestedCapabilities   []struct{ Name string }
	ThirdPartyCompatibility struct {
		ArtifactSelector struct{ Extension, Classifier string }
	}
}

const (
	category    = "org.gradle.category"
	usage       = "org.gradle.usage"
	environment = "org.gradle.jvm.environment"
)

func (b *Build) component(c plan.Coordinates) *component {
	if b.components[c] == nil {
		b.components[c] = b.readComponent(c)
	}
	return b.components[c]
}

func (b *Build) readComponent(c plan.Coordinates) *component {
	if path := b.store.Locate(c, "", "module"); path != "" {
		variants, err := readVariants(path)
		if err == nil {
			return &component{variants: variants}
		}
		b.problems.Add(plan.Problem{Path: path, Message: "not valid module metadata: " + err.Error()})
		return &component{missing: []plan.Coordinates{c}}
	}
	pom := b.library.Describe(c)
	if pom == nil {
		return &component{missing: []plan.Coordinates{c}}
	}
	found := &component{variants: variantsOfPOM(pom), missing: pom.Missing}
	if pom.HasModuleFile {
		found.doubt = "Gradle's metadata for some libraries has not been downloaded"
	}
	return found
}

func readVariants(path string) ([]*variant, error) {
	file, err := source.Read(path, nil)
	if err != nil {
		return nil, err
	}
	var metadata struct{ Variants []variant }
	if err := json.Unmarshal([]byte(file.Text), &metadata); err != nil {
		return nil, err
	}
	variants := make([]*variant, len(metadata.Variants))
	for i := range variants {
		v := &metadata.Variants[i]
		variants[i], v.dir, v.edges = v, filepath.Dir(path), sync.OnceValue(v.readEdges)
	}
	return variants, nil
}

func (v *variant) readEdges() (edges []*dependency) {
	for i, listed := range slices.Concat(v.Dependencies, v.Constraints) {
		d := &dependency{
			module: module{listed.Group, listed.Module}, constraint: i >= len(v.Dependencies),
			version:    wish{strictly: listed.Version.Strictly, require: listed.Version.Requires, prefer: listed.Version.Prefers},
			classifier: listed.ThirdPartyCompatibility.ArtifactSelector.Classifier, extension: listed.ThirdPartyCompatibility.ArtifactSelector.Extension,
		}
		kind := fmt.Sprint(listed.Attributes[category])
		d.platform, d.forced = strings.HasSuffix(kind, "platform"), kind == "enforced-platform"
		for _, excluded := range listed.Excludes {
			d.exclusions = append(d.exclusions, plan.Coordinates{Group: excluded.Group, Artifact: excluded.Module})
		}
		if asked := listed.RequestedCapabilities; len(asked) == 1 && asked[0].Name == d.name+fixturesSuffix {
			d.sourceSet = "testFixtures"
		} else if len(asked) > 0 {
			d.doubt = "the capabilities that a library asks of " + d.name + " are not followed"
		}
		edges = append(edges, d)
	}
	return edges
}

const fixturesSuffix = "-test-fixtures"

// variantsOfPOM derives the two variants that matter here: the library's API, and the POM as a platform.
func variantsOfPOM(pom *maven.Descriptor) []*variant {
	library := &variant{packaging: cmp.Or(pom.Packaging, "jar"), edges: sync.OnceValue(func() (edges []*dependency) {
		if to := pom.MovedTo; to.Artifact != "" {
			return []*dependency{{module: moduleOf(to), version: wish{require: to.Version}}}
		}
		for _, listed := range pom.Dependencies {
			if listed.Scope == "compile" && !listed.Optional {
				d := &dependency{module: moduleOf(listed.Coordinates), version: wish{require: listed.Version}, exclusions: listed.Exclusions}
				if d.extension, d.classifier = listed.File(); d.extension == "jar" && d.classifier == "" {
					d.extension = ""
				}
				edges = append(edges, d)
			}
		}
		return edges
	})}
	if pom.MovedTo.Artifact != "" {
		library.packaging = "pom"
	}
	platform := &variant{Attributes: map[string]any{category: "platform"}, edges: sync.OnceValue(func() (edges []*dependency) {
		for _, managed := range pom.Management() {
			edges = append(edges, &dependency{module: moduleOf(managed.Coordinates), version: wish{require: managed.Version}, constraint: true})
		}
		return edges
	})}
	return []*variant{library, platform}
}

// A consumer is what a class path asks of a variant.
type consumer struct {
	android bool
	// release is the newest class file version that it takes, or zero for any.
	release int
}

// pick selects the variant for compiling against, or nil.
func (c *component) pick(d *dependency, by consumer) *variant {
	var best *variant
	bestRank := -1
	for _, v := range c.variants {
		if rank := v.rank(d, by); rank > bestRank {
			best, bestRank = v, rank
		}
	}
	return best
}

// rank is negative if a variant will not do, and higher the better it fits.
func (v *variant) rank(d *dependency, by consumer) int {
	attribute := func(name, otherwise string) string {
		if value, given := v.Attributes[name]; given {
			return fmt.Sprint(value)
		}
		return otherwise
	}
	capability, ownEnvironment, kotlinPlatform := d.name, "standard-jvm", attribute("org.jetbrains.kotlin.platform.type", "jvm")
	if d.sourceSet == "testFixtures" {
		capability += fixturesSuffix
	}
	if by.android {
		ownEnvironment = "android"
	}
	offers := len(v.Capabilities) == 0 && capability == d.name ||
		slices.ContainsFunc(v.Capabilities, func(c struct{ Group, Name string }) bool { return c.Name == capability })
	release, _ := strconv.Atoi(attribute("org.gradle.jvm.version", "0"))
	kind := attribute(category, "library")
	if !offers || d.platform != strings.HasSuffix(kind, "platform") || !d.platform && kind != "library" || !strings.HasPrefix(attribute(usage, "java"), "java") ||
		kotlinPlatform != "jvm" && (kotlinPlatform != "androidJvm" || !by.android) {
		return -1
	}
	rank := 0
	for _, fits := range []bool{
		by.release == 0 || release <= by.release, strings.HasPrefix(attribute(usage, "java-api"), "java-api"),
		attribute(environment, ownEnvironment) == ownEnvironment, attribute("org.gradle.dependency.bundling", "external") == "external",
		by.android == (kotlinPlatform == "androidJvm"),
	} {
		if rank *= 2; fits {
			rank++
		}
	}
	return rank*100 + min(max(release, 0), 99)
}

// files returns the jars of a variant that are on this machine, and whether those are all.
func (v *variant) files(store *cache, c plan.Coordinates, d *dependency) (paths []string, complete bool) {
	key := variantFiles{v, d.classifier, d.extension}
	found, known := store.variants[key]
	if !known {
		found.paths, found.complete = v.findFiles(store, c, d)
		store.variants[key] = found
	}
	return found.paths, found.complete
}

func (v *variant) findFiles(store *cache, c plan.Coordinates, d *dependency) (paths []string, complete bool) {
	if d.classifier != "" || d.extension != "" || v.dir == "" {
		extension := cmp.Or(d.extension, map[string]string{"aar": "aar"}[v.packaging], "jar")
		if extension != "jar" && extension != "aar" {
			return nil, true
		}
		if path := store.Locate(c, d.classifier, extension); path != "" {
			return []string{path}, true
		}
		return nil, v.packaging == "pom" && d.classifier == ""
	}
	complete = true
	for _, file := range v.Files {
		path := cmp.Or(store.downloaded(c, file.Name), store.downloaded(c, filepath.Base(file.URL)))
		if beside := filepath.Join(v.dir, filepath.FromSlash(file.URL)); path == "" && plan.IsFile(beside) {
			path = beside
		}
		if extension := filepath.Ext(file.URL); extension != ".jar" && extension != ".aar" {
			continue
		}
		if complete = complete && path != ""; path != "" {
			paths = append(paths, path)
		}
	}
	return paths, complete
}
