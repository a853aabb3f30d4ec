package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A forgivingStream answers a message that is no JSON-RPC with an error, and reads on. Its header gave its length,
// so the next one is not lost.
type forgivingStream struct{ jsonrpc2.Stream }

func newStream(in io.Reader, out io.Writer) jsonrpc2.Stream {
	return forgivingStream{jsonrpc2.NewHeaderStream(streams{in, out})}
}

func (s forgivingStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	frames := s.Stream.(interface {
		ReadFrame(context.Context) ([]byte, int64, error)
	})
	for {
		frame, size, err := frames.ReadFrame(ctx)
		if err != nil {
			return nil, size, err
		}
		refusal := jsonrpc2.ErrParse
		if json.Valid(frame) {
			// A message points into its frame, and a request outlives the next read.
			message, err := jsonrpc2.DecodeMessage(bytes.Clone(frame))
			if err == nil {
				return message, size, nil
			}
			refusal = jsonrpc2.ErrInvalidRequest
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, refusal)); err != nil {
			return nil, size, err
		}
	}
}

type streams struct {
	io.Reader
	io.Writer
}

func (streams) Close() error { return nil }

// Codec encodes the protocol's types for a jsonrpc2.Conn.
type Codec struct{}

// Marshal implements jsonrpc2.Codec.
func (Codec) Marshal(v any) ([]byte, error) { return protocol.Marshal(v) }

// Unmarshal implements jsonrpc2.Codec.
func (Codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
