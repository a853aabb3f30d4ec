//go:build !js

// Package nonblock has the flag that keeps the opening of a named pipe from waiting for a writer.
package nonblock

import "syscall"

// Flag is O_NONBLOCK.
const Flag = syscall.O_NONBLOCK
