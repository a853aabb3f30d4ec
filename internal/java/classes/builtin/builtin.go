// Package builtin holds the signatures of the Java SE and JDK APIs, so that ambit works on a machine without a JDK.
// NOTICE.md in this folder says where they come from.
//
// The data is made to be used in place. All its numbers are unsigned varints, and a text is its length and its bytes.
//
//	data    = text(folders) text(classes) pieces
//	folders = { text(package) text(module) releases length }      length is that of the folder's part of classes
//	classes = { text(class) count { releases piece start size } } one version for each set of releases
//	pieces  = { size text(DEFLATE data) }                         piece is an offset here; start is one inside it
//
// "releases" has bit 0 for the oldest release. A piece holds a few class files of one package, so that a query
// inflates little more than it reads.
package builtin

//go:generate go run ../../../dev/genapi -o api.bin $JDK25

import (
	_ "embed" // for the data
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/klauspost/compress/flate"
)

// The releases that are covered.
const (
	Oldest = 8
	Newest = 25
)

//go:embed api.bin
var embedded string

// API is the part of the data that belongs to one release. It is safe for concurrent use.
type API struct {
	release int // as a bit
	pieces  string
	folders map[string][]*folder // by package
	modules []string
	// inflated maps the offset of a piece to a func() (string, error).
	inflated sync.Map
}

type folder struct {
	module  string
	encoded string
	decode  sync.Once
	classes map[string]classFile
}

type classFile struct{ piece, start, size int }

// A decoder trusts its data, which is part of the program.
type decoder struct{ rest string }

func (d *decoder) number() (n int) {
	for shift := 0; ; shift += 7 {
		b := d.rest[0]
		d.rest = d.rest[1:]
		if n |= int(b&0x7F) << shift; b < 0x80 {
			return n
		}
	}
}

func (d *decoder) text() string { return d.take(d.number()) }

func (d *decoder) take(n int) string {
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

// Open returns the API of a release from Oldest to Newest.
func Open(release int) *API {
	data := decoder{embedded}
	folders, classes := decoder{data.text()}, decoder{data.text()}
	api := &API{release: 1 << (release - Oldest), pieces: data.rest, folders: make(map[string][]*folder, 512)}
	modules := map[string]bool{}
	for folders.rest != "" {
		pkg, module, releases, encoded := folders.text(), folders.text(), folders.number(), classes.take(folders.number())
		if releases&api.release != 0 {
			api.folders[pkg] = append(api.folders[pkg], &folder{module: module, encoded: encoded})
			modules[module] = true
		}
	}
	api.modules = slices.Sorted(maps.Keys(modules))
	return api
}

// Modules lists the modules, sorted.
func (a *API) Modules() []string { return a.modules }

// Holders lists the modules that have classes in a package, such as "java/util".
func (a *API) Holders(pkg string) []string {
	var modules []string
	for _, f := range a.folders[pkg] {
		modules = append(modules, f.module)
	}
	return modules
}

// Module returns the classes of one module.
func (a *API) Module(name string) Module { return Module{a, name} }

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func (a *API) piece(offset int) (string, error) {
	get, _ := a.inflated.LoadOrStore(offset, sync.OnceValues(func() (string, error) {
		d := decoder{a.pieces[offset:]}
		data := make([]byte, d.number())
		inflater := inflaters.Get().(io.Reader)
		defer inflaters.Put(inflater)
		err := inflater.(flate.Resetter).Reset(strings.NewReader(d.text()), nil)
		if err == nil {
			_, err = io.ReadFull(inflater, data)
		}
		return unsafe.String(unsafe.SliceData(data), len(data)), err
	}))
	return get.(func() (string, error))()
}

// Module is a tree of class files.
type Module struct {
	api  *API
	name string
}

func (m Module) folder(pkg string) *folder {
	for _, f := range m.api.folders[pkg] {
		if f.module == m.name {
			return f
		}
	}
	return nil
}

func (m Module) classes(pkg string) map[string]classFile {
	f := m.folder(pkg)
	if f == nil {
		return nil
	}
	f.decode.Do(func() {
		f.classes = map[string]classFile{}
		for d := (decoder{f.encoded}); d.rest != ""; {
			name := d.text()
			for range d.number() {
				releases, file := d.number(), classFile{piece: d.number(), start: d.number(), size: d.number()}
				if releases&m.api.release != 0 {
					f.classes[name] = file
				}
			}
		}
	})
	return f.classes
}

// Path names the data in messages.
func (m Module) Path() string { return "the built-in API" }

// Has reports whether a package has classes in the module.
func (m Module) Has(pkg string) bool { return m.folder(pkg) != nil }

// Classes lists the classes of a package, sorted.
func (m Module) Classes(pkg string) []string { return slices.Sorted(maps.Keys(m.classes(pkg))) }

// Packages lists the module's packages, sorted.
func (m Module) Packages() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.api.folders)), func(pkg string) bool { return !m.Has(pkg) })
}

// Read returns a class file, or "" if there is none.
func (m Module) Read(pkg, class string) (string, error) {
	file, ok := m.classes(pkg)[class]
	if !ok {
		return "", nil
	}
	piece, err := m.api.piece(file.piece)
	if err != nil {
		return "", fmt.Errorf("%s: %w", m.Path(), err)
	}
	return piece[file.start:][:file.size], nil
}
