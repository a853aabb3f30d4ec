package classpath

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/internal/lazy"
)

// Cache opens each jar, folder and platform once. The zero Cache is ready for use.
// Its files are closed when it becomes garbage.
type Cache struct {
	roots     lazy.Map[cacheKey, *opening]
	platforms lazy.Map[cacheKey, func() (*Platform, error)]
	opened    atomic.Int64

	mu sync.RWMutex
	// holders gives the opened jars that have a package.
	holders map[string][]*Jar
}

const manyRoots = 40

type cacheKey struct {
	path    string
	release int
}

// An opening is a jar or a class folder that has been asked for.
type opening struct {
	cacheKey
	once sync.Once
	done atomic.Bool
	root Root
	err  error
}

// opening returns the same for all spellings of a path.
func (c *Cache) opening(path string, release int) *opening {
	key := cacheKey{path, release}
	if known := c.roots.Find(key); known != nil {
		return known
	}
	clean := cacheKey{filepath.Clean(path), release}
	o := c.roots.Get(clean, func() *opening { return &opening{cacheKey: clean} })
	return c.roots.Get(key, func() *opening { return o })
}

func (c *Cache) finish(o *opening) (Root, error) {
	o.once.Do(func() {
		o.root, o.err = c.openRoot(o.path, o.release)
		o.done.Store(true)
	})
	return o.root, o.err
}

// Root opens a jar or a class folder.
func (c *Cache) Root(path string, release int) (Root, error) {
	return c.finish(c.opening(path, release))
}

func (c *Cache) openRoot(path string, release int) (Root, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, &Error{Path: path, Err: err}
	case info.IsDir():
		return &folder{path: path}, nil
	case !info.Mode().IsRegular():
		return nil, &Error{Path: path, Err: errors.New("neither a jar nor a folder")}
	}
	jar, err := OpenJar(path, release)
	if err != nil {
		return nil, err
	}
	c.list(jar)
	return jar, nil
}

func (c *Cache) list(jar *Jar) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if jar.listedIn = c; c.holders == nil {
		c.holders = map[string][]*Jar{}
	}
	for pkg := range jar.packages {
		c.holders[pkg] = append(c.holders[pkg], jar)
	}
}

// Lists reports whether With knows of a jar. The Cache may be nil.
func (c *Cache) Lists(jar *Jar) bool { return c != nil && jar.listedIn == c }

// With returns the jars that have a package, among all that have been opened, in no order. The list is shared.
func (c *Cache) With(pkg string) []*Jar {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.holders[pkg]
}

// Open opens a class path of jars, class folders and "dir/*" wildcards, in order. As for javac, the jars that a
// manifest's Class-Path names follow their jar, if they exist. An entry that cannot be read gives an *Error.
func (c *Cache) Open(entries []string, release int) (roots []Root, faults []error) {
	all := make([]*opening, 0, len(entries))
	for _, entry := range entries {
		if filepath.Base(entry) != "*" {
			all = append(all, c.opening(entry, release))
			continue
		}
		jars, err := jarsIn(filepath.Dir(entry))
		if err != nil {
			faults = append(faults, err)
		}
		for _, jar := range jars {
			all = append(all, c.opening(jar, release))
		}
	}
	c.finishAll(all)

	seen := make(map[*opening]bool, len(all))
	var add func(o *opening, optional bool)
	add = func(o *opening, optional bool) {
		root, err := c.finish(o)
		if seen[o] || err != nil && optional {
			return
		}
		if seen[o] = true; err != nil {
			faults = append(faults, err)
			return
		}
		roots = append(roots, root)
		if jar, ok := root.(*Jar); ok {
			for _, reference := range jar.references() {
				add(c.opening(reference, release), true)
			}
		}
	}
	for _, o := range all {
		add(o, false)
	}
	return roots, faults
}

// finishAll opens in parallel what is not open yet.
func (c *Cache) finishAll(all []*opening) {
	rest := slices.DeleteFunc(slices.Clone(all), func(o *opening) bool { return o.done.Load() })
	if c.opened.Add(int64(len(rest))) > manyRoots {
		reserveDescriptors()
	}
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(rest)); i = next.Add(1) - 1 {
			_, _ = c.finish(rest[i]) // Open meets each error again, in order.
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(rest)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

// jarsIn returns the jars that "dir/*" stands for.
func jarsIn(dir string) ([]string, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, &Error{Path: dir, Err: err}
	}
	var jars []string
	for _, file := range files {
		if strings.EqualFold(filepath.Ext(file.Name()), ".jar") {
			jars = append(jars, filepath.Join(dir, file.Name()))
		}
	}
	return jars, nil
}
