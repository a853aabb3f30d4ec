package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// An Output is something that an earlier build left, and that a module is compiled with: a folder of generated
// sources, or of classes compiled from another language.
type Output struct {
	Dir string
	// Module is the one that it is a part of, or nil if that has no Java.
	Module *Module
	// Classes tells that it holds class files.
	Classes bool
	// FromJava tells that it may come from the module's Java sources, as an annotation processor's does.
	FromJava bool
	// Stale tells that it is older than a file that it may come from.
	Stale bool
}

// Holds reports whether a file is a part of the output.
func (o Output) Holds(path string) bool { return within(path, o.Dir) }

// ClassNames lists the simple names of the output's top-level classes, going by the names of its files.
func (o Output) ClassNames() []string {
	extension := ".java"
	if o.Classes {
		extension = ".class"
	}
	paths := walkAll([]string{o.Dir}, new(plan.Problems), extension)
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(filepath.Base(path), extension)
	}
	return paths
}

// Outputs returns the folders of the module's generated sources. The caller must not change them.
func (m *Module) Outputs() []Output {
	if m.outputs == nil {
		return nil
	}
	return m.outputs()
}

// CompiledAsIs reports whether a recorded build has compiled the module since its sources last changed. Its annotation
// processors have then written all that they would, which may be nothing.
func (m *Module) CompiledAsIs() bool { return m.compiledAsIs != nil && m.compiledAsIs() }

// generatorInputs gives the files that a generator reads, by a word in the name of its output folder.
var generatorInputs = []struct{ word, extensions string }{
	{"annotation", ".java"}, {"ap_generated", ".java"}, {"proto", ".proto"}, {"grpc", ".proto"}, {"antlr", ".g4 .g"}, {"javacc", ".jj .jjt"},
	{"jjtree", ".jjt"}, {"jflex", ".flex .jflex"}, {"avro", ".avsc .avdl .avpr"}, {"thrift", ".thrift"}, {"xjc", ".xsd .xjb .wsdl"},
	{"jaxb", ".xsd .xjb .wsdl"}, {"openapi", ".yaml .yml .json"}, {"aidl", ".aidl"}, {"buildConfig", ".gradle"},
}

// inputsOf returns the extensions of the files that an output may come from. The empty one stands for any.
func inputsOf(dir string) []string {
	for _, generator := range generatorInputs {
		if strings.Contains(dir, generator.word) {
			return strings.Fields(generator.extensions)
		}
	}
	return []string{"", ".java"}
}

// generatedOutputs finds the folders of generated sources, one for each generator where they can be told apart.
func (l *loader) generatedOutputs(m *Module, unit *plan.Unit) []Output {
	made := map[string]time.Time{}
	var outputs []Output
	var written []string
	for _, path := range m.listing().paths {
		i := slices.IndexFunc(m.generated(), func(root string) bool { return within(path, root) })
		if i < 0 {
			written = append(written, path)
			continue
		}
		dir := m.generated()[i]
		if name := filepath.Base(dir); name == "generated-sources" || name == "generated-test-sources" {
			dir = child(dir, segments(path, dir)[0])
		}
		if _, seen := made[dir]; !seen {
			outputs = append(outputs, Output{Dir: dir, Module: m})
		}
		made[dir] = later(made[dir], modified(path))
	}
	for i := range outputs {
		o := &outputs[i]
		extensions := inputsOf(strings.TrimPrefix(o.Dir, m.Dir))
		if o.FromJava = slices.Contains(extensions, ".java"); o.FromJava {
			// An incremental build leaves alone what it would only write again.
			changed := lastChange(written)
			o.Stale = changed.After(made[o.Dir]) && changed.After(newestClass(unit.Classes))
		}
		if sources := child(m.Dir, "src"); !o.Stale && extensions[0] != ".java" && plan.IsDir(sources) {
			o.Stale = slices.ContainsFunc(walkAll([]string{sources}, new(plan.Problems), extensions...), func(path string) bool {
				_, isSource := slices.BinarySearch(written, path)
				return !isSource && (m.Test || !within(path, child(sources, "test"))) && modified(path).After(made[o.Dir])
			})
		}
	}
	return outputs
}

// lastChange returns when one of some sorted files was last written, or one beside them was added or removed.
func lastChange(paths []string) (last time.Time) {
	dir := ""
	for _, path := range paths {
		if last = later(last, modified(path)); parent(path) != dir {
			dir = parent(path)
			last = later(last, modified(dir))
		}
	}
	return last
}

// newestClass returns the zero time if there is no class file under dir.
func newestClass(dir string) (newest time.Time) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".class") {
			newest = later(newest, modified(path))
		}
		return nil
	})
	return newest
}

func modified(path string) time.Time {
	if info, err := os.Stat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
