package picture

import (
	"cmp"
	"slices"
)

// The picture grows to the right with depth and downward with the text, so that a long file scrolls as its source
// does. Each depth is a column. Each scope has a band, as tall as all the scopes inside it, with its own table at
// the top left. Arrows run only in the gutters between columns and in the gap above a band, so none crosses a table.

// Lengths, in pixels.
const (
	fontSize    = 13
	margin      = 16
	padding     = 9
	headHeight  = 26
	rowHeight   = 19
	gap         = 12
	laneHeight  = 16 // added to the gap above a band in which an arrow runs
	gutterWidth = 44
	trunkOffset = 22 // from a column's right edge to the line that joins its children
	trackWidth  = 8
)

// textWidth allows for the common fixed-width fonts, whose columns are 0.55 to 0.61 of their size.
func textWidth(text string) int { return (columns.StringWidth(text)*fontSize*61 + 99) / 100 }

type point struct{ x, y int }

// A box is a table with its place.
type box struct {
	*table
	point
	width, height int
	// nameX and typeX are the offsets of the second and third cell of a row.
	nameX, typeX int
	children     []*box
	hasLane      bool
}

type layout struct {
	// boxes is indexed by a table's id less one.
	boxes             []*box
	parents, inherits [][]point
	width, height     int
}

// A link is an arrow to an inherited scope. It leaves the deeper of its two boxes to the left, follows a track in
// that gutter, and comes down on the other box from the lane above it.
type link struct {
	side, top *box
	// reversed tells that the arrow points at side.
	reversed bool
	track    *track
}

// A track is a vertical line in a gutter, shared by the links that meet at one box.
type track struct{ depth, from, to, slot int }

func arrange(tables []*table) *layout {
	l := &layout{}
	var outside []*box
	for _, t := range tables {
		b := measure(t)
		l.boxes = append(l.boxes, b)
		if t.outside() {
			outside = append(outside, b)
		} else if t.parent != nil {
			l.of(t.parent).children = append(l.of(t.parent).children, b)
		}
	}
	root := l.boxes[0]
	root.children = append(outside, root.children...)

	links := l.links()
	l.height = place(root, margin, false) + margin
	l.placeColumns(assignTracks(links))
	for _, link := range links {
		l.inherits = append(l.inherits, link.route())
	}
	for _, b := range l.boxes {
		if b.parent != nil {
			l.parents = append(l.parents, routeToParent(b, l.of(b.parent)))
		}
	}
	return l
}

func (l *layout) of(t *table) *box { return l.boxes[t.id-1] }

func measure(t *table) *box {
	var kind, name, typ int
	for _, r := range t.rows {
		kind, name, typ = max(kind, textWidth(r.kind+" ")), max(name, textWidth(r.name+"  ")), max(typ, textWidth(r.typ))
	}
	b := &box{table: t, height: headHeight, nameX: padding + kind, typeX: padding + kind + name}
	b.width = 2*padding + max(kind+name+typ, textWidth(t.title+"  "+t.lines), textWidth(t.note))
	if t.outside() {
		b.height += rowHeight + padding
	} else if len(t.rows) > 0 {
		b.height += len(t.rows)*rowHeight + padding
	}
	return b
}

func (l *layout) links() []*link {
	var links []*link
	for _, b := range l.boxes {
		for _, super := range b.supers {
			k := &link{side: b, top: l.of(super)}
			if super.depth > b.depth {
				k.side, k.top, k.reversed = k.top, k.side, true
			}
			k.top.hasLane = true
			links = append(links, k)
		}
	}
	return links
}

// place gives the boxes of a band their heights on the page, and returns the band's lower edge.
// A first child is level with its parent, and so shares the lane above it.
func place(b *box, y int, laneMade bool) int {
	for first := b; !laneMade; first = first.children[0] {
		if first.hasLane {
			y += laneHeight
		}
		if first.hasLane || len(first.children) == 0 {
			break
		}
	}
	b.y = y
	bottom := y + b.height
	for i, child := range b.children {
		end := place(child, y, i == 0)
		y, bottom = end+gap, max(bottom, end)
	}
	return bottom
}

func (k *link) sideY() int { return k.side.y + headHeight - 5 }

func (k *link) laneY() int {
	if k.reversed {
		return k.top.y - laneHeight/2
	}
	return k.top.y - laneHeight - gap/4
}

// assignTracks lets tracks share a slot where they do not overlap, and returns the number of slots at each depth.
func assignTracks(links []*link) map[int]int {
	type key struct {
		top      *box
		depth    int
		reversed bool
	}
	shared := map[key]*track{}
	var tracks []*track
	for _, k := range links {
		meeting := key{k.top, k.side.depth, k.reversed}
		if shared[meeting] == nil {
			shared[meeting] = &track{depth: k.side.depth, from: k.laneY(), to: k.laneY()}
			tracks = append(tracks, shared[meeting])
		}
		k.track = shared[meeting]
		k.track.from, k.track.to = min(k.track.from, k.sideY()), max(k.track.to, k.sideY())
	}
	slices.SortStableFunc(tracks, func(a, b *track) int { return cmp.Compare(a.from, b.from) })
	ends, slots := map[int][]int{}, map[int]int{}
	for _, t := range tracks {
		if t.slot = slices.IndexFunc(ends[t.depth], func(end int) bool { return end < t.from }); t.slot < 0 {
			t.slot, ends[t.depth] = len(ends[t.depth]), append(ends[t.depth], 0)
		}
		ends[t.depth][t.slot], slots[t.depth] = t.to, len(ends[t.depth])
	}
	return slots
}

// placeColumns gives all the boxes of one depth the same left edge and width.
func (l *layout) placeColumns(slots map[int]int) {
	widths := map[int]int{}
	for _, b := range l.boxes {
		widths[b.depth] = max(widths[b.depth], b.width)
	}
	lefts := []int{margin}
	for depth := 1; depth < len(widths); depth++ {
		lefts = append(lefts, lefts[depth-1]+widths[depth-1]+gutterWidth+slots[depth]*trackWidth)
	}
	for _, b := range l.boxes {
		b.x, b.width = lefts[b.depth], widths[b.depth]
		l.width = max(l.width, b.x+b.width+margin)
	}
}

func routeToParent(b, parent *box) []point {
	right, from, to := parent.x+parent.width, b.y+headHeight/2, parent.y+headHeight/2
	return []point{{b.x, from}, {right + trunkOffset, from}, {right + trunkOffset, to}, {right, to}}
}

func (k *link) route() []point {
	trackX, topX := k.side.x-(k.track.slot+2)*trackWidth, k.top.x+2*padding
	if k.reversed {
		topX += 2 * padding
	}
	route := []point{{k.side.x, k.sideY()}, {trackX, k.sideY()}, {trackX, k.laneY()}, {topX, k.laneY()}, {topX, k.top.y}}
	if k.reversed {
		slices.Reverse(route)
	}
	return route
}
