package query

import (
	"path/filepath"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// topLevel stands for the code of a file that is in no declaration, as a script's is.
type topLevel struct{ file *source.File }

func orTopLevel(s sema.Symbol, file *source.File) sema.Symbol {
	if s == nil {
		return topLevel{file}
	}
	return s
}

func (t topLevel) Name() string            { return filepath.Base(t.file.Path) }
func (t topLevel) Kind() sema.Kind         { return sema.Module }
func (t topLevel) Traits() sema.Traits     { return sema.Local | sema.Implicit }
func (t topLevel) ID() string              { return "@1:1" }
func (t topLevel) Owner() sema.Symbol      { return nil }
func (t topLevel) Type() string            { return "" }
func (t topLevel) ErasedType() string      { return "" }
func (t topLevel) TypeSymbol() sema.Symbol { return nil }
func (t topLevel) Signature() string       { return "the top level" }
func (t topLevel) Doc() string             { return "" }
func (t topLevel) Members() []sema.Symbol  { return nil }
func (t topLevel) Supers() []sema.Symbol   { return nil }

func (t topLevel) Declaration() sema.Declaration {
	return sema.Declaration{Location: source.Location{File: t.file}, Extent: source.Span{End: source.Pos(len(t.file.Text))}}
}
