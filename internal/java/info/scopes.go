package info

import "github.com/ambit/ambit/source"

// A scopeMark tells what was in scope in a stretch of text, except where a narrower mark says otherwise.
type scopeMark struct {
	extent source.Span
	env    any
}

// ForgoScopes spares attribution the work of recording what is in scope where. Call it before attribution.
func (in *Info) ForgoScopes() { in.forgoesScopes = true }

// SetScope records the *lookup.Env of a stretch of text. That package imports this one, so the type is not named here.
func (in *Info) SetScope(extent source.Span, env any) {
	if !in.forgoesScopes {
		in.scopes = append(in.scopes, scopeMark{extent, env})
	}
}

// ScopeAt returns what was recorded for the narrowest stretch around a character, or nil. Use it through lookup.EnvAt.
func (in *Info) ScopeAt(at source.Pos) any {
	var best scopeMark
	for _, mark := range in.scopes {
		span := mark.extent
		if span.Start <= at && at < span.End && (best.env == nil || span.End-span.Start <= best.extent.End-best.extent.Start) {
			best = mark
		}
	}
	return best.env
}
