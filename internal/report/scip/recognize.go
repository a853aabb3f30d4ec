package scip

import (
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// StartsIndex reports whether some bytes are the start of an index, by any tool. The format puts the metadata first.
func StartsIndex(head []byte) bool {
	_, _, length := protowire.ConsumeField(head)
	var index scip.Index
	return length > 0 && proto.Unmarshal(head[:length], &index) == nil && strings.HasPrefix(index.GetMetadata().GetProjectRoot(), "file:")
}
