package lookup

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/reuse"
)

// Links is the memory of the scopes inside one file's members, which is reused with the file's Info. A scope that it
// gives takes those inside it from there too. The nil Links allocates as usual.
type Links struct {
	envs   reuse.Slab[Env]
	frames reuse.Slab[Frame]
}

// LinksOf returns the links of a file. Scopes that are kept may be extended by any goroutine, and so get nil.
func LinksOf(in *info.Info) *Links {
	if in.KeepsScopes() {
		return nil
	}
	if in.Links == nil {
		in.Links = new(Links)
	}
	return in.Links.(*Links)
}

// Reset takes back all the scopes.
func (l *Links) Reset() {
	l.envs.Reset()
	l.frames.Reset()
}

func (l *Links) env() *Env {
	if l == nil {
		return new(Env)
	}
	return l.envs.New()
}

func (l *Links) frame() *Frame {
	if l == nil {
		return new(Frame)
	}
	return l.frames.New()
}

// In is like Env.In.
func (l *Links) In(e *Env, frame Frame) *Env {
	link := l.env()
	link.Parent, link.Frame, frame.links = e, l.frame(), l
	*link.Frame = frame
	return link
}

// Member is like Env.Member.
func (l *Links) Member(e *Env, m *types.Method, static bool) *Env {
	if m == nil && !static {
		return e
	}
	e = l.In(e, Frame{File: e.File, Class: e.Class, Method: m, Static: static})
	if m != nil {
		e = e.DeclareAll(m.TypeParams)
	}
	return e
}
