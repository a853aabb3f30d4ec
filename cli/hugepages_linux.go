package cli

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// adviseHugePages asks for huge pages in a block, of which some bytes will soon be needed. A kernel that lacks them
// refuses, and the memory serves as it is.
var adviseHugePages = func(block []byte, needed int) {
	block = block[-uintptr(unsafe.Pointer(&block[0]))%hugePage:]
	if unix.Madvise(block, unix.MADV_HUGEPAGE) == nil {
		start := uintptr(unsafe.Pointer(&block[0]))
		go takeHugePages(start, start+uintptr(needed), start+uintptr(len(block)))
	}
}

// takeHugePages faults pages in ahead of their use, which changes no byte. If they come slowly it goes on with small
// ones. That happens where a virtual machine has given its free memory back to the host, or memory is fragmented.
func takeHugePages(start, needed, end uintptr) {
	const slow, mostSlow = 2 * time.Millisecond, 2
	advise := func(from, to, advice uintptr) bool {
		_, _, errno := unix.Syscall(unix.SYS_MADVISE, from, to-from, advice)
		return errno == 0
	}
	for at, slowInARow := start, 0; at < needed; at += hugePage {
		before := time.Now()
		if !advise(at, at+hugePage, unix.MADV_POPULATE_WRITE) {
			return
		}
		if slowInARow++; time.Since(before) < slow {
			slowInARow = 0
		} else if slowInARow == mostSlow {
			advise(at, end, unix.MADV_NOHUGEPAGE)
		}
	}
}
