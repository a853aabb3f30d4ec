//go:build !js

package quickread

import "syscall"

const nonblocking = syscall.O_NONBLOCK
