package java

import (
	"iter"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/library"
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
	for _, sibling := range own.Dependencies().Siblings {
		s.modules = append(s.modules, p.module(sibling))
	}
	return s
}

func (s surroundings) Packages() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for _, m := range s.modules {
			for pkg := range m.packages() {
				if !yield(pkg, true) {
					return
				}
			}
		}
		for pkg := range s.binaries.PackageNames() {
			if !yield(pkg, false) {
				return
			}
		}
	}
}

func (s surroundings) Classes(pkg string) []string {
	all := s.binaries.ClassNames(pkg)
	for _, m := range s.modules {
		for _, group := range m.packages()[pkg] {
			for _, path := range group.paths {
				all = append(all, strings.TrimSuffix(filepath.Base(path), ".java"))
			}
		}
	}
	return all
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

// usageFiles is the most files that a module's usage is read from.
const usageFiles = 400

// Usage reads the module's files, or an even sample of them, and fills up with those of the modules that it sees.
func (s surroundings) Usage() *assist.Usage {
	own := s.modules[0]
	slot, _ := own.program.usages.LoadOrStore([2]string{own.Name, own.Dir}, new(usageSlot))
	return slot.(*usageSlot).get(func(yield func(*source.File) bool) {
		room := usageFiles
		for _, m := range s.modules {
			files := m.Files()
			count := min(len(files), room)
			for i := range count {
				// The text is not kept, as it would be by the module.
				path := files[i*len(files)/count].Path
				if text, err := source.Read(path, m.Encoding); err == nil && !yield(text) {
					return
				}
			}
			room -= count
		}
	}, own)
}

// usageLife is how long a usage serves before the saved files are read again.
const usageLife = 10 * time.Minute

type usageSlot struct {
	mu    sync.Mutex
	usage *assist.Usage
	// read and files tell when it was made, and how many files the module had then.
	read  time.Time
	files int
}

func (s *usageSlot) get(texts iter.Seq[*source.File], m *module) *assist.Usage {
	s.mu.Lock()
	defer s.mu.Unlock()
	if count := len(m.Files()); s.usage == nil || count != s.files || time.Since(s.read) > usageLife {
		s.usage, s.read, s.files = assist.NewUsage(texts, m.level), time.Now(), count
	}
	return s.usage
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
