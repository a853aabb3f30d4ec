package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/report/explore"
)

func TestExploreRefusesWhatNoBrowserWouldOpen(t *testing.T) {
	for want, text := range map[string]string{
		"too large for a page":          "1" + strings.Repeat(" ", explore.MaxSource),
		"steps are too many for a page": "let var a := 1 in a" + strings.Repeat("; a", explore.MaxSteps) + " end",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a.tig"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if output, status := shell(t, dir, "ambit explore -o page.html a.tig"); status != 2 || !strings.Contains(output, want) {
			t.Errorf("status %d and %.200q, want 2 and %q", status, output, want)
		}
	}
}
