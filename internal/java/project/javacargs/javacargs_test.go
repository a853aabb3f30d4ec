package javacargs

import (
	"strings"
	"testing"
)

func TestEachFormOfOptionIsRead(t *testing.T) {
	for line, want := range map[string]Argument{
		"-cp a.jar":                {Name: "--class-path", Value: "a.jar", Effect: Checking},
		"--class-path=a=b.jar":     {Name: "--class-path", Value: "a=b.jar", Effect: Checking},
		"-source 8":                {Name: "--source", Value: "8", Effect: Checking},
		"-sourcepath src":          {Name: "--source-path", Value: "src", Effect: Checking},
		"-s gen":                   {Name: "-s", Value: "gen", Effect: Checking},
		"-Xlint":                   {Name: "-Xlint", Effect: Checking},
		"-Xlint:all,-serial":       {Name: "-Xlint", Value: "all,-serial", Effect: Checking},
		"-proc:none":               {Name: "-proc", Value: "none", Effect: Checking},
		"-processor p.P":           {Name: "-processor", Value: "p.P", Effect: Checking},
		"-Akey=value":              {Name: "-A", Value: "key=value", Effect: None},
		"-d -out":                  {Name: "-d", Value: "-out", Effect: None},
		"-Xplugin:ErrorProne":      {Name: "-Xplugin", Value: "ErrorProne", Effect: None},
		"-Xplugin:Manifold":        {Name: "-Xplugin", Value: "Manifold"},
		"-Xbootclasspath/a:rt.jar": {Name: "-Xbootclasspath/a", Value: "rt.jar"},
		"-O":                       {Name: "-O", Effect: None},
		"-frobnicate":              {Name: "-frobnicate"},
		"--release":                {Name: "--release", Effect: Checking, Lacking: true},
		"A.java":                   {Value: "A.java", Effect: None},
	} {
		got := Split(strings.Fields(line))
		if len(got) != 1 || got[0].Name != want.Name || got[0].Value != want.Value || got[0].Effect != want.Effect || got[0].Lacking != want.Lacking {
			t.Errorf("%s gives %+v, want %+v", line, got, want)
		}
	}
}
