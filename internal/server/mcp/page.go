package mcp

import (
	"cmp"
	"fmt"
	"strings"
)

// The bounds of an answer. A client puts all of it into a model's context.
const (
	usualItems = 50
	usualLines = 200
	maxBytes   = 24_000
	// maxPart is the most of one item, summary or remark.
	maxPart = 3000
)

// page holds the arguments that every tool has.
type page struct {
	Offset int `json:"offset,omitempty" jsonschema:"how many results to skip, to get a later page"`
	Limit  int `json:"limit,omitempty" jsonschema:"the most results to return"`
}

func (p page) paging() page { return p }

// An answer is a summary, the results to page through, and remarks that go with every page.
type answer struct {
	summary        string
	items, remarks []string
	// isText tells that the items are the lines of one text, of which a page has more.
	isText, failed bool
}

func linesOf(text []byte) []string {
	if len(text) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
}

func (a answer) text(p page) string {
	limit := cmp.Or(p.Limit, usualItems)
	if a.isText {
		limit = cmp.Or(p.Limit, usualLines)
	}
	lines, size := []string{clipped(a.summary)}, 0
	next := min(p.Offset, len(a.items))
	for ; next < len(a.items) && len(lines) <= limit && size+min(len(a.items[next]), maxPart) < maxBytes; next++ {
		lines, size = append(lines, clipped(a.items[next])), size+min(len(a.items[next]), maxPart)+1
	}
	if next < len(a.items) {
		lines = append(lines, fmt.Sprintf("[%d more; call again with offset=%d]", len(a.items)-next, next))
	}
	for _, remark := range a.remarks {
		lines = append(lines, "note: "+clipped(remark))
	}
	return strings.Join(lines, "\n")
}

func clipped(text string) string {
	if len(text) <= maxPart {
		return text
	}
	return strings.ToValidUTF8(text[:maxPart], "") + " [cut short]"
}
