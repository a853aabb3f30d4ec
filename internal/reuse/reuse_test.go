package reuse

import "testing"

func TestGrowInStepKeepsTheValuesAndSeldomCopies(t *testing.T) {
	const total = 1 << 20
	for name, part := range map[string]func(done int) float64{
		"even":            func(done int) float64 { return float64(done) / total },
		"seeming to end":  func(int) float64 { return 1 },
		"seeming to wait": func(int) float64 { return 0 },
	} {
		var buffer []int
		taken := 0
		for i := range total {
			before := cap(buffer)
			if buffer = append(GrowInStep(buffer, 1, part(i)), i); cap(buffer) != before {
				taken += cap(buffer)
			}
		}
		if buffer[total/3] != total/3 || taken > 10*total || name == "even" && taken > 3*total {
			t.Errorf("%s: %d values took room for %d", name, total, taken)
		}
	}
}

func TestGrowRarelyKeepsTheValuesAndTakesFewSteps(t *testing.T) {
	const total = 30_000
	var buffer []int
	steps := 0
	for i := range total {
		before := cap(buffer)
		if buffer = append(GrowRarely(buffer, 1), i); cap(buffer) != before {
			steps++
		}
	}
	if buffer[total/3] != total/3 || steps > 3 || cap(buffer) > 2*total {
		t.Errorf("%d values took %d steps and room for %d", total, steps, cap(buffer))
	}
}
