package classpath

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
)

// The layout of a zip file, from PKWARE's APPNOTE.TXT, section 4.3.
const (
	endMagic       = "PK\x05\x06"
	end64Magic     = "PK\x06\x06"
	locatorMagic   = "PK\x06\x07"
	directoryMagic = "PK\x01\x02"
	localMagic     = "PK\x03\x04"

	endSize       = 22
	end64Size     = 56
	locatorSize   = 20
	directorySize = 46
	localSize     = 30

	stored   = 0
	deflated = 8
)

var (
	le            = binary.LittleEndian
	errNotZip     = errors.New("not a valid jar: its directory is missing or damaged")
	errBrokenData = errors.New("the compressed data is damaged")
)

// An archive is a zip file whose central directory stays on disk. archive/zip builds a record for every entry,
// which for a real class path takes longer than the rest of a query.
// The file is not mapped, because builds rewrite jars while an editor has them open.
type archive struct {
	path      string
	file      io.ReaderAt
	size      int64
	start     int64 // of the zip data, which may follow a launcher script
	directory stretch
}

// A stretch is a part of the file that holds whole entries of the central directory.
type stretch struct{ start, end int64 }

// An entry is a record of the central directory.
type entry []byte

func openArchive(path string) (*archive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, &Error{Path: path, Err: err}
	}
	a := &archive{path: path, file: file}
	info, err := file.Stat()
	if err == nil {
		a.size = info.Size()
		err = a.findDirectory()
	}
	if err != nil {
		a.close()
		return nil, &Error{Path: path, Err: err}
	}
	return a, nil
}

// close is for an archive that will not be used. The others are closed when they become garbage.
func (a *archive) close() {
	if file, ok := a.file.(io.Closer); ok {
		_ = file.Close() // Nothing was written.
	}
}

// inner opens an archive that is an entry of this one. It is empty if there is no such entry.
func (a *archive) inner(name string) (*archive, error) {
	var data string
	var readErr error
	err := a.walk(func(e entry, _ stretch) {
		if e.name() == name && data == "" && readErr == nil {
			data, readErr = a.read(e)
		}
	})
	inner := &archive{path: a.path, file: strings.NewReader(data), size: int64(len(data))}
	if err = errors.Join(err, readErr); err != nil || data == "" {
		return inner, err
	}
	if err := inner.findDirectory(); err != nil {
		return nil, &Error{Path: a.path, Entry: name, Err: err}
	}
	return inner, nil
}

func (a *archive) bytesAt(offset, size int64) ([]byte, error) { return a.readInto(nil, offset, size) }

// readInto uses a buffer if that is large enough.
func (a *archive) readInto(buffer []byte, offset, size int64) ([]byte, error) {
	if offset < 0 || size < 0 || size > a.size || offset > a.size-size {
		return nil, errNotZip
	}
	data := slices.Grow(buffer[:0], int(size))[:size]
	_, err := a.file.ReadAt(data, offset)
	return data, err
}

// findEnd returns the offset of the record that ends the archive. Only a comment can follow it, and seldom does.
func (a *archive) findEnd() (int64, error) {
	for _, reach := range []int64{endSize, endSize + 0xFFFF} {
		from := max(a.size-reach, 0)
		tail, err := a.bytesAt(from, a.size-from)
		if err != nil {
			return 0, err
		}
		if i := bytes.LastIndex(tail[:max(len(tail)-endSize+len(endMagic), 0)], []byte(endMagic)); i >= 0 {
			return from + int64(i), nil
		}
	}
	return 0, errNotZip
}

func (a *archive) findDirectory() error {
	at, err := a.findEnd()
	if err != nil {
		return err
	}
	end, err := a.bytesAt(at, endSize)
	if err != nil {
		return err
	}
	size, offset := int64(le.Uint32(end[12:])), int64(le.Uint32(end[16:]))
	if end64, err := a.bytesAt(at-locatorSize-end64Size, end64Size+locatorSize); err == nil &&
		string(end64[:4]) == end64Magic && string(end64[end64Size:][:4]) == locatorMagic {
		at -= locatorSize + end64Size
		size, offset = int64(le.Uint64(end64[40:])), int64(le.Uint64(end64[48:]))
	}
	if size < 0 || size > at {
		return errNotZip
	}
	a.start, a.directory = at-size-offset, stretch{at - size, at}
	return nil
}

// walkSize is above the size of the largest entry.
const walkSize = 256 << 10

var walkBuffers = sync.Pool{New: func() any { return new([walkSize]byte) }}

// walk calls visit for each entry, with its place. Neither the entry nor its name may be kept.
func (a *archive) walk(visit func(entry, stretch)) error {
	buffer := walkBuffers.Get().(*[walkSize]byte)
	defer walkBuffers.Put(buffer)
	for at, end := a.directory.start, a.directory.end; at < end; {
		data, err := a.readInto(buffer[:], at, min(end-at, walkSize))
		first := at
		for e := firstEntry(data); err == nil && e != nil; e = firstEntry(data) {
			visit(e, stretch{at, at + int64(len(e))})
			data, at = data[len(e):], at+int64(len(e))
		}
		if at == first {
			return &Error{Path: a.path, Err: cmp.Or(err, errNotZip)}
		}
	}
	return nil
}

// entriesIn reads some entries again, to be kept.
func (a *archive) entriesIn(s stretch, visit func(entry)) error {
	data, err := a.bytesAt(s.start, s.end-s.start)
	for e := firstEntry(data); err == nil && e != nil; e = firstEntry(data) {
		visit(e)
		data = data[len(e):]
	}
	if err != nil || len(data) > 0 {
		return &Error{Path: a.path, Err: cmp.Or(err, errNotZip)}
	}
	return nil
}

// firstEntry returns nil unless data starts with a whole entry.
func firstEntry(data []byte) entry {
	if len(data) < directorySize || string(data[:4]) != directoryMagic {
		return nil
	}
	if size := directorySize + int(le.Uint16(data[28:])) + int(le.Uint16(data[30:])) + int(le.Uint16(data[32:])); size <= len(data) {
		return data[:size]
	}
	return nil
}

func (e entry) name() string { return frozen(e[directorySize:][:le.Uint16(e[28:])]) }

func (e entry) checksum() uint32 { return le.Uint32(e[16:]) }

// extent returns an entry's size, compressed size and offset, any of which may be in the zip64 field.
func (e entry) extent() (size, packed, offset int64) {
	size, packed, offset = int64(le.Uint32(e[24:])), int64(le.Uint32(e[20:])), int64(le.Uint32(e[42:]))
	extra := e[directorySize+len(e.name()):][:le.Uint16(e[30:])]
	for len(extra) >= 4 {
		field := extra[4:min(len(extra), 4+int(le.Uint16(extra[2:])))]
		isZip64 := le.Uint16(extra) == 1
		extra = extra[4+len(field):]
		for _, n := range []*int64{&size, &packed, &offset} {
			if isZip64 && *n == 0xFFFFFFFF && len(field) >= 8 {
				*n, field = int64(le.Uint64(field)), field[8:]
			}
		}
	}
	return size, packed, offset
}

func (a *archive) read(e entry) (string, error) { return a.readStart(e, MaxEntrySize) }

// readStart reads so many bytes at most. Only a whole entry can be compared with its checksum.
func (a *archive) readStart(e entry, most int64) (string, error) {
	data, err := a.unpack(e, most)
	if err != nil {
		return "", &Error{Path: a.path, Entry: strings.Clone(e.name()), Err: err}
	}
	return frozen(data), nil
}

func (a *archive) unpack(e entry, most int64) ([]byte, error) {
	size, packed, offset := e.extent()
	if size < 0 || packed < 0 || size > MaxEntrySize || packed > 2*MaxEntrySize {
		return nil, errTooLarge
	}
	buffer := packedBuffers.Get().(*[packedBufferSize]byte)
	defer packedBuffers.Put(buffer)
	data, err := a.packedData(buffer[:], a.start+offset, int64(len(e.name())), packed)
	if err != nil {
		return nil, errBrokenData
	}
	switch method := le.Uint16(e[10:]); method {
	case stored:
		data = bytes.Clone(data[:min(packed, most)])
	case deflated:
		if data, err = inflate(data, int(min(size, most))); err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("compression method %d is not allowed in a jar", method)
	}
	if size <= most && crc32.ChecksumIEEE(data) != e.checksum() {
		return nil, errBrokenData
	}
	return data, nil
}

// packedData returns what follows the local header at an offset. Only that header tells its own length, so one read
// takes both unless it is unusually long.
func (a *archive) packedData(buffer []byte, offset, nameSize, size int64) ([]byte, error) {
	const usualExtra = 64
	local, err := a.readInto(buffer, offset, min(localSize+nameSize+usualExtra+size, a.size-offset))
	if err != nil || len(local) < localSize || string(local[:4]) != localMagic {
		return nil, errBrokenData
	}
	start := localSize + int64(le.Uint16(local[26:])) + int64(le.Uint16(local[28:]))
	if start+size <= int64(len(local)) {
		return local[start:][:size], nil
	}
	return a.readInto(buffer, offset+start, size)
}

// packedBufferSize is enough for nearly every compressed class.
const packedBufferSize = 64 << 10

var (
	packedBuffers = sync.Pool{New: func() any { return new([packedBufferSize]byte) }}
	inflaters     = sync.Pool{New: func() any { return flate.NewReader(nil) }}
)

// inflate decompresses raw DEFLATE data up to a size that it must reach.
func inflate(packed []byte, size int) ([]byte, error) {
	inflater := inflaters.Get().(interface {
		io.Reader
		flate.Resetter
	})
	defer inflaters.Put(inflater)
	if err := inflater.Reset(bytes.NewReader(packed), nil); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(inflater, data); err != nil {
		return nil, errBrokenData
	}
	return data, nil
}

// split parts a path into its folder, which may be "", and its last name.
func split(path string) (folder, name string) {
	slash := strings.LastIndexByte(path, '/')
	return path[:max(slash, 0)], path[slash+1:]
}
