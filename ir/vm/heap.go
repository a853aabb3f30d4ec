package vm

import (
	"unsafe"

	"github.com/ambit/ambit/ir"
)

// heap keeps count of a program's memory. Go's collector frees it; the count is only there to stop a program that
// keeps everything, at the same place on every run.
type heap struct {
	// allowance is how many bytes can be allocated before the next census.
	allowance      int
	serial, census uint32
	// allocating is the innermost call, whenever it may allocate.
	allocating    activation
	sinceClearing int
}

const (
	// clearingInterval is how many bytes are allocated, at least, between two clearings of dead slots.
	clearingInterval = 1 << 20

	wordSize  = int(unsafe.Sizeof(value{}))
	blockSize = int(unsafe.Sizeof(block{}))
)

func (m *machine) newBlock(words int) (value, error) {
	if err := m.reserve(blockSize + min(words, m.maxMemory)*wordSize); err != nil {
		return value{}, err
	}
	m.serial++
	return value{block: &block{words: make([]value, words), serial: m.serial}}, nil
}

func (m *machine) newArray(length int32, fill value) (value, error) {
	if length < 0 {
		return value{}, trapf(ir.NegativeLength, "cannot create an array of length %d", length)
	}
	array, err := m.newBlock(int(length))
	if err == nil && fill != (value{}) {
		for i := range array.block.words {
			array.block.words[i] = fill
		}
	}
	return array, err
}

// newString allocates the concatenation of two strings.
func (m *machine) newString(a, b string) (value, error) {
	if err := m.reserve(blockSize + len(a) + len(b)); err != nil {
		return value{}, err
	}
	return value{block: &block{text: a + b}}, nil
}

func (m *machine) reserve(bytes int) error {
	m.charge(bytes)
	m.allowance, m.sinceClearing = m.allowance-bytes, m.sinceClearing+bytes
	if m.allowance < 0 || m.sinceClearing > max(clearingInterval, len(m.stack)*wordSize) {
		m.clearDead()
	}
	if m.allowance >= 0 {
		return nil
	}
	room := m.maxMemory - m.bytesInReach() - bytes
	if room < 0 {
		return m.outOfMemory()
	}
	// A program that lives close to the limit must not pay for a census at each allocation.
	m.allowance = max(room, m.maxMemory/8)
	return nil
}

func (m *machine) outOfMemory() error {
	return trapf(ir.OutOfMemory, "out of memory: the program needs more than the limit of %d MiB", m.maxMemory>>20)
}

// bytesInReach takes a census: it is the marking half of a garbage collector.
func (m *machine) bytesInReach() int {
	m.census++
	bytes := 0
	for pending := [][]value{m.statics, m.stack}; len(pending) > 0; {
		words := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, v := range words {
			if b := v.block; b != nil && b.census != m.census {
				b.census = m.census
				bytes += blockSize + len(b.words)*wordSize + len(b.text)
				pending = append(pending, b.words)
			}
		}
	}
	return bytes
}
