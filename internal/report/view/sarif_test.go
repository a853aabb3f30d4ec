package view

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/ambit/ambit/diag"
)

// sarifSchema returns the OASIS schema. The SARIF library has it as a string that it does not export, and its own
// Validate sees only what survives its types.
func sarifSchema(t *testing.T) *gojsonschema.Schema {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	schema, err := gojsonschema.NewSchema(gojsonschema.NewStringLoader(strings.Split(string(code), "`")[1]))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSARIFFollowsItsSchema(t *testing.T) {
	outside := diag.Diagnostic{Location: marked(filepath.Join("..", "a#b.tig"), "«x»"), Severity: diag.Warning, Code: "w", Message: "m"}
	log := plain.SARIF(nil, []diag.Diagnostic{example(), outside}, Shortfall{Failures: []string{"a jar is damaged"}, Unknown: 1, Why: "a jar is missing"}, "1.2.3")
	schema := sarifSchema(t)
	validate := func(log []byte) error {
		result, err := schema.Validate(gojsonschema.NewBytesLoader(log))
		if err == nil && !result.Valid() {
			return fmt.Errorf("%v", result.Errors())
		}
		return err
	}
	var report sarif.Report
	if err := errors.Join(validate(log), json.Unmarshal(log, &report)); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	for _, rule := range report.Runs[0].Tool.Driver.Rules {
		if *rule.ShortDescription.Text == "" || *rule.FullDescription.Text == "" || *rule.Help.Text == "" {
			t.Errorf("the rule %s lacks a text that code scanning requires", *rule.ID)
		}
	}
	results := report.Runs[0].Results
	at := results[0].Locations[0].PhysicalLocation
	if *at.ArtifactLocation.URI != "my%20src/%E5%90%8D.java" || *at.Region.StartLine != 2 || *at.Region.EndColumn != 6 {
		t.Errorf("wrong location in %s", log)
	}
	if uri := *results[1].Locations[0].PhysicalLocation.ArtifactLocation.URI; !strings.HasPrefix(uri, "file:///") || !strings.HasSuffix(uri, "/a%23b.tig") {
		t.Errorf("a file outside the root is %s", uri)
	}
	if err := validate(plain.SARIF(nil, nil, Shortfall{}, "1.2.3")); err != nil {
		t.Errorf("an empty log: %v", err)
	}
	for right, wrong := range map[string]string{`"warning"`: `"mild"`, `"startLine"`: `"firstLine"`, `"startLine":2`: `"startLine":0`} {
		if err := validate([]byte(strings.Replace(string(log), right, wrong, 1))); err == nil {
			t.Errorf("the validation lets %s pass", wrong)
		}
	}
}
