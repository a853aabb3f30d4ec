package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the size of the heap, in MiB, at which garbage is first collected. Most of what an analysis
// allocates lives until the process ends, so earlier collections cost time and free little.
const firstCollection = 256

// delayCollection puts the first garbage collection off, unless the user has set GOGC.
func delayCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestGoal = 4 // MiB at GOGC=100, and in proportion to it
	usual := debug.SetGCPercent(100 * firstCollection / smallestGoal)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
