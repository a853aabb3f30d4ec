package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A job is one piece of work, done by ambit and then by its peers.
type job struct {
	name, dir string
	commands  []command
	// quick tells that the commands are so short that they need more runs.
	quick bool
	// prepare, if set, runs before the commands. What it returns runs after them.
	prepare func() (cleanUp func() error, err error)
}

type command struct {
	name       string
	words, env []string
	// dir, if set, replaces the job's.
	dir string
	// perName asks for the time for each name in the folder too.
	perName bool
	// once tells that the command is too slow to repeat.
	once bool
	// timed, if set, does the work in place of a process.
	timed func() (cost, error)
}

// A cost is zero in mebibytes where the system does not tell.
type cost struct{ seconds, mebibytes float64 }

// A result has the median cost of each command that is installed.
type result struct {
	job
	costs []cost
	// names has their number for each command that asks for it.
	names map[int]int
}

// measure takes the commands in turn, so that a change in the machine's load falls on all alike.
func (j job) measure(runs int) (_ result, err error) {
	if j.prepare != nil {
		cleanUp, failure := j.prepare()
		if failure != nil {
			return result{}, failure
		}
		defer func() { err = errors.Join(err, cleanUp()) }()
	}
	peers := slices.DeleteFunc(slices.Clone(j.commands[1:]), func(c command) bool {
		_, err := exec.LookPath(c.words[0])
		if err != nil {
			log.Printf("leaving out %s, which is not installed", c.words[0])
		}
		return err != nil
	})
	j.commands = slices.Concat(j.commands[:1], peers)
	if j.quick {
		runs *= 5
	}
	seconds, mebibytes := make([][]float64, len(j.commands)), make([][]float64, len(j.commands))
	for turn := range runs {
		for i, c := range j.commands {
			if c.once && turn > 0 {
				continue
			}
			// This makes a pipe. GNU grep would stop at the first match if it wrote to /dev/null.
			spent, err := c.run(j.dir, io.Discard)
			if err != nil {
				return result{}, err
			}
			seconds[i], mebibytes[i] = append(seconds[i], spent.seconds), append(mebibytes[i], spent.mebibytes)
		}
	}
	r := result{job: j, names: map[int]int{}}
	for i := range j.commands {
		r.costs = append(r.costs, cost{median(seconds[i]), median(mebibytes[i])})
	}
	return r, nil
}

// run fails unless the command succeeds: a tool that gives up early would seem fast.
func (c command) run(dir string, output io.Writer) (cost, error) {
	if c.timed != nil {
		return c.timed()
	}
	var complaints strings.Builder
	process := exec.Command(c.words[0], c.words[1:]...)
	process.Dir, process.Env = cmp.Or(c.dir, dir), append(os.Environ(), c.env...)
	process.Stdout, process.Stderr = output, &complaints
	start := time.Now()
	if err := process.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%.2000s", c.name, err, complaints.String())
	}
	return cost{time.Since(start).Seconds(), peakMebibytes(process.ProcessState)}, nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
