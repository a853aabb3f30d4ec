package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/sema"
)

// maxListed is how many entries of a chain, or shared nodes, one line names.
const maxListed = 8

// tableStories replays the steps of a trace's tables, by name space, to put them into words.
type tableStories map[string]*tableStory

type tableStory struct {
	// stack has the names on the undo stack.
	stack   []string
	buckets int

	nodes map[int]sema.TableNode
	// sizes counts the nodes under each node, itself included. versions numbers the roots.
	sizes, versions map[int]int
}

// tell returns a line for each thing that an event did to a table.
func (stories tableStories) tell(event sema.Event) (lines []string) {
	for _, step := range event.Tables {
		story := stories[step.Table]
		if story == nil {
			story = &tableStory{nodes: map[int]sema.TableNode{}, sizes: map[int]int{}, versions: map[int]int{0: 0}}
			stories[step.Table] = story
		}
		tell := story.persistent
		if step.Kind == "undo" {
			tell = story.undo
		}
		for _, line := range tell(event, step) {
			lines = append(lines, Safe(step.Table+": "+line))
		}
	}
	return lines
}

func (s *tableStory) undo(event sema.Event, step sema.TableStep) (lines []string) {
	if s.buckets != 0 && step.Buckets != s.buckets {
		lines = append(lines, fmt.Sprintf("grow to %d buckets", step.Buckets))
	}
	s.buckets = step.Buckets
	switch event.Kind {
	case sema.OpenScope:
		return append(lines, "push a marker")
	case sema.CloseScope:
		for _, bucket := range step.Popped {
			lines = append(lines, fmt.Sprintf("pop %s, the head of bucket %d", s.entry(len(s.stack)), bucket))
			s.stack = s.stack[:len(s.stack)-1]
		}
		return append(lines, "pop the marker")
	case sema.Define:
		s.stack = append(s.stack, event.Name)
	}
	for _, chain := range step.Chains {
		rest, end := "", "; the chain ends"
		if chain.Longer {
			rest, end = " -> ...", ", and so on to the chain's end"
		}
		switch found := slices.Index(chain.Entries, step.Entry); {
		case event.Kind == sema.Define && found == 0:
			lines = append(lines, fmt.Sprintf("push %s; bucket %d is %s", s.entry(step.Entry), chain.Bucket, someOf(chain.Entries, s.entry, " -> ")+rest))
		case event.Kind == sema.Define:
		case found >= 0:
			lines = append(lines, fmt.Sprintf("in bucket %d, try %s", chain.Bucket, someOf(chain.Entries[:found+1], s.entry, ", ")))
		case len(chain.Entries) > 0:
			lines = append(lines, fmt.Sprintf("in bucket %d, try %s", chain.Bucket, someOf(chain.Entries, s.entry, ", ")+end))
		default:
			lines = append(lines, fmt.Sprintf("bucket %d is empty", chain.Bucket))
		}
	}
	return lines
}

func (s *tableStory) entry(number int) string { return fmt.Sprintf("%s#%d", s.stack[number-1], number) }

func (s *tableStory) persistent(event sema.Event, step sema.TableStep) []string {
	switch event.Kind {
	case sema.OpenScope:
		return []string{fmt.Sprintf("keep version %d", s.versions[step.Root])}
	case sema.CloseScope:
		return []string{fmt.Sprintf("return to version %d", s.versions[step.Root])}
	case sema.Define:
		s.versions[step.Root] = len(s.versions)
		return []string{fmt.Sprintf("version %d: %s", s.versions[step.Root], s.made(step.Nodes))}
	}
	line := fmt.Sprintf("in version %d, visit %s", s.versions[step.Root], someOf(step.Visited, s.node, ", "))
	if step.Root == 0 {
		line = "version 0 is empty"
	}
	if step.Base {
		line += "; go on to the base environment"
	}
	return []string{line}
}

// made tells which nodes a definition added, copied and shared.
func (s *tableStory) made(nodes []sema.TableNode) string {
	var fresh, copied, below []int
	for _, n := range nodes {
		for _, link := range n.Links {
			if link != 0 && link < nodes[0].ID {
				below = append(below, link)
			}
		}
		if s.nodes[n.ID] = n; n.Copies == 0 {
			fresh = append(fresh, n.ID)
		} else {
			copied = append(copied, n.ID)
		}
	}
	for _, n := range slices.Backward(nodes) {
		s.sizes[n.ID] = 1
		for _, link := range n.Links {
			s.sizes[n.ID] += s.sizes[link]
		}
	}
	text := "new " + someOf(fresh, s.node, ", ")
	if len(copied) > 0 {
		text += "; copied " + someOf(copied, s.node, ", ")
	}
	shared := s.sizes[nodes[0].ID] - len(nodes)
	if shared == 0 {
		return text
	}
	// Only the first few are named, so only those are looked for.
	for i := 0; i < len(below) && len(below) < maxListed; i++ {
		below = append(below, slices.DeleteFunc(slices.Clone(s.nodes[below[i]].Links), func(link int) bool { return link == 0 })...)
	}
	below = below[:min(len(below), maxListed)]
	if text += "; shared " + someOf(below, s.node, ", "); shared > len(below) {
		text += fmt.Sprintf(" and %d more", shared-len(below))
	}
	return text
}

func (s *tableStory) node(id int) string {
	if name := s.nodes[id].Name; name != "" {
		return name
	}
	return "[buckets]"
}

// someOf joins the names of some items. Of a long list it gives the first few and the last.
func someOf(items []int, name func(int) string, separator string) string {
	if len(items) <= maxListed {
		return strings.Join(each(items, name), separator)
	}
	parts := append(each(items[:maxListed-2], name), fmt.Sprintf("(%d more)", len(items)-maxListed+1), name(items[len(items)-1]))
	return strings.Join(parts, separator)
}
