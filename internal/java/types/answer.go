package types

// An Answer tells whether a relation holds. It is Maybe where that hangs on a type that is not known, or where a limit
// was reached. It is no bool, so that each rule must say what it does then: an error needs a No, and a binding a Yes.
type Answer uint8

// The answers, in an order that makes min their "and", and max their "or".
const (
	No Answer = iota
	Maybe
	Yes
)

// Yes reports whether the relation holds, whatever is missing.
func (a Answer) Yes() bool { return a == Yes }

// No reports whether the relation fails, whatever is missing.
func (a Answer) No() bool { return a == No }

// Possible reports whether the answer is Yes or Maybe.
func (a Answer) Possible() bool { return a != No }

// Not swaps Yes and No.
func (a Answer) Not() Answer { return Yes - a }

// YesIf returns Yes or No.
func YesIf(holds bool) Answer {
	if holds {
		return Yes
	}
	return No
}

// MaybeIf returns Maybe or No.
func MaybeIf(possible bool) Answer { return min(Maybe, YesIf(possible)) }

// All answers whether a relation holds for every item. It stops at the first No.
func All[T any](items []T, relation func(T) Answer) Answer {
	answer := Yes
	for _, item := range items {
		if answer = min(answer, relation(item)); answer == No {
			break
		}
	}
	return answer
}

// Any answers whether a relation holds for some item. It stops at the first Yes.
func Any[T any](items []T, relation func(T) Answer) Answer {
	answer := No
	for _, item := range items {
		if answer = max(answer, relation(item)); answer == Yes {
			break
		}
	}
	return answer
}
