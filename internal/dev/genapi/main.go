// Command genapi makes the built-in API from a JDK's ct.sym. The same JDK always gives the same bytes.
// Package builtin describes the format.
package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/klauspost/compress/flate"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
)

// pieceSize trades the size of the data against the time to read one class.
const pieceSize = 12 << 10

func main() {
	output := flag.String("o", "api.bin", "the file to write")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 {
		log.Fatalf("usage: generate [-o FILE] HOME-OF-JDK-%d", builtin.Newest)
	}
	data, err := generate(flag.Arg(0))
	if err == nil {
		err = os.WriteFile(*output, data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type folderName struct{ pkg, module string }

// A version is a class file, and the releases that it is good for.
type version struct {
	class, data  string
	releases     int
	piece, start int
}

func generate(home string) ([]byte, error) {
	jdk, err := classpath.FindJDK(home)
	if err != nil || jdk == nil {
		return nil, cmp.Or(err, errors.New("a JDK is needed"))
	}
	folders := map[folderName][]*version{}
	for release := builtin.Oldest; release <= builtin.Newest; release++ {
		platform, err := jdk.Signatures(release)
		if platform == nil {
			return nil, cmp.Or(err, fmt.Errorf("%s has no signatures for release %d", jdk, release))
		}
		if err := collect(platform, folders); err != nil {
			return nil, err
		}
	}
	return encode(folders)
}

func collect(platform *classpath.Platform, folders map[folderName][]*version) error {
	for _, module := range platform.Modules() {
		root := platform.Module(module)
		for _, pkg := range root.Packages() {
			name := folderName{pkg, module}
			for _, class := range root.Classes(pkg) {
				data, err := root.Read(pkg, class)
				if err != nil {
					return err
				}
				i := slices.IndexFunc(folders[name], func(v *version) bool { return v.class == class && v.data == data })
				if i < 0 {
					i, folders[name] = len(folders[name]), append(folders[name], &version{class: class, data: data})
				}
				folders[name][i].releases |= 1 << (platform.Release - builtin.Oldest)
			}
		}
	}
	return nil
}

type encoder []byte

func (e *encoder) numbers(ns ...int) {
	for _, n := range ns {
		*e = binary.AppendUvarint(*e, uint64(n))
	}
}

func (e *encoder) text(s string) {
	e.numbers(len(s))
	*e = append(*e, s...)
}

func encode(folders map[folderName][]*version) ([]byte, error) {
	var index, classes, pieces, all encoder
	compressor, err := flate.NewWriter(nil, flate.BestCompression)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.SortedFunc(maps.Keys(folders), func(a, b folderName) int {
		return cmp.Or(cmp.Compare(a.pkg, b.pkg), cmp.Compare(a.module, b.module))
	}) {
		// The versions of one class are much alike, so they compress well side by side.
		versions := folders[name]
		slices.SortStableFunc(versions, func(a, b *version) int { return cmp.Compare(a.class, b.class) })
		if err := pieces.pack(versions, compressor); err != nil {
			return nil, err
		}
		start := len(classes)
		releases := classes.list(versions)
		index.text(name.pkg)
		index.text(name.module)
		index.numbers(releases, len(classes)-start)
	}
	all.text(string(index))
	all.text(string(classes))
	return append(all, pieces...), nil
}

// pack compresses class files in pieces, and notes where each one went.
func (e *encoder) pack(versions []*version, compressor *flate.Writer) error {
	var piece []byte
	for i, v := range versions {
		v.piece, v.start = len(*e), len(piece)
		piece = append(piece, v.data...)
		if i+1 < len(versions) && len(piece)+len(versions[i+1].data) <= pieceSize {
			continue
		}
		var packed bytes.Buffer
		compressor.Reset(&packed)
		if _, err := compressor.Write(piece); err != nil {
			return err
		}
		if err := compressor.Close(); err != nil {
			return err
		}
		e.numbers(len(piece))
		e.text(packed.String())
		piece = nil
	}
	return nil
}

// list writes the classes of one folder, and returns the releases that have any of them.
func (e *encoder) list(versions []*version) (releases int) {
	for len(versions) > 0 {
		count := 1
		for count < len(versions) && versions[count].class == versions[0].class {
			count++
		}
		e.text(versions[0].class)
		e.numbers(count)
		for _, v := range versions[:count] {
			e.numbers(v.releases, v.piece, v.start, len(v.data))
			releases |= v.releases
		}
		versions = versions[count:]
	}
	return releases
}
