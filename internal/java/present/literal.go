package present

import "github.com/ambit/ambit/internal/java/constant"

// Literal writes a constant's value as source code.
func Literal(value constant.Value) string { return literal(value) }
