package java

import (
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var _ sema.Decoder = (*program)(nil)

func (p *program) Decode(path string, data []byte) (*source.File, error) {
	if m := p.project.ModuleOf(path); m != nil {
		return source.Decode(path, data, m.Encoding)
	}
	encoding, err := source.EncodingNamed(p.request.Encoding)
	if err != nil {
		return nil, err
	}
	return source.Decode(path, data, encoding)
}
