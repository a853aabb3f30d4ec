package cli

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// adviseHugePages asks for huge pages in a block, and returns what takes those of its first bytes. That does not keep
// the block alive. A kernel that lacks them refuses, and the memory serves as it is.
var adviseHugePages = func(block []byte) (take func(bytes int)) {
	first := uintptr(unsafe.Pointer(&block[0]))
	start, end := (first+hugePage-1)&^(hugePage-1), first+uintptr(len(block))
	advised := advise(start, end, unix.MADV_HUGEPAGE)
	return func(bytes int) {
		if advised {
			takeHugePages(start, start+uintptr(bytes), end)
		}
	}
}

// takeHugePages faults pages in ahead of their use, which changes no byte. If one comes slowly it goes on with small
// ones. That happens where a virtual machine has given its free memory back to the host, or memory is fragmented.
func takeHugePages(start, needed, end uintptr) {
	const slow = 2 * time.Millisecond
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for at, huge := start, true; at < needed; at += hugePage {
		before := threadTime()
		if !advise(at, at+hugePage, unix.MADV_POPULATE_WRITE) {
			return
		}
		if huge && threadTime()-before > slow {
			huge = !advise(at, end, unix.MADV_NOHUGEPAGE)
		}
	}
}

// advise takes addresses, so as not to keep the block alive.
func advise(from, to, advice uintptr) bool {
	_, _, errno := unix.Syscall(unix.SYS_MADVISE, from, to-from, advice)
	return errno == 0
}

// threadTime leaves out the time in which other threads have the processor.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // Without the clock, no page seems slow.
	return time.Duration(now.Nano())
}
