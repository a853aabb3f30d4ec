package classpath

import (
	"sync"

	"golang.org/x/sys/unix"
)

// reserveDescriptors makes room for many open files, in the background. Linux doubles a process's table of them from 64
// on, and each time stops those who open a file for some ten milliseconds.
var reserveDescriptors = sync.OnceFunc(func() {
	const highest = 4095
	go func() {
		if fd, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, highest); err == nil {
			_ = unix.Close(fd)
		}
	}()
})
