package java_test

import (
	"testing"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
)

func TestAnInvalidByteIsReportedOnce(t *testing.T) {
	for member, want := range map[string]diag.Severity{
		"/* caf\xe9 */":           diag.Warning,
		"String s = \"caf\xe9\";": diag.Error,
		"char c = '\xe9';":        diag.Error,
	} {
		root := writeTree(t, map[string]string{"A.java": "class A { " + member + " }"})
		found, err := open(t, sema.Options{JDK: "none"}, root).Diagnostics(t.Context())
		if err != nil || len(found) != 1 || found[0].Severity != want {
			t.Errorf("%q gives %v and %v, want one %v", member, found, err, want)
		}
	}
}
