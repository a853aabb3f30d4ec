package view

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/ambit/ambit/diag"
)

// validate checks a log against the SARIF 2.1.0 schema. The library validates its own model of the log,
// so that model must also be shown to hold all that we wrote.
func validate(log []byte) (*sarif.Report, error) {
	var report sarif.Report
	if err := json.Unmarshal(log, &report); err != nil {
		return nil, err
	}
	again, err := json.Marshal(report)
	if err != nil {
		return nil, err
	}
	var written, kept any
	if json.Unmarshal(log, &written) != nil || json.Unmarshal(again, &kept) != nil || !includes(kept, written) {
		return nil, fmt.Errorf("some properties are not SARIF's; what is left is\n%s", again)
	}
	return &report, report.Validate()
}

func includes(whole, part any) bool {
	switch part := part.(type) {
	case object:
		whole, _ := whole.(object)
		for key := range part {
			if !includes(whole[key], part[key]) {
				return false
			}
		}
		return true
	case []any:
		whole, _ := whole.([]any)
		for i := range part {
			if len(whole) != len(part) || !includes(whole[i], part[i]) {
				return false
			}
		}
		return true
	}
	return whole == part
}

func TestSARIFFollowsItsSchema(t *testing.T) {
	outside := diag.Diagnostic{Location: marked(filepath.Join("..", "a#b.tig"), "«x»"), Severity: diag.Warning, Code: "w", Message: "m"}
	log := plain.SARIF(nil, []diag.Diagnostic{example(), outside}, []string{"a jar is missing"}, "1.2.3")
	report, err := validate(log)
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	results := report.Runs[0].Results
	at := results[0].Locations[0].PhysicalLocation
	if *at.ArtifactLocation.URI != "my%20src/%E5%90%8D.java" || *at.Region.StartLine != 2 || *at.Region.EndColumn != 6 {
		t.Errorf("wrong location in %s", log)
	}
	if uri := *results[1].Locations[0].PhysicalLocation.ArtifactLocation.URI; !strings.HasPrefix(uri, "file:///") || !strings.HasSuffix(uri, "/a%23b.tig") {
		t.Errorf("a file outside the root is %s", uri)
	}
	if _, err := validate(plain.SARIF(nil, nil, nil, "1.2.3")); err != nil {
		t.Errorf("an empty log: %v", err)
	}
	for right, wrong := range map[string]string{`"warning"`: `"mild"`, `"startLine"`: `"firstLine"`, `"startLine":2`: `"startLine":0`} {
		if _, err := validate([]byte(strings.Replace(string(log), right, wrong, 1))); err == nil {
			t.Errorf("the validation lets %s pass", wrong)
		}
	}
}
