package classpath

import (
	"encoding/binary"
	"fmt"

	"github.com/ambit/ambit/internal/java/classes/classfile"
)

// A compressed resource starts with a magic number, its two sizes, and the name of its compression.
const (
	packedMagic      = 0xCAFEFAFA
	packedHeaderSize = 29
	maxPackedLayers  = 4
)

// decompress undoes the compressions of "jlink --compress", which can be layered.
func (im *image) decompress(data []byte) ([]byte, error) {
	for range maxPackedLayers {
		if len(data) < packedHeaderSize || im.order.Uint32(data) != packedMagic {
			return data, nil
		}
		size, body := im.order.Uint64(data[12:]), data[packedHeaderSize:]
		if size > MaxEntrySize {
			return nil, errTooLarge
		}
		var err error
		switch method := im.text(uint64(im.order.Uint32(data[20:]))); method {
		case "zip":
			const zlibHeaderSize = 2
			data, err = inflate(body[min(zlibHeaderSize, len(body)):], int(size))
		case "compact-cp":
			data, err = im.unshareStrings(body)
		default:
			err = fmt.Errorf("unknown compression %q", method)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errBadImage
}

// Constant pool tags. The last two stand for texts that were moved to the image's string table.
const (
	tagText             = 1
	tagSharedText       = 23
	tagSharedDescriptor = 25
)

// A byteStream yields zeros once it has run out, and remembers that it has.
type byteStream struct {
	rest  []byte
	short bool
}

func (s *byteStream) take(n int) []byte {
	if n > len(s.rest) {
		s.rest, s.short = nil, true
		return make([]byte, min(n, 16))
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

// number reads an integer whose first byte may give its length: 1LLxxxxx. Otherwise it has four bytes.
func (s *byteStream) number() uint64 {
	first := s.take(1)[0]
	n, length := uint64(first), 4
	if first&0x80 != 0 {
		n, length = uint64(first&0x1F), int(first>>5&3)
	}
	for _, b := range s.take(max(length-1, 0)) {
		n = n<<8 | uint64(b)
	}
	return n
}

// unshareStrings puts the texts back into a class file's constant pool.
func (im *image) unshareStrings(data []byte) ([]byte, error) {
	in := &byteStream{rest: data}
	out := append([]byte(nil), in.take(10)...)
	count := int(binary.BigEndian.Uint16(out[8:]))
	for i := 1; i < count && !in.short && len(out) <= MaxEntrySize; i++ {
		var text string
		switch tag := in.take(1)[0]; tag {
		case tagText:
			text = frozen(in.take(int(binary.BigEndian.Uint16(in.take(2)))))
		case tagSharedText:
			text = im.text(in.number())
		case tagSharedDescriptor:
			text = im.sharedDescriptor(in)
		default:
			size, slots := classfile.ConstantSize(tag)
			out = append(append(out, tag), in.take(size)...)
			i += slots - 1
			continue
		}
		out = append(binary.BigEndian.AppendUint16(append(out, tagText), uint16(len(text))), text...)
	}
	if in.short || len(out) > MaxEntrySize {
		return nil, errBrokenData
	}
	return append(out, in.rest...), nil
}

// sharedDescriptor rebuilds a descriptor from its skeleton, in which a package and a name belong after each "L".
func (im *image) sharedDescriptor(in *byteStream) string {
	skeleton := im.text(in.number())
	parts := &byteStream{rest: in.take(int(in.number()))}
	var out []byte
	for i := 0; i < len(skeleton) && len(out) <= 0xFFFF; i++ {
		if out = append(out, skeleton[i]); skeleton[i] == 'L' {
			out = append(out, join(im.text(parts.number()), im.text(parts.number()))...)
		}
	}
	return frozen(out)
}
