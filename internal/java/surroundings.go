package java

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/library"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// surroundings are the assist.Project of one file. They take the names of source files for those of their classes,
// and so read none to list those.
type surroundings struct {
	*compilation
	path string
	// modules are the file's own, and then those that it sees.
	modules []*module
}

func (p *program) surroundings(c *compilation, path string) surroundings {
	own := p.project.ModuleOf(path)
	s := surroundings{compilation: c, path: path, modules: []*module{p.module(own)}}
	for _, sibling := range own.Dependencies().Siblings.InOrder() {
		s.modules = append(s.modules, p.module(sibling))
	}
	return s
}

func (s surroundings) Packages() iter.Seq[assist.Listing] {
	return func(yield func(assist.Listing) bool) {
		for _, m := range s.modules {
			for _, listing := range s.memory(m).sources.get(m.Module, func() []assist.Listing { return listSources(m) }) {
				if !yield(listing) {
					return
				}
			}
		}
		for _, listing := range s.memory(s.modules[0]).binaries.get(s.binariesKey(), s.listBinaries) {
			if !yield(listing) {
				return
			}
		}
	}
}

func listSources(m *module) (all []assist.Listing) {
	classes := map[string][]names.Name{}
	for _, f := range m.Files() {
		classes[f.Package] = append(classes[f.Package], names.Of(strings.TrimSuffix(filepath.Base(f.Path), ".java")))
	}
	for pkg, list := range classes {
		all = append(all, assist.Listing{Package: pkg, Classes: list, HasSource: true})
	}
	return all
}

func (s surroundings) listBinaries() (all []assist.Listing) {
	for _, pkg := range slices.Compact(slices.Sorted(s.binaries.PackageNames())) {
		listing := assist.Listing{Package: pkg}
		for _, name := range s.binaries.ClassNames(pkg) {
			listing.Classes = append(listing.Classes, names.Of(name))
		}
		if len(listing.Classes) > 0 {
			all = append(all, listing)
		}
	}
	return all
}

// binariesKey is all that the list of a module's compiled classes depends on, apart from their files.
func (s surroundings) binariesKey() string {
	m := s.modules[0]
	key := fmt.Sprint(m.level, m.AddExports, m.AddModules, m.Dependencies().Jars)
	if declaration := m.declaration(); declaration != nil {
		key += declaration.Text().Text
	}
	return key
}

// A memory is what the editor keeps about a module from one snapshot to the next.
type memory struct {
	sources  memo[*project.Module, []assist.Listing]
	binaries memo[string, []assist.Listing]
	usage    memo[[2]int64, *assist.Usage]
}

func (s surroundings) memory(m *module) *memory {
	known, _ := m.program.memories.LoadOrStore([2]string{m.Name, m.Dir}, new(memory))
	return known.(*memory)
}

// A memo holds a value for as long as it is asked for with the same key.
type memo[K comparable, V any] struct {
	mu    sync.Mutex
	known bool
	key   K
	value V
}

func (m *memo[K, V]) get(key K, work func() V) V {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.known || key != m.key {
		m.value, m.key, m.known = work(), key, true
	}
	return m.value
}

func (s surroundings) ClassesIn(path string) []*types.Class {
	if m, _, err := s.modules[0].program.locate(path); err == nil {
		if tree, err := m.file(path).outline(); err == nil {
			return s.table.File(tree).Classes
		}
	}
	return nil
}

func (s surroundings) Document(m *types.Method) (string, []string) {
	if m.File == nil {
		if text := library.Text(m, s.modules[0].program.jdk); text != nil {
			return text.Doc, text.Parameters
		}
	}
	return present.Symbol(m).Doc(), nil
}

const (
	// usageBytes is about the most text that a module's usage is read from.
	usageBytes = 4 << 20
	// usageLife is how long a usage serves before the saved files are read again.
	usageLife = 10 * time.Minute
)

// Usage reads the module's files and then those of the modules that it sees, or an even sample of them.
func (s surroundings) Usage() *assist.Usage {
	own := s.modules[0]
	age := [2]int64{int64(len(own.Files())), int64(time.Since(started) / usageLife)}
	return s.memory(own).usage.get(age, func() *assist.Usage { return assist.NewUsage(s.sample, own.level) })
}

var started = time.Now()

func (s surroundings) sample(yield func(*source.File) bool) {
	room := usageBytes
	for _, m := range s.modules {
		files := m.Files()
		for _, i := range rand.New(rand.NewPCG(0, 0)).Perm(len(files)) {
			// The module would keep the text.
			if text, err := source.Read(files[i].Path, m.Encoding); err == nil {
				if room -= len(text.Text); !yield(text) || room < 0 {
					return
				}
			}
		}
	}
}

// FolderPackage goes by the build's source roots. Without a build, it goes by the nearest other file whose package
// agrees with its folder.
func (s surroundings) FolderPackage() (string, bool) {
	own, dir := s.modules[0], filepath.Dir(s.path)
	if own.Tool != project.NoTool {
		for _, root := range own.Roots {
			if pkg, ok := packageUnder(root, dir); ok {
				return pkg, true
			}
		}
		return "", false
	}
	best, nearest := "", -1
	for _, m := range own.program.project.Modules {
		for _, f := range m.Files() {
			folder := filepath.Dir(f.Path)
			root, agrees := strings.CutSuffix(folder, string(filepath.Separator)+filepath.FromSlash(strings.ReplaceAll(f.Package, ".", "/")))
			if f.Path == s.path || !agrees && (f.Package != "" || folder != dir) {
				continue
			}
			shared := 0
			for shared < min(len(folder), len(dir)) && folder[shared] == dir[shared] {
				shared++
			}
			if folder == dir {
				shared++
			}
			if shared > nearest {
				if pkg, ok := packageUnder(root, dir); ok {
					best, nearest = pkg, shared
				}
			}
		}
	}
	return best, nearest >= 0
}

// packageUnder returns the package of a folder under a source root. It reports false if there can be none.
func packageUnder(root, dir string) (string, bool) {
	relative, err := filepath.Rel(root, dir)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	} else if relative == "." {
		return "", true
	}
	pkg := strings.ReplaceAll(filepath.ToSlash(relative), "/", ".")
	return pkg, !strings.Contains(relative, ".") && len(syntax.Parse(source.New("", "package "+pkg+";"), builtin.Newest).Errors) == 0
}
