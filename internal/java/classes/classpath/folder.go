package classpath

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

var errEmpty = errors.New("the class file is empty")

// folder is a Root on disk. It answers from listings, so that names match in case on any file system.
type folder struct {
	path     string
	listings sync.Map // package to []string
}

func (f *folder) Path() string        { return f.path }
func (f *folder) Has(pkg string) bool { return len(f.Classes(pkg)) > 0 }

func (f *folder) Classes(pkg string) []string {
	if known, ok := f.listings.Load(pkg); ok {
		return known.([]string)
	}
	var classes []string
	if pkg == "" || fs.ValidPath(pkg) {
		entries, _ := os.ReadDir(filepath.Join(f.path, pkg)) // Most packages are not in this folder.
		for _, e := range entries {
			if class, ok := strings.CutSuffix(e.Name(), ".class"); ok && !e.IsDir() {
				classes = append(classes, class)
			}
		}
	}
	slices.Sort(classes)
	known, _ := f.listings.LoadOrStore(pkg, classes)
	return known.([]string)
}

func (f *folder) Packages() []string {
	var packages []string
	_ = fs.WalkDir(os.DirFS(f.path), ".", func(path string, e fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".class") && !e.IsDir() {
			pkg, _ := split(path)
			packages = append(packages, pkg)
		}
		return nil // An unreadable folder has no classes to offer.
	})
	slices.Sort(packages)
	return slices.Compact(packages)
}

func (f *folder) Read(pkg, class string) (string, error) {
	if _, ok := slices.BinarySearch(f.Classes(pkg), class); !ok {
		return "", nil
	}
	name := join(pkg, class+".class")
	data, err := readClassFile(filepath.Join(f.path, name))
	if err != nil {
		return "", &Error{Path: f.path, Entry: name, Err: err}
	}
	return frozen(data), nil
}

func readClassFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.Size() == 0: // So is a pipe or a device, which could block.
		return nil, errEmpty
	case info.Size() > MaxEntrySize:
		return nil, errTooLarge
	}
	return os.ReadFile(path)
}
