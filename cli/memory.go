package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Most of what an analysis allocates lives until the process ends, so collecting garbage often frees little.
const (
	firstCollection = 192 << 20 // bytes of heap
	laterGrowth     = 100       // percent, as for GOGC
	smallestGoal    = 4 << 20   // the runtime's, at GOGC=100, and in proportion to that
)

// A collector makes garbage collections rare. The nil collector leaves them alone.
type collector struct {
	hastening runtime.Cleanup
	prepared  bool
}

// delayCollection returns nil if the user has set GOGC.
func delayCollection() *collector {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	c := new(collector)
	c.delay(100 * firstCollection / smallestGoal)
	return c
}

// delay lets the heap grow by a percentage, once.
func (c *collector) delay(percent int) {
	debug.SetGCPercent(percent)
	c.hastening = runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, laterGrowth)
}

// What a job allocates for each file, at least, by how many of them it analyses.
const (
	bytesIfAll = 36 << 10
	bytesIfFew = 3 << 10
)

// expect prepares for a job that goes through some files, once. Faulting a large heap in by small pages takes a seventh of
// the time, and many Linux systems give huge ones only on request. So it asks for them on a block,
// and frees that for the runtime to allocate from.
func (c *collector) expect(files, bytesPerFile int) {
	const manyFiles, block = 100, 256 << 20
	if c == nil || adviseHugePages == nil || files < manyFiles || c.prepared {
		return
	}
	c.prepared = true
	c.hastening.Stop()
	debug.SetGCPercent(-1)
	take := adviseHugePages(make([]byte, block))
	runtime.GC()

	debug.SetGCPercent(100)
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	room, doubling := firstCollection-int64(stats.HeapAlloc), max(int64(stats.NextGC-stats.HeapAlloc), smallestGoal)
	c.delay(max(laterGrowth, int(100*room/doubling)))
	go take(min(files*bytesPerFile, firstCollection))
}
