package plan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// Problem is something wrong with a build file or a folder. Loading goes on without it.
type Problem struct {
	Path string
	// Line is zero if the problem concerns the whole file.
	Line    int
	Message string
	// Broken marks an input that the build tool would refuse too. Any other only goes beyond what can be read
	// without running the build.
	Broken bool
}

func (p Problem) String() string {
	if p.Line == 0 {
		return p.Path + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message)
}

// Problems collects problems from several goroutines.
type Problems struct {
	mu   sync.Mutex
	seen map[Problem]bool
}

// Add records a problem, once.
func (p *Problems) Add(found Problem) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.seen == nil {
		p.seen = map[Problem]bool{}
	}
	p.seen[found] = true
}

// AddError records that a file could not be read.
func (p *Problems) AddError(path string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	p.Add(Problem{Path: path, Message: strings.TrimPrefix(err.Error(), path+": "), Broken: true})
}

// Sorted returns the problems by path and line.
func (p *Problems) Sorted() []Problem {
	p.mu.Lock()
	defer p.mu.Unlock()
	var list []Problem
	for found := range p.seen {
		list = append(list, found)
	}
	slices.SortFunc(list, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return list
}
