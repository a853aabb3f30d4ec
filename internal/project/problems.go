package project

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"sync"
)

// problems collects Problems from several goroutines.
type problems struct {
	mu   sync.Mutex
	list []Problem
}

func (p *problems) add(found ...Problem) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.list = append(p.list, found...)
}

func (p *problems) addError(path string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	p.add(Problem{Path: path, Message: err.Error()})
}

func (p *problems) sorted() []Problem {
	p.mu.Lock()
	defer p.mu.Unlock()
	slices.SortFunc(p.list, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	p.list = slices.Compact(p.list)
	return slices.Clone(p.list)
}
