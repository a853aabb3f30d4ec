package prefault

import (
	"syscall"
	"unsafe"
)

const (
	// populateWrite is MADV_POPULATE_WRITE, which changes no byte. Linux before 5.14 refuses it.
	populateWrite = 23
	// size is about what the shortest run uses.
	size = 1536 << 10
	// large is past the allocator's size classes, so that it comes from the end of what is in use.
	large = 40 << 10
)

// first is a variable of the package, so that it is not on the stack.
var first *[large]byte

func init() {
	first = new([large]byte)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, uintptr(unsafe.Pointer(first)), size, populateWrite) // What is refused is faulted in when used.
	first = nil
}
