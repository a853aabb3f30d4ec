//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMebibytes is zero for a process smaller than this one, since Linux starts a child's peak at its parent's.
func peakMebibytes(state *os.ProcessState) float64 {
	var own syscall.Rusage
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	switch {
	case runtime.GOOS == "darwin":
		return float64(peak) / (1 << 20) // in bytes there, and in KiB elsewhere
	case syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || peak <= own.Maxrss:
		return 0
	}
	return float64(peak) / (1 << 10)
}
