package sema

import "testing"

func TestFitOf(t *testing.T) {
	for word, want := range map[string]Fit{
		"ConcurrentHashMap": FitsExactly, "": FitsStart, "Conc": FitsStart, "conc": FitsStartInAnyCase,
		"CHM": FitsHumps, "conHaMap": FitsHumps, "hashmap": FitsInside, "CMH": NoFit, "cnr": NoFit, "é": NoFit,
	} {
		if got := FitOf(word, "ConcurrentHashMap"); got != want {
			t.Errorf("%q fits with %d, want %d", word, got, want)
		}
	}
}
