package classpath

import (
	"bytes"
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

// An archive is a zip file whose central directory stays undecoded. archive/zip builds a record for every entry,
// which for a real class path takes longer than the rest of a query.
// The file is not mapped, because builds rewrite jars while an editor has them open.
type archive struct {
	path      string
	file      io.ReaderAt
	size      int64
	start     int64 // of the zip data, which may follow a launcher script
	directory []byte
}

// An entry is the offset of a record in the central directory.
type entry uint32

func openArchive(path string) (*archive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, &Error{Path: path, Err: err}
	}
	a := &archive{path: path, file: file}
	info, err := file.Stat()
	if err == nil {
		a.size = info.Size()
		err = a.readDirectory()
	}
	if err != nil {
		return nil, errors.Join(&Error{Path: path, Err: err}, file.Close())
	}
	return a, nil
}

// inner opens an archive that is an entry of this one. It is empty if there is no such entry.
func (a *archive) inner(name string) (*archive, error) {
	var data string
	var readErr error
	err := a.walk(func(e entry, found string) {
		if found == name && data == "" && readErr == nil {
			data, readErr = a.read(e)
		}
	})
	inner := &archive{path: a.path, file: strings.NewReader(data), size: int64(len(data))}
	if err = errors.Join(err, readErr); err != nil || data == "" {
		return inner, err
	}
	if err := inner.readDirectory(); err != nil {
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

func (a *archive) readDirectory() error {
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
	if size >= 1<<31 {
		return errNotZip
	}
	a.start = at - size - offset
	a.directory, err = a.bytesAt(at-size, size)
	return err
}

// walk calls visit for each entry. It must succeed before an entry is used.
func (a *archive) walk(visit func(e entry, name string)) error {
	for at := 0; at < len(a.directory); {
		record := a.directory[at:]
		if len(record) < directorySize || string(record[:4]) != directoryMagic {
			return &Error{Path: a.path, Err: errNotZip}
		}
		size := directorySize + int(le.Uint16(record[28:])) + int(le.Uint16(record[30:])) + int(le.Uint16(record[32:]))
		if size > len(record) {
			return &Error{Path: a.path, Err: errNotZip}
		}
		visit(entry(at), a.name(entry(at)))
		at += size
	}
	return nil
}

func (a *archive) name(e entry) string {
	record := a.directory[e:]
	return frozen(record[directorySize:][:le.Uint16(record[28:])])
}

// extent returns an entry's size, compressed size and offset, any of which may be in the zip64 field.
func (a *archive) extent(e entry) (size, packed, offset int64) {
	record := a.directory[e:]
	size, packed, offset = int64(le.Uint32(record[24:])), int64(le.Uint32(record[20:])), int64(le.Uint32(record[42:]))
	extra := record[directorySize+len(a.name(e)):][:le.Uint16(record[30:])]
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

func (a *archive) read(e entry) (string, error) {
	data, err := a.unpack(e)
	if err != nil {
		return "", &Error{Path: a.path, Entry: a.name(e), Err: err}
	}
	return frozen(data), nil
}

func (a *archive) unpack(e entry) ([]byte, error) {
	size, packed, offset := a.extent(e)
	if size < 0 || size > MaxEntrySize || packed > 2*MaxEntrySize {
		return nil, errTooLarge
	}
	buffer := packedBuffers.Get().(*[packedBufferSize]byte)
	defer packedBuffers.Put(buffer)
	local, err := a.readInto(buffer[:], a.start+offset, localSize)
	if err != nil || string(local[:4]) != localMagic {
		return nil, errBrokenData
	}
	data, err := a.readInto(buffer[:], a.start+offset+localSize+int64(le.Uint16(local[26:]))+int64(le.Uint16(local[28:])), packed)
	if err != nil {
		return nil, errBrokenData
	}
	switch method := le.Uint16(a.directory[e+10:]); method {
	case stored:
		data = bytes.Clone(data)
	case deflated:
		if data, err = inflate(data, int(size)); err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("compression method %d is not allowed in a jar", method)
	}
	if crc32.ChecksumIEEE(data) != le.Uint32(a.directory[e+16:]) {
		return nil, errBrokenData
	}
	return data, nil
}

// packedBufferSize is enough for nearly every compressed class.
const packedBufferSize = 64 << 10

var (
	packedBuffers = sync.Pool{New: func() any { return new([packedBufferSize]byte) }}
	inflaters     = sync.Pool{New: func() any { return flate.NewReader(nil) }}
)

// inflate decompresses raw DEFLATE data of a known size.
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
