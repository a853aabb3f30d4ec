// Package projectfile is the format in which a build's runs of javac are written down: by "ambit sync", or by hand
// for a build that ambit does not know. docs/sync.md describes it for users.
package projectfile

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// Version is that of the format which this release writes. Every later release must still read it.
const Version = 1

// Name is that of a project file which is found at the root of a project.
const Name = "ambit.json"

// File is a project file. In memory its paths are absolute; as text they may be relative to the file's folder.
type File struct {
	// Version comes first, and marks the file as ambit's.
	Version int `json:"ambit"`
	// Root is the project's top folder, and Build the tool that was asked, if any.
	Root    string   `json:"root,omitempty"`
	Build   string   `json:"build,omitempty"`
	Modules []Module `json:"modules"`
	// Inputs gives the Digest of each file or folder that the modules were derived from.
	Inputs map[string]string `json:"inputs,omitempty"`
}

// Module is one run of javac.
type Module struct {
	Name        string `json:"name"`
	Dir         string `json:"dir,omitempty"`
	BuildFile   string `json:"buildFile,omitempty"`
	BuildDir    string `json:"buildDir,omitempty"`
	Coordinates string `json:"coordinates,omitempty"`
	Test        bool   `json:"test,omitempty"`
	// Main names the module that this one tests or extends.
	Main  string   `json:"main,omitempty"`
	Roots []string `json:"roots"`
	// Generated are those of the roots that the build has written sources into.
	Generated []string `json:"generated,omitempty"`
	Includes  []string `json:"includes,omitempty"`
	Excludes  []string `json:"excludes,omitempty"`
	// Siblings names the modules whose sources this one sees.
	Siblings  []string `json:"siblings,omitempty"`
	ClassPath []string `json:"classPath,omitempty"`
	// Classes is the folder that javac writes into, and OtherClasses are those of the module's other compilers.
	Classes       string   `json:"classes,omitempty"`
	OtherClasses  []string `json:"otherClasses,omitempty"`
	ProcessorPath []string `json:"processorPath,omitempty"`
	// JDK is the release of the JDK that compiles the module.
	JDK     int      `json:"jdk,omitempty"`
	Options []string `json:"options,omitempty"`
	// Failed tells that the run did not succeed, so that its processors may not have written all.
	Failed bool `json:"failed,omitempty"`
	// Doubts say why the module is not described in full.
	Doubts []string `json:"doubts,omitempty"`
}

// Read returns the project file at an absolute path. The text of an error does not repeat the path.
func Read(path string) (*File, error) {
	text, err := source.Read(path, nil)
	if err != nil {
		return nil, err
	}
	return Parse(text.Text, filepath.Dir(path))
}

// Parse reads the text of a project file that lies in dir.
func Parse(text, dir string) (*File, error) {
	f, decoder := new(File), json.NewDecoder(strings.NewReader(text))
	// A misspelled field would silently lose its jars or options.
	decoder.DisallowUnknownFields()
	err := decoder.Decode(f)
	if err != nil || f.Version != Version || strings.Trim(text[decoder.InputOffset():], " \t\r\n") != "" {
		if err := checkVersion(text); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, explain(err, text)
	}
	if err := f.validate(); err != nil {
		return nil, err
	}
	f.changePaths(func(path string) string { return plan.Resolve(dir, path) })
	if f.Root == "" {
		f.Root = dir
	}
	return f, nil
}

func explain(err error, text string) error {
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+strings.Count(text[:min(int(broken.Offset), len(text))], "\n"), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

func (f *File) validate() error {
	if len(f.Modules) == 0 {
		return errors.New("it lists no modules")
	}
	named := map[string]bool{}
	for _, m := range f.Modules {
		switch {
		case m.Name == "":
			return errors.New("a module has no name")
		case named[m.Name]:
			return fmt.Errorf("two modules are named %q", m.Name)
		case len(m.Roots) == 0:
			return fmt.Errorf("the module %q has no roots", m.Name)
		}
		named[m.Name] = true
	}
	for _, m := range f.Modules {
		for i, name := range append([]string{m.Main}, m.Siblings...) {
			if !named[name] && (i > 0 || name != "") {
				return fmt.Errorf("the module %q refers to %q, which is not listed", m.Name, name)
			}
		}
	}
	return nil
}

// changePaths replaces every path by what change makes of it. It writes into no slice or map that f had.
func (f *File) changePaths(change func(string) string) {
	f.Modules = append([]Module(nil), f.Modules...)
	single := []*string{&f.Root}
	for i := range f.Modules {
		m := &f.Modules[i]
		single = append(single, &m.Dir, &m.BuildFile, &m.BuildDir, &m.Classes)
		for _, list := range []*[]string{&m.Roots, &m.Generated, &m.ClassPath, &m.OtherClasses, &m.ProcessorPath} {
			*list = append([]string(nil), *list...)
			for j := range *list {
				single = append(single, &(*list)[j])
			}
		}
	}
	for _, path := range single {
		if *path != "" {
			*path = change(*path)
		}
	}
	inputs := map[string]string{}
	for path, digest := range f.Inputs {
		inputs[change(path)] = digest
	}
	f.Inputs = inputs
}

// Text returns the file as it is written in dir. If that is in the project, the project's paths are relative.
func (f File) Text(dir string) []byte {
	root := f.Root
	f.changePaths(func(path string) string {
		if relative, err := filepath.Rel(dir, path); err == nil && Within(dir, root) && Within(path, root) {
			path = relative
		}
		return filepath.ToSlash(path)
	})
	text, _ := json.MarshalIndent(f, "", "  ") // Strings and numbers always encode.
	return append(text, '\n')
}

// Within reports whether path is dir or lies under it.
func Within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// CachePath returns where the project file of a root is kept between runs, outside the project.
func CachePath(root string) (string, error) {
	cache, err := os.UserCacheDir()
	sum := sha256.Sum256([]byte(root))
	return filepath.Join(cache, "ambit", "projects", hex.EncodeToString(sum[:12])+".json"), err
}

// checkVersion tells what is wrong with a text before its fields matter.
func checkVersion(text string) error {
	var head struct {
		Version int `json:"ambit"`
	}
	switch err := json.Unmarshal([]byte(text), &head); {
	case err != nil:
		return explain(err, text)
	case head.Version < 1:
		return fmt.Errorf(`it lacks the format's version, "ambit": %d`, Version)
	case head.Version > Version:
		return fmt.Errorf("it has version %d of the format, which needs a newer ambit", head.Version)
	}
	return nil
}
