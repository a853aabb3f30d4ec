package enter

import (
	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/types"
)

// LombokUses returns the written members that Lombok's annotations use, in a class from source.
func LombokUses(c *types.Class) []lombok.Use {
	if s, ok := c.Completer.(*completer); ok {
		return s.table.Lombok.Uses(c)
	}
	return nil
}
