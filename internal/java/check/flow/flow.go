// Package flow follows the values of variables through attributed code. One walk of each body answers:
//
//   - Is a variable assigned before it is read, and a final one only once? (JLS 16)
//   - Which variables are effectively final, and is each captured one? (JLS 4.12.4)
//
// It runs on code with other errors too, and says nothing where an answer hangs on something unknown.
package flow

import (
	"sync"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

// Check reports the flow errors of a file that has been attributed.
func Check(u *info.Info) {
	a := idleAnalyzers.Get().(*analyzer)
	a.Info = u
	a.slots.add(nil, &a.state) // liveMarker
	for _, c := range u.File.Classes {
		a.class(c)
	}
	u.SetReassigned(a.reassigned)
	a.checkCaptures()
	*a = analyzer{slots: slots{list: reuse.Emptied(a.slots.list)}, loops: reuse.Emptied(a.loops), jumps: reuse.Emptied(a.jumps)}
	idleAnalyzers.Put(a)
}

var idleAnalyzers = sync.Pool{New: func() any { return &analyzer{loops: make([]loop, 0, 8)} }}

type analyzer struct {
	*info.Info

	// state describes the point that the walk has come to.
	state
	body

	slots slots
	loops []loop
	jumps []jump // whose targets have not ended yet
	// assignedInTry holds the slots assigned anywhere in the innermost try statement so far.
	assignedInTry bitSet

	captures   []capture
	reassigned []*types.Var
}

// A body tells what the code being walked belongs to.
type body struct {
	// A local variable that is declared before one of these positions is outside the innermost class, lambda or
	// guard. Each is zero if there is none within the class.
	classStart, lambdaStart, guardStart source.Pos
	// firstSlot is the first that belongs to the innermost class.
	firstSlot int
	// construction is set in a constructor, outside any lambda.
	construction *construction
}
