package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// walkScopes visits the scopes in the order in which they open.
func walkScopes(scope *sema.Scope, depth int, visit func(scope *sema.Scope, depth int)) {
	if scope == nil {
		return
	}
	visit(scope, depth)
	for _, child := range scope.Children {
		walkScopes(child, depth+1, visit)
	}
}

// scopeName is a scope's name or, without one, its kind.
func scopeName(scope *sema.Scope) string { return Safe(cmp.Or(scope.Name, scope.Kind)) }

// scopeTitle is a scope's kind and name.
func scopeTitle(scope *sema.Scope) string {
	if scope.Name == scope.Kind {
		return scopeName(scope)
	}
	return Safe(strings.TrimSpace(scope.Kind + " " + scope.Name))
}

// Scopes appends the scope tree, with each scope's symbols and their types.
func (p Printer) Scopes(out []byte, analysis *sema.Analysis) []byte {
	walkScopes(analysis.Scope, 0, func(scope *sema.Scope, depth int) {
		out = append(indent(out, depth), p.paint(strong, "scope "+scopeTitle(scope))...)
		if len(scope.Supers) > 0 {
			out = fmt.Appendf(out, ", inherits %s", strings.Join(each(scope.Supers, scopeName), ", "))
		}
		if scope.Extent != (source.Span{}) {
			out = fmt.Appendf(out, "  %s", p.paint(faint, extent(analysis.File, scope.Extent)))
		}
		out = append(out, '\n')
		for _, s := range scope.Symbols {
			out = append(indent(out, depth+1), describe(s)...)
			if at := s.Declaration(); at.File != nil {
				out = fmt.Appendf(out, "  %s", p.paint(faint, p.placeFrom(analysis.File, at.Location)))
			}
			out = append(out, '\n')
		}
	})
	return out
}

func extent(file *source.File, span source.Span) string {
	return lineColumn(file, span.Start) + "-" + lineColumn(file, span.End)
}

// placeFrom is Place without the path, if that is the file's own.
func (p Printer) placeFrom(file *source.File, at source.Location) string {
	if at.File.Path == file.Path {
		return lineColumn(at.File, at.Start)
	}
	return p.Place(at)
}

// ScopeList appends a line for each scope: its name, its parent's name, and its symbols' names.
func (Printer) ScopeList(out []byte, analysis *sema.Analysis) []byte {
	walkScopes(analysis.Scope, 0, func(scope *sema.Scope, depth int) {
		out = append(out, scopeName(scope)...)
		if depth > 0 {
			out = append(append(out, " < "...), scopeName(scope.Parent)...)
		}
		out = append(out, ':')
		for _, s := range scope.Symbols {
			out = append(append(out, ' '), Safe(s.Name())...)
		}
		out = append(out, '\n')
	})
	return out
}

// scopeNumbers gives the scopes of a file's tree the same IDs in every view: from 1, in the order in which they
// open. Scopes outside the tree, such as a superclass's, get the next numbers as they are met.
type scopeNumbers map[*sema.Scope]int

func numberScopes(root *sema.Scope) scopeNumbers {
	numbers := scopeNumbers{}
	walkScopes(root, 0, func(scope *sema.Scope, _ int) { numbers.ref(scope) })
	return numbers
}

type jsonScopeRef struct {
	ID   int    `json:"id"`
	Kind string `json:"kind"`
	Name string `json:"name,omitzero"`
}

func (numbers scopeNumbers) ref(scope *sema.Scope) *jsonScopeRef {
	if scope == nil {
		return nil
	}
	if numbers[scope] == 0 {
		numbers[scope] = len(numbers) + 1
	}
	return &jsonScopeRef{numbers[scope], scope.Kind, scope.Name}
}

type jsonScope struct {
	*jsonScopeRef
	jsonRange
	Supers   []*jsonScopeRef `json:"supers,omitempty"`
	Symbols  []*jsonSymbol   `json:"symbols"`
	Children []*jsonScope    `json:"children"`
}

// ScopesJSON appends the scope tree as one object.
func (p Printer) ScopesJSON(out []byte, analysis *sema.Analysis) []byte {
	if analysis.Scope == nil {
		return out
	}
	numbers := numberScopes(analysis.Scope)
	var convert func(*sema.Scope) *jsonScope
	convert = func(scope *sema.Scope) *jsonScope {
		return &jsonScope{
			numbers.ref(scope), rangeOf(analysis.File, scope.Extent),
			each(scope.Supers, numbers.ref), each(scope.Symbols, p.symbolOf), each(scope.Children, convert),
		}
	}
	return appendJSON(out, convert(analysis.Scope))
}
