package classpath

import (
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/edsrzf/mmap-go"
)

var errBadImage = errors.New("not a valid JDK module image")

// An image is a JDK's lib/modules. After a header come a perfect hash table of resource names, in two arrays; the
// locations that it leads to; a table of strings; and the resources. Besides "/MODULE/path/Name.class", there is a
// resource "/modules/MODULE/path" that lists each folder, and one "/packages/NAME" with each package's modules.
type image struct {
	path                                        string
	order                                       binary.ByteOrder
	redirects, offsets, locations, texts, files []byte
}

// A location holds the attributes of a resource.
type location [8]uint64

// The attributes of a location. The first four are offsets of strings.
const (
	locationModule = 1 + iota
	locationFolder
	locationBase
	locationExtension
	locationOffset
	locationPacked
	locationSize
)

const (
	imageMagic      = 0xCAFEDADA
	imageHeaderSize = 28
	imageHashPrime  = 0x01000193
)

// openImage maps an image for the rest of the process's life: symbols keep pointing into it.
func openImage(path string) (*image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, &Error{Path: path, Err: err}
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, &Error{Path: path, Err: err}
	}
	return parseImage(path, data)
}

func parseImage(path string, data []byte) (*image, error) {
	im := &image{path: path, order: binary.LittleEndian}
	if len(data) < imageHeaderSize {
		return nil, &Error{Path: path, Err: errBadImage}
	}
	if im.order.Uint32(data) != imageMagic {
		im.order = binary.BigEndian
	}
	word := func(i int) uint64 { return uint64(im.order.Uint32(data[4*i:])) }
	major, slots, locations, texts := word(1)>>16, word(4), word(5), word(6)
	if word(0) != imageMagic || major != 1 || slots == 0 || imageHeaderSize+8*slots+locations+texts > uint64(len(data)) {
		return nil, &Error{Path: path, Err: errBadImage}
	}
	rest := data[imageHeaderSize:]
	im.redirects, rest = rest[:4*slots], rest[4*slots:]
	im.offsets, rest = rest[:4*slots], rest[4*slots:]
	im.locations, rest = rest[:locations], rest[locations:]
	im.texts, im.files = rest[:texts], rest[texts:]
	return im, nil
}

func (im *image) text(offset uint64) string {
	text, _, _ := strings.Cut(frozen(im.texts[min(offset, uint64(len(im.texts))):]), "\x00")
	return text
}

// location decodes a list of attributes, each a byte with its kind and length, then a big-endian number.
func (im *image) location(offset uint32) (l location) {
	data := im.locations[min(uint64(offset), uint64(len(im.locations))):]
	for len(data) > 0 && data[0]>>3 != 0 {
		kind, end := int(data[0]>>3), min(2+int(data[0]&7), len(data))
		if kind < len(l) {
			for _, b := range data[1:end] {
				l[kind] = l[kind]<<8 | uint64(b)
			}
		}
		data = data[end:]
	}
	return l
}

func (im *image) find(name string) (location, bool) {
	slots := uint32(len(im.offsets) / 4)
	slotFor := func(hash uint32) uint32 {
		for i := range len(name) {
			hash = hash*imageHashPrime ^ uint32(name[i])
		}
		return hash & 0x7FFFFFFF % slots
	}
	// A redirect is either the slot itself, complemented, or the seed of a second hash.
	redirect := int32(im.order.Uint32(im.redirects[4*slotFor(imageHashPrime):]))
	slot := uint32(^redirect)
	if redirect > 0 {
		slot = slotFor(uint32(redirect))
	}
	if slot >= slots {
		return location{}, false
	}
	l := im.location(im.order.Uint32(im.offsets[4*slot:]))
	return l, im.isNamed(l, name)
}

func (im *image) isNamed(l location, name string) bool {
	for _, part := range [...]struct {
		before string
		kind   int
		after  string
	}{{"/", locationModule, "/"}, {"", locationFolder, "/"}, {"", locationBase, ""}, {".", locationExtension, ""}} {
		text := im.text(l[part.kind])
		if text == "" {
			continue
		}
		for _, piece := range [...]string{part.before, text, part.after} {
			var ok bool
			if name, ok = strings.CutPrefix(name, piece); !ok {
				return false
			}
		}
	}
	return name == ""
}

// resource returns the content of a resource, or nil if there is none.
func (im *image) resource(name string) ([]byte, error) {
	l, ok := im.find(name)
	if !ok {
		return nil, nil
	}
	size, available := l[locationSize], uint64(len(im.files))
	if l[locationPacked] != 0 {
		size = l[locationPacked]
	}
	if l[locationOffset] > available || size > available-l[locationOffset] {
		return nil, &Error{Path: im.path, Entry: name, Err: errBadImage}
	}
	data := im.files[l[locationOffset]:][:size]
	if l[locationPacked] == 0 {
		return data, nil
	}
	data, err := im.decompress(data)
	if err != nil {
		return nil, &Error{Path: im.path, Entry: name, Err: err}
	}
	return data, nil
}

// children returns the locations in a folder. A damaged listing is an empty one.
func (im *image) children(folder string) []location {
	data, _ := im.resource(folder)
	list := make([]location, len(data)/4)
	for i := range list {
		list[i] = im.location(im.order.Uint32(data[4*i:]))
	}
	return list
}

// folderNames lists the folders in "/modules" or "/packages".
func (im *image) folderNames(folder string) []string {
	var names []string
	for _, l := range im.children(folder) {
		_, name := split(im.text(l[locationBase]))
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func (im *image) modules() []string       { return im.folderNames("/modules") }
func (im *image) module(name string) Root { return imageModule{im, name} }

// holders returns the modules that have a folder for the package, which may hold only further folders.
func (im *image) holders(pkg string) []string {
	var modules []string
	data, _ := im.resource("/packages/" + strings.ReplaceAll(pkg, "/", "."))
	for ; len(data) >= 8; data = data[8:] {
		modules = append(modules, im.text(uint64(im.order.Uint32(data[4:]))))
	}
	return modules
}

// imageModule is the Root of one module in an image.
type imageModule struct {
	image *image
	name  string
}

func (m imageModule) Path() string { return m.image.path }

func (m imageModule) Read(pkg, class string) (string, error) {
	data, err := m.image.resource("/" + m.name + "/" + join(pkg, class) + ".class")
	return frozen(data), err
}

func (m imageModule) folder(pkg string) string {
	return strings.TrimSuffix("/modules/"+m.name+"/"+pkg, "/")
}

func (m imageModule) isClass(l location) bool { return m.image.text(l[locationExtension]) == "class" }

func (m imageModule) Has(pkg string) bool {
	data, _ := m.image.resource(m.folder(pkg))
	for ; len(data) >= 4; data = data[4:] {
		if m.isClass(m.image.location(m.image.order.Uint32(data))) {
			return true
		}
	}
	return false
}

func (m imageModule) Classes(pkg string) []string {
	var classes []string
	for _, l := range m.image.children(m.folder(pkg)) {
		if m.isClass(l) {
			classes = append(classes, m.image.text(l[locationBase]))
		}
	}
	slices.Sort(classes)
	return classes
}

func (m imageModule) Packages() []string {
	var packages []string
	pending := []string{""}
	for len(pending) > 0 {
		pkg := pending[0]
		if pending = pending[1:]; m.Has(pkg) {
			packages = append(packages, pkg)
		}
		for _, l := range m.image.children(m.folder(pkg)) {
			// A folder's base is its path under "/modules". Comparing it with its parent's rules out cycles.
			parent, name := split(m.image.text(l[locationBase]))
			if m.image.text(l[locationModule]) == "modules" && "/modules/"+parent == m.folder(pkg) && name != "" {
				pending = append(pending, join(pkg, name))
			}
		}
	}
	slices.Sort(packages)
	return packages
}
