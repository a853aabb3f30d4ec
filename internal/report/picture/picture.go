// Package picture draws scope trees and syntax trees, as DOT for Graphviz or directly as SVG. It knows no language.
//
// Each scope is a table of its symbols. A solid arrow leads to its parent, and a dashed one with a hollow head to
// each scope that it inherits from.
package picture

import (
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// The colours of both formats.
const (
	inkColor     = "#1f2630"
	faintColor   = "#5b6675"
	lineColor    = "#7b8696"
	inheritColor = "#9a3f12"
	outsideColor = "#eceef1"
)

// tints colour the headings, by depth.
var tints = [...]string{"#dde8f8", "#dcf0e1", "#fbefcd", "#eee2f6"}

// Longer texts are cut, in columns, so that one of them cannot stretch a picture out of shape.
const maxName, maxType = 200, 72

// A table is one scope as it is drawn. Its texts are safe, but not yet escaped for a format.
type table struct {
	// id is the scope's number, from 1.
	id           int
	title, lines string
	rows         []row
	// note stands in for the rows of a scope from another file.
	note   string
	depth  int
	parent *table
	supers []*table
}

type row struct{ kind, name, typ string }

func (t *table) outside() bool { return t.note != "" }

func (t *table) tint() string {
	if t.outside() {
		return outsideColor
	}
	return tints[t.depth%len(tints)]
}

// tablesOf lists the scopes of the tree in the order in which they open, then those of other files that they
// inherit from directly.
func tablesOf(analysis *sema.Analysis) []*table {
	var tables []*table
	var scopes []*sema.Scope
	drawn := map[*sema.Scope]*table{}
	add := func(scope *sema.Scope) *table {
		t := &table{id: len(tables) + 1, title: titleOf(scope)}
		tables, drawn[scope] = append(tables, t), t
		return t
	}
	var descend func(scope *sema.Scope, parent *table, depth int)
	descend = func(scope *sema.Scope, parent *table, depth int) {
		t := add(scope)
		t.lines, t.rows, t.parent, t.depth = linesOf(analysis.File, scope.Extent), rowsOf(scope), parent, depth
		scopes = append(scopes, scope)
		for _, child := range scope.Children {
			descend(child, t, depth+1)
		}
	}
	descend(analysis.Scope, nil, 0)

	for _, scope := range scopes {
		for _, super := range scope.Supers {
			if drawn[super] == nil {
				t := add(super)
				t.depth, t.note = 1, view.Count(len(super.Symbols), "symbol")+", declared elsewhere"
			}
			drawn[scope].supers = append(drawn[scope].supers, drawn[super])
		}
	}
	return tables
}

func titleOf(scope *sema.Scope) string {
	if scope.Name == "" || scope.Name == scope.Kind {
		return scope.Kind
	}
	return scope.Kind + " " + label(scope.Name, maxName)
}

func linesOf(file *source.File, extent source.Span) string {
	first, last := file.Line(extent.Start), file.Line(max(extent.Start, extent.End-1))
	if first == last {
		return fmt.Sprintf("line %d", first)
	}
	return fmt.Sprintf("lines %d-%d", first, last)
}

func rowsOf(scope *sema.Scope) []row {
	rows := make([]row, len(scope.Symbols))
	for i, s := range scope.Symbols {
		rows[i] = row{kind: s.Kind().String(), name: label(s.Name(), maxName)}
		if typ := s.Type(); typ != s.Name() && typ != rows[i].kind+" "+s.Name() {
			rows[i].typ = label(typ, maxType)
		}
	}
	return rows
}

// columns measures text the same way in every locale.
var columns = &runewidth.Condition{StrictEmojiNeutral: true}

// XML has no way to write these two.
var nonCharacters = strings.NewReplacer("\ufffe", `\ufffe`, "\uffff", `\uffff`)

func label(text string, limit int) string {
	return columns.Truncate(nonCharacters.Replace(view.Safe(text)), limit, "…")
}
