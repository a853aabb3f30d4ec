package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Most of what an analysis allocates lives until the process ends, so collecting garbage often frees little.
const (
	firstCollection = 144 // MiB of heap
	laterGrowth     = 100 // percent, as for GOGC
)

// delayCollection makes garbage collections rare, unless the user has set GOGC.
func delayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestGoal = 4 // MiB at GOGC=100, and in proportion to it
	debug.SetGCPercent(100 * firstCollection / smallestGoal)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, laterGrowth)
}
