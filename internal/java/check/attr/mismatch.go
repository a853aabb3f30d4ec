package attr

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A mismatch tells why an operand does not fit a target, or a candidate its arguments. Nil means that it fits.
type mismatch struct {
	// at is nil if there is nothing more to report.
	at     syntax.Node
	reason string
	// inferred tells that the bounds of an inference variable are to blame, rather than one operand.
	inferred bool
	// argument counts from 1, and is zero if no one argument is to blame.
	argument int
}

// wordless is the mismatch of an ordinary trial, which fails far too often to pay for words. It is shared.
var wordless = &mismatch{}

// inArgument blames the argument at an index.
func (why *mismatch) inArgument(index int) *mismatch {
	if why != wordless {
		why.argument = index + 1
	}
	return why
}

// refuse returns the mismatch for a reason.
func (c *inference) refuse(at syntax.Node, s *session, format string, args ...any) *mismatch {
	c.solver.Conflict = nil
	if s == nil && !c.explaining {
		return wordless
	}
	return &mismatch{at: at, reason: c.in.Phrase(format, args...)}
}

// mismatched returns the mismatch for a conversion that has just failed.
func (c *inference) mismatched(at syntax.Node, from, to types.Type, s *session) *mismatch {
	conflict := c.solver.Conflict
	if c.solver.Conflict = nil; s == nil && !c.explaining {
		return wordless
	}
	why := &mismatch{at: at, inferred: conflict != nil || types.Inferred(to)}
	switch a, b := types.ClassOf(from), types.ClassOf(types.Follow(to)); {
	case conflict != nil:
		why.reason = c.describeConflict(conflict)
	case types.Unbox(from).Numeric() && types.IsPrimitive(from) && types.IsPrimitive(to) && types.Unbox(to).Numeric():
		why.reason = c.in.Phrase("converting %s to %s may lose information", from, to)
	case a != nil && b != nil && a != b && from.String() == to.String():
		why.reason = c.in.Phrase("%s cannot be converted to %s", a.QualifiedName(), b.QualifiedName())
	default:
		why.reason = c.in.Phrase("%s cannot be converted to %s", from, to)
	}
	return why
}

func (c *inference) describeConflict(v *types.InferVar) string {
	var bounds []string
	if v.Equal != nil {
		bounds = append(bounds, "is "+v.Equal.String())
	}
	if len(v.Lower) > 0 {
		bounds = append(bounds, "is a supertype of "+types.Join(v.Lower, " and "))
	}
	if len(v.Upper) > 0 {
		bounds = append(bounds, "is a subtype of "+types.Join(v.Upper, " and "))
	}
	if len(bounds) == 0 {
		return c.in.Phrase("%s would have to contain itself", v.Param)
	}
	message := fmt.Sprintf("there is no %s that %s", v.Param, strings.Join(bounds, " and "))
	return message + types.Whose(c.in.File, message, v.Param, v.Equal, v.Lower, v.Upper)
}
