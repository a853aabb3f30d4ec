package cli

import (
	"errors"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/spf13/pflag"
)

// profiles are the hidden switches for tuning ambit itself.
type profiles struct {
	cpuPath, heapPath string
	cpu               *os.File
	// alive is what the heap profile, written at the end, should show as in use.
	alive any
}

func (p *profiles) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&p.cpuPath, "cpuprofile", "", "write a CPU profile to `FILE`")
	flags.StringVar(&p.heapPath, "memprofile", "", "write a heap profile to `FILE`")
	flags.Lookup("cpuprofile").Hidden = true
	flags.Lookup("memprofile").Hidden = true
}

func (p *profiles) start() (err error) {
	if p.heapPath == "" {
		runtime.MemProfileRate = 0
	}
	if p.cpuPath == "" {
		return nil
	}
	if p.cpu, err = os.Create(p.cpuPath); err != nil {
		return err
	}
	return pprof.StartCPUProfile(p.cpu)
}

func (p *profiles) writeHeap() error {
	if p.heapPath == "" {
		return nil
	}
	file, err := os.Create(p.heapPath)
	if err != nil {
		return err
	}
	runtime.GC()
	defer runtime.KeepAlive(p.alive)
	return errors.Join(pprof.WriteHeapProfile(file), file.Close())
}

func (p *profiles) stop() (err error) {
	if p.cpu != nil {
		pprof.StopCPUProfile()
		err = p.cpu.Close()
	}
	return errors.Join(err, p.writeHeap())
}
