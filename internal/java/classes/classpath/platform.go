package classpath

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/lazy"
)

// Platform holds the standard classes of one release, by module.
// Before release 9 the "modules" are mere groups of classes, without a module-info.
type Platform struct {
	Release int
	// Description says where the classes come from, such as "JDK 25 at /opt/jdk".
	Description string
	// Complete tells that private members and internal packages are there too, not only the API.
	Complete bool
	store    moduleStore
	names    func() []string
	index    Index
	holders  lazy.Map[string, []string] // the answers of ModulesWith
}

type moduleStore interface {
	// modules lists the modules, sorted.
	modules() []string
	// module returns an empty Root for a module that does not exist.
	module(name string) Root
	// holders lists the modules that may have classes in a package.
	holders(pkg string) []string
}

func newPlatform(release int, description string, store moduleStore) *Platform {
	return &Platform{Release: release, Description: description, store: store, names: sync.OnceValue(store.modules)}
}

// HasModules reports whether the platform's modules are real ones, with a module-info.
func (p *Platform) HasModules() bool { return p.Release >= 9 }

// Modules lists the platform's modules, sorted.
func (p *Platform) Modules() []string { return p.names() }

// Module returns the classes of a module, or nil if there is no such module.
func (p *Platform) Module(name string) Root {
	if _, ok := slices.BinarySearch(p.Modules(), name); !ok {
		return nil
	}
	return p.store.module(name)
}

// ModulesWith lists the modules that have classes in a package. The list is shared.
func (p *Platform) ModulesWith(pkg string) []string {
	if pkg == "" {
		return nil
	}
	return p.holders.Get(pkg, func() []string {
		return slices.Clip(slices.DeleteFunc(p.store.holders(pkg), func(name string) bool { return !p.store.module(name).Has(pkg) }))
	})
}

// Platform returns the standard classes of a release, or for zero those of the JDK itself.
// They come from the JDK if it has them, and else, or if jdk is nil, from the built-in API.
func (c *Cache) Platform(jdk *JDK, release int) (*Platform, error) {
	key := cacheKey{release: release}
	if jdk != nil {
		key.path = jdk.Home
	}
	open := func() (*Platform, error) {
		if jdk != nil && (release == 0 || release == jdk.Release) {
			return jdk.ownClasses()
		}
		if jdk != nil && builtin.Oldest <= release && release < jdk.Release {
			if platform, err := jdk.Signatures(release); platform != nil || err != nil {
				return platform, err
			}
		}
		return builtinPlatform(release)
	}
	return c.platforms.Get(key, func() func() (*Platform, error) { return sync.OnceValues(open) })()
}

func (j *JDK) ownClasses() (*Platform, error) {
	var store moduleStore
	var err error
	if j.runtimeJar == "" {
		store, err = openImage(filepath.Join(j.Home, "lib", "modules"))
	} else {
		store, err = openBootJars(filepath.Dir(j.runtimeJar))
	}
	if err != nil {
		return nil, err
	}
	platform := newPlatform(j.Release, j.String(), store)
	platform.Complete = true
	if len(platform.ModulesWith("java/lang")) == 0 {
		return nil, fmt.Errorf("%s: this JDK is damaged: it has no package java.lang", j.Home)
	}
	return platform, nil
}

// Signatures returns the API of a release as the JDK's ct.sym records it, or nil if it does not.
func (j *JDK) Signatures(release int) (*Platform, error) {
	const firstWithModuleFolders = 12
	path := filepath.Join(j.Home, "lib", "ct.sym")
	if j.Release < firstWithModuleFolders || !isFile(path) {
		return nil, nil
	}
	store, err := openSignatures(path, release)
	if store == nil {
		return nil, err
	}
	return newPlatform(release, fmt.Sprintf("the API of release %d from %s", release, j), store), nil
}

// bootJars are the jars of a Java 8 runtime, by file name.
type bootJars map[string]Root

func openBootJars(lib string) (bootJars, error) {
	jars := bootJars{}
	extensions, _ := jarsIn(filepath.Join(lib, "ext")) // The folder is optional.
	for _, name := range []string{"rt.jar", "jce.jar", "jsse.jar", "charsets.jar", "jfr.jar"} {
		extensions = append(extensions, filepath.Join(lib, name))
	}
	for _, path := range extensions {
		if !isFile(path) {
			continue
		}
		jar, err := OpenJar(path, 8)
		if err != nil {
			return nil, err
		}
		jars[strings.TrimSuffix(filepath.Base(path), ".jar")] = jar
	}
	return jars, nil
}

func (b bootJars) modules() []string       { return slices.Sorted(maps.Keys(b)) }
func (b bootJars) module(name string) Root { return b[name] }
func (b bootJars) holders(string) []string { return b.modules() }

// builtinStore adapts the built-in API.
type builtinStore struct{ api *builtin.API }

func builtinPlatform(release int) (*Platform, error) {
	if release == 0 {
		release = builtin.Newest
	}
	if release < builtin.Oldest || release > builtin.Newest {
		return nil, fmt.Errorf("release %d is not supported: ambit knows releases %d to %d", release, builtin.Oldest, builtin.Newest)
	}
	return newPlatform(release, fmt.Sprintf("the built-in API of release %d", release), builtinStore{builtin.Open(release)}), nil
}

func (b builtinStore) modules() []string           { return b.api.Modules() }
func (b builtinStore) module(name string) Root     { return b.api.Module(name) }
func (b builtinStore) holders(pkg string) []string { return b.api.Holders(pkg) }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
