package classpath

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Cache opens each jar, folder and platform once. The zero Cache is ready for use.
// Its files are closed when it becomes garbage.
type Cache struct {
	roots     sync.Map // cacheKey to func() (Root, error)
	platforms sync.Map // cacheKey to func() (*Platform, error)
	opened    atomic.Int64
}

const manyRoots = 40

type cacheKey struct {
	path    string
	release int
}

func once[T any](m *sync.Map, key cacheKey, open func() (T, error)) (T, error) {
	get, known := m.Load(key)
	if !known {
		get, _ = m.LoadOrStore(key, sync.OnceValues(open))
	}
	return get.(func() (T, error))()
}

// Root opens a jar or a class folder.
func (c *Cache) Root(path string, release int) (Root, error) {
	return once(&c.roots, cacheKey{path, release}, func() (Root, error) {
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
		return jar, nil
	})
}

// Open opens a class path of jars, class folders and "dir/*" wildcards, in order. As for javac, the jars that a
// manifest's Class-Path names follow their jar, if they exist. An entry that cannot be read gives an *Error.
func (c *Cache) Open(entries []string, release int) (roots []Root, faults []error) {
	var paths []string
	for _, entry := range entries {
		expanded, err := expandWildcard(entry)
		if err != nil {
			faults = append(faults, err)
		}
		paths = append(paths, expanded...)
	}
	var unopened []string
	for _, path := range paths {
		if _, begun := c.roots.Load(cacheKey{path, release}); !begun {
			unopened = append(unopened, path)
		}
	}
	if c.opened.Add(int64(len(unopened))) > manyRoots {
		reserveDescriptors()
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, path := range unopened {
		group.Go(func() error {
			_, err := c.Root(path, release)
			return err
		})
	}
	_ = group.Wait() // The loop below meets each error again, in order.

	seen := map[string]bool{}
	var add func(path string, optional bool)
	add = func(path string, optional bool) {
		if seen[path] {
			return
		}
		root, err := c.Root(path, release)
		if err != nil && optional {
			return
		}
		seen[path] = true
		if err != nil {
			faults = append(faults, err)
			return
		}
		roots = append(roots, root)
		if jar, ok := root.(*Jar); ok {
			for _, reference := range jar.references() {
				add(reference, true)
			}
		}
	}
	for _, path := range paths {
		add(path, false)
	}
	return roots, faults
}

// expandWildcard returns the jars that "dir/*" stands for, or else the entry itself.
func expandWildcard(entry string) ([]string, error) {
	if filepath.Base(entry) != "*" {
		return []string{filepath.Clean(entry)}, nil
	}
	dir := filepath.Dir(entry)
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
