package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
)

func TestDataIsSmall(t *testing.T) {
	if info, err := os.Stat("../../java/classes/builtin/api.bin"); err != nil || info.Size() > 5_000_000 {
		t.Fatalf("api.bin must have at most 5 MB: %v, %v", info, err)
	}
}

// The API of a past release is the same in every JDK 25, whoever built it.
func TestPastReleasesMatchTheJDK(t *testing.T) {
	jdk, err := classpath.FindJDK(testenv.JDK(t, "25"))
	if err != nil {
		t.Fatal(err)
	}
	for _, release := range []int{8, 17} {
		want, err := jdk.Signatures(release)
		if err != nil {
			t.Fatal(err)
		}
		got := builtin.Open(release)
		for _, module := range want.Modules() {
			root := want.Module(module)
			for _, pkg := range root.Packages() {
				for _, class := range root.Classes(pkg) {
					a, _ := root.Read(pkg, class)
					if b, err := got.Module(module).Read(pkg, class); a != b || err != nil {
						t.Fatalf("release %d: %s/%s differs (%v)", release, pkg, class, err)
					}
				}
			}
		}
	}
}

func TestGeneratorIsReproducible(t *testing.T) {
	home := testenv.JDK(t, "25")
	if about, _ := os.ReadFile(filepath.Join(home, "release")); !strings.Contains(string(about), "Temurin-25.0.3+9") || testing.Short() {
		t.Skip("needs the very JDK that NOTICE.md names")
	}
	got, err := generate(home)
	if err != nil {
		t.Fatal(err)
	}
	if want, _ := os.ReadFile("../../java/classes/builtin/api.bin"); !bytes.Equal(got, want) {
		t.Error("api.bin is not what the generator writes; run go generate")
	}
}
